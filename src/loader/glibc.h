#pragma once

#include <optional>
#include <string>
#include <unordered_map>

#include "catalog/files.h"
#include "loader/hwcaps.h"
#include "target/loader_cache.h"
#include "target/machine.h"

namespace gpudeps {

/// One installation of glibc's loader: what is compiled into it, and its cache.
class Glibc {
 public:
  /// `path` is a program's PT_INTERP. Throws InputError if that is absent, or musl's.
  Glibc(const Machine& machine, Files& files, std::string path);

  const std::string& path() const { return path_; }
  const Cpu& cpu() const { return cpu_; }
  const std::optional<Version>& version() const { return version_; }
  const Strings& default_folders() const { return default_folders_; }
  const LoaderCache& cache() const { return cache_; }
  const std::string& cache_path() const { return cache_path_; }
  /// Why the loader ignores its cache; empty if it does not, or has none.
  const std::string& cache_problem() const { return cache_problem_; }
  /// The names in /etc/ld.so.preload.
  const Strings& preloads() const { return preloads_; }
  /// Whether it refuses a file that needs this level of x86-64.
  bool refuses_level(int level) const;
  /// Whether it aborts where a versioned symbol leads to its own library, and that has no table of versions.
  bool asserts_version_table() const { return asserts_version_table_; }

  /// Replaces $ORIGIN, $LIB and $PLATFORM.
  std::string expand(std::string_view text, const std::string& origin) const;
  /// The folders that stand for one entry of a search path: those of its subfolders for this CPU that exist, then
  /// itself.
  const Strings& folders_for(const std::string& entry);
  /// The cache's paths for a name, the one that the loader tries first.
  Strings cached(std::string_view name) const;

 private:
  void read_constants(const Machine& machine);
  void read_cache();

  Files& files_;
  std::string path_;
  Cpu cpu_;
  std::optional<Version> version_;
  bool asserts_version_table_ = false;
  Capabilities capabilities_;
  Strings default_folders_;
  std::string lib_token_;
  Strings subfolders_;
  std::string cache_path_;
  LoaderCache cache_;
  std::string cache_problem_;
  Strings preloads_;
  std::unordered_map<std::string, Strings> folders_;
};

}  // namespace gpudeps
