#include "plan/package_plan.h"

#include <utility>

#include "fs/paths.h"
#include "packages/numpy_abi.h"
#include "plan/entry_points.h"
#include "plan/known_import.h"

namespace gpudeps {
namespace {

/// Packages also ship linker scripts and other systems' files under such names.
bool is_meant_for(const Cpu& cpu, const Binary& file) {
  if (file.cpu()) return file.cpu() == cpu;
  return file.state() == Binary::State::unreadable || is_extension_module(file.path()) || file_size(file.path()) == 0U;
}

/// Locating a package lists all of site-packages, which is too slow to do for each of thousands.
Strings folders_of(const PackageSubject& subject, const PythonEnvironment& environment) {
  const std::string name = split(subject.package.name, ".")[0];
  const auto site = subject.files.empty() ? std::nullopt : site_folder_holding(subject.files.front().path);
  const bool is_there = site && !name.empty() && is_folder(join_path(*site, name));
  return is_there ? Strings{join_path(*site, name)} : environment.locate(name);
}

/// A package may load any of its files first, with RTLD_GLOBAL. Another copy of the library at fault cannot load at
/// all.
auto supplier_of(std::vector<Binary*> files) {
  struct Memory {
    std::vector<Binary*> files;
    std::map<std::pair<std::string, std::string>, bool> answers;
  };
  return
      [memory = std::make_shared<Memory>(Memory{std::move(files)})](const Import& symbol, const std::string& library) {
        const auto [slot, is_new] = memory->answers.try_emplace({symbol.name, library});
        if (is_new) {
          slot->second = std::ranges::any_of(memory->files, [&](Binary* file) {
            return file->exports(symbol) && (library.empty() || file->dynamic().soname != library);
          });
        }
        return slot->second;
      };
}

/// RAPIDS and its kin keep a load.py above a library's folder, and the library's users call that first.
bool has_a_loader(const PackageFile& library) { return is_file(parent_of(parent_of(library.path)) + "/load.py"); }

class PackagePlanner {
 public:
  PackagePlanner(Interpreter& python, const PackageSubject& subject)
      : python_(python),
        subject_(subject),
        files_(python.process().host().files),
        source_(folders_of(subject, python.environment()), python.environment().platform(), subject.use.submodules),
        trial_{python.process()} {}

  PackagePlan run() {
    plan_.fits_its_entry = plan_import(trial_, python_.packages(), subject_.package, false);
    plan_.import = std::exchange(trial_.steps, {});
    note_reached(trial_.process);
    try_files();
    weigh_entry_points(python_, subject_, source_, own_files_, entries_);
    for (EntryPoint& entry : entries_) plan_.branches.push_back(std::move(entry.steps));
    if (subject_.follows_ctypes) plan_ctypes_names();
    if (numpy_2_of(python_.environment()) != nullptr && may_use_numpy()) find_numpy_1_modules();
    return std::move(plan_);
  }

 private:
  using Tried = std::set<const PackageFile*>;

  void note_reached(const Process& process) {
    for (const Object& object : process.objects()) reached_.insert(object.file);
  }

  /// A file that another needs may rely on that one's RPATH, so it is tried alone only if nothing reaches it.
  void try_files() {
    std::set<std::string> needed;
    Strings paths;
    Strings unfit;
    for (const PackageFile& file : subject_.files) {
      Binary* binary = files_.at(file.path);
      if (binary == nullptr || !is_meant_for(trial_.process.glibc().cpu(), *binary)) {
        unfit.push_back(file.path);
        continue;
      }
      own_files_.push_back(binary);
      paths.push_back(file.path);
      needed.insert(binary->dynamic().needed.begin(), binary->dynamic().needed.end());
    }
    for (const PackageFile& file : subject_.neighbours) {
      if (Binary* binary = files_.at(file.path)) own_files_.push_back(binary);
    }
    excuses_.is_supplied = supplier_of(own_files_);
    const std::set<const Binary*> imported = reached_;
    for (const bool is_needed : {false, true}) {
      for (const std::string& path : paths) {
        if (needed.contains(name_of(path)) != is_needed) continue;
        if (!(is_needed ? reached_ : imported).contains(files_.at(path))) try_file(path);
      }
    }
    for (const std::string& path : unfit) {
      if (is_present(path) &&
          (subject_.is_one_file || (source_.reach_of(path, Reach::always) && !has_a_stand_in(path, paths))))
        try_file(path);
    }
  }

  static bool has_a_stand_in(const std::string& path, const Strings& fit_files) {
    const std::string module = without_extensions(path);
    return is_folder(module) || is_file(module + ".py") ||
           std::ranges::count(fit_files, module, without_extensions) != 0;
  }

  void try_file(const std::string& path) {
    const PythonEnvironment& environment = python_.environment();
    if (is_for_another_python(environment, path) && source_.reach_of(path, Reach::always) &&
        !has_module_for(environment, path)) {
      plan_.foreign_modules.push_back(path);
    }
    if (subject_.is_one_file ? is_for_another_python(environment, path) : is_never_imported(environment, path)) return;
    Trial trial = trial_;
    Tried tried;
    open_after_holders(trial, {.name = path, .excuses = excuses_}, tried);
    note_reached(trial.process);
    entries_.push_back(entry_point_of(std::move(trial), trial_.process.mark()));
  }

  /// A package that holds what the loader does not find is taken as imported first.
  void open_after_holders(Trial& trial, const Step& step, Tried& tried) {
    while (true) {
      const Trial::Mark mark = trial.mark();
      trial.take(step);
      const PackageFile* holder = next_holder(trial.process, mark.process, tried);
      if (holder == nullptr) return;
      const auto added = std::span(trial.process.objects()).subspan(mark.process.objects);
      const std::vector<Object> alone(added.begin(), added.end());
      trial.return_to(mark);
      if ((only_holds_files(holder->package) && !has_a_loader(*holder)) || cannot_have_loaded(*holder, step.name)) {
        import_frameworks(trial);
        continue;
      }
      const InstalledPackage other = python_.packages().find(holder->package);
      const bool is_own = other.name == subject_.package.name || other.name.ends_with(".libs");
      if (!is_own) plan_import(trial, python_.packages(), other, true);
      open_after_holders(trial, {.name = holder->path, .borrowed_from = is_own ? "" : other.name, .excuses = excuses_},
                         tried);
      // A rival with its own copy of this package's libraries, as PySide is to PyQt, does not serve its plugins.
      if (other.known == nullptr && displaces_own_library(trial.process, alone) &&
          !source_.reach_of(step.name, Reach::always)) {
        trial.return_to(mark);
      }
    }
  }

  /// A package's file, not yet tried, for a name that has not been found since `mark`.
  const PackageFile* next_holder(const Process& process, Process::Mark mark, Tried& tried) {
    for (const Request& request : std::span(process.requests()).subspan(mark.requests)) {
      if (request.search.found || request.kind != Request::Kind::needed) continue;
      const PackageFile* holder = python_.files().holder_of(request.name);
      if (holder == nullptr) continue;
      const bool own_copy_is_deleted = !deleted_file_of(python_, process, request).empty();
      if (!own_copy_is_deleted && tried.insert(holder).second) return holder;
    }
    return nullptr;
  }

  /// Whether `library` is the package's own, and nothing in the package can load it before the import of `importer`.
  bool cannot_have_loaded(const PackageFile& library, const std::string& importer) {
    if (subject_.package.known != nullptr || library.package != subject_.package.name) return false;
    const auto is_another_user = [&](const Binary* file) {
      return file != files_.at(importer) && contains(file->dynamic().needed, name_of(library.path));
    };
    const auto has_search_path = [](const Binary* file) { return file->dynamic().rpath || file->dynamic().runpath; };
    if (std::ranges::any_of(own_files_, is_another_user) && std::ranges::any_of(own_files_, has_search_path)) {
      return false;
    }
    return source_.reach_of(importer, Reach::always) && !source_.ctypes_use().opens_libraries;
  }

  /// Whether `process` has another copy of one of the package's files among those that load `alone`.
  bool displaces_own_library(const Process& process, const std::vector<Object>& alone) const {
    return std::ranges::any_of(alone, [&](const Object& object) {
      const auto loaded = process.loaded_as(name_of(object.path));
      return loaded && process.objects()[*loaded].file != object.file && contains(own_files_, object.file);
    });
  }

  /// Imports the known packages that this one requires.
  void import_frameworks(Trial& trial) {
    for (const Requirement& requirement : python_.requirements_of(subject_.package)) {
      const InstalledPackage other = python_.packages().find(requirement.name);
      if (other.known != subject_.package.known) plan_import(trial, python_.packages(), other, true);
    }
  }

  /// A known import that cannot do without NumPy requires it, so the constants of the others need no search.
  bool may_use_numpy() const {
    const InstalledPackage& package = subject_.package;
    if (package.known == nullptr || !package.known->has_known_import() || !package.distribution)
      return package.name != "numpy";
    const auto is_its_own = [&](const Dependency& dependency) {
      return dependency.of->name == package.distribution->name;
    };
    return std::ranges::any_of(python_.wheels().requirements_on("numpy"), is_its_own);
  }

  void find_numpy_1_modules() {
    for (const PackageFile& file : subject_.files) {
      Binary* binary = files_.at(file.path);
      if (binary == nullptr || is_never_imported(python_.environment(), file.path)) continue;
      const bool calls_python =
          binary->exports({"PyInit_" + name_of(without_extensions(file.path))}) ||
          std::ranges::count(binary->required_symbols(), "PyImport_ImportModule", &Import::name) != 0;
      if (!calls_python || !is_built_for_numpy_1(file.path)) continue;
      const auto reach = subject_.is_one_file ? Reach::always : source_.reach_of(file.path);
      plan_.numpy_1_modules.emplace_back(file.path, reach ? Stakes{*reach} : Stakes{Reach::always, Loss::call});
    }
  }

  void plan_ctypes_names() {
    Strings names;
    for (const std::string& name : source_.ctypes_use().names) {
      if (parse_library_name(name) && (!has(name, "/") || name.starts_with('/'))) add_once(names, name);
    }
    if (names.empty()) return;
    Trial trial = trial_;
    import_frameworks(trial);
    for (const std::string& name : names) {
      trial.take({.name = name,
                  .stakes = {Reach::always, Loss::call},
                  .manner = Step::Manner::later,
                  .excuses = {.absence = Reach::guarded}});
    }
    plan_.branches.push_back(std::move(trial.steps));
  }

  Interpreter& python_;
  const PackageSubject& subject_;
  Files& files_;
  PackageSource source_;
  /// The interpreter once the package is imported.
  Trial trial_;
  PackagePlan plan_;
  std::vector<Binary*> own_files_;
  std::set<const Binary*> reached_;
  Excuses excuses_;
  std::vector<EntryPoint> entries_;
};

}  // namespace

PackagePlan plan_package(Interpreter& python, const PackageSubject& subject) {
  return PackagePlanner(python, subject).run();
}

}  // namespace gpudeps
