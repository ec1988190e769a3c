// Where a survey looks for what could take the place of something faulty or missing.

#include "fs/paths.h"
#include "installs/listing.h"
#include "problems/replacements.h"
#include "trace/driver.h"
#include "trace/survey.h"

namespace gpudeps {
namespace {

/// Whether the file at `path` loads, and has what the faulty one lacks.
bool would_do(Survey& survey, const Launch& launch, const Fault& fault, const std::string& path) {
  Binary* file = survey.host.files.at(path);
  if (file == nullptr || file->state() != Binary::State::loadable || file->cpu() != launch.cpu) return false;
  if (file->dynamic().is_executable || file == survey.host.files.at(fault.file)) return false;
  const auto has_version = [&](const std::string& version) { return file->dynamic().defines_version(version); };
  const auto has_symbol = [&](const Import& symbol) { return file->exports(symbol); };
  return std::ranges::all_of(fault.versions, has_version) && std::ranges::all_of(fault.symbols, has_symbol) &&
         !file->is_damaged() && !is_for_another_cuda(survey, launch, path);
}

/// The likeliest first.
Strings copies_for(Survey& survey, const Launch& launch, const Fault& fault) {
  const std::string name = name_of(fault.load.name);
  Strings paths;
  if (fault.kind == Fault::Kind::missing_versions) {
    paths.push_back(join_path(parent_of(survey.host.real(fault.needer)), name));
    if (!launch.environment.empty()) paths.push_back(join_path(launch.environment, "lib/" + name));
  }
  for (const Candidate& hidden : fault.load.hidden) paths.push_back(hidden.path);
  if (!launch.environment.empty()) {
    if (const auto own = survey.interpreter(launch.environment).files().named(name)) paths.push_back(*own);
  }
  if (const auto held = survey.held_copy(name)) paths.push_back(*held);
  return paths;
}

/// The file whose SONAME is the name that is not found, in a folder that was searched: only its link is missing.
std::string copy_without_link(Files& files, const Load& load, std::map<std::string, Strings>& listings) {
  for (const std::string& folder : load.searched) {
    const auto [slot, is_new] = listings.try_emplace(folder);
    if (is_new) slot->second = names_in(folder, "lib");
    const auto name = std::ranges::lower_bound(slot->second, load.name + ".");
    if (name == slot->second.end() || !name->starts_with(load.name + ".")) continue;
    const Binary* file = files.at(join_path(folder, *name));
    if (file != nullptr && file->dynamic().soname == load.name) return join_path(folder, *name);
  }
  return {};
}

/// A name that the loader does not find may belong to a file of the environment that is damaged, hidden or deleted.
void explain_absence(Interpreter& python, const Launch& launch, Fault& fault) {
  Host& host = python.process().host();
  const auto own = python.files().named(fault.load.name);
  if (const Binary* file = own ? host.files.at(*own) : nullptr; file != nullptr && file->is_damaged()) {
    fault.kind = Fault::Kind::damaged;
    fault.file = *own;
    fault.real_file = host.real(*own);
    fault.problem = file->problem();
    return;
  }
  // Whichever package uses a wheel may load its needs first, and is judged for that itself.
  if (own && launch.is_install) fault.need = Need::doubtful;
  if (own) return;
  fault.deleted_file = python.deleted_from(fault.load.searched, fault.load.name);
  for (const std::string& folder : fault.load.searched) {
    const std::string path = normal_path(join_path(folder, fault.load.name));
    if (!is_below(path, launch.environment)) continue;
    if (const auto denied = denied_at(path)) {
      fault.kind = Fault::Kind::unreadable;
      fault.file = *denied;
    }
  }
}

}  // namespace

void Survey::find_alternatives() {
  std::map<std::string, Strings> listings;
  for (Launch& launch : launches) {
    describe_drivers(launch, host.files);
    for (Fault& fault : launch.faults) {
      if (fault.load.name.empty()) continue;
      if (fault.kind == Fault::Kind::not_found && !launch.environment.empty()) {
        explain_absence(interpreter(launch.environment), launch, fault);
      }
      if (fault.need == Need::doubtful && !fault.concerns_a_primary) continue;
      Strings copies = copies_for(*this, launch, fault);
      if (fault.kind == Fault::Kind::not_found && !fault.concerns_a_primary) {
        copies.insert(copies.begin(), copy_without_link(host.files, fault.load, listings));
      }
      const auto better =
          std::ranges::find_if(copies, [&](const std::string& path) { return would_do(*this, launch, fault, path); });
      if (better != copies.end()) fault.better_copy = *better;
    }
  }
}

std::vector<Install> Survey::installs_with(const std::string& file) {
  std::vector<Install> beside = installs_in(host, parent_of(file));
  std::erase_if(beside, [&](const Install& install) { return !same_file(install.file, file); });
  return beside;
}

const std::vector<Install>& Survey::known_installs() {
  if (known_installs_) return *known_installs_;
  std::vector<Install> all = installs;
  for (const Launch& launch : launches) {
    for (const BuiltWith& built : launch.built_with) {
      if (!built.file.empty()) append(all, installs_in(host, parent_of(built.file)));
    }
    for (const Load& load : launch.loads) {
      for (const Candidate& hidden : load.hidden) append(all, installs_in(host, parent_of(hidden.path)));
    }
  }
  for (const Interpreter& python : interpreters_) append(all, installs_of(host, python.environment()));
  for (const std::string& folder : launch_folders()) append(all, installs_in(host, folder));
  append(all, installs_on_machine(host));
  for (const std::string& folder : named_folders_) append(all, installs_at_prefix(host, folder));
  // No build looks in a prefix such as /opt/cudnn-8.9, but the copy in it saves a download.
  for (const std::string_view top : places("system_prefixes")) {
    for (const Library& library : libraries_with_module) {
      for (const std::string& prefix : glob_below(host.machine.system_path(top), std::string(library.name) + "*")) {
        append(all, installs_at_prefix(host, prefix));
      }
    }
  }
  return known_installs_.emplace(without_repeats(all));
}

const std::optional<std::string>& Survey::held_copy(const std::string& name) {
  const auto [slot, is_new] = held_copies_.try_emplace(name);
  std::optional<std::string>& path = slot->second;
  if (!is_new) return path;
  if (const auto& environment = active()) interpreter(environment->prefix);
  for (Interpreter& python : interpreters_) {
    if (!path) path = python.files().named(name);
  }
  if (in_launch_folders_.empty()) {
    for (const std::string& folder : launch_folders()) {
      for (const std::string& entry : names_in(folder, "lib"))
        in_launch_folders_.emplace(entry, join_path(folder, entry));
    }
  }
  if (const auto found = in_launch_folders_.find(name); !path && found != in_launch_folders_.end())
    path = found->second;
  if (!path) path = find_in_toolkits(host, named_folders_, name);
  return path;
}

const std::set<std::string>& Survey::launch_folders() {
  if (launch_folders_) return *launch_folders_;
  std::set<std::string> spellings;
  for (const Launch& launch : launches) spellings.insert(launch.folders.begin(), launch.folders.end());
  auto& folders = launch_folders_.emplace();
  for (const std::string& folder : spellings) folders.insert(host.machine.absolute(folder));
  return folders;
}

}  // namespace gpudeps
