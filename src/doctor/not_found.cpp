// Names that the loader will not find.
#include <fmt/format.h>

#include "disk/quoting.h"
#include "doctor/checks.h"
#include "doctor/fixes.h"

namespace gpudeps {
namespace {

bool is_usable(Files& files, const std::string& path, const Cpu& cpu) {
  const auto name = parse_library_name(path);
  return name && !fault_of(files, path, *name, cpu);
}

/// A copy under exactly this name. One that has all the functions that the launch imports comes first.
std::optional<std::string> copy_named(Survey& survey, const Launch& launch, const Load& load) {
  Files& files = survey.host.files;
  Strings copies;
  for (const Install& install : survey.known_installs()) {
    const std::string path = join_path(install.folder, name_of(load.name));
    if (install.library == load.library && is_usable(files, path, launch.cpu)) copies.push_back(path);
  }
  const auto is_complete = [&](const std::string& path) {
    return std::ranges::all_of(launch.imports, [&](const Imports& imports) {
      const auto is_defined = [&](const Symbol& symbol) { return files.at(path)->defines(symbol); };
      return !is_function_of(*load.library, imports.all.front().name) || std::ranges::all_of(imports.all, is_defined);
    });
  };
  const auto complete = std::ranges::find_if(copies, is_complete);
  if (copies.empty()) return std::nullopt;
  return complete != copies.end() ? *complete : copies.front();
}

/// The right file under another name: the link from the SONAME, or the unversioned one, is missing.
std::optional<std::string> copy_without_link(Survey& survey, const Launch& launch, const Load& load) {
  const auto wanted = parse_library_name(load.name);
  Strings folders = load.searched;
  for (const Install& install : survey.known_installs()) add_once(folders, install.folder);
  for (const std::string& folder : wanted ? folders : Strings{}) {
    for (const std::string& name : names_in(folder, file_stem(*load.library, load.part) + ".so")) {
      const std::string path = join_path(folder, name);
      if (!is_usable(survey.host.files, path, launch.cpu) || is_present(join_path(folder, load.name))) continue;
      if (!wanted->suffix || survey.host.files.at(path)->dynamic().soname == load.name) return path;
    }
  }
  return std::nullopt;
}

/// The folders of whatever else the same file needs and will not find: a fix for one name alone would fail on the next.
void add_folders_of_other_needs(Survey& survey, const Launch& launch, Strings& folders) {
  for (const UnmetNeed& unmet : launch.unmet) {
    if (unmet.library != nullptr || unmet.need != Need::required) continue;
    if (const auto held = survey.held_copy(unmet.name)) add_once(folders, parent_of(*held));
  }
}

Finding finding_for_absence(Survey& survey, const Launch& launch, const Load& load) {
  const Library& library = *load.library;
  const auto name = parse_library_name(load.name);
  const auto major = name ? name->major() : std::nullopt;
  const std::string& asker = load.asked_by.empty() ? launch.subject : load.asked_by;
  const std::string start = fmt::format("{} {} {}", asker, load.needed_by.empty() ? "opens" : "needs", load.name);
  Finding finding{"unreachable", load.need == Need::required ? Severity::error : Severity::note,
                  fmt::format("{} {}", library.name, major ? std::to_string(*major) : load.name)};
  finding.details.push_back({"needed by", asker, "", ""});
  Files& files = survey.host.files;

  Strings folders;
  const auto copy = has(load.name, "/") ? std::nullopt : copy_named(survey, launch, load);
  if (const auto unlinked = copy || has(load.name, "/") ? std::nullopt : copy_without_link(survey, launch, load)) {
    const std::string folder = parent_of(*unlinked);
    finding.message = fmt::format("{}, but {} has no link of that name", start, *unlinked);
    finding.details.push_back({"installed", *unlinked, text_or(files.release_of(*unlinked).version, ""), ""});
    finding.fix = fmt::format("ln -s {} && {}", shell_words({name_of(*unlinked), join_path(folder, load.name)}),
                              put_first_on_library_path({folder}));
  } else if (copy) {
    finding.message = fmt::format("{}, which is in {}, but the loader does not look there", start, parent_of(*copy));
    finding.details.push_back(
        {"installed", *copy, text_or(files.release_of(*copy).version, ""), "not on the search path"});
    folders.push_back(parent_of(*copy));
    add_folders_of_other_needs(survey, launch, folders);
    finding.fix =
        launch.secure ? prefer_copy(survey.host.machine, launch, load, *copy) : put_first_on_library_path(folders);
    if (!launch.advice.empty()) finding.message += "; " + launch.advice;
  } else {
    Strings others;
    for (const Install& install : survey.known_installs()) {
      if (install.library != &library) continue;
      const std::string version = text_or(files.release_of(install.file).version, "");
      if (!version.empty()) add_once(others, version);
      finding.details.push_back({"installed", install.file, version, ""});
    }
    finding.code = "not-installed";
    finding.message = fmt::format("{}, which is not installed; {}", start,
                                  others.empty() ? fmt::format("no {} was found", library.title)
                                                 : fmt::format("there is only {} {}", library.title, some_of(others)));
    finding.fix = install_major(survey, launch, library, library.soname_major.empty() ? major : std::nullopt);
  }
  for (const PassedOver& passed : load.passed_over) {
    if (passed.reason == PassedOver::Reason::stale_cache)
      finding.details.push_back({"stale", passed.path, "", "in ld.so.cache, but gone"});
  }
  if (!load.searched.empty()) finding.details.push_back({"searched", "", "", join(load.searched, ", ")});
  return finding;
}

/// Whether a fault of a file that the loader did come to is the cause.
bool is_explained(const Load& load) {
  return load.refused || std::ranges::any_of(load.passed_over, [](const PassedOver& passed) {
           return passed.reason != PassedOver::Reason::stale_cache;
         });
}

void add_missing_dependency(Survey& survey, const UnmetNeed& unmet, const Library& library, Findings& findings) {
  const auto part = parse_library_name(unmet.name);
  const std::string beside = join_path(parent_of(unmet.needer), unmet.name);
  const auto held = is_file(beside) || part ? std::optional(beside) : survey.held_copy(unmet.name);
  const bool is_held = held && is_file(*held);
  Severity severity = severity_for(unmet.need);
  if (unmet.opened_later) severity = is_held ? Severity::note : severity_for(unmet.need, Severity::warning);

  const auto& version = survey.host.files.release_of(unmet.needer).version;
  Finding finding{"missing-dependency", severity, part ? "parts in " + parent_of(unmet.needer) : unmet.name,
                  fmt::format("{} {} {}, which the loader will not find", title_of(library, version),
                              unmet.opened_later ? "opens, when it needs it," : "needs", unmet.name)};
  if (!unmet.first_call.empty()) finding.message += " if " + unmet.first_call + " is the first call";
  finding.details.push_back({"needed by", unmet.needer, text_or(version, ""), ""});
  if (is_held) {
    finding.details.push_back({"installed", *held, "", "not on the search path"});
    finding.fix = put_first_on_library_path({parent_of(*held)});
  } else if (part) {
    finding.details.push_back({"missing", beside, "", ""});
    finding.fix = reinstall(survey.host.machine, library, unmet.needer);
  } else {
    finding.fix = advice("install the package that provides " + unmet.name + ", and put its folder on LD_LIBRARY_PATH");
  }
  findings.add(std::move(finding));
}

/// A part that is missing from its own install. A front that has no parts beside it just asks for the library.
bool is_hole_in_an_install(Files& files, const Load& load) {
  return !load.part.empty() && parse_library_name(load.asked_by) && files.release_of(load.asked_by).version;
}

}  // namespace

void check_names_not_found(Survey& survey, const Launch& launch, Findings& findings) {
  for (const Load& load : launch.loads) {
    if (!load.path.empty() || is_explained(load)) continue;
    const auto is_this = [&](const UnmetNeed& unmet) {
      return unmet.name == load.name && unmet.library != nullptr && unmet.need <= load.need;
    };
    // Another spelling that does load, another order of calls, or a mix already tells the story.
    const auto loads_too = [&](const Load& other) { return other.name == load.name && !other.path.empty(); };
    if (std::ranges::any_of(launch.unmet, is_this) ||
        (!load.part.empty() && std::ranges::any_of(launch.loads, loads_too)))
      continue;
    if (!is_hole_in_an_install(survey.host.files, load) && !(launch.is_install && !load.part.empty())) {
      findings.add(finding_for_absence(survey, launch, load));
    } else {
      add_missing_dependency(survey, {load.name, load.asked_by, load.library, false, "", load.need}, *load.library,
                             findings);
    }
  }
}

void check_dependencies(Survey& survey, const Launch& launch, Findings& findings) {
  for (UnmetNeed unmet : launch.unmet) {
    if (unmet.library != nullptr) {
      const auto is_at_fault = [&](const Load& load) {
        return load.name == unmet.name && load.path.empty() && is_explained(load);
      };
      if (std::ranges::any_of(launch.loads, is_at_fault)) continue;
      // Whichever package uses a wheel may load its needs first, and is judged for that itself.
      if (launch.is_install && !launch.environment.empty() &&
          survey.interpreter(launch.environment).holds(unmet.name)) {
        unmet.need = Need::doubtful;
      }
      add_missing_dependency(survey, unmet, *unmet.library, findings);
    } else if (launch.environment.empty()) {
      findings.add({"missing-dependency",
                    Severity::note,
                    unmet.name,
                    fmt::format("{} needs {}, which the loader will not find; what that would load is unknown",
                                unmet.needer, unmet.name),
                    {{"needed by", unmet.needer, "", ""}},
                    advice("put the folder of " + unmet.name + " on LD_LIBRARY_PATH")});
    }
  }
}

}  // namespace gpudeps
