#include "cli/commands.h"
#include "fs/paths.h"
#include "report/page.h"

namespace gpudeps {

std::string page_path_from(const std::string& name, const Machine& machine) {
  if (name.empty() || name.starts_with('-')) throw InputError("--html takes the name of a file");
  std::string path = machine.absolute(name);
  const bool is_named_as_page = lower(path).ends_with(".html") || lower(path).ends_with(".htm");
  if (is_file(path) && file_size(path) != 0 && !is_named_as_page && !open_file(path).starts_with(doctype))
    throw InputError("--html " + name + ": this file exists and is no page, so it is left as it is");
  return path;
}

}  // namespace gpudeps
