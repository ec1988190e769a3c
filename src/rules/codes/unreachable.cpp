#include "rules/rule.h"

namespace gpudeps::unreachable {
namespace {

constexpr std::string_view manual =
    R"(A needed library is installed, but not where the loader looks, or not under that name. It is also
given for a file on a `noexec` mount.)";

using Failures = std::vector<const Failure*>;

void add_missing_link(Facts& facts, const Failure& failure, Findings& findings) {
  const std::string& copy = failure.better_copy;
  const std::string& name = failure.load.name;
  Finding finding = finding_for_absence(failure, copy,
                                        has(name, "/") ? ", which does not exist; there is a copy in " + parent_of(copy)
                                                       : ", but " + copy + " has no link of that name");
  finding.details.push_back(file_detail(facts, "installed", copy));
  finding.remedies = {MakeLink{copy, name, failure.load.searched}};
  findings.add(std::move(finding));
}

/// One fix serves them all, since one for a single name would only fail on the next.
void add_off_the_path(Facts& facts, const Failures& failures, Findings& findings) {
  const Failure& first = **std::ranges::min_element(failures, {}, &Failure::stakes);
  const Launch& launch = *first.launch;
  Strings names{first.load.name};
  Strings others;
  std::vector<Detail> details;
  for (const Failure* failure : failures) {
    add_once(names, failure->load.name);
    if (failure->better_copy != first.better_copy) add_once(others, failure->better_copy);
    details.push_back(file_detail(facts, "installed", failure->better_copy, "not on the search path"));
    details.push_back({"needed by", failure->needer});
  }
  const Strings lacking = calls_lacking_in(*facts.host.files.at(first.better_copy), launch,
                                           first.load.part.empty() ? first.load.library : nullptr);
  const std::string folder = parent_of(first.better_copy);
  std::string rest = ", which is in " + folder + ", but the loader does not look there";
  if (names.size() > 1) rest += "; the same goes for " + some_of({names.begin() + 1, names.end()});
  if (!lacking.empty()) rest += "; that copy also lacks " + some_of(lacking);
  const auto lies_beside = [&](const std::string& path) { return parent_of(path) == folder; };
  if (std::ranges::all_of(others, lies_beside) && !facts.copies.would_load(launch, first.better_copy)) {
    rest += "; that copy has unmet needs of its own, which gpudeps doctor names after the fix";
  }
  if (launch.package.known != nullptr && !launch.package.known->advice.empty())
    rest += "; " + launch.package.known->advice;

  Finding finding = finding_for_absence(first, join(names, " "), rest);
  std::set<std::string> told{first.needer, ""};
  for (const Detail& detail : details) {
    if (told.insert(detail.path).second) finding.details.push_back(detail);
  }
  for (const std::string& name : names) add_once(finding.culprit.keys, absence_key(name));
  if (!lacking.empty()) {
    finding.remedies = {AddLibrary{first.load.library, first.load.name, first.needer, &launch}};
  } else {
    finding.remedies = {UseCopy{first.better_copy, first.load, &launch, others}};
  }
  findings.add(std::move(finding));
}

void check(Facts& facts, Findings& findings) {
  std::map<const Launch*, Failures> sure_ones;
  for (const Failure& failure : facts.failures) {
    if (failure.kind == FaultKind::noexec_mount) {
      Finding finding = finding_for_file(facts, failure);
      finding.cause = "noexec";
      finding.remedies = {
          Advice{"move " + parent_of(failure.file) + " to another file system, or mount this one without noexec"}};
      findings.add(std::move(finding));
    }
    if (failure.kind != FaultKind::not_found || !failure.is_off_the_path()) continue;
    if (name_of(failure.better_copy) != failure.load.name) {
      add_missing_link(facts, failure, findings);
    } else if (failure.stakes.is_sure()) {
      sure_ones[failure.launch].push_back(&failure);
    } else {
      add_off_the_path(facts, {&failure}, findings);
    }
  }
  for (const auto& [launch, failures] : sure_ones) add_off_the_path(facts, failures, findings);
}

}  // namespace

extern const Rule rule{"unreachable", {Reach::always, Loss::start}, "a library is off the search path", manual, check};

}  // namespace gpudeps::unreachable
