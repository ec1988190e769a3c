#pragma once

#include <map>
#include <optional>
#include <string>

#include "binary/elf.h"
#include "util/text.h"

namespace gpudeps {

/// All that the command takes from its surroundings, besides files. Tests make their own.
struct Machine {
  std::map<std::string, std::string, std::less<>> environment;
  std::string working_folder;
  std::string host;
  /// Where the machine's own files lie, such as /etc, /proc and /usr/lib. Empty outside tests.
  std::string root;
  bool is_root = false;
  /// Its files are an unpacked image's. Nothing in it is run, and its GPU and driver arrive at run time.
  bool is_image = false;

  static Machine current();

  /// Empty if it is unset.
  std::string get(std::string_view variable) const;
  /// The absolute paths in a variable that is a list.
  Strings paths_in(std::string_view variable, std::string_view separators = ":") const;
  std::string system_path(std::string_view path) const { return root + std::string(path); }
  std::string absolute(std::string_view path) const;
  std::optional<std::string> find_program(std::string_view name) const;
};

/// The loader that a system's programs for `cpu` use.
std::string usual_loader(const Cpu& cpu);
Cpu host_cpu();
/// The CPU that the examined system is for, which for an image need not be the host's.
Cpu system_cpu();
std::string cpu_folder_name(const Cpu& cpu);
std::string multiarch_triplet(const Cpu& cpu);

}  // namespace gpudeps
