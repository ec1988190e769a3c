#pragma once

#include <optional>
#include <string>
#include <vector>

#include "catalog/package_records.h"
#include "packages/requirement.h"

namespace gpudeps {

bool is_shared_object_name(std::string_view name);
/// 12 for nvidia-nccl-cu12.
std::optional<unsigned> cuda_major_in_name(std::string_view name);

/// Where a distribution came from, if that was a URL and not an index.
struct DirectSource {
  std::string url;
  /// A file, as opposed to a source tree or a repository.
  bool is_archive = false;
  /// The path of a `file:` URL.
  std::string path;
};

/// An installed Python distribution, known by its .dist-info folder.
struct Distribution {
  /// Normalised: nvidia-nccl-cu12.
  std::string name;
  std::string version;
  std::string info_folder;
  /// That of its environment.
  PythonPlatform platform;

  std::string site() const;
  /// pip, uv, conda, ...; empty if it is not recorded.
  std::string installer() const;
  std::optional<DirectSource> direct_source() const;
  /// The shared objects and archives that its RECORD lists.
  std::vector<RecordedFile> libraries() const;
  /// Without those that are for another platform or Python.
  std::vector<Requirement> requirements() const;
  /// The folders and files directly below site-packages that it installed, without its metadata.
  Strings top_level() const;
};

std::vector<Distribution> distributions_in(const Strings& folders, const PythonPlatform& platform);

}  // namespace gpudeps
