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

struct CondaRecord {
  /// Where it was downloaded from, and its unpacked copy in the package cache. Either may be empty.
  std::string url;
  std::string cached;
  /// Below the prefix.
  Strings files;
  /// Such as `nccl >=2.27.3.1,<3.0a0`.
  Strings depends;
};

/// An entry of conda-meta, known by its file's name.
struct CondaPackage {
  std::string name;
  std::string version;
  std::string build;
  std::string record_file;

  std::string full_name() const { return join({name, version, build}, "-"); }
  /// Records are large, so one that cannot hold the text `sought` is not parsed, and comes back empty.
  CondaRecord record(std::string_view sought = {}) const;
  /// The same if none of its `depends` passes the test.
  CondaRecord record_with_dependency(const std::function<bool(const std::string&)>& test) const;
  bool lists(const std::string& file) const;
};

/// Those whose names have this start.
std::vector<CondaPackage> conda_packages(const std::string& prefix, std::string_view start = {});

}  // namespace gpudeps
