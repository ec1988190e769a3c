#include "trace/entry_points.h"

#include <ranges>

namespace gpudeps {
namespace {

std::string without_digits(std::string text) {
  std::erase_if(text, is_digit);
  return text;
}

class FaultWeigher {
 public:
  FaultWeigher(Launch& launch, Interpreter& python, const EntryPoints& package)
      : launch_(launch), python_(python), files_(python.process().host().files), package_(package) {}

  void run() {
    for (Fault& fault : launch_.faults) {
      if (fault.kind == Fault::Kind::missing_symbols) drop_supplied_symbols(fault);
      if (fault.kind == Fault::Kind::not_found) describe_absence(fault);
    }
    std::erase_if(launch_.faults, [](const Fault& fault) {
      return fault.kind == Fault::Kind::missing_symbols && fault.symbols.empty();
    });
    for (const Fault& fault : launch_.faults) {
      if (!fault.entry_point.empty()) ++failing_[fault.entry_point];
    }
    if (failing_.empty()) return;
    fewest_faults_ = std::ranges::min(std::views::values(failing_));
    find_variants();

    // A file that is let off for a library that it lacks is not meant to load here, whatever else is wrong with it.
    std::set<std::string> unused;
    std::set<std::string> used;
    for (Fault& fault : launch_.faults) {
      if (is_settled(fault) || fault.kind != Fault::Kind::not_found) continue;
      (fault.need != Need::doubtful && absence_matters(fault) ? used : unused).insert(fault.entry_point);
    }
    for (Fault& fault : launch_.faults) {
      if (is_settled(fault) || used.contains(fault.entry_point)) continue;
      if (unused.contains(fault.entry_point) || !matters(fault)) fault.need = Need::doubtful;
    }
  }

 private:
  /// Whether it counts whichever file has it. No wheel is meant to lack a file that it installed.
  bool is_settled(const Fault& fault) const {
    return fault.entry_point.empty() || fault.concerns_a_primary ||
           (!fault.deleted_file.empty() && !spare_variants_.contains(fault.entry_point));
  }

  /// The package may load that file first, with RTLD_GLOBAL. Another copy of the library at fault cannot load at all.
  void drop_supplied_symbols(Fault& fault) {
    if (fault.concerns_a_primary) return;
    std::erase_if(fault.symbols, [&](const Import& symbol) {
      const auto [slot, is_new] = supplied_.try_emplace({symbol.name, fault.load.name});
      if (is_new) {
        slot->second = std::ranges::any_of(package_.files, [&](Binary* file) {
          return file->exports(symbol) && (fault.load.name.empty() || file->dynamic().soname != fault.load.name);
        });
      }
      return slot->second;
    });
  }

  void describe_absence(Fault& fault) const {
    fault.deleted_file = python_.deleted_from(fault.load.searched, fault.load.name);
    const Library* library = fault.load.library;
    if (library == nullptr) return;
    const auto is_its_wheel = [&](const std::string& wheel) { return library_of_wheel(wheel) == library; };
    fault.wheel_is_required = std::ranges::any_of(package_.requirements, is_its_wheel);
    const Strings copies = python_.files().starting_with(file_stem(*library, fault.load.part) + ".so.");
    const auto is_this_major = [&](const std::string& path) { return name_of(path).starts_with(fault.load.name); };
    if (std::ranges::none_of(copies, is_this_major)) fault.other_majors = copies;
  }

  /// Files whose paths differ only in numbers, as for each CUDA or FFmpeg. Modules must differ in their needs too.
  void find_variants() {
    std::map<std::string, Strings> groups;
    for (const std::string& path : package_.paths) groups[without_digits(path)].push_back(path);
    for (const auto& [shape, paths] : groups) {
      const auto needs_differ = [&](const std::string& path) {
        return files_.at(path)->dynamic().needed != files_.at(paths.front())->dynamic().needed;
      };
      const bool are_modules = !name_of(shape).starts_with("lib") && !has(shape, "/cu/") && !has(shape, "cuda.");
      if (paths.size() < 2 || (are_modules && std::ranges::none_of(paths, needs_differ))) continue;
      const bool one_loads =
          std::ranges::any_of(paths, [&](const std::string& path) { return !failing_.contains(path); });
      variants_.insert(paths.begin(), paths.end());
      if (one_loads) spare_variants_.insert(paths.begin(), paths.end());
    }
  }

  bool is_surely_loaded(const std::string& path) const {
    // Where no file loads, those that lack the most may still be optional.
    const bool is_all_it_has =
        failing_.size() >= package_.paths.size() && failing_.at(path) == fewest_faults_ && !variants_.contains(path);
    return is_all_it_has || name_of(path).starts_with("_ctypes.") || package_.source.reach_of(path, Reach::always);
  }

  bool has_a_file_for(const Strings& other_majors) {
    if (needed_names_.empty()) {
      for (const Binary* file : package_.files)
        needed_names_.insert(file->dynamic().needed.begin(), file->dynamic().needed.end());
    }
    return std::ranges::any_of(other_majors,
                               [&](const std::string& path) { return needed_names_.contains(name_of(path)); });
  }

  /// Whether the environment has the library, and the package's Python seems to open it before the file that needs it.
  bool is_preloaded(const Load& load) const {
    if (!python_.files().named(load.name)) return false;
    const CtypesUse& use = package_.source.ctypes_use();
    const std::string stem = load.name.substr(0, load.name.find(".so")) + ".so";
    return (use.uses_pathfinder && load.library != nullptr) ||
           std::ranges::any_of(use.names, [&](const std::string& name) { return has(name, stem); });
  }

  bool absence_matters(const Fault& fault) {
    if (!fault.other_majors.empty() && !has_a_file_for(fault.other_majors)) return true;
    const bool is_required = fault.wheel_is_required && !variants_.contains(fault.entry_point);
    return (is_required || is_surely_loaded(fault.entry_point)) && !is_preloaded(fault.load);
  }

  bool matters(const Fault& fault) const {
    if (fault.kind == Fault::Kind::missing_symbols && fault.load.name.empty()) {
      return is_surely_loaded(fault.entry_point) &&
             !std::ranges::all_of(fault.symbols, [&](const Import& symbol) { return python_.defines(symbol); });
    }
    // Packages ship kernels for several levels of the processor, and choose among them.
    if (fault.kind == Fault::Kind::cpu_level) return is_surely_loaded(fault.entry_point);
    // Nothing tells which variant will be chosen, and no package ships a damaged one.
    return fault.kind == Fault::Kind::damaged || !spare_variants_.contains(fault.entry_point);
  }

  Launch& launch_;
  Interpreter& python_;
  Files& files_;
  const EntryPoints& package_;
  /// How many faults each has.
  std::map<std::string, size_t> failing_;
  size_t fewest_faults_ = 0;
  std::set<std::string> variants_;
  std::set<std::string> spare_variants_;
  std::set<std::string> needed_names_;
  std::map<std::pair<std::string, std::string>, bool> supplied_;
};

}  // namespace

void weigh_faults(Launch& launch, Interpreter& python, const EntryPoints& package) {
  FaultWeigher(launch, python, package).run();
}

}  // namespace gpudeps
