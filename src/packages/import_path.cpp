#include "packages/import_path.h"

#include <set>

#include "catalog/catalog.h"
#include "fs/paths.h"

namespace gpudeps {
namespace {

/// Folders that exist, in order, each once by whatever path it is reached.
class FolderList {
 public:
  void add(const std::string& folder) {
    const auto id = file_id(folder);
    if (id && is_folder(folder) && seen_.insert(*id).second) paths.push_back(folder);
  }

  Strings paths;

 private:
  std::set<FileId> seen_;
};

/// The Python installation behind an environment, known by its standard library.
struct Installation {
  std::string prefix;
  /// python3.13, or python3.13t if it is free-threaded.
  std::string name;
  /// lib or lib64: sys.platlibdir.
  std::string library_folder;
  /// Debian and Fedora patch the rules.
  std::string site_source;

  std::string standard_library() const { return prefix + "/" + library_folder + "/" + name; }
};

std::optional<Installation> find_installation(const Strings& prefixes, const Strings& names) {
  for (const std::string& prefix : prefixes) {
    for (const std::string& name : names) {
      for (const char* folder : {"lib", "lib64"}) {
        Installation found{prefix, name, folder};
        const auto source = prefix.empty() ? std::nullopt : read_text(found.standard_library() + "/site.py");
        if (!source) continue;
        found.site_source = *source;
        return found;
      }
    }
  }
  return std::nullopt;
}

/// site.getsitepackages() for one prefix.
Strings site_folders_below(const std::string& prefix, const Installation& base, bool in_venv) {
  const std::string own = prefix + "/" + base.library_folder + "/" + base.name;
  const std::string plain = prefix + "/lib/" + base.name;
  if (has(base.site_source, "dist-packages")) {
    return {in_venv ? plain + "/site-packages" : "", prefix + "/local/lib/" + base.name + "/dist-packages",
            prefix + "/lib/python3/dist-packages", own + "/dist-packages", plain + "/dist-packages"};
  }
  Strings folders;
  if (has(base.site_source, "RPM_BUILD_ROOT") && !in_venv && prefix.ends_with("/usr")) {
    folders = site_folders_below(prefix + "/local", base, false);
  }
  // In a venv lib64 is a link to lib, which is how installers spell it.
  if (!same_file(own, plain)) folders.push_back(own + "/site-packages");
  folders.push_back(plain + "/site-packages");
  return folders;
}

/// Without a standard library to tell which rules hold, as in a copy from another machine, every usual folder counts.
Strings usual_site_folders(const std::string& prefix, const std::string& python) {
  Strings folders;
  for (const std::string& version : {python, python + "t"}) {
    for (const std::string_view pattern : places("site_dirs")) {
      append(folders, glob_below(prefix, replace_all(std::string(pattern), "{python}", version)));
    }
  }
  return folders;
}

std::string user_site_folder(const Machine& machine, const std::string& python) {
  // The variable is read as a number, so 0 leaves the folder in.
  const std::string refusal = machine.get("PYTHONNOUSERSITE");
  if (!refusal.empty() && to_number(refusal) != 0U) return {};
  const std::string named = machine.get("PYTHONUSERBASE");
  const std::string base = named.empty() ? machine.get("HOME") + "/.local" : named;
  const Strings found = glob_below(machine.absolute(base), "lib/python" + python + "/site-packages");
  return found.empty() ? "" : found.front();
}

void add_path_files(FolderList& import_path, const std::string& site) {
  for (const std::string& name : names_in(site)) {
    if (!name.ends_with(".pth") || name.starts_with('.')) continue;
    for_each_line(read_text(join_path(site, name)).value_or(""), [&](std::string_view line) {
      if (line.starts_with('#') || line.starts_with("import ") || line.starts_with("import\t")) return;
      import_path.add(tidy_path(join_path(site, line.substr(0, line.find_last_not_of(" \t") + 1))));
    });
  }
}

/// What an interpreter takes for its installation.
struct Base {
  Strings prefixes;
  /// X.Y, or X.Yt.
  std::string python;
  std::optional<Installation> installation;
};

/// `home` is the folder of the interpreter that made a venv.
Base find_base(const Machine& machine, const PythonEnvironment& environment, const std::string& home) {
  Base base{{}, environment.python};
  if (!environment.is_venv) base.prefixes = {environment.prefix};
  if (environment.is_venv && !home.empty()) base.prefixes = {parent_of(real_path(home))};
  if (environment.interpreter.empty()) return base;
  // PYTHONHOME is PREFIX or PREFIX:EXEC_PREFIX.
  const Strings moved = machine.paths_in("PYTHONHOME");
  if (!moved.empty()) base.prefixes = moved;

  const std::string executable = real_path(environment.interpreter);
  Strings names{"python" + environment.python, "python" + environment.python + "t"};
  if (executable.ends_with('t')) std::swap(names[0], names[1]);
  Strings candidates = base.prefixes;
  candidates.push_back(parent_of(parent_of(executable)));
  base.installation = find_installation(candidates, names);
  base.python = replace_all(base.installation ? base.installation->name : names[0], "python", "");
  if (base.installation && moved.empty() && environment.is_venv) base.prefixes = {base.installation->prefix};
  return base;
}

}  // namespace

void find_import_path(const Machine& machine, const std::map<std::string, std::string>& settings,
                      PythonEnvironment& environment) {
  const auto setting = [&](const char* key, const char* usual) {
    return settings.contains(key) ? settings.at(key) : usual;
  };
  const Base base = find_base(machine, environment, setting("home", ""));
  Strings sites;
  const auto add_sites = [&](const std::string& prefix) {
    append(sites, base.installation ? site_folders_below(prefix, *base.installation, environment.is_venv)
                                    : usual_site_folders(prefix, environment.python));
  };
  if (environment.is_venv) add_sites(environment.prefix);
  if (!environment.is_venv || lower(setting("include-system-site-packages", "true")) == "true") {
    if (!environment.interpreter.empty()) environment.user_site = user_site_folder(machine, base.python);
    sites.push_back(environment.user_site);
    for (const std::string& prefix : base.prefixes) add_sites(prefix);
  }

  FolderList site_folders;
  FolderList import_path;
  // An empty entry stands for the working folder.
  if (const std::string path = machine.get("PYTHONPATH"); !path.empty()) {
    for (const std::string& entry : split(path, ":")) import_path.add(machine.absolute(entry));
  }
  for (const std::string& site : sites) site_folders.add(site);
  for (const std::string& site : site_folders.paths) {
    import_path.add(site);
    add_path_files(import_path, site);
  }
  environment.site_folders = std::move(site_folders.paths);
  environment.import_path = std::move(import_path.paths);
  if (base.installation) environment.base_prefix = base.installation->prefix;
  environment.is_externally_managed = base.installation && !environment.is_venv &&
                                      is_file(base.installation->standard_library() + "/EXTERNALLY-MANAGED");
}

}  // namespace gpudeps
