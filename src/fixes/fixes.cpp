#include "fixes/fixes.h"

#include "fixes/add_library.h"
#include "fixes/builds.h"
#include "fixes/loader_variables.h"
#include "fixes/owner.h"
#include "fixes/system_packages.h"
#include "fixes/wheels.h"
#include "fs/paths.h"
#include "rules/grouping.h"
#include "util/quoting.h"

namespace gpudeps {
namespace {

/// Whether a SONAME's link in `folder` has a choice of files. ldconfig would turn it to the latest.
bool has_rival_releases(const std::string& folder) {
  const Strings names = names_in(folder);
  for (auto link = names.begin(); link != names.end(); ++link) {
    for (auto file = std::ranges::lower_bound(names, *link + ".");
         file != names.end() && file->starts_with(*link + "."); ++file) {
      if (has(*link, ".so.") && !same_file(join_path(folder, *link), join_path(folder, *file))) return true;
    }
  }
  return false;
}

Fix make_link(const MakeLink& remedy) {
  const auto& [file, name, searched] = remedy;
  if (has(name, "/")) {
    if (!name.starts_with('/') || has(name, "$")) return advice("put a link to " + file + " at " + name);
    return then(command(Strings{"mkdir", "-p", parent_of(name)}), command(Strings{"ln", "-s", file, name}));
  }
  // ldconfig makes the SONAME links of all the files of a library at once.
  const std::string folder = parent_of(file);
  const Fix link = command(name.ends_with(".so") || has_rival_releases(folder)
                               ? Strings{"ln", "-s", name_of(file), join_path(folder, name)}
                               : Strings{"/sbin/ldconfig", "-n", folder});
  return writing_to(folder, contains_same_file(searched, folder) ? link : then(link, put_on_library_path({folder})));
}

/// A link that leads to nothing may be sound, and the file that it names be another package's.
Fix repair(Environments& environments, const std::string& path) {
  const auto target = missing_target_of(path);
  const Fix of_target = target ? owner_of(environments, *target)->repair() : Fix{};
  return of_target.is_command ? of_target : owner_of(environments, path)->repair();
}

struct FixWriter {
  Fix operator()(const Advice& remedy) { return advice(remedy.text); }
  Fix operator()(const ShellLine& remedy) { return command(remedy.text); }
  Fix operator()(const Repair& remedy) { return repair(environments, remedy.path); }
  Fix operator()(const Upgrade& remedy) { return owner_of(environments, remedy.path)->upgrade(remedy); }
  Fix operator()(const UseCopy& remedy) { return use_copy(environments.machine, remedy, examined); }
  Fix operator()(const DropEntries& remedy) { return drop_entries(environments.machine, remedy.files, examined); }
  Fix operator()(const PutOnLibraryPath& remedy) { return put_on_library_path(remedy.folders); }
  Fix operator()(const SetVariable& remedy) { return set_variable(remedy); }
  Fix operator()(const Preload& remedy) { return preload(environments.machine, remedy.files); }
  Fix operator()(const MakeLink& remedy) { return make_link(remedy); }
  Fix operator()(const InstallSystemLibraries& remedy) {
    return install_system_libraries(environments.machine, remedy.names);
  }
  Fix operator()(const auto& remedy) { return fix_for(environments, remedy); }

  Environments environments;
  std::span<const Launch> examined;
};

std::string best_line(FixWriter& writer, const Remedies& remedies) {
  std::string first_advice;
  for (const Remedy& remedy : remedies) {
    Fix fix = std::visit(writer, remedy);
    // A shell drops the line breaks at the end of $(printf ...), which would name another file.
    if (has(fix.text, "\\012')\""))
      fix = advice("rename the path that ends in a line break, which no shell line can name");
    if (fix.is_command) return fix.text;
    if (first_advice.empty() && !fix.text.empty()) first_advice = "# " + printable(fix.text);
  }
  return first_advice;
}

}  // namespace

void add_fixes(const Machine& machine, std::vector<Finding>& findings, std::span<const Launch> examined) {
  FixWriter writer{Environments(machine), examined};
  const Finding* lead = nullptr;
  for (Finding& finding : findings) {
    if (lead != nullptr && lead->problem == finding.problem) {
      finding.fix = lead->fix;
      continue;
    }
    lead = &finding;
    if (!finding.remedies.empty()) finding.fix = best_line(writer, finding.remedies);
  }
  group_by_fix(findings);
}

}  // namespace gpudeps
