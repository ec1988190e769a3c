#include "cli/options.h"

#include <CLI/CLI.hpp>

#include "catalog/catalog.h"
#include "disk/region.h"

namespace gpudeps {
namespace {

std::string library_names() {
  Strings names;
  for (const Library& library : libraries) names.emplace_back(library.name);
  return join(names, ", ");
}

/// Adds operands one by one: CLI11 would take a single `[a,b]` for a list, and a path may look like that.
void add_operands(CLI::App& command, Options& options, const std::string& name, const std::string& help, int most) {
  const auto keep = [&options](const CLI::results_t& results) {
    append(options.operands, results);
    return true;
  };
  command.add_option(name, keep, help)->expected(0, most)->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
}

void add_commands(CLI::App& app, Options& options) {
  const int many = CLI::detail::expected_max_vector_size - 1;
  add_operands(*app.add_subcommand("list", "Show the installs on this machine"), options, "FOLDER",
               "Look here instead, at any depth", many);
  add_operands(*app.add_subcommand("inspect", "Show what a library file really is"), options, "FILE",
               "A shared library or static archive", 1);

  CLI::App& flags = *app.add_subcommand("flags", "Print compiler and linker arguments");
  add_operands(flags, options, "LIBRARY", library_names(), 1);
  add_operands(flags, options, "VERSION", "The least, or a range such as 9...<10", 1);
  flags.add_option("--cuda", options.cuda, "Prefer a build for this CUDA major")->type_name("MAJOR");
  flags.add_flag("--cflags", options.cflags, "Print the compiler's");
  flags.add_flag("--libs", options.libs, "Print the linker's");

  CLI::App& why = *app.add_subcommand("why", "Show which copy will load, and why");
  add_operands(why, options, "PROGRAM", "A program, library or Python package", 1);
  why.add_option("--pid", options.pid, "Ask about a running process")->type_name("N");

  CLI::App& doctor = *app.add_subcommand("doctor", "Find what is wrong, and how to fix it");
  add_operands(doctor, options, "PATH", "A program, prefix, environment or build tree", many);
  doctor.add_option("--gpu", options.gpus, "The target's GPU, such as sm_90 or gfx90a")
      ->type_name("ARCH")
      ->allow_extra_args(false)
      ->delimiter(',');
  doctor.add_option("--driver", options.driver, "The target's driver, such as 580.65.06")->type_name("VERSION");
  doctor.add_flag("--strict", options.strict, "Fail on warnings too");

  add_operands(*app.add_subcommand("compare", "Show which nodes of a cluster differ"), options, "REPORT",
               "Output of list --json; - is standard input", many);
  app.add_subcommand("cmake-dir", "Print the folder of the CMake modules");
}

}  // namespace

Options parse_options(const Strings& arguments) {
  Options options;
  CLI::App app("Finds NCCL, RCCL and cuDNN, and tells which copy will load.", "gpudeps");
  app.require_subcommand(0, 1);
  app.add_flag("--version", options.version, "Print the version");
  add_commands(app, options);
  app.add_flag("--json", options.json, "Print one line of JSON");
  for (CLI::App* command : app.get_subcommands({})) command->add_flag("--json", options.json, "Print one line of JSON");
  app.footer("Exit status: 0 fine; 1 a fault was found or nothing fits; 2 bad usage or input.");

  try {
    app.parse(Strings(arguments.rbegin(), arguments.rend()));
  } catch (const CLI::CallForHelp&) {
    options.help = app.help();
    options.json = contains(arguments, "--json");
  } catch (const CLI::ParseError& error) {
    throw InputError(std::string(error.what()) + "; see gpudeps --help");
  }
  for (const CLI::App* command : app.get_subcommands()) options.command = command->get_name();
  if (options.command.empty() && options.help.empty() && !options.version) {
    throw InputError("name a command: list, inspect, flags, why, doctor, compare or cmake-dir; see gpudeps --help");
  }
  return options;
}

}  // namespace gpudeps
