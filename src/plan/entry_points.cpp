#include "plan/entry_points.h"

#include "fs/paths.h"
#include "resolve/provider.h"

namespace gpudeps {
namespace {

struct Guess {
  Reach reach;
  std::string_view reason;
};

std::string without_digits(std::string text) {
  std::erase_if(text, is_digit);
  return text;
}

class EntryWeigher {
 public:
  EntryWeigher(Interpreter& python, const PackageSubject& subject, PackageSource& source,
               const std::vector<Binary*>& own_files, const std::vector<EntryPoint>& entries)
      : python_(python), subject_(subject), source_(source), own_files_(own_files) {
    none_loads_ =
        !has_known_import() && !subject.use.is_incidental && std::ranges::none_of(entries, &EntryPoint::loads);
    for (const EntryPoint& entry : entries) fewest_faults_ = std::min(fewest_faults_, entry.fault_count());
    find_variants(entries);
  }

  void weigh(EntryPoint& entry) {
    const Guess guess = guess_for(entry);
    // A file may be sure to be used, and yet not sure to be imported at the start.
    const bool is_part_of_import =
        !entry.loads() && guess.reach != Reach::guarded &&
        (subject_.is_one_file || source_.reach_of(entry.path(), guess.reach) || is_all_it_has(entry));
    for (Step& step : entry.steps) {
      step.stakes = step.stakes.then({guess.reach, is_part_of_import ? Loss::start : Loss::call});
      step.reason = guess.reason;
    }
  }

 private:
  bool has_known_import() const {
    return subject_.package.known != nullptr && subject_.package.known->has_known_import();
  }

  /// Files whose paths differ only in numbers, as for each CUDA or FFmpeg. Modules must differ in their needs too.
  void find_variants(const std::vector<EntryPoint>& entries) {
    Files& files = python_.process().host().files;
    std::map<std::string, std::vector<const EntryPoint*>> groups;
    for (const EntryPoint& entry : entries) {
      if (files.at(entry.path()) != nullptr) groups[without_digits(entry.path())].push_back(&entry);
    }
    for (const auto& [shape, group] : groups) {
      const auto& needed = files.at(group.front()->path())->dynamic().needed;
      const auto needs_differ = [&](const EntryPoint* one) {
        return files.at(one->path())->dynamic().needed != needed;
      };
      const bool are_modules = !name_of(shape).starts_with("lib") && !has(shape, "/cu/") && !has(shape, "cuda.");
      if (group.size() < 2 || (are_modules && std::ranges::none_of(group, needs_differ))) continue;
      const auto loading = std::ranges::count_if(group, &EntryPoint::loads);
      for (const EntryPoint* one : group) has_stand_in_[one->path()] = loading > (one->loads() ? 1 : 0);
    }
  }

  bool is_variant(const EntryPoint& entry) const { return has_stand_in_.contains(entry.path()); }
  bool is_spare(const EntryPoint& entry) const { return is_variant(entry) && has_stand_in_.at(entry.path()); }

  /// Where no file loads, those that lack the most may still be optional.
  bool is_all_it_has(const EntryPoint& entry) const {
    return none_loads_ && entry.fault_count() == fewest_faults_ && !is_variant(entry);
  }

  Guess guess_for(const EntryPoint& entry) {
    const Package* known = subject_.package.known;
    if (known != nullptr && matches_any(known->optional_files, name_of(entry.path()))) {
      return {Reach::guarded, "only some of the package's users load it"};
    }
    const Guess spare{Reach::guarded, "it is one of several variants"};
    if (entry.loads()) return is_spare(entry) ? spare : Guess{Reach::always, ""};
    const auto in_source = subject_.is_one_file ? Reach::always : source_.reach_of(entry.path());
    if (in_source == Reach::guarded && !entry.crashes) return {Reach::guarded, "the package's import does without it"};
    const Guess untold{Reach::unknown, "nothing tells whether the package loads it"};
    if (subject_.use.is_incidental && in_source.value_or(Reach::unknown) == Reach::unknown) return untold;
    if (entry.crashes || is_damaged(entry)) return {Reach::always, "no package ships a damaged file"};
    if (in_source != Reach::always && is_spare(entry)) return spare;
    if (in_source == Reach::always || name_of(entry.path()).starts_with("_ctypes.")) {
      if (!is_made_up_for(entry)) return {Reach::always, ""};
    } else if (const auto reason = sign_of_use(entry); !reason.empty()) {
      // Of variants that meet the wrong release, the package may well choose none, or open the right library first.
      return {is_variant(entry) && !lacks_a_library(entry) ? Reach::unknown : Reach::always, reason};
    }
    if (is_made_up_for(entry)) return {Reach::guarded, "what it lacks seems to be loaded before it"};
    if (is_variant(entry) || has_known_import()) return {Reach::guarded, "the package's import does not come to it"};
    return untold;
  }

  /// A file that lacks a library may not be meant to load here, whatever else is wrong with it.
  static bool lacks_a_library(const EntryPoint& entry) {
    return std::ranges::any_of(entry.resolution.not_found, [&](size_t index) {
      return first_bad_file(entry.process->requests()[index].search.passed_over) == nullptr;
    });
  }

  static bool is_damaged(const EntryPoint& entry) {
    const auto& refusals = entry.resolution.refusals;
    return !lacks_a_library(entry) && std::ranges::count(refusals, FaultKind::damaged, &Refusal::kind) != 0;
  }

  /// Why a failing file is taken to be used although no import is seen to load it. Empty if nothing says so.
  std::string_view sign_of_use(const EntryPoint& entry) {
    const auto is_deleted = [&](size_t index) {
      return !deleted_file_of(python_, *entry.process, entry.process->requests()[index]).empty();
    };
    const auto& not_found = entry.resolution.not_found;
    if (!not_found.empty() && std::ranges::all_of(not_found, is_deleted)) return "a wheel installed what it lacks";
    for (const size_t index : not_found) {
      const Request& request = entry.process->requests()[index];
      const Strings others = python_.other_majors_of(request.name);
      if (!others.empty() && !has_a_file_for(others)) return "the package has no file for the major that is installed";
      if (python_.requires_a_wheel_of(subject_.package, request.name) && !is_variant(entry) &&
          !is_preloaded(request.name)) {
        return "the package requires the wheel of what it lacks";
      }
    }
    if (is_all_it_has(entry) && !is_made_up_for(entry)) return "no file of the package loads";
    return lacks_a_library(entry) || !meets_an_unfit_library(entry) ? "" : "all its libraries are installed";
  }

  /// Packages ship kernels for several levels of the processor, and plugins that take symbols from their loader.
  static bool meets_an_unfit_library(const EntryPoint& entry) {
    const Resolution& wrong = entry.resolution;
    const auto is_unfit = [](const Refusal& refusal) { return refusal.kind != FaultKind::cpu_level; };
    const auto has_a_provider = [&](const MissingSymbols& missing) {
      return blame_for(*entry.process, missing.object, missing.imports).has_value();
    };
    return !wrong.not_found.empty() || !wrong.missing_versions.empty() ||
           std::ranges::any_of(wrong.refusals, is_unfit) || std::ranges::any_of(wrong.missing_symbols, has_a_provider);
  }

  /// Whether the package seems to open each library that is not found, or else another defines the missing symbols.
  bool is_made_up_for(const EntryPoint& entry) {
    const Resolution& wrong = entry.resolution;
    if (!wrong.not_found.empty()) {
      return std::ranges::all_of(wrong.not_found, [&](size_t index) {
        const Request& request = entry.process->requests()[index];
        return is_preloaded(request.name) && deleted_file_of(python_, *entry.process, request).empty();
      });
    }
    const auto are_defined = [&](const MissingSymbols& missing) {
      return std::ranges::all_of(missing.imports, [&](const Import* symbol) { return python_.defines(*symbol); });
    };
    return wrong.refusals.empty() && !meets_an_unfit_library(entry) &&
           std::ranges::all_of(wrong.missing_symbols, are_defined);
  }

  bool has_a_file_for(const Strings& other_majors) {
    if (needed_names_.empty()) {
      for (const Binary* file : own_files_)
        needed_names_.insert(file->dynamic().needed.begin(), file->dynamic().needed.end());
    }
    return std::ranges::any_of(other_majors,
                               [&](const std::string& path) { return needed_names_.contains(name_of(path)); });
  }

  /// Whether the environment has the library, and the package's Python seems to open it before the file that needs it.
  bool is_preloaded(const std::string& name) {
    if (!python_.files().named(name)) return false;
    const CtypesUse& use = source_.ctypes_use();
    const std::string stem = name.substr(0, name.find(".so")) + ".so";
    return (use.uses_pathfinder && parse_library_name(name)) ||
           std::ranges::any_of(use.names, [&](const std::string& text) { return has(text, stem); });
  }

  Interpreter& python_;
  const PackageSubject& subject_;
  PackageSource& source_;
  const std::vector<Binary*>& own_files_;
  bool none_loads_ = false;
  size_t fewest_faults_ = SIZE_MAX;
  /// For each variant, whether another of its kind loads.
  std::map<std::string, bool> has_stand_in_;
  std::set<std::string> needed_names_;
};

}  // namespace

size_t EntryPoint::fault_count() const {
  return resolution.not_found.size() + resolution.refusals.size() + resolution.missing_versions.size() +
         resolution.missing_symbols.size();
}

EntryPoint entry_point_of(Trial trial, Process::Mark imported) {
  EntryPoint entry{std::move(trial.steps), std::nullopt, resolve_with_driver(trial.process, imported),
                   crashed_since(trial.process, imported)};
  for (MissingSymbols& missing : entry.resolution.missing_symbols) {
    drop_supplied_symbols(trial.process, missing, entry.steps.back().excuses);
  }
  std::erase_if(entry.resolution.missing_symbols,
                [](const MissingSymbols& missing) { return missing.imports.empty(); });
  if (!entry.resolution.succeeds()) entry.process = std::move(trial.process);
  return entry;
}

void weigh_entry_points(Interpreter& python, const PackageSubject& subject, PackageSource& source,
                        const std::vector<Binary*>& own_files, std::vector<EntryPoint>& entries) {
  EntryWeigher weigher(python, subject, source, own_files, entries);
  for (EntryPoint& entry : entries) weigher.weigh(entry);
}

std::string deleted_file_of(Interpreter& python, const Process& process, const Request& request) {
  Strings folders;
  for (const SearchList& list : process.search_lists(request.requester)) {
    if (list.via == Via::rpath || list.via == Via::runpath) append(folders, list.folders);
  }
  return python.deleted_from(folders, request.name);
}

}  // namespace gpudeps
