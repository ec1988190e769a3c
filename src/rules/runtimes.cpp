// What a file asks of libstdc++, glibc and other libraries with symbol versions.
#include <fmt/format.h>

#include "rules/checks.h"

namespace gpudeps {
namespace {

using FaultList = std::vector<const Fault*>;

Remedies runtime_remedies(const Launch& launch, const FaultList& faults, const Strings& versions) {
  const Fault& first = *faults.front();
  if (std::ranges::any_of(versions, [](const std::string& name) { return name.starts_with("GLIBC_"); })) {
    return {DropEntries{{first.file}},
            Advice{"use a build of " + name_of(first.needer) + " for this system, or a newer system or container"}};
  }
  Remedies remedies;
  // A wheel over conda's own copy of the same library is better removed than worked around.
  if (first.load.asked_by != first.needer) remedies.emplace_back(RemoveWheel{first.load.asked_by});
  const auto is_served = [&](const Fault* fault) { return fault->need != first.need || !fault->better_copy.empty(); };
  if (std::ranges::all_of(faults, is_served)) {
    const Fault& most = **std::ranges::max_element(
        faults, {}, [](const Fault* fault) { return std::pair(!fault->better_copy.empty(), fault->versions.size()); });
    if (first.load.via == Via::library_path || first.load.via == Via::preload_variable ||
        first.load.library != nullptr) {
      remedies.emplace_back(UseCopy{most.better_copy, first.load, &launch});
    }
    remedies.emplace_back(Preload{{most.better_copy}});
  }
  remedies.emplace_back(AddRuntime{first.file, first.needer});
  return remedies;
}

Finding finding_for_stack(const std::string& path, Severity severity, const std::string& outcome) {
  return Finding{"executable-stack",
                 severity,
                 parent_of(path),
                 path + " asks for an executable stack, which " + outcome,
                 {{"file", path, "", ""}},
                 {ShellLine{"export GLIBC_TUNABLES=${GLIBC_TUNABLES:+$GLIBC_TUNABLES:}glibc.rtld.execstack=2"}}};
}

}  // namespace

void check_runtimes(const Launch& launch, Findings& findings) {
  std::map<std::string, FaultList> by_provider;
  for (const Fault& fault : launch.faults) {
    // A primary library without its version is another major under this one's name, which its load shows.
    if (fault.kind != Fault::Kind::missing_versions || fault.load.is_primary()) continue;
    if (fault.need != Need::doubtful || (fault.concerns_a_primary && launch.environment.empty())) {
      by_provider[fault.real_file].push_back(&fault);
    }
  }
  for (auto& [provider, faults] : by_provider) {
    std::ranges::stable_sort(faults, {}, &Fault::need);
    const Fault& first = *faults.front();
    Finding finding{"runtime-too-old", severity_for(first.need), provider};
    Strings versions;
    for (const Fault* fault : faults) {
      for (const std::string& version : fault->versions) add_once(versions, version);
    }
    finding.message =
        fmt::format("{} needs {}, which {} does not have", first.needer, some_of(first.versions), first.file);
    finding.details = {{"needed by", first.needer, "", ""},
                       {"too old", first.file, "", loads_detail(first.load).remark}};
    if (first.load.asked_by != first.needer && parse_library_name(first.load.asked_by)) {
      finding.message += "; " + first.load.asked_by + " brings that in first";
      finding.details.push_back({"brought by", first.load.asked_by, "", ""});
    }
    std::set<std::string> needers{first.needer};
    for (const Fault* fault : faults) {
      if (needers.insert(fault->needer).second)
        finding.details.push_back({"needed by", fault->needer, "", some_of(fault->versions)});
    }
    finding.remedies = runtime_remedies(launch, faults, versions);
    findings.add(std::move(finding));
  }
}

void check_stack(const Launch& launch, Findings& findings) {
  for (const Fault& fault : launch.faults) {
    if (fault.kind != Fault::Kind::executable_stack || (fault.need == Need::doubtful && !fault.concerns_a_primary))
      continue;
    findings.add(finding_for_stack(fault.file, severity_for(fault.need), "this glibc refuses"));
  }
  for (const std::string& path : launch.granted_stacks) {
    findings.add(finding_for_stack(path, Severity::note, "glibc 2.41 and later refuse to dlopen; it loads here"));
  }
}

}  // namespace gpudeps
