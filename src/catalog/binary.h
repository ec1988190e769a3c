#pragma once

#include <functional>
#include <optional>
#include <string>

#include "binary/elf_file.h"
#include "catalog/device_code.h"
#include "catalog/identity.h"
#include "catalog/mentions.h"

namespace gpudeps {

/// A file, and what it tells about the catalog's libraries. Each fact is read when it is first asked for.
class Binary : public ElfFile {
 public:
  using ElfFile::ElfFile;

  /// Those with the catalog's prefixes.
  const std::vector<Symbol>& symbols();
  const Identity& identity();
  const Mentions& mentions();
  const DeviceCode& device_code();
  /// The start of it, up to where it `is_enough`. A library can have tens of thousands of entries.
  DeviceCode device_code_until(const std::function<bool(const CudaCode&)>& is_enough);
  const DeviceSections& device_sections();
  /// The release of the CUDA runtime that nvcc linked into it.
  std::optional<Version> static_runtime();

 private:
  /// Calls `visit(elf, member name)` for the file, or for each object of an archive.
  void each_elf(const std::function<void(const Elf&, const std::string&)>& visit);

  std::optional<std::vector<Symbol>> symbols_;
  std::optional<Identity> identity_;
  std::optional<Mentions> mentions_;
  std::optional<DeviceCode> device_code_;
  std::optional<DeviceSections> device_sections_;
};

}  // namespace gpudeps
