#pragma once

#include <optional>
#include <string>

#include "binary/symbols.h"
#include "catalog/banner.h"

namespace gpudeps {

/// A version, and the words for where it was found.
struct Reading {
  Version version;
  std::string evidence;
};

/// The release of the CUDA runtime in a file that holds one. Its x86-64 code stores that as a constant.
std::optional<Version> cuda_runtime_in_code(const Elf& elf);

/// The ways to read a version from the bytes of one file, taken for one library. Each gives nothing unless exactly one
/// value fits, since an unverified file does less harm than a wrong version.
class EvidenceReader {
 public:
  /// `major` is the number in the file's SONAME, if that is one of the library's.
  EvidenceReader(const Elf& elf, const Dynamic& dynamic, const std::vector<Symbol>& symbols, const Library& library,
                 std::optional<unsigned> major)
      : elf_(elf), dynamic_(dynamic), symbols_(symbols), library_(library), major_(major) {}

  bool exports_version_call() const { return exported(library_.version_call) != nullptr; }
  bool has_hip_code() const { return section(".hip_fatbin").has_value(); }
  /// The function that shows the file to be a stub.
  std::optional<std::string> failing_call() const;

  std::optional<Reading> version_symbol() const;
  std::optional<Banner> banner() const { return find_banner(elf_, library_.banners); }
  std::optional<Reading> version_constant() const;
  /// A part that has no version may check that its siblings are of its own release.
  std::optional<Reading> release_required_of_siblings() const;
  std::optional<Reading> series_of_parts() const;

  /// By the first of the library's ways that tells.
  std::optional<Reading> platform() const;
  std::optional<Reading> platform_in_code() const;
  std::vector<unsigned> kernel_branches() const;

 private:
  Cpu cpu() const { return {elf_.header().e_machine}; }
  const Symbol* exported(std::string_view name) const;
  std::optional<Region> section(std::string_view name) const;
  Region code() const;
  Strings compatibility_field(const char* key) const;

  std::optional<Reading> platform_call() const;
  std::optional<Reading> platform_need() const;
  std::optional<Reading> platform_banner() const;
  std::optional<Reading> platform_in_note() const;

  const Elf& elf_;
  const Dynamic& dynamic_;
  const std::vector<Symbol>& symbols_;
  const Library& library_;
  std::optional<unsigned> major_;
};

}  // namespace gpudeps
