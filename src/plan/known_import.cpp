#include "plan/known_import.h"

#include "fs/paths.h"
#include "packages/build.h"

namespace gpudeps {
namespace {

class KnownImport {
 public:
  KnownImport(Trial& trial, const InstalledPackages& packages, const InstalledPackage& package, bool is_borrowed)
      : trial_(trial), process_(trial.process), packages_(packages), package_(package), is_borrowed_(is_borrowed) {}

  /// Returns whether its files fit its entry.
  bool run() {
    const Machine& machine = process_.host().machine;
    const auto platform = declared_build(packages_, package_).platform;
    const bool is_for_cpu = platform == Platform::cpu || !variable_against_gpu(machine, package_).empty();
    for (const Action& action : package_.known->actions_of(package_.release())) {
      // An action that belongs to an absent file, such as a plugin, does not happen.
      if ((!action.from.empty() && !packages_.file(action.from)) || !machine.get(action.unless).empty()) continue;
      if (action.loss == Loss::start || !(is_for_cpu || (platform == Platform::rocm && is_for_cuda_alone(action))))
        act(action);
    }
    return has_a_file_ || !lacks_a_file_ || is_for_cpu || platform == Platform::other;
  }

 private:
  static bool is_for_cuda_alone(const Action& action) {
    const auto name = action.what.empty() ? std::nullopt : parse_library_name(action.what.front());
    return name && is_for_cuda(*name->library);
  }

  void act(const Action& action) {
    using enum Action::Kind;
    if (action.loads_a_file()) {
      load_file(action);
    } else if (action.kind == preload_first) {
      preload_first_of(action);
    } else if (action.kind == open) {
      open_first_of(names_of(action), action);
    } else if (action.kind == open_each) {
      for (const std::string& name : names_of(action)) open_first_of({name}, action);
    } else if (action.kind == import) {
      for (const std::string& name : action.what) plan_import(trial_, packages_, packages_.find(name), true);
    } else {
      preload_wheels(action, action.kind);
    }
  }

  Step step_for(const Action& action, const std::string& name) const {
    Step step{name, {Reach::always, action.loss}};
    if (is_borrowed_) step.borrowed_from = package_.name;
    // An older release may well open older names, so their absence proves nothing.
    const bool predates_file = !action.loads_a_file() && package_.release() < package_.known->releases.since;
    if (action.is_optional || predates_file) step.excuses.absence = Reach::guarded;
    return step;
  }

  void load_file(const Action& action) {
    std::optional<std::string> path;
    for (const std::string& pattern : action.what) {
      if (!path) path = packages_.file(pattern);
    }
    if (!action.is_optional) (path ? has_a_file_ : lacks_a_file_) = true;
    if (!path) return;
    Step step = step_for(action, *path);
    step.is_global = action.kind == Action::Kind::load_global;
    const Trial::Mark mark = trial_.mark();
    trial_.take(step);
    note_cuda_major();
    if (action.wheels.empty() || loaded_since(process_, mark.process) || !has_all_wheels(action.wheels)) return;
    trial_.return_to(mark);
    preload_wheels(action, Action::Kind::preload);
    trial_.take(step);
  }

  void note_cuda_major() {
    constexpr std::string_view runtime = "libcudart.so.";
    for (const Request& request : process_.requests()) {
      if (request.name.starts_with(runtime)) cuda_major_ = split(request.name.substr(runtime.size()), ".")[0];
    }
  }

  bool has_cuda_runtime() const {
    return std::ranges::any_of(process_.objects(),
                               [](const Object& object) { return has(object.path, "libcudart.so"); });
  }

  /// The first folder of the import path that has it in any layout.
  std::optional<std::string> find_wheel(std::string_view entry) const {
    const Strings names = split(entry.substr(entry.starts_with('?') ? 1 : 0), ":");
    const bool is_exact = names.back().starts_with("lib");
    const std::string file = "/lib/" + (is_exact ? names.back() : "lib" + names.back() + ".so.*[0-9]");
    Strings layouts{"nvidia/" + names.front() + file};
    if (!is_exact) append(layouts, {"nvidia/cu" + cuda_major_ + file, names.front() + file});
    for (const std::string& folder : packages_.environment().import_path) {
      for (const std::string& layout : layouts) {
        if (const Strings paths = glob_below(folder, layout); !paths.empty()) return paths.front();
      }
    }
    return std::nullopt;
  }

  /// Where one is missing the import raises an error, even if the others would have been enough.
  bool has_all_wheels(const Strings& wheels) const {
    return std::ranges::all_of(wheels,
                               [&](const std::string& entry) { return entry.starts_with('?') || find_wheel(entry); });
  }

  /// Whether it loaded. A failure is no step unless it is a crash, since the package catches it.
  bool try_to_open(const Action& action, const std::string& name) {
    Step step = step_for(action, name);
    step.manner = Step::Manner::preload;
    const Trial::Mark mark = trial_.mark();
    trial_.take(step);
    if (loaded_since(process_, mark.process)) return true;
    step.is_undone = crashed_since(process_, mark.process);
    trial_.return_to(mark);
    if (step.is_undone) trial_.take(step);
    if (is_file(name)) failed_preloads_.emplace(name_of(name), name);
    return false;
  }

  void preload_wheels(const Action& action, Action::Kind kind) {
    const bool is_for_cuda = kind != Action::Kind::preload;
    if (is_for_cuda && !has_cuda_runtime()) return;
    for (const std::string& entry : action.wheels.empty() ? action.what : action.wheels) {
      const auto path = find_wheel(entry);
      if (!path && kind == Action::Kind::preload_for_cuda_until_missing) return;
      if (path && !try_to_open(action, *path) && is_for_cuda) return;
    }
  }

  Strings names_of(const Action& action) const {
    return action.choose == nullptr ? action.what : action.choose(packages_, process_.host().machine, action.what);
  }

  void preload_first_of(const Action& action) {
    for (const std::string& name : names_of(action)) {
      if (try_to_open(action, name)) return;
    }
  }

  size_t caller_of(const Action& action) const {
    const auto path = action.from.empty() ? std::nullopt : packages_.file(action.from);
    const auto& objects = process_.objects();
    const auto found = std::ranges::find(objects, path ? process_.host().files.at(*path) : nullptr, &Object::file);
    return found == objects.end() ? 0 : static_cast<size_t>(found - objects.begin());
  }

  /// What a borrowed package opens later is its own affair.
  void open_first_of(const Strings& names, const Action& action) {
    if (names.empty() || is_borrowed_) return;
    const size_t caller = caller_of(action);
    auto name =
        std::ranges::find_if(names, [&](const std::string& one) { return process_.locate(one, caller).has_value(); });
    if (name != names.end() && site_folder_holding(*name) && try_to_open(action, *name)) return;
    // Where none is found, a name that the loader searches for says more than a path.
    if (name == names.end()) name = std::ranges::find_if(names, [](const std::string& one) { return !has(one, "/"); });
    Step step = step_for(action, name == names.end() ? names.front() : *name);
    // The file that should have answered to the name is the one to tell of.
    if (failed_preloads_.contains(step.name) && !process_.locate(step.name, caller))
      step.name = failed_preloads_.at(step.name);
    step.manner = Step::Manner::later;
    step.caller = caller;
    trial_.take(std::move(step));
  }

  Trial& trial_;
  const Process& process_;
  const InstalledPackages& packages_;
  const InstalledPackage& package_;
  bool is_borrowed_;
  std::string cuda_major_ = "[0-9]*";
  std::map<std::string, std::string> failed_preloads_;
  bool has_a_file_ = false;
  bool lacks_a_file_ = false;
};

}  // namespace

bool plan_import(Trial& trial, const InstalledPackages& packages, const InstalledPackage& package, bool is_borrowed) {
  return package.known == nullptr || KnownImport(trial, packages, package, is_borrowed).run();
}

std::string variable_against_gpu(const Machine& machine, const InstalledPackage& package) {
  const std::string variable = package.known == nullptr ? "" : package.known->platforms_variable;
  const Strings platforms = words(lower(machine.get(variable)), ", ");
  const auto is_a_gpu = [](const std::string& name) { return name == "gpu" || name == "cuda" || name == "rocm"; };
  return platforms.empty() || std::ranges::any_of(platforms, is_a_gpu) ? "" : variable;
}

}  // namespace gpudeps
