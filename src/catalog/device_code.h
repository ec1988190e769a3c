#pragma once

#include <set>
#include <string>

#include "binary/elf.h"
#include "binary/fatbin.h"
#include "util/text.h"

namespace gpudeps {

/// The GPU code of one file.
struct DeviceCode {
  CudaCode cuda;
  std::set<std::string> gfx;
  /// Where the code lies if it is in .kpack files, as the file spells it, and the targets of those that exist.
  Strings kpack_paths;
  std::set<std::string> kpack_gfx;

  bool has_cuda() const { return !cuda.sass.empty() || !cuda.ptx.empty(); }
  bool has_hip() const { return !gfx.empty() || !kpack_paths.empty(); }
  Strings sass_names() const;
  Strings ptx_names() const;
  /// Both, and AMD's.
  Strings target_names() const;
};

/// Adds the code of one ELF file or archive member. `folder` holds the file.
void read_device_code(const Elf& elf, const std::string& folder, DeviceCode& code,
                      const std::function<bool(const CudaCode&)>& is_enough = {});

/// What a file's table of sections tells of its GPU code.
struct DeviceSections {
  bool has_cuda = false;
  bool has_hip = false;
  /// nvcc made it register its code with a CUDA runtime.
  bool registers_code = false;
};
DeviceSections read_device_sections(const Elf& elf);

}  // namespace gpudeps
