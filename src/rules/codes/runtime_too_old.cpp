#include "rules/rule.h"

namespace gpudeps::runtime_too_old {
namespace {

constexpr std::string_view manual =
    R"(A file needs a symbol version that the libstdc++, glibc or other library that will load does not
have.)";

Remedies remedies_for(const Failure& failure) {
  const Load& load = failure.load;
  if (std::ranges::any_of(failure.versions, [](const std::string& name) { return name.starts_with("GLIBC_"); })) {
    return {DropEntries{{failure.file}},
            Advice{"use a build of " + name_of(failure.needer) + " for this system, or a newer system or container"}};
  }
  Remedies remedies;
  // A wheel over conda's own copy of the same library is better removed than worked around.
  if (load.asked_by != failure.needer) remedies.emplace_back(RemoveWheel{load.asked_by});
  if (!failure.better_copy.empty()) {
    if (load.via == Via::library_path || load.via == Via::preload_variable || load.library != nullptr) {
      remedies.emplace_back(UseCopy{failure.better_copy, load, failure.launch});
    }
    remedies.emplace_back(Preload{{failure.better_copy}});
  }
  remedies.emplace_back(AddRuntime{failure.file, failure.needer});
  return remedies;
}

void check(Facts& facts, Findings& findings) {
  for (const Failure& failure : facts.failures) {
    if (failure.kind != FaultKind::missing_versions) continue;
    Finding finding =
        finding_for(failure, facts.host.real(failure.file),
                    fmt::format("{} needs {}, which {} does not have", name_of(failure.needer),
                                some_of(failure.versions), failure.file),
                    {{"needed by", failure.needer}, {"too old", failure.file, "", loads_detail(failure.load).remark}});
    finding.brief = name_of(failure.file) + " is too old";
    if (const std::string& first = failure.load.asked_by; first != failure.needer && parse_library_name(first)) {
      finding.message += "; " + first + " brings that in first";
      finding.details.push_back({"brought by", first});
    }
    finding.remedies = remedies_for(failure);
    findings.add(std::move(finding));
  }
}

}  // namespace

extern const Rule rule{"runtime-too-old", {Reach::always, Loss::start}, "a runtime library is too old", manual, check};

}  // namespace gpudeps::runtime_too_old
