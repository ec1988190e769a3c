#pragma once

#include <optional>
#include <string>

#include "util/text.h"

/// What pip and conda record of the files that they install.
namespace gpudeps {

/// A line of a wheel's RECORD.
struct RecordedFile {
  std::string path;
  std::string hash;
  std::optional<uint64_t> size;
};

/// RECORD is CSV: fields may be quoted, and lines may end in CRLF.
void read_record(std::string_view text, const std::function<void(RecordedFile)>& visit);

/// An entry of conda-meta, known by its file's name.
struct CondaPackage {
  std::string name;
  std::string version;
  std::string build;
  std::string record_file;

  std::string full_name() const { return join({name, version, build}, "-"); }
  /// The strings of a member of its record, such as `url`, `depends` or `files`. Megabytes about each file come later
  /// in the record, and are not read.
  Strings member(std::string_view key) const;
  bool lists(const std::string& file) const;
};

/// Those whose names have this start.
std::vector<CondaPackage> conda_packages(const std::string& prefix, std::string_view start = {});

}  // namespace gpudeps
