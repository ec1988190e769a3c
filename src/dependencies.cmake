# The libraries that the command is built from, as the target gpudeps_dependencies.
include_guard(GLOBAL)
if(GPUDEPS_TESTS)
  find_package(GTest 1.12 CONFIG REQUIRED)
endif()
if(GPUDEPS_STATIC)
  set(CMAKE_FIND_LIBRARY_SUFFIXES .a)
endif()
find_package(CLI11 2.1 REQUIRED)
find_package(fmt 9 REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(ZLIB REQUIRED)
find_library(zstd_library zstd REQUIRED)

add_library(gpudeps_dependencies INTERFACE)
target_link_libraries(
  gpudeps_dependencies
  INTERFACE CLI11::CLI11 fmt::fmt-header-only nlohmann_json::nlohmann_json ZLIB::ZLIB "${zstd_library}"
)
