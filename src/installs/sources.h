#pragma once

#include "installs/layout.h"
#include "packages/python_environment.h"

/// The places that each step of the search looks in, as the modules do with no CMake variable set.
namespace gpudeps {

/// A variable of step 2 that is set.
struct Hint {
  std::string variable;
  Strings paths;
};

struct Hints {
  std::vector<Hint> roots;
  std::vector<Hint> includes;
  std::vector<Hint> libraries;
};

/// `~` is the home folder, as it is to CMake.
Strings environment_paths(const Machine& machine, std::string_view variable);

Hints environment_hints(const Machine& machine, const Library& library);
/// Step 3.
Strings search_path_places(const Machine& machine);
/// Step 4 for one environment: its wheels, then itself if it is conda's.
Strings environment_places(const Library& library, const PythonEnvironment& environment);
/// The library's wheels in the active environment.
Strings wheel_places(const Machine& machine, const Library& library);
/// Steps 4 to 7.
Strings default_places(const Machine& machine, const Library& library);

Strings named_toolkits(const Machine& machine, const Library& library);
Strings usual_toolkits(const Machine& machine, const Library& library);
Strings system_prefixes(const Machine& machine);

}  // namespace gpudeps
