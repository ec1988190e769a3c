#include "rules/rule.h"

namespace gpudeps::damaged_file {
namespace {

constexpr std::string_view manual =
    R"(A file is empty or truncated, one of its tables is corrupt, or it is a link that leads nowhere, as
is that of a venv whose Python is gone. For `compare`, a report is cut or garbled.

It is a note if the loader passes the file over for a good copy.)";

Finding lost_interpreter(const std::string& link, const Launch* launch) {
  return {.launch = launch,
          .cause = link,
          .message = link + " is a link that leads to nothing: the Python that this environment was made from is gone",
          .details = {{"file", link}},
          .remedies = {Advice{"install that Python again, or make the environment again with another"}},
          .brief = "the environment's Python is gone"};
}

void add_damage(Facts& facts, const Failure& failure, Findings& findings) {
  Finding finding = finding_for_file(facts, failure);
  finding.brief = name_of(failure.file) + " is damaged";
  const bool is_cache = name_of(failure.file) == "ld.so.cache";
  finding.remedies.insert(finding.remedies.begin(),
                          is_cache ? Remedy(Advice{"run ldconfig as root"}) : Repair{failure.file});
  findings.add(std::move(finding));
}

void check(Facts& facts, Findings& findings) {
  for (const Failure& failure : facts.failures) {
    if (failure.kind == FaultKind::damaged) add_damage(facts, failure, findings);
  }
  for (const Launch& launch : facts.launches) {
    // The loader does not read device code, so only the look for it shows such damage.
    for (const LoadedFile& file : launch.files) {
      if (file.binary->is_damaged() || file.binary->problem().empty()) continue;
      const Fault fault{reason_to_refuse(file.path, *file.binary), file.stakes.then(Loss::call)};
      add_damage(facts, {fault, &launch, culprit_for(facts.survey, launch, file.path, std::nullopt)}, findings);
    }
    for (const std::string& link : facts.survey.lost_interpreters) {
      if (launch.environment == parent_of(parent_of(link))) findings.add(lost_interpreter(link, &launch));
    }
  }
  for (const std::string& link : facts.survey.lost_interpreters) findings.add(lost_interpreter(link, nullptr));
}

void check_nodes(const Cluster& cluster, const Comparison& /*comparison*/, Findings& findings) {
  for (const Cluster::BadLine& bad : cluster.bad_lines) {
    const std::string message = fmt::format("{}, line {}: {}", bad.source, bad.line, bad.problem);
    findings.add({nullptr, {}, message, message, {{"input", bad.source}}, {Advice{bad.advice}}});
  }
}

}  // namespace

extern const Rule rule{"damaged-file", {Reach::always, Loss::start}, "a file is damaged", manual, check, check_nodes};

}  // namespace gpudeps::damaged_file
