// Writes the samples that the fuzzers start from to <folder>/<parser>/.
#include <filesystem>
#include <fstream>

#include "support/samples.h"

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  size_t count = 0;
  for (const auto& [parser, bytes] : gpudeps::testing::hand_made_samples()) {
    const auto folder = std::filesystem::path(argv[1]) / parser;
    std::filesystem::create_directories(folder);
    std::ofstream(folder / std::to_string(count++), std::ios::binary) << bytes;
  }
  return 0;
}
