#include "rules/rule.h"
#include "trace/labels.h"

namespace gpudeps::missing_dependency {
namespace {

constexpr std::string_view manual =
    R"(A GPU library lacks one of its own parts, or an install that is examined by itself lacks something
that it links. For a `.whl` file it is a warning where a library loads here, but neither the wheel nor its
`Requires-Dist` brings it. So is NCCL without libibverbs on a node with InfiniBand.

For a name that a library opens only when it needs it, such as NVRTC, it is a note if the environment holds the
file, and else a warning. A part whose functions nothing imports is a note.)";

/// For a plain name such as libnvrtc.so: the same library with a number or a hash, beside its user or where it loads.
std::string under_another_name(Facts& facts, const Failure& failure) {
  if (!failure.load.name.ends_with(".so")) return {};
  Strings folders{parent_of(failure.needer)};
  for (const DriverLoad& driver : failure.launch->drivers) folders.push_back(parent_of(driver.load.path));
  const Strings paths = facts.copies.without_link(failure.load, folders);
  return paths.empty() ? "" : paths.front();
}

void check_hole(Facts& facts, const Failure& failure, Findings& findings) {
  Files& files = facts.host.files;
  const std::string& name = failure.load.name;
  const auto needer = parse_library_name(failure.needer);
  const bool is_part = needer && needer->library == failure.load.library;
  const std::string unlinked = under_another_name(facts, failure);
  // A toolkit's plain names lead to its stubs, or to another CUDA.
  std::string held = join_path(parent_of(unlinked.empty() ? failure.needer : unlinked), name);
  if (files.at(held) == nullptr && !is_part && unlinked.empty()) held = facts.copies.held(name).value_or(held);
  const bool is_held = files.at(held) != nullptr;

  const std::string title =
      needer ? title_of(*needer->library, files.release_of(failure.needer).version) : name_of(failure.needer);
  Finding finding = finding_for(failure, is_part ? "parts in " + parent_of(failure.needer) : name,
                                fmt::format("{} {} {}, which the loader will not find", title,
                                            failure.is_opened_later ? "opens, when it needs it," : "needs", name),
                                {file_detail(facts, "needed by", failure.needer)});
  finding.brief = title + " lacks " + name;
  if (!failure.first_call.empty()) finding.message += " if " + failure.first_call + " is the first call";
  // Frameworks preload what their environment holds, but never the driver under another name.
  const bool may_be_preloaded = is_held && unlinked.empty() && !is_driver(failure.load.library);
  if (failure.is_opened_later && may_be_preloaded) finding.stakes = finding.stakes.then(Loss::nothing);
  // A healthy environment of wheels has several of these, and one note says it for all.
  if (is_held && severity_of(finding.stakes, true) == Severity::note) finding.cause = "held off the path";
  if (is_held) {
    finding.details.push_back({"installed", held, "", "not on the search path"});
    finding.remedies = {PutOnLibraryPath{{parent_of(held)}}};
  } else if (!unlinked.empty()) {
    finding.details.push_back({"installed", unlinked, "", "under another name"});
    finding.remedies = {MakeLink{unlinked, name}};
  } else if (is_part) {
    finding.details.push_back({"missing", held});
    finding.remedies = {Repair{failure.needer}};
  } else {
    finding.remedies = {InstallSystemLibraries{{name}}, Advice{"install the package that provides " + name +
                                                               ", and put its folder on LD_LIBRARY_PATH"}};
  }
  findings.add(std::move(finding));
}

void check_undeclared(const Failure& failure, Findings& findings) {
  const std::string name = name_of(failure.file);
  Finding finding =
      finding_for(failure, failure.launch->wheel + name,
                  fmt::format("{} links {}, which {}", name_of(failure.launch->wheel), name, failure.problem),
                  {{"needed by", failure.needer}, {"loads", failure.file}});
  finding.culprit.name.clear();
  finding.remedies = {
      Advice{"require the wheel that holds each such library and lead the RPATH to it from $ORIGIN, or "
             "bundle it with auditwheel repair"}};
  findings.add(std::move(finding));
}

void check(Facts& facts, Findings& findings) {
  for (const Failure& failure : facts.failures) {
    if (failure.is_a_hole) check_hole(facts, failure, findings);
    if (failure.kind == FaultKind::undeclared) check_undeclared(failure, findings);
  }
}

}  // namespace

extern const Rule rule{
    "missing-dependency", {Reach::always, Loss::start}, "a part of a library is missing", manual, check};

}  // namespace gpudeps::missing_dependency
