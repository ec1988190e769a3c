#include "trace/import_order.h"

#include <ranges>

#include "trace/interpreter.h"

namespace gpudeps {
namespace {

/// Of one name. Each is held against every package that has another.
constexpr size_t most_copies = 16;

using Users = std::vector<TracedPackage*>;
/// By the copy's path.
using UsersByCopy = std::map<std::string_view, Users>;

bool stops_its_import(const Fault& fault) { return fault.need <= Need::for_gpu; }

/// Far cheaper than a replay, which it rules out for most packages.
bool lacks_a_symbol(Binary& other, const LinkedCopy& own) {
  return std::ranges::any_of(own.needers, [&](Binary* needer) {
    return std::ranges::any_of(needer->required_symbols(), [&](const Import& symbol) {
      return !other.exports(symbol) && own.file->exports(symbol);
    });
  });
}

/// The symbols and versions that `second` misses once `first` has loaded its copy of `name`.
std::vector<Fault> lacks_after(Interpreter& python, const TracedPackage& first, const TracedPackage& second,
                               const std::string& name) {
  const std::string& entry_point = first.copies.at(name).entry_point;
  PackageTrace trace(python, second.package, PackageTrace(python, first.package).process_after(entry_point));
  trace.open_files(second.files);
  std::vector<Fault> faults = trace.finish().faults;
  std::erase_if(faults, [](const Fault& fault) {
    const bool is_a_lack = fault.kind == Fault::Kind::missing_symbols || fault.kind == Fault::Kind::missing_versions;
    return !is_a_lack || !stops_its_import(fault);
  });
  return faults;
}

/// A package that requires a user of another copy, such as NumPy, is likely to import that before it loads its own.
const TracedPackage* first_to_import(Interpreter& python, const Users& candidates, const Users& others) {
  std::set<std::string> names;
  for (const TracedPackage* other : others) names.insert(normalise_distribution_name(other->package.name));
  const auto found = std::ranges::find_if(candidates, [&](const TracedPackage* one) {
    return std::ranges::none_of(python.requirements_of(one->package, one->files.front().path),
                                [&](const Requirement& requirement) { return names.contains(requirement.name); });
  });
  return found == candidates.end() ? nullptr : *found;
}

bool loads_in_any_program(Host& host, const std::string& path) {
  Process process(host, host_cpu());
  const Process::Mark mark = process.mark();
  process.open(path);
  return loaded_since(process, mark);
}

std::optional<Clash> clash_over(Interpreter& python, const std::string& name, const TracedPackage& first,
                                const TracedPackage& second) {
  Host& host = python.process().host();
  Binary* loaded = first.copies.at(name).file;
  const LinkedCopy& own = second.copies.at(name);
  if (!lacks_a_symbol(*loaded, own)) return std::nullopt;
  for (Fault& fault : lacks_after(python, first, second, name)) {
    if (host.files.at(fault.file) != loaded) continue;
    fault.better_copy = host.tidy(own.file->path());
    return Clash{.first_package = first.package.name,
                 .fault = std::move(fault),
                 // NOLINTNEXTLINE(readability-suspicious-call-argument): the other order is meant.
                 .own_copy_serves_both = lacks_after(python, second, first, name).empty(),
                 .own_copy_loads_anywhere = loads_in_any_program(host, own.file->path())};
  }
  return std::nullopt;
}

bool fails_after(const TracedPackage& one, const TracedPackage& other) {
  return std::ranges::count(one.launch.clashes, other.package.name, &Clash::first_package) != 0;
}

void record_first_clash(Interpreter& python, const std::string& name, const UsersByCopy& users) {
  for (const auto& [copy, candidates] : users | std::views::take(most_copies)) {
    Users others;
    for (const auto& [other_copy, its_users] : users) {
      if (other_copy != copy) append(others, its_users);
    }
    const TracedPackage* first = first_to_import(python, candidates, others);
    if (first == nullptr) continue;
    for (TracedPackage* second : others) {
      // Two releases of a toolkit clash over dozens of names, for one cause.
      if (fails_after(*first, *second) || fails_after(*second, *first)) continue;
      auto clash = clash_over(python, name, *first, *second);
      if (!clash) continue;
      second->launch.clashes.push_back(std::move(*clash));
      return;
    }
  }
}

}  // namespace

void record_clashes(Interpreter& python, std::span<TracedPackage> packages) {
  std::map<std::string, UsersByCopy> users;
  for (TracedPackage& package : packages) {
    if (package.files.empty() || std::ranges::any_of(package.launch.faults, stops_its_import)) continue;
    for (const auto& [name, copy] : package.copies) {
      if (copy.file != nullptr) users[name][copy.file->path()].push_back(&package);
    }
  }
  for (const auto& [name, by_copy] : users) {
    // The primary libraries are compared by their releases, whether or not a symbol is lost.
    if (by_copy.size() > 1 && !is_primary(parse_library_name(name))) record_first_clash(python, name, by_copy);
  }
}

}  // namespace gpudeps
