#include "cli/run.h"

#include "cli/commands.h"
#include "cli/scene.h"
#include "fs/paths.h"
#include "report/json.h"

namespace gpudeps {
namespace {

int dispatch(Options options, const Machine& machine, Console& console) {
  if (!options.help.empty()) {
    if (options.json) console.out.line(text_json("help", options.help));
    for (const std::string& line : options.json ? Strings{} : split(trim(options.help), "\n")) console.out.line(line);
    return 0;
  }
  if (options.version) {
    console.out.line(options.json ? text_json("version", GPUDEPS_VERSION) : "gpudeps " GPUDEPS_VERSION);
    return 0;
  }
  using Command = int (*)(const Options&, Host&, Console&);
  const std::map<std::string, Command> commands{
      {"list", run_list},     {"inspect", run_inspect}, {"flags", run_flags},        {"why", run_why},
      {"doctor", run_doctor}, {"compare", run_compare}, {"cmake-dir", run_cmake_dir}};
  if (options.html) options.html = page_path_from(*options.html, machine);
  const Scene scene(options, machine);
  Host host(scene.machine);
  const int status = commands.at(options.command)(options, host, console);
  for (const std::string& path : take_oversized_texts())
    console.err.line("gpudeps: " + path + " was not read: " + std::string(oversized_text));
  return status;
}

}  // namespace

int run(const Strings& arguments, const Machine& machine, Console& console) {
  try {
    return dispatch(parse_options(arguments), machine, console);
  } catch (const std::runtime_error& error) {
    console.err.line(std::string("gpudeps: ") + error.what());
    return 2;
  } catch (const std::bad_alloc&) {
    console.err.line("gpudeps: there is not enough memory for this input");
    return 2;
  }
}

}  // namespace gpudeps
