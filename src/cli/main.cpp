#include <sys/ioctl.h>
#include <unistd.h>

#include <iostream>

#include "cli/run.h"

namespace {

gpudeps::Printer printer_for(std::ostream& stream, int descriptor, const gpudeps::Machine& machine) {
  if (isatty(descriptor) == 0 || machine.get("TERM") == "dumb") return {stream, 0, false};
  winsize size{};
  ioctl(descriptor, TIOCGWINSZ, &size);
  return {stream, size.ws_col == 0 ? size_t{80} : size.ws_col, machine.get("NO_COLOR").empty()};
}

}  // namespace

int main(int argc, char** argv) {
  std::ios::sync_with_stdio(false);
  const gpudeps::Machine machine = gpudeps::Machine::current();
  gpudeps::Console console{std::cin, printer_for(std::cout, STDOUT_FILENO, machine),
                           printer_for(std::cerr, STDERR_FILENO, machine)};
  const int status = gpudeps::run({argv + 1, argv + argc}, machine, console);
  if (std::cout.flush()) return status;
  console.err.line("gpudeps: the output could not be written");
  return 2;
}
