#include "packages/version_managers.h"

#include "fs/paths.h"
#include "util/toml.h"

namespace gpudeps {
namespace {

struct VersionManager {
  /// Below its root.
  std::string installs;
  /// What chooses the releases, the strongest first: a variable, files in the working folder or above, a global file.
  std::string variable;
  Strings local_files;
  std::string global_file;
};

std::optional<VersionManager> manager_of(const Machine& machine, const std::string& shim) {
  if (name_of(parent_of(shim)) != "shims") return std::nullopt;
  const std::string root = parent_of(parent_of(shim));
  const std::string home = machine.get("HOME");
  if (name_of(real_path(shim)) == "mise") {
    const std::string named = machine.get("MISE_CONFIG_DIR");
    return VersionManager{
        root + "/installs/python", "MISE_PYTHON_VERSION",
        words("mise.local.toml .mise.local.toml mise.toml .mise.toml mise/config.toml .mise/config.toml "
              ".config/mise.toml .config/mise/config.toml .tool-versions"),
        (named.empty() ? home + "/.config/mise" : named) + "/config.toml"};
  }
  if (is_folder(root + "/installs"))
    return VersionManager{
        root + "/installs/python", "ASDF_PYTHON_VERSION", {".tool-versions"}, home + "/.tool-versions"};
  return VersionManager{root + "/versions", "PYENV_VERSION", {".python-version"}, root + "/version"};
}

/// `python = "3.12"`, a table with a version, or an array of either.
Strings pythons_in_toml(const toml::node_view<const toml::node> tool) {
  if (const auto version = (tool.is_table() ? tool["version"] : tool).value<std::string>()) return {*version};
  Strings versions;
  for (size_t index = 0; tool[index]; ++index) append(versions, pythons_in_toml(tool[index]));
  return versions;
}

Strings pythons_in(const std::string& file) {
  const std::string text = read_text(file).value_or("");
  if (file.ends_with(".toml")) {
    try {
      const toml::table settings = toml::parse(text);
      return pythons_in_toml(settings["tools"]["python"]);
    } catch (const toml::parse_error&) {
      return {file};  // No release has this name, and the shim fails too.
    }
  }
  Strings versions;
  for_each_line(text, [&](std::string_view line) {
    const Strings fields = words(line.substr(0, line.find('#')));
    if (fields.empty()) return;
    if (!file.ends_with(".tool-versions")) versions.push_back(fields[0]);
    if (fields[0] == "python") versions.assign(fields.begin() + 1, fields.end());
  });
  return versions;
}

Strings chosen_pythons(const Machine& machine, const VersionManager& manager) {
  Strings versions = words(machine.get(manager.variable), ": ");
  for (std::string folder = machine.working_folder; versions.empty(); folder = parent_of(folder)) {
    for (const std::string& name : manager.local_files) {
      if (versions.empty()) versions = pythons_in(join_path(folder, name));
    }
    if (folder == parent_of(folder)) break;
  }
  return versions.empty() ? pythons_in(manager.global_file) : versions;
}

}  // namespace

std::optional<std::string> program_behind(const Machine& machine, const std::string& path) {
  const auto manager = manager_of(machine, path);
  if (!manager) return path;
  for (const std::string& version : chosen_pythons(machine, *manager)) {
    if (version == "system") break;
    // 3.12 stands for the newest 3.12 that is installed.
    Strings prefixes = glob_below(manager->installs, version);
    append(prefixes, glob_below(manager->installs, version + ".*[0-9]"));
    if (prefixes.empty()) return std::nullopt;
    if (std::string program = prefixes.front() + "/bin/" + name_of(path); is_file(program)) return program;
  }
  Strings folders = machine.paths_in("PATH");
  std::erase(folders, parent_of(path));
  Machine without_shims = machine;
  without_shims.environment["PATH"] = join(folders, ":");
  return program_named(without_shims, name_of(path));
}

std::optional<std::string> program_named(const Machine& machine, const std::string& name) {
  const auto path = machine.find_program(name);
  return path ? program_behind(machine, *path) : std::nullopt;
}

}  // namespace gpudeps
