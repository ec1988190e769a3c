#pragma once

#include <optional>
#include <string>
#include <vector>

#include "catalog/version.h"
#include "util/text.h"

namespace gpudeps {

/// A line of a wheel's RECORD.
struct RecordedFile {
  std::string path;
  std::string hash;
  std::optional<uint64_t> size;
};

/// RECORD is CSV: fields may be quoted, and lines may end in CRLF.
void read_record(std::string_view text, const std::function<void(RecordedFile)>& visit);
bool is_shared_object_name(std::string_view name);

/// A `Requires-Dist` line.
struct Requirement {
  std::string name;
  /// The release after `==`, as it is spelled.
  std::string pin;
  /// The release after `>=`.
  std::string floor;
  bool only_with_extra = false;
};

Requirement parse_requirement(std::string_view text);

/// The numbers that a version or a pin starts with: 2.5.1 for 2.5.1+cu121, and 12.4 for 12.4.*.
std::optional<Version> release_of_wheel(std::string_view version);
/// Whether `==pin` holds for an installed version. A pin without a local part takes any.
bool pin_accepts(std::string_view pin, std::string_view version);
/// 12 for nvidia-nccl-cu12.
std::optional<unsigned> cuda_major_in_name(std::string_view name);

/// Where a distribution came from, if that was a URL and not an index.
struct DirectSource {
  std::string url;
  /// A file, as opposed to a source tree or a repository.
  bool is_archive = false;
};

/// An installed Python distribution, known by its .dist-info folder.
struct Distribution {
  /// Normalised: nvidia-nccl-cu12.
  std::string name;
  std::string version;
  std::string info_folder;

  std::string site() const;
  /// pip, uv, conda, ...; empty if it is not recorded.
  std::string installer() const;
  std::optional<DirectSource> direct_source() const;
  /// The shared objects and archives that its RECORD lists.
  std::vector<RecordedFile> libraries() const;
  std::vector<Requirement> requirements() const;
  /// The folders and files directly below site-packages that it installed, without its metadata.
  Strings top_level() const;
};

std::string normalise_distribution_name(std::string_view name);
std::vector<Distribution> distributions_in(const Strings& folders);

}  // namespace gpudeps
