#include "trace/launch.h"

#include "fs/paths.h"

namespace gpudeps {

std::string Launch::title() const {
  return kind == Kind::package && !has(subject, "/") ? package.title() : name_of(subject);
}

std::vector<const Import*> Launch::calls_to(const Library& library) const {
  std::vector<const Import*> calls;
  for (const LoadedFile& file : files) {
    const auto name = parse_library_name(file.path);
    if (file.stakes.reach == Reach::guarded || (name && name->library == &library)) continue;
    for (const Import& symbol : file.binary->required_symbols()) {
      if (is_function_of(library, symbol.name)) calls.push_back(&symbol);
    }
  }
  return calls;
}

}  // namespace gpudeps
