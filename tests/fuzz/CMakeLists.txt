# A libFuzzer program for each parser. `run` in this folder configures, builds and runs them.
set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
target_compile_options(gpudeps_core PUBLIC ${sanitizers} -fsanitize=fuzzer-no-link -D_GLIBCXX_ASSERTIONS)
target_link_options(gpudeps_core PUBLIC ${sanitizers})

add_library(fuzz_parsers STATIC parsers.cpp ../support/samples.cpp)
target_include_directories(fuzz_parsers PUBLIC ..)
target_link_libraries(fuzz_parsers PUBLIC gpudeps_core PRIVATE gpudeps_dependencies)

add_executable(write_seeds write_seeds.cpp)
target_link_libraries(write_seeds PRIVATE fuzz_parsers)
add_custom_target(fuzzers DEPENDS write_seeds)

set(parsers "elf;archive;fatbin;hip;header;cache;record;python;reports;zip")
foreach(parser IN LISTS parsers)
  add_executable(fuzz_${parser} fuzzer.cpp)
  target_compile_definitions(fuzz_${parser} PRIVATE "PARSER=\"${parser}\"")
  target_link_libraries(fuzz_${parser} PRIVATE fuzz_parsers -fsanitize=fuzzer)
  add_dependencies(fuzzers fuzz_${parser})
endforeach()
