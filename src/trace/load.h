#pragma once

#include "catalog/files.h"
#include "loader/search.h"
#include "util/stakes.h"

namespace gpudeps {

/// One name that the loader is asked for, and the file that it leads to.
struct Load {
  std::string name;
  /// Null if the catalog does not know it.
  const Library* library = nullptr;
  std::string part;
  /// Empty if it will not load.
  std::string path;
  std::optional<Version> version;
  std::optional<Via> via;
  /// The first importer. Empty for a name that is only opened with dlopen.
  std::string needed_by;
  /// Whoever asks for it, with dlopen too.
  std::string asked_by;
  /// The gravest of the steps that ask for it.
  Stakes stakes;
  /// Only the import of another package asks for it.
  bool is_borrowed = false;
  /// The file at which the loader stops with an error.
  std::optional<Candidate> refused;
  std::vector<FileFault> passed_over;
  /// Other copies, in the order in which the loader would come to them.
  std::vector<Candidate> hidden;
  /// Where the loader looked, if it found nothing.
  Strings searched;
  /// The CUDA or ROCm that it was built for, and the one whose runtime its asker links, where their files tell.
  std::optional<unsigned> platform_major;
  std::optional<unsigned> askers_platform_major;
  /// The process has it mapped, but the file is gone from its path.
  bool deleted = false;
  Release::Source version_source = Release::Source::bytes;

  bool is_main_file() const { return part.empty() && !path.empty(); }
  /// What leads the loader to the file that it takes or fails on.
  std::optional<Via> reason() const { return refused ? refused->via : via; }
  /// Whether its reason is one that LD_LIBRARY_PATH cannot beat.
  bool beats_library_path() const { return reason() && (reason() < Via::library_path || reason() >= Via::path); }
  /// The first file of this name that the loader came to and passed over; null if there is none.
  const FileFault* bad_file() const { return first_bad_file(passed_over); }
  bool met_a_bad_file() const { return refused || bad_file() != nullptr; }
};

}  // namespace gpudeps
