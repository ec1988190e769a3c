#include "problems/replacements.h"

#include "trace/cuda_major.h"

namespace gpudeps {
namespace {

bool is_usable(Files& files, const std::string& path, const Cpu& cpu) {
  const auto name = parse_library_name(path);
  return name && !fault_of(files, path, *name, cpu);
}

}  // namespace

bool would_load(Survey& survey, const Launch& launch, const std::string& file) {
  Process process =
      launch.environment.empty() ? Process(survey.host, launch.cpu) : survey.interpreter(launch.environment).process();
  const Process::Mark mark = process.mark();
  process.also_search(parent_of(file));
  process.open(file);
  return loaded_since(process, mark);
}

bool is_for_another_cuda(Files& files, unsigned wanted, const std::string& file) {
  const auto& built_with = files.release_of(file).platform_version;
  return built_with && (*built_with)[0] != wanted;
}

bool is_for_another_cuda(Survey& survey, const Launch& launch, const std::string& file) {
  const auto name = parse_library_name(file);
  const auto wanted = name && is_for_cuda(*name->library) ? cuda_major_of(launch) : std::nullopt;
  return wanted && is_for_another_cuda(survey.host.files, *wanted, file);
}

Strings functions_lacking(Binary& copy, const Launch& launch, const Library& library) {
  Strings names;
  for (const Imports& imports : launch.imports) {
    for (const Import& symbol : imports.all) {
      if (imports.need != Need::doubtful && is_function_of(library, symbol.name) && !copy.exports(symbol))
        add_once(names, symbol.name);
    }
  }
  return names;
}

std::optional<std::string> copy_named(Survey& survey, const Launch& launch, const Load& load) {
  Files& files = survey.host.files;
  Strings copies;
  for (const Install& install : survey.known_installs()) {
    const std::string path = join_path(install.folder, name_of(load.name));
    if (install.library == load.library && is_usable(files, path, launch.cpu) &&
        !is_for_another_cuda(survey, launch, path)) {
      copies.push_back(path);
    }
  }
  const auto merit = [&](const std::string& path) {
    return std::tuple(would_load(survey, launch, path),
                      functions_lacking(*files.at(path), launch, *load.library).empty(),
                      load.part.empty() || !find_mix(files, {load.asked_by, path}));
  };
  return copies.empty() ? std::nullopt : std::optional(*std::ranges::max_element(copies, {}, merit));
}

std::optional<std::string> copy_without_link(Survey& survey, const Launch& launch, const Load& load) {
  const auto wanted = has(load.name, "/") ? std::nullopt : parse_library_name(load.name);
  Strings folders = load.searched;
  for (const Install& install : survey.known_installs()) add_once(folders, install.folder);
  for (const std::string& folder : wanted ? folders : Strings{}) {
    for (const std::string& name : names_in(folder, file_stem(*load.library, load.part) + ".so")) {
      std::string path = join_path(folder, name);
      if (!is_usable(survey.host.files, path, launch.cpu) || is_present(join_path(folder, load.name))) continue;
      if (is_for_another_cuda(survey, launch, path)) continue;
      if (!wanted->suffix || survey.host.files.at(path)->dynamic().soname == load.name) return path;
    }
  }
  return std::nullopt;
}

std::optional<std::string> better_copy(Survey& survey, const Launch& launch, const Load& load,
                                       const std::function<bool(const std::string&)>& fits) {
  Files& files = survey.host.files;
  const std::string& soname = files.at(load.path)->dynamic().soname;
  for (const Install& install : survey.known_installs()) {
    if (name_of(install.file) == soname && faults_of(files, install, launch.cpu).empty() && fits(install.file) &&
        !is_for_another_cuda(survey, launch, install.file) && would_load(survey, launch, install.file)) {
      return install.file;
    }
  }
  return std::nullopt;
}

std::optional<std::string> sound_copy(Survey& survey, const Launch& launch, const Load& load,
                                      const LibraryName& claimed) {
  for (const Install& install : survey.known_installs()) {
    std::string path = join_path(install.folder, name_of(load.name));
    if (install.library == claimed.library && !fault_of(survey.host.files, path, claimed, launch.cpu) &&
        !is_for_another_cuda(survey, launch, path)) {
      return path;
    }
  }
  return std::nullopt;
}

std::string copy_under_another_name(Survey& survey, const UnmetNeed& unmet) {
  const auto wanted = parse_library_name(unmet.name);
  if (!unmet.unlinked_copy.empty() || !wanted || wanted->suffix) return unmet.unlinked_copy;
  const std::string folder = parent_of(unmet.needer);
  for (const std::string& name : names_in(folder, file_stem(*wanted->library, wanted->part))) {
    const auto found = parse_library_name(name);
    const bool is_it = found && found->library == wanted->library && found->part == wanted->part;
    if (is_it && name != unmet.name && survey.host.files.at(join_path(folder, name)) != nullptr)
      return join_path(folder, name);
  }
  return {};
}

}  // namespace gpudeps
