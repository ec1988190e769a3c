#include <cstdint>

#include "fuzz/parsers.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  gpudeps::testing::parsers().at(PARSER)(std::string(data, data + size));
  return 0;
}
