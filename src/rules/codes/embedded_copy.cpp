#include "rules/rule.h"

namespace gpudeps::embedded_copy {
namespace {

constexpr std::string_view manual =
    R"(A file has a library linked in, as its full banner shows, and another copy is in the same process.
Between two packages of one environment, the releases must differ.)";

/// The launch's other copies of the same library, by path.
std::map<std::string, std::optional<Version>> other_copies(Files& files, const Embedded& copy, const Launch& launch) {
  std::map<std::string, std::optional<Version>> copies;
  for (const Load& load : launch.stack) {
    if (load.library == copy.library && load.is_main_file() && load.stakes.is_sure()) {
      copies.emplace(load.path, load.version);
    }
  }
  for (const Embedded& other : launch.embedded) {
    if (other.library == copy.library) copies.emplace(other.path, other.version);
  }
  std::erase_if(copies, [&](const auto& found) { return files.at(found.first) == files.at(copy.path); });
  return copies;
}

void check_against(Files& files, const Embedded& copy, const Launch& own, const Launch& other, Findings& findings) {
  const bool is_own = &own == &other;
  if (!is_own && (own.environment.empty() || other.environment != own.environment || other.is_install())) return;
  for (const auto& [path, version] : other_copies(files, copy, other)) {
    // Two packages of one environment need never meet, so there the same release is no cause for alarm.
    if (!is_own && version == copy.version) continue;
    findings.add({&own,
                  {},
                  parse_library_name(path) ? copy.path : std::min(copy.path, path),
                  fmt::format("{} carries its own {}, and {} {} {} to the same process", name_of(copy.path),
                              title_of(*copy.library, copy.version), path, is_own ? "brings" : "can bring",
                              title_of(*copy.library, version)),
                  {{"carries", copy.path, copy.version.text(), ""}, {"beside", path, text_or(version, ""), ""}},
                  {Advice{fmt::format("use a build of {} that links {} as a shared library", name_of(copy.path),
                                      copy.library->title)}}});
  }
}

void check(Facts& facts, Findings& findings) {
  for (const Launch& launch : facts.launches) {
    for (const Embedded& copy : launch.embedded) {
      for (const Launch& other : facts.launches) check_against(facts.host.files, copy, launch, other, findings);
    }
  }
}

}  // namespace

extern const Rule rule{"embedded-copy", {Reach::always, Loss::assurance}, "", manual, check};

}  // namespace gpudeps::embedded_copy
