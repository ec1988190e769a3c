// The commands that examine what will load: why and doctor.
#include <fmt/format.h>

#include "cli/commands.h"
#include "fixes/dockerfile.h"
#include "fixes/fixes.h"
#include "fs/replace_file.h"
#include "installs/listing.h"
#include "report/json.h"
#include "report/page.h"
#include "report/text.h"
#include "rules/registry.h"
#include "trace/running.h"

namespace gpudeps {
namespace {

Target target_from(const Options& options, const Machine& machine) {
  std::vector<Gpu> gpus;
  for (const std::string& text : options.gpus) {
    const auto gpu = Gpu::parse(text);
    if (!gpu) throw InputError("--gpu " + text + ": it is no architecture, such as sm_90, 9.0 or gfx90a");
    add_once(gpus, *gpu);
  }
  const auto driver = options.driver ? Driver::parse(*options.driver, "--driver") : std::nullopt;
  if (options.driver && !driver)
    throw InputError("--driver " + *options.driver + ": it is no driver version, such as 580.65.06");
  return {machine, gpus, driver};
}

std::string what_was_examined(const Survey& survey) {
  std::set<const Binary*> files;
  size_t packages = 0;
  Strings copies;
  Strings toolkit_copies;
  for (const Launch& launch : survey.launches) {
    for (const LoadedFile& file : launch.files) files.insert(file.binary);
    if (launch.kind == Launch::Kind::package && launch.subject != standard_library) ++packages;
    for (const Load& load : launch.stack) {
      if (load.is_main_file() && load.stakes.is_sure())
        add_once(load.library->has_module ? copies : toolkit_copies, title_of(*load.library, load.version));
    }
  }
  append(copies, toolkit_copies);
  if (files.empty())
    return copies.empty() ? "Nothing that loads was examined." : "It has loaded " + some_of(copies, 4) + ".";
  return fmt::format("Examined {}{}, {}.", counted(files.size(), "file"),
                     packages == 0 ? "" : " for " + counted(packages, "Python package"),
                     copies.empty() ? "none of them a GPU library" : "among them " + some_of(copies, 3));
}

/// From the launches to what is said of them.
Diagnosis diagnose(Survey& survey, Target& target, const IgnoreRules& ignored, const Options& options) {
  Facts facts(survey, target);
  Diagnosis diagnosis{
      .findings = apply_rules(facts), .examined = what_was_examined(survey), .is_verbose = options.verbose};
  add_fixes(survey.host.machine, diagnosis.findings, survey.launches);
  if (survey.host.machine.is_image) add_dockerfile_lines(diagnosis.findings);
  ignored.apply(diagnosis.findings);
  diagnosis.verdicts = verdicts_on(facts, diagnosis.findings);
  return diagnosis;
}

WhyAnswer::Releases releases_of(Survey& survey, const Launch& launch, const BuiltWith& built) {
  WhyAnswer::Releases facts{built, {}, {}};
  for (const Install& install : installs_of(survey.host, survey.interpreter(launch.environment).environment())) {
    const auto& version = survey.host.files.release_of(install.file).version;
    if (install.library == built.library && version) add_once(facts.installed, version->text());
  }
  for (const Load& load : launch.stack) {
    if (load.library == built.library && load.version && !load.name.ends_with(".so"))
      add_once(facts.will_load, load.version->text());
  }
  return facts;
}

/// Takes the wheels out of `paths`, and lays them over the active environment.
std::vector<WheelFile> take_wheels(Strings& paths, const Machine& machine, LayeredFileSystem& layer) {
  const auto is_other = [&](const std::string& path) {
    return !is_wheel_name(path) || is_folder(machine.absolute(path));
  };
  const auto named = std::ranges::stable_partition(paths, is_other);
  std::vector<WheelFile> wheels;
  for (const std::string& name : named) {
    const std::string path = machine.absolute(name);
    const auto environment = active_environment(machine);
    if (!environment) throw InputError(name + ": there is no Python environment to hold it against; activate one");
    const WheelFile wheel = WheelFile::lay_over(*environment, layer, path, open_file(path));
    if (std::ranges::count(wheels, wheel.name, &WheelFile::name) != 0)
      throw InputError(name + ": an environment holds one build of " + wheel.name + ", so name one at a time");
    wheels.push_back(wheel);
  }
  paths.erase(named.begin(), named.end());
  return wheels;
}

void require_named(const Strings& operands) {
  if (contains(operands, "")) throw InputError("an argument is empty");
}

}  // namespace

int status_of(const std::vector<Finding>& findings, bool strict) {
  const Severity failing = strict ? Severity::warning : Severity::error;
  return std::ranges::any_of(findings, [&](const Finding& finding) { return finding.severity <= failing; }) ? 1 : 0;
}

IgnoreRules ignored_in(const Options& options, Console& console) {
  IgnoreRules ignored(options.ignored);
  for (const std::string& doubt : ignored.doubts()) console.err.line("gpudeps: " + doubt);
  return ignored;
}

int run_why(const Options& options, Host& host, Console& console) {
  if (options.operands.size() + (options.pid ? 1 : 0) != 1) throw InputError("why takes one PROGRAM, or --pid N");
  require_named(options.operands);
  Target target = target_from(options, host.machine);
  const IgnoreRules ignored = ignored_in(options, console);
  if (!options.pid && is_wheel_name(options.operands[0])) throw InputError("gpudeps doctor examines a wheel");
  Survey survey(host, false);
  if (options.pid) {
    survey.launches.push_back(trace_running(host, *options.pid));
  } else {
    survey.add_subject(options.operands[0]);
  }

  const Launch& launch = survey.launches.front();
  WhyAnswer answer{launch, diagnose(survey, target, ignored, options)};
  if (options.tree) answer.tree = load_tree(launch);
  for (const BuiltWith& built : launch.built_with) {
    if (built.library->has_module) answer.releases.push_back(releases_of(survey, launch, built));
  }
  for (const Load& load : launch.stack) {
    for (const Candidate& copy : load.hidden)
      answer.hidden_versions[copy.path] = host.files.release_of(copy.path).version;
  }
  if (options.json) {
    console.out.line(to_json(answer));
  } else {
    print(console.out, answer);
  }
  return status_of(answer.diagnosis.findings, false);
}

int run_doctor(const Options& options, Host& host, Console& console) {
  Target target = target_from(options, host.machine);
  require_named(options.operands);
  const IgnoreRules ignored = ignored_in(options, console);
  Strings paths = options.operands;
  LayeredFileSystem with_wheels(file_system());
  const std::vector<WheelFile> wheels = take_wheels(paths, host.machine, with_wheels);
  const UseFileSystem use(wheels.empty() ? file_system() : with_wheels);
  Survey survey(host, true);
  if (options.operands.empty()) survey.add_machine();
  for (const WheelFile& wheel : wheels) survey.add_wheel(wheel);
  survey.add_paths(paths);
  const Diagnosis diagnosis = diagnose(survey, target, ignored, options);
  // The page comes first, since a reader such as head may end the run while it prints.
  if (options.html) replace_file(*options.html, doctor_page(host.machine.host, survey.launches, diagnosis).markup);
  if (options.json) {
    console.out.line(to_json(diagnosis, host.machine.host));
  } else {
    print(console.out, diagnosis);
  }
  return status_of(diagnosis.findings, options.strict);
}

}  // namespace gpudeps
