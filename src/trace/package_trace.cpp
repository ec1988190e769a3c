#include "trace/package_trace.h"

#include "trace/entry_points.h"
#include "trace/interpreter.h"
#include "trace/package_steps.h"

namespace gpudeps {
namespace {

/// Packages also ship linker scripts and other systems' files under such names.
bool is_meant_for(const Cpu& cpu, const Binary& file) {
  if (file.cpu()) return file.cpu() == cpu;
  return file.state() == Binary::State::unreadable || is_extension_module(file.path()) || file_size(file.path()) == 0U;
}

Strings folders_of(const std::string& package, const std::vector<PackageFile>& files,
                   const PythonEnvironment& environment) {
  const auto site = files.empty() ? std::nullopt : site_folder_holding(files.front().path);
  return site && !package.empty() ? Strings{join_path(*site, package)} : environment.locate(package);
}

}  // namespace

PackageTrace::PackageTrace(Interpreter& python, InstalledPackage package)
    : PackageTrace(python, std::move(package), python.process()) {}

PackageTrace::PackageTrace(Interpreter& python, InstalledPackage package, Process start)
    : python_(python), package_(std::move(package)), imported_(std::move(start)) {
  launch_.subject = package_.name;
  launch_.environment = python_.environment().prefix;
  Tracer tracer(launch_, python_.thoroughness());
  tracer.trace(python_.process(), {}, Need::required);
  if (package_.row == nullptr) return;
  import_package(imported_, python_.packages(), *package_.row, &tracer);
  note_copies(imported_, python_.process().mark(), "");
  launch_.advice = package_.row->advice;
}

void PackageTrace::open_files(const std::vector<PackageFile>& files, const std::vector<PackageFile>& neighbours) {
  source_ = PackageSource(folders_of(package_.name, files, python_.environment()), python_.environment().platform());
  // A file that another needs may rely on that one's RPATH, so it is judged alone only if nothing reaches it.
  std::set<std::string> needed;
  std::vector<std::pair<const Binary*, std::string>> usable;
  for (const PackageFile& file : files) {
    Binary* binary = imported_.host().files.at(file.path);
    if (binary == nullptr || !is_meant_for(launch_.cpu, *binary)) continue;
    files_.push_back(binary);
    usable.emplace_back(binary, file.path);
    needed.insert(binary->dynamic().needed.begin(), binary->dynamic().needed.end());
  }
  for (const PackageFile& file : neighbours) {
    if (Binary* binary = imported_.host().files.at(file.path)) files_.push_back(binary);
  }
  for (const bool is_needed : {false, true}) {
    for (const auto& [binary, path] : usable) {
      if (needed.contains(name_of(path)) == is_needed && (!is_needed || !launch_.reached.contains(binary)))
        open_file(path);
    }
  }
}

void PackageTrace::open_file(const std::string& path) {
  const bool is_optional = package_.row != nullptr && matches_any(package_.row->optional_files, name_of(path));
  const Need need = is_optional ? Need::doubtful : Need::required;
  Process process = imported_;
  Tried tried;
  const Process::Mark mark = open_after_holders(process, path, tried);

  Tracer tracer(launch_, python_.thoroughness());
  const size_t faults_before = launch_.faults.size();
  const bool follows_a_holder = mark.objects != imported_.objects().size();
  if (follows_a_holder) {
    // What was imported first answers for the primary libraries in its own launch, but its copies load here too.
    Process before = process;
    before.return_to(mark);
    tracer.record_only(before, imported_.mark(), {.need = Need::doubtful, .is_preload = true, .entry_point = path});
    for (Fault& fault : std::span(launch_.faults).subspan(faults_before)) {
      if (!fault.concerns_a_primary) fault.need = need;
    }
  }
  tracer.record_only(process, mark, {.need = need, .entry_point = path});
  if (is_never_imported(python_.environment(), path)) {
    const auto own = std::ranges::remove_if(std::span(launch_.faults).subspan(faults_before),
                                            std::not_fn(&Fault::concerns_a_primary));
    launch_.faults.resize(launch_.faults.size() - own.size());
    note_module_for_another_python(path);
  } else {
    entry_points_.push_back(path);
    if (!is_optional && !follows_a_holder && launch_.faults.size() == faults_before) note_copies(process, mark, path);
  }
  tracer.follow(process, imported_.mark(), need);
}

void PackageTrace::note_copies(const Process& process, Process::Mark mark, const std::string& entry_point) {
  for (const Object& object : std::span(process.objects()).subspan(mark.objects)) {
    for (const auto& [name, index] : object.needs) {
      if (index < python_.process().objects().size()) continue;
      Binary* file = process.objects()[index].file;
      LinkedCopy& copy = copies_.try_emplace(name, file, entry_point).first->second;
      if (copy.file != file) copy.file = nullptr;
      copy.needers.insert(object.file);
    }
  }
}

Process PackageTrace::process_after(const std::string& entry_point) const {
  Process process = imported_;
  if (!entry_point.empty()) process.open(entry_point);
  return process;
}

void PackageTrace::note_module_for_another_python(const std::string& path) {
  const PythonEnvironment& environment = python_.environment();
  if (!is_for_another_python(environment, path) || !source_.reach_of(path, Reach::always)) return;
  if (has_module_for(environment, path)) return;
  launch_.faults.push_back({.kind = Fault::Kind::other_python,
                            .file = path,
                            .problem = "it is built for another Python than this environment's " + environment.python});
}

bool PackageTrace::cannot_have_loaded(const PackageFile& library, const std::string& importer) {
  if (package_.row != nullptr || library.package != package_.name) return false;
  const auto is_another_user = [&](const Binary* file) {
    return file != imported_.host().files.at(importer) && contains(file->dynamic().needed, name_of(library.path));
  };
  const auto has_search_path = [](const Binary* file) { return file->dynamic().rpath || file->dynamic().runpath; };
  if (std::ranges::any_of(files_, is_another_user) && std::ranges::any_of(files_, has_search_path)) return false;
  return source_.reach_of(importer, Reach::always) && !source_.ctypes_use().opens_libraries;
}

bool PackageTrace::displaces_own_library(const Process& process, const std::vector<Object>& alone) const {
  return std::ranges::any_of(alone, [&](const Object& object) {
    const auto loaded = process.loaded_as(name_of(object.path));
    return loaded && process.objects()[*loaded].file != object.file && contains(files_, object.file);
  });
}

const PackageFile* PackageTrace::next_holder(const Process& process, Process::Mark mark, Tried& tried) {
  for (const Request& request : std::span(process.requests()).subspan(mark.requests)) {
    if (request.search.found || request.kind != Request::Kind::needed) continue;
    const PackageFile* holder = python_.files().holder_of(request.name);
    if (holder == nullptr) continue;
    const Object& asker = process.objects()[request.requester];
    const bool own_copy_is_deleted =
        !python_.deleted_from(asker.runpath.empty() ? asker.rpath : asker.runpath, request.name).empty();
    if (!own_copy_is_deleted && tried.insert(holder).second) return holder;
  }
  return nullptr;
}

Process::Mark PackageTrace::open_after_holders(Process& process, const std::string& path, Tried& tried) {
  while (true) {
    const Process::Mark mark = process.mark();
    process.open(path);
    const PackageFile* holder = next_holder(process, mark, tried);
    if (holder == nullptr) return mark;
    const std::vector<Object> alone(process.objects().begin() + static_cast<ptrdiff_t>(mark.objects),
                                    process.objects().end());
    process.return_to(mark);
    if (only_holds_files(holder->package) || cannot_have_loaded(*holder, path)) {
      import_frameworks(process);
      continue;
    }
    const Package* row = python_.packages().find(holder->package).row;
    if (row != nullptr && row != package_.row) import_package(process, python_.packages(), *row, nullptr);
    open_after_holders(process, holder->path, tried);
    // A rival with its own copy of this package's libraries, as PySide is to PyQt, does not serve its plugins.
    if (row == nullptr && displaces_own_library(process, alone) && !source_.reach_of(path, Reach::always)) {
      process.return_to(mark);
    }
  }
}

const std::vector<Requirement>& PackageTrace::requirements() {
  if (!requirements_) requirements_ = python_.requirements_of(package_, files_.empty() ? "" : files_.front()->path());
  return *requirements_;
}

void PackageTrace::import_frameworks(Process& process) {
  for (const Requirement& requirement : requirements()) {
    const Package* row = python_.packages().find(requirement.name).row;
    if (row != nullptr && row != package_.row) import_package(process, python_.packages(), *row, nullptr);
  }
}

void PackageTrace::open_ctypes_names() {
  Strings names;
  PackageSource source(python_.environment().locate(package_.name));
  for (const std::string& name : source.ctypes_use().names) {
    if (parse_library_name(name) && (!has(name, "/") || name.starts_with('/'))) add_once(names, name);
  }
  if (names.empty()) return;
  Process process = imported_;
  import_frameworks(process);
  Tracer tracer(launch_, python_.thoroughness());
  for (const std::string& name : names) tracer.open_later(name, 0, Need::optional);
  tracer.follow(process, process.mark(), Need::optional);
}

/// Says whose library an extension does not fit, and which release of it the extension asks for.
void PackageTrace::name_frameworks() {
  const InstalledPackages& packages = python_.packages();
  std::set<std::string> frameworks;
  for (Fault& fault : launch_.faults) {
    if (fault.kind != Fault::Kind::missing_symbols || fault.load.library != nullptr || fault.file.empty()) continue;
    const auto holder_of = [&](const std::string& path) {
      const PackageFile* file = python_.files().holder_of(name_of(path));
      return file != nullptr && same_file(file->path, path) ? file->package
                                                            : package_holding(python_.environment(), path);
    };
    const std::string holder = holder_of(fault.file);
    if (holder.empty() || holder == holder_of(fault.needer) || holder.ends_with(".libs")) continue;
    const InstalledPackage framework = packages.find(holder);
    if (framework.name == package_.name) continue;
    fault.framework = trim(framework.name + " " + framework.version);
    frameworks.insert(framework.name);
  }
  for (const Requirement& requirement : requirements()) {
    const InstalledPackage other = requirement.pin.empty() ? InstalledPackage{} : packages.find(requirement.name);
    if (other.version.empty() || pin_accepts(split(requirement.pin, "+")[0], other.version)) continue;
    if (frameworks.empty() ? other.row == nullptr : !frameworks.contains(other.name)) continue;
    launch_.broken_pin = {std::string(trim(package_.name + " " + package_.version)), other.name, requirement.pin,
                          other.version};
  }
}

Launch PackageTrace::finish() {
  if (!launch_.faults.empty()) {
    EntryPoints package{entry_points_, files_, source_};
    for (const Requirement& requirement : requirements()) package.requirements.push_back(requirement.name);
    weigh_faults(launch_, python_, package);
    name_frameworks();
  }
  if (!launch_.stack.empty()) launch_.built_with = python_.packages().built_with(package_);
  return std::move(launch_);
}

}  // namespace gpudeps
