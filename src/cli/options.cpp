#include "cli/options.h"

#include <CLI/CLI.hpp>

#include "catalog/catalog.h"
#include "fs/region.h"
#include "util/spelling.h"

namespace gpudeps {
namespace {

void add_operand(CLI::App& command, Options& options, const std::string& name, const std::string& help) {
  command.add_option_function<std::string>(
      name, [&options](const std::string& text) { options.operands.push_back(text); }, help);
}

/// In the order that CLI11 wants. It would take `[a,b]` for a list, so a path like that is spelled another way.
Strings for_parsing(const Strings& arguments) {
  Strings reversed(arguments.rbegin(), arguments.rend());
  for (std::string& argument : reversed) {
    if (argument.starts_with('[') && argument.ends_with(']')) argument.insert(0, "./");
  }
  return reversed;
}

void add_commands(CLI::App& app, Options& options) {
  CLI::App& doctor = *app.add_subcommand("doctor", "Will it use the GPU? If not, why, and the fix");
  doctor.add_option("PATH", options.operands, "A program, package, wheel, folder or build tree");
  CLI::App& why = *app.add_subcommand("why", "The same for one thing, with what it loads");
  add_operand(why, options, "PROGRAM", "A program, script, library or Python package");
  why.add_option("--pid", options.pid, "Ask about a running process")->type_name("N");
  why.add_flag("--tree", options.tree, "Show the path to each library and each fault");
  for (CLI::App* command : {&why, &doctor}) {
    command->add_option("--gpu", options.gpus, "The target's GPU, such as sm_90 or gfx90a")
        ->type_name("ARCH")
        ->allow_extra_args(false)
        ->delimiter(',');
    command->add_option("--driver", options.driver, "The target's driver, such as 580.65.06")->type_name("VERSION");
    command->add_flag("--verbose", options.verbose, "Show every library, note and line of evidence");
  }

  CLI::App& list = *app.add_subcommand("list", "Show the installs on this machine");
  list.add_option("FOLDER", options.operands, "Look here instead, at any depth");
  list.add_flag("--all", options.all, "Also show CUDA's own libraries and NCCL's plugins");
  for (CLI::App* command : {&why, &doctor, &list}) {
    command->add_option("--root", options.root, "Examine the unpacked image in this folder")->type_name("FOLDER");
    command->add_option("--env", options.variables, "Set a variable for what is examined")
        ->type_name("NAME=VALUE")
        ->allow_extra_args(false);
  }
  add_operand(*app.add_subcommand("inspect", "Show what a library file really is"), options, "FILE",
              "A shared library or static archive");

  CLI::App& flags = *app.add_subcommand("flags", "Print compiler and linker arguments");
  add_operand(flags, options, "LIBRARY", library_names());
  add_operand(flags, options, "VERSION", "The least, or a range such as 9...<10");
  const auto read_cuda = [&options](const std::string& text) {
    const auto release = Version::parse(text);
    if (!release) throw InputError("--cuda " + text + ": it is no CUDA release, such as 12 or 12.8");
    options.cuda = (*release)[0];
  };
  flags.add_option_function<std::string>("--cuda", read_cuda, "Prefer a build for this CUDA major")->type_name("MAJOR");
  flags.add_flag("--cflags", options.cflags, "Print the compiler's");
  flags.add_flag("--libs", options.libs, "Print the linker's");

  CLI::App& compare = *app.add_subcommand("compare", "Show which nodes differ, fail or are silent");
  compare.add_option("REPORT", options.operands, "Output of list --json or doctor --json; - is standard input");
  compare.add_option("--expect", options.expect, "The nodes that must report: a Slurm host list, or a count")
      ->type_name("HOSTS");
  for (CLI::App* command : {&doctor, &compare}) {
    command->add_flag("--strict", options.strict, "Fail on warnings too");
    command->add_option("--html", options.html, "Also write a page to open in a browser")->type_name("FILE");
  }
  for (CLI::App* command : {&why, &doctor, &compare}) {
    command->add_option("--ignore", options.ignored, "Make notes of these findings")
        ->type_name("CODE[:TEXT]")
        ->allow_extra_args(false);
  }

  app.add_subcommand("cmake-dir", "Print the folder of the CMake modules");
}

/// For the first argument that was not understood: the command or the flag that it is close to.
std::string suggestion(const CLI::App& app) {
  const Strings unknown = app.remaining(true);
  Strings names;
  for (const CLI::App* command : app.get_subcommands({})) {
    if (app.get_subcommands().empty()) names.push_back(command->get_name());
    for (const CLI::Option* option : command->get_options()) {
      if (command->parsed() && option->nonpositional()) names.push_back(option->get_name());
    }
  }
  const auto close = unknown.empty() ? std::nullopt : closest_spelling(unknown.front(), names);
  return close ? "did you mean " + *close + "?" : "see gpudeps --help";
}

}  // namespace

Options parse_options(const Strings& arguments) {
  Options options;
  CLI::App app("Tells whether a program will start and use the GPU, why not, and the cure.", "gpudeps");
  app.require_subcommand(0, 1);
  app.add_flag("--version", options.version, "Print the version");
  add_commands(app, options);
  app.add_flag("--json", options.json, "Print one line of JSON");
  for (CLI::App* command : app.get_subcommands({})) {
    command->add_flag("--json", options.json, "Print one line of JSON");
    for (CLI::Option* option : command->get_options([](CLI::Option* one) { return one->get_positional(); }))
      option->type_name("");
  }
  app.footer("Exit status: 0 fine; 1 a fault was found or nothing fits; 2 bad usage or input.");

  try {
    app.parse(for_parsing(arguments));
  } catch (const CLI::CallForHelp&) {
    options.help = app.help();
    options.json = contains(arguments, "--json");
  } catch (const CLI::ParseError& error) {
    throw InputError(std::string(error.what()) + "; " + suggestion(app));
  }
  for (const CLI::App* command : app.get_subcommands()) options.command = command->get_name();
  if (arguments.empty()) options.help = app.help();
  if (options.command.empty() && options.help.empty() && !options.version) {
    throw InputError("name a command: list, inspect, flags, why, doctor, compare or cmake-dir; see gpudeps --help");
  }
  return options;
}

}  // namespace gpudeps
