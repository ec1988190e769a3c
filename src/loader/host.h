#pragma once

#include <map>
#include <set>

#include "fs/paths.h"
#include "loader/glibc.h"

namespace gpudeps {

/// How the imports of one file were bound when it was last resolved.
struct Bindings {
  std::set<const ElfFile*> providers;
  std::vector<const Import*> unbound;
};

/// A machine together with all that has been read from it.
class Host {
 public:
  explicit Host(Machine from) : machine(std::move(from)) {}

  Glibc& glibc(const std::string& path) { return loaders_.try_emplace(path, machine, files, path).first->second; }

  /// These remember their answers, since each extension of an environment asks the same again.
  const std::string& tidy(const std::string& path) { return remembered(tidy_paths_, path, tidy_path); }
  const std::string& real(const std::string& path) { return remembered(real_paths_, path, real_path); }
  bool is_on_noexec_mount(const std::string& path) {
    return remembered(
        noexec_paths_, path, +[](const std::string& file) { return file_system().mount_of(file).noexec; });
  }

  const Machine machine;
  Files files;
  /// Kept so that a library that many extensions load is resolved once.
  std::unordered_map<const ElfFile*, Bindings> bindings;

 private:
  template <class T>
  static const T& remembered(std::unordered_map<std::string, T>& answers, const std::string& path,
                             T (*ask)(const std::string&)) {
    const auto [slot, is_new] = answers.try_emplace(path);
    if (is_new) slot->second = ask(path);
    return slot->second;
  }

  std::map<std::string, Glibc> loaders_;
  std::unordered_map<std::string, std::string> tidy_paths_;
  std::unordered_map<std::string, std::string> real_paths_;
  std::unordered_map<std::string, bool> noexec_paths_;
};

}  // namespace gpudeps
