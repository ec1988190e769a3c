#include "rules/rule.h"

namespace gpudeps::header_mismatch {
namespace {

constexpr std::string_view manual =
    R"(An install's header and library are of different releases. In a build tree, an object read the
header of another release than the modules chose, or a program loads one. Only `doctor` looks at headers.

It is no fault if the library is the runtime of another major, or if the build chose that release too. A later
release that the environment brings in is a note.)";

Detail chosen_detail(const BuiltWith& chosen) {
  return {"chosen", chosen.file.empty() ? chosen.source : chosen.file, chosen.version.text(), ""};
}

std::string main_target(const Library& library) { return fmt::format("{}::{}", library.package, library.target); }

void check_header(const BuildChoice& choice, const HeaderUse& use, Findings& findings) {
  const BuiltWith& chosen = choice.record.chosen;
  const size_t more = use.objects.size() - 1;
  Finding finding{nullptr,
                  {},
                  choice.build_tree + " " + use.header,
                  fmt::format("{}{} compiled with the header of {}, but the build chose {}",
                              name_of(use.objects.front()), more == 0 ? " was" : fmt::format(" and {} more were", more),
                              title_of(*chosen.library, use.version), chosen.version.text()),
                  {{"header", use.header, use.version.text(), ""}, chosen_detail(chosen)}};
  for (const std::string& object : std::span(use.objects).first(std::min<size_t>(use.objects.size(), 5))) {
    finding.details.push_back({"read for", object, "", ""});
  }
  finding.remedies = {
      Advice{fmt::format("build {} again; if this stays, link those targets to {}, and remove what puts {} first",
                         choice.build_tree, main_target(*chosen.library), parent_of(use.header))}};
  findings.add(std::move(finding));
}

/// A later release runs what was built with an earlier one, so it is a fault only where the build itself led to it.
void check_load(const BuildChoice& choice, const Launch& launch, const Load& load, Findings& findings) {
  const BuiltWith& chosen = choice.record.chosen;
  if (load.library != chosen.library || !load.part.empty() || !load.version || load.needed_by.empty()) return;
  const bool is_older_than_built = *load.version < chosen.version && (*load.version)[0] == chosen.version[0];
  if (choice.record.has_release(*load.version) || is_older_than_built) return;
  const bool is_the_environments_doing =
      load.via == Via::library_path || load.via == Via::preload_variable || load.via == Via::preload_file;
  findings.add({nullptr,
                load.stakes.then(is_the_environments_doing ? Loss::nothing : Loss::assurance),
                choice.build_tree + " " + load.path,
                fmt::format("{} will load {}, but the build chose {}", launch.subject,
                            title_of(*load.library, load.version), chosen.version.text()),
                {loads_detail(load), {"needed by", load.needed_by, "", ""}, chosen_detail(chosen)},
                {is_the_environments_doing
                     ? Remedy{UseCopy{chosen.file, load, &launch}}
                     : Remedy{Advice{fmt::format("link {} to {}, and build {} again", name_of(launch.subject),
                                                 main_target(*load.library), choice.build_tree)}}}});
}

void check_build(const Facts& facts, const BuildChoice& choice, Findings& findings) {
  for (const HeaderUse& use : choice.headers) {
    if (!choice.record.has_release(use.version)) check_header(choice, use, findings);
  }
  for (const Launch& launch : facts.launches) {
    // A choice of headers alone says nothing of the library.
    if (choice.record.chosen.file.empty() || !is_below(launch.subject, choice.build_tree)) continue;
    for (const Load& load : launch.stack) check_load(choice, launch, load, findings);
  }
}

void check_install(Host& host, const Install& install, Stakes stakes, Findings& findings) {
  const auto& version = host.files.release_of(install.file).version;
  const auto& headers = install.headers;
  if (!version || !headers || headers->version == version || find_mix(host.files, install.files())) return;
  const std::string header_version = text_or(headers->version, "");
  findings.add({nullptr,
                stakes,
                host.real(install.file),
                fmt::format("the header of {} is of {}, but the library beside it is of {}", install.library->title,
                            header_version, version->text()),
                {{"header", headers->file, header_version, ""}, {"library", install.file, version->text(), ""}},
                {Repair{install.file}},
                {"", {file_key(host, install.file)}}});
}

void check(Facts& facts, Findings& findings) {
  if (!facts.survey.is_deep) return;
  for (const BuildChoice& choice : facts.survey.build_choices) check_build(facts, choice, findings);
  std::map<std::string, Stakes> loaded;
  for (const Launch& launch : facts.launches) {
    if (launch.install) check_install(facts.host, *launch.install, launch.stakes, findings);
    for (const Load& load : launch.stack) {
      if (!load.is_main_file() || !load.library->has_module) continue;
      Stakes& stakes = loaded.try_emplace(load.path, load.stakes).first->second;
      stakes = std::min(stakes, load.stakes);
    }
  }
  for (const auto& [path, stakes] : loaded) {
    for (const Install& install : installs_in(facts.host, parent_of(path))) {
      if (same_file(install.file, path)) check_install(facts.host, install, stakes, findings);
    }
  }
}

}  // namespace

extern const Rule rule{"header-mismatch", {Reach::always, Loss::assurance}, "", manual, check};

}  // namespace gpudeps::header_mismatch
