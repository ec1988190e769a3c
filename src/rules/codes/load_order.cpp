#include <ranges>

#include "rules/rule.h"

namespace gpudeps::load_order {
namespace {

constexpr std::string_view manual =
    R"(Two packages of one environment, or two libraries that you name, lead to different copies of one
library. A process has only one, so the first import decides. It is given where one of them would lose a symbol, and
where a library that is released by itself, such as NCCL or cuDNN, differs in its release.

A package that requires another is taken to import that one first. A name that is opened only on demand does not
count.)";

/// Of one name. Each is held against every launch that has another.
constexpr size_t most_copies = 16;

/// The copy of a library that one launch leads to.
struct Use {
  const Launch* launch;
  const LoadedFile* copy;
  std::vector<const LoadedFile*> needers;
};

/// By environment and SONAME, and then by the copy's path.
using Uses = std::map<std::pair<std::string, std::string>, std::map<std::string, std::vector<Use>>>;

const Load* load_of(const Use& use) {
  const auto found = std::ranges::find(use.launch->stack, use.copy->path, &Load::path);
  return found == use.launch->stack.end() ? nullptr : &*found;
}

void add_uses(Facts& facts, const Launch& launch, Uses& uses) {
  std::map<std::string_view, std::vector<const LoadedFile*>> needers;
  std::map<std::string_view, const LoadedFile*> copies;
  for (const LoadedFile& file : launch.files) {
    if (!file.stakes.is_sure() || !file.borrowed_from.empty()) continue;
    for (const std::string& name : file.binary->dynamic().needed) needers[name].push_back(&file);
    const auto [slot, is_new] = copies.try_emplace(file.binary->dynamic().soname, &file);
    if (!is_new) slot->second = nullptr;
  }
  for (const auto& [name, copy] : copies) {
    if (copy == nullptr) continue;
    const Use use{&launch, copy, needers[name]};
    const bool is_preloaded = load_of(use) != nullptr && load_of(use)->via == Via::package_preload;
    if (!use.needers.empty() || is_preloaded)
      uses[{launch.environment, std::string(name)}][facts.host.real(copy->binary->path())].push_back(use);
  }
}

/// The file of a launch that has the SONAME of `file` and is another; null if there is none.
const LoadedFile* rival_in(const Launch& launch, const LoadedFile& file) {
  const std::string& soname = file.binary->dynamic().soname;
  const auto found = std::ranges::find_if(launch.files, [&](const LoadedFile& other) {
    return other.binary != file.binary && other.stakes.is_sure() && other.binary->dynamic().soname == soname;
  });
  return soname.empty() || found == launch.files.end() ? nullptr : &*found;
}

/// What `use` takes from its own copy, and lacks once `earlier` has loaded `other`.
std::vector<Import> lost_with(const Use& use, const Launch& earlier, Binary& other) {
  std::map<std::string, Import> lost;
  for (const LoadedFile* needer : use.needers) {
    // A library that is asked for by name is replaced too, and its needs go with it.
    const auto asks_for_it = [&](const LoadedFile& file) {
      return contains(file.binary->dynamic().needed, needer->binary->dynamic().soname);
    };
    if (rival_in(earlier, *needer) != nullptr && std::ranges::any_of(use.launch->files, asks_for_it)) continue;
    for (const Import& symbol : needer->binary->required_symbols()) {
      const auto stands_in = [&](const LoadedFile& file) { return &file != use.copy && file.binary->exports(symbol); };
      if (!use.copy->binary->exports(symbol) || other.exports(symbol)) continue;
      if (!symbol.version.empty() || std::ranges::none_of(use.launch->files, stands_in))
        lost.emplace(symbol.name, symbol);
    }
  }
  std::vector<Import> symbols;
  symbols.reserve(lost.size());
  for (const auto& [name, symbol] : lost) symbols.push_back(symbol);
  return symbols;
}

/// With the reason for which its launch takes that copy.
Load load_for(const Use& use, const std::string& name) {
  if (const Load* load = load_of(use)) return *load;
  const auto edge = std::ranges::find(use.launch->edges, use.copy->path, &Edge::path);
  return {.name = name, .path = use.copy->path, .via = edge->via, .asked_by = edge->requester};
}

/// Whether `launch` loses a symbol of any library once `earlier` has loaded.
bool suffers_after(const Launch& launch, const Launch& earlier) {
  return std::ranges::any_of(launch.files, [&](const LoadedFile& copy) {
    const LoadedFile* rival = copy.stakes.is_sure() ? rival_in(earlier, copy) : nullptr;
    if (rival == nullptr) return false;
    Use use{&launch, &copy};
    for (const LoadedFile& file : launch.files) {
      if (contains(file.binary->dynamic().needed, copy.binary->dynamic().soname)) use.needers.push_back(&file);
    }
    return !lost_with(use, earlier, *rival->binary).empty();
  });
}

Remedies remedies_for(Facts& facts, const Use& first, const Use& second, const Load& load) {
  const std::string& better = second.copy->path;
  if (suffers_after(*first.launch, *second.launch)) {
    return {
        Advice{fmt::format("neither copy serves both: use {} and {} in different processes, or install releases of "
                           "them that were built with one {}",
                           first.launch->subject, second.launch->subject, load.name)}};
  }
  // A package that opens a wheel by path can only be given another wheel.
  if (load.via == Via::package_preload)
    return {Upgrade{load.path, load.library, facts.host.files.release_of(better).version}};
  Process alone(facts.host, second.launch->cpu);
  const Process::Mark start = alone.mark();
  alone.open(better);
  if (!loaded_since(alone, start)) {
    return {Advice{fmt::format("import {} before anything imports {}", second.launch->subject, first.launch->subject)}};
  }
  // The folder of any other library may hold hundreds more, as conda's does.
  if (load.library == nullptr) return {Preload{{better}}};
  return {UseCopy{better, load, first.launch}};
}

/// Whether `second` is worse off after `first`.
bool check_pair(Facts& facts, const std::string& name, const Use& first, const Use& second, Findings& findings) {
  const std::vector<Import> lost = lost_with(second, *first.launch, *first.copy->binary);
  const Load* own = load_of(second);
  const Load load = load_for(first, name);
  const bool is_older =
      own != nullptr && own->library->has_module && own->part.empty() && load.version && load.version < own->version;
  if (lost.empty() && !is_older) return false;
  std::string harm = is_older ? fmt::format("is {} in place of {}", load.version->text(), own->version->text()) : "";
  if (!lost.empty()) {
    const std::string& version = lost.front().version;
    const bool lacks_version = !version.empty() && !first.copy->binary->dynamic().defines_version(version);
    harm += (is_older ? ", and does not have " : "does not have ") + (lacks_version ? version : some_symbols(lost));
  }
  // Two releases of a toolkit clash over dozens of names, for one cause.
  const auto [one, other] = std::minmax(first.launch->subject, second.launch->subject);
  Finding finding{
      second.launch,
      {},
      first.launch->environment + " " + one + " " + other,
      fmt::format("{} {} if {} is imported first, whose {} {}", second.launch->title(),
                  lost.empty() ? "gets another release" : "will not load", first.launch->title(), name, harm),
      {{"needed by", second.needers.empty() ? "" : second.needers.front()->path},
       loads_detail(load),
       {"brought by", load.asked_by},
       file_detail(facts, "has it", second.copy->path)},
      remedies_for(facts, first, second, load)};
  findings.add(std::move(finding));
  return true;
}

/// A package that requires a user of another copy, such as NumPy, is likely to import that before it loads its own. Of
/// the rest, the one with the firmest reason counts, since the fix has to beat that.
const Use* first_to_import(Facts& facts, const std::vector<Use>& candidates, const std::vector<const Use*>& others,
                           const std::string& name) {
  std::set<std::string> names;
  for (const Use* other : others) names.insert(normalise_distribution_name(other->launch->subject));
  const Use* first = nullptr;
  for (const Use& use : candidates) {
    const Launch& launch = *use.launch;
    const auto is_another_user = [&](const Requirement& requirement) { return names.contains(requirement.name); };
    if (!launch.environment.empty() &&
        std::ranges::any_of(facts.survey.interpreter(launch.environment).requirements_of(launch.package),
                            is_another_user)) {
      continue;
    }
    if (first == nullptr || (load_for(use, name).beats_library_path() && !load_for(*first, name).beats_library_path()))
      first = &use;
  }
  return first;
}

void check_name(Facts& facts, const std::string& name, const std::map<std::string, std::vector<Use>>& by_copy,
                Findings& findings) {
  for (const auto& [copy, candidates] : by_copy | std::views::take(most_copies)) {
    std::vector<const Use*> others;
    for (const auto& [other_copy, uses] : by_copy) {
      for (const Use& use : other_copy == copy ? std::span<const Use>() : std::span(uses)) others.push_back(&use);
    }
    const Use* first = first_to_import(facts, candidates, others, name);
    const auto clashes = [&](const Use* second) { return check_pair(facts, name, *first, *second, findings); };
    if (first != nullptr && std::ranges::any_of(others, clashes)) return;
  }
}

void check(Facts& facts, Findings& findings) {
  Uses uses;
  for (const Launch& launch : facts.launches) {
    const bool shares_a_process =
        launch.kind == Launch::Kind::package ||
        (launch.kind == Launch::Kind::library && launch.is_named && !parse_library_name(launch.subject));
    if (shares_a_process && !launch.has_a_fatal_fault()) add_uses(facts, launch, uses);
  }
  for (const auto& [key, by_copy] : uses) {
    if (by_copy.size() > 1) check_name(facts, key.second, by_copy, findings);
  }
}

}  // namespace

extern const Rule rule{"load-order", {Reach::always, Loss::assurance}, "", manual, check};

}  // namespace gpudeps::load_order
