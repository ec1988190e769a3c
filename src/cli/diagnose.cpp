// The commands that examine what will load: why and doctor.
#include <fmt/format.h>

#include "cli/commands.h"
#include "fixes/fixes.h"
#include "fs/replace_file.h"
#include "installs/listing.h"
#include "report/json.h"
#include "report/page.h"
#include "report/text.h"
#include "rules/doctor.h"
#include "rules/ignore.h"
#include "trace/running.h"

namespace gpudeps {
namespace {

WhyAnswer::Releases releases_of(Survey& survey, const Launch& launch, const BuiltWith& built) {
  WhyAnswer::Releases facts{built, {}, {}};
  for (const Install& install : installs_of(survey.host, survey.interpreter(launch.environment).environment())) {
    const auto& version = survey.host.files.release_of(install.file).version;
    if (install.library == built.library && version) add_once(facts.installed, version->text());
  }
  for (const Load& load : launch.loads) {
    if (load.library == built.library && load.version && !load.name.ends_with(".so"))
      add_once(facts.will_load, load.version->text());
  }
  return facts;
}

Target target_from(const Options& options) {
  Target target;
  for (const std::string& text : options.gpus) {
    const auto gpu = Gpu::parse(text);
    if (!gpu) throw InputError("--gpu " + text + ": it is no architecture, such as sm_90, 9.0 or gfx90a");
    add_once(target.gpus, *gpu);
  }
  if (options.driver) {
    target.driver = Driver::parse(*options.driver, "--driver");
    if (!target.driver)
      throw InputError("--driver " + *options.driver +
                       ": it is no driver version, such as 580.65.06; 12.4 and 12040 are releases of CUDA");
  }
  return target;
}

std::string what_was_examined(const Survey& survey) {
  std::set<const Binary*> files;
  std::set<std::string> packages;
  Strings copies;
  size_t primaries = 0;
  for (const Launch& launch : survey.launches) {
    files.insert(launch.reached.begin(), launch.reached.end());
    if (!launch.environment.empty() && !launch.is_install && !launch.subject.ends_with(".libs") &&
        launch.subject != standard_library) {
      packages.insert(launch.environment + launch.subject);
    }
    for (const Load& load : launch.stack) {
      const std::string title = title_of(*load.library, load.version);
      if (!load.part.empty() || load.path.empty() || load.need == Need::doubtful || contains(copies, title)) continue;
      copies.insert(load.is_primary() ? copies.begin() + static_cast<ptrdiff_t>(primaries++) : copies.end(), title);
    }
  }
  if (files.empty()) return "Nothing that loads was examined.";
  const auto counted = [](size_t count, const std::string& noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
  };
  return fmt::format("Examined {}{}, {}.", counted(files.size(), "file"),
                     packages.empty() ? "" : " for " + counted(packages.size(), "Python package"),
                     copies.empty() ? "none of them a GPU library" : "among them " + some_of(copies, 4));
}

void require_named(const Strings& operands) {
  if (contains(operands, "")) throw InputError("an argument is empty");
}

}  // namespace

int status_of(const std::vector<Finding>& findings, bool strict) {
  const Severity failing = strict ? Severity::warning : Severity::error;
  return std::ranges::any_of(findings, [&](const Finding& finding) { return finding.severity <= failing; }) ? 1 : 0;
}

int run_why(const Options& options, Host& host, Console& console) {
  if (options.operands.size() + (options.pid ? 1 : 0) != 1) throw InputError("why takes one PROGRAM, or --pid N");
  require_named(options.operands);
  const IgnoreRules ignored(options.ignored);
  Survey survey(host, {Need::optional, false});
  if (options.pid) {
    survey.launches.push_back(trace_running(host, *options.pid));
  } else {
    survey.add_subject(options.operands[0]);
  }

  WhyAnswer answer;
  answer.findings = explain(survey);
  ignored.apply(answer.findings);
  add_fixes(host.machine, answer.findings, survey.launches);
  for (const Launch& launch : survey.launches) {
    answer.subject = launch.subject;
    answer.loads = launch.loads;
    answer.stack = launch.stack;
    answer.plugins = launch.plugins;
    if (options.tree) answer.tree = load_tree(launch);
    for (const BuiltWith& built : launch.built_with) {
      if (built.library->is_primary) answer.releases.push_back(releases_of(survey, launch, built));
    }
  }
  for (const Load& load : answer.stack) {
    for (const Candidate& copy : load.hidden)
      answer.hidden_versions[copy.path] = host.files.release_of(copy.path).version;
  }
  if (options.json) {
    console.out.line(to_json(answer));
  } else {
    print(console.out, answer);
  }
  return status_of(answer.findings, false);
}

int run_doctor(const Options& options, Host& host, Console& console) {
  const Target target = target_from(options);
  const std::string page_path = page_path_from(options, host.machine);
  require_named(options.operands);
  const IgnoreRules ignored(options.ignored);
  Survey survey(host, {Need::optional, true});
  if (options.operands.empty()) survey.add_machine();
  survey.add_paths(options.operands);
  std::vector<Finding> findings = diagnose(survey, target);
  ignored.apply(findings);
  add_fixes(host.machine, findings, survey.launches);
  const std::string examined = what_was_examined(survey);
  if (options.json) {
    console.out.line(to_json(findings, host.machine.host));
  } else {
    print(console.out, findings);
    print_summary(console.out, findings, examined);
  }
  if (options.html) replace_file(page_path, doctor_page(host.machine.host, survey.launches, findings, examined).markup);
  return status_of(findings, options.strict);
}

}  // namespace gpudeps
