// Projects of uv, Poetry and PDM. What the lock file already says is installed directly, since a sync would also touch
// other packages. Anything else goes through the project's tool, or the next sync would undo it.
#include <fmt/format.h>

#include <array>

#include "fixes/project_files.h"
#include "fs/paths.h"

namespace gpudeps {
namespace {

struct LockingTool {
  std::string_view program;
  std::string_view lock_file;
  std::string_view project_option;
};

constexpr std::array<LockingTool, 3> locking_tools{
    {{"uv", "uv.lock", "--project"}, {"poetry", "poetry.lock", "--directory"}, {"pdm", "pdm.lock", "--project"}}};

class LockedProject : public WheelInstaller {
 public:
  /// `folder` is empty if the tool is known, but not its project.
  LockedProject(const Machine& machine, const LockingTool& tool, std::string folder, const PythonPlatform& platform,
                std::unique_ptr<WheelInstaller> plain)
      : machine_(machine), tool_(tool), folder_(std::move(folder)), plain_(std::move(plain)) {
    if (!folder_.empty()) lock_ = read_lock_file(lock_path(), platform);
  }

  Fix reinstall(const SameWheel& wheel) const override {
    SameWheel same = wheel;
    for (const LockedWheel& locked : entries_for({wheel.name, wheel.version})) {
      // 2.5.1+cpu meets the pin 2.5.1, and is another build.
      if (same.source.place.empty() && local_part(locked.version) == local_part(wheel.version))
        same.source = locked.source;
    }
    return if_lock_is_read(plain_->reinstall(same));
  }

  Fix install(const WantedWheel& wheel) const override {
    const Distribution* other = wheel.to_match;
    std::vector<LockedWheel> entries = entries_for(wheel);
    if (entries.empty() || (other != nullptr && entries_for({other->name, other->version}).empty()))
      return if_lock_is_read(add(wheel));
    // Extras that conflict give a name one entry for each build, and only what is installed shows which is meant.
    const std::string installed = other != nullptr ? other->version : wheel.installed;
    if (entries.size() > 1 || !local_part(installed).empty()) {
      std::erase_if(entries, [&](const LockedWheel& one) { return local_part(one.version) != local_part(installed); });
    }
    if (entries.size() != 1) {
      return advice("sync the project with the extras that you use, since they choose the build of " + wheel.name +
                    " in " + lock_path());
    }
    return plain_->install({.name = wheel.name, .pin = entries[0].version, .source = entries[0].source});
  }

  Fix install_with_dependencies(const Strings& requirements, const WheelSource& source) const override {
    return advice(fmt::format("make the project of {} require {}{}, and sync it", lock_path(), join(requirements, " "),
                              source.place.empty() ? "" : " from the index " + source.place));
  }

  Fix install_apart(const std::string& requirement, const std::string& folder) const override {
    return plain_->install_apart(requirement, folder);
  }

  Fix uninstall(const Strings& names) const override {
    for (const std::string& name : names) {
      if (entries_for({name}).empty()) continue;
      return only("take " + name + " out of " + lock_path() + ", or the next sync brings it back. After that",
                  plain_->uninstall(names));
    }
    return plain_->uninstall(names);
  }

 private:
  std::string lock_path() const { return join_path(folder_, tool_.lock_file); }

  std::vector<LockedWheel> entries_for(const WantedWheel& wheel) const {
    std::vector<LockedWheel> entries;
    std::ranges::copy_if(lock_.wheels, std::back_inserter(entries),
                         [&](const LockedWheel& one) { return one.name == wheel.name && wheel.accepts(one.version); });
    return entries;
  }

  Fix add(const WantedWheel& wheel) const {
    const std::string program(tool_.program);
    Strings words{program, "add"};
    if (!folder_.empty()) append(words, {std::string(tool_.project_option), folder_});
    append(words, wheel.requirements());
    return folder_.empty() ? only("in the project's folder", command(words))
                           : with_program(machine_, program, command(words));
  }

  Fix if_lock_is_read(const Fix& fix) const {
    if (lock_.problem.empty()) return fix;
    return only(lock_path() + " cannot be read (" + lock_.problem + "); if it names no other source", fix);
  }

  const Machine& machine_;
  const LockingTool& tool_;
  std::string folder_;
  std::unique_ptr<WheelInstaller> plain_;
  LockFile lock_;
};

/// Poetry keeps most environments in its cache, under the name of their project, which must be the one at hand.
std::string poetry_project_here(const Machine& machine, const std::string& prefix) {
  for (std::string folder = machine.working_folder; folder.size() > 1; folder = parent_of(folder)) {
    if (!is_file(join_path(folder, "poetry.lock"))) continue;
    if (normalise_distribution_name(name_of(prefix)).starts_with(project_name(folder) + "-")) return folder;
  }
  return {};
}

}  // namespace

std::unique_ptr<WheelInstaller> within_lock_file(const Machine& machine, const PythonEnvironment& environment,
                                                 const std::string& installed_by,
                                                 std::unique_ptr<WheelInstaller> plain) {
  const bool is_in_project = name_of(environment.prefix) == ".venv" ||
                             name_of(environment.prefix) == name_of(machine.get("UV_PROJECT_ENVIRONMENT"));
  const std::string parent = parent_of(environment.prefix);
  const auto is_poetry = [](const LockingTool& tool) { return tool.program == "poetry"; };
  const bool is_by_poetry = installed_by.starts_with("poetry");
  for (const LockingTool& tool : locking_tools) {
    if (is_by_poetry && !is_poetry(tool)) continue;
    if (is_in_project && is_file(join_path(parent, tool.lock_file))) {
      return std::make_unique<LockedProject>(machine, tool, parent, environment.platform(), std::move(plain));
    }
    if (is_by_poetry) {
      const std::string folder = poetry_project_here(machine, environment.prefix);
      return std::make_unique<LockedProject>(machine, tool, folder, environment.platform(), std::move(plain));
    }
  }
  return plain;
}

}  // namespace gpudeps
