#include "catalog/device_code.h"

#include "binary/hip_bundle.h"
#include "fs/paths.h"

namespace gpudeps {
namespace {

void find_kpack_files(const std::string& path, std::set<std::string>& targets) {
  const std::string pattern = name_of(path);
  const std::string start = pattern.substr(0, pattern.find("@GFXARCH@"));
  for (const std::string& name : names_in(parent_of(path))) {
    const size_t gfx = name.find("gfx");
    if (name.starts_with(start) && name.ends_with(".kpack") && gfx != std::string::npos) {
      targets.insert(name.substr(gfx, name.rfind('.') - gfx));
    }
  }
}

}  // namespace

Strings DeviceCode::sass_names() const {
  Strings names;
  for (const Sm& architecture : cuda.sass) names.push_back("sm_" + architecture.text());
  return names;
}

Strings DeviceCode::target_names() const {
  Strings names = sass_names();
  append(names, ptx_names());
  names.insert(names.end(), gfx.begin(), gfx.end());
  names.insert(names.end(), kpack_gfx.begin(), kpack_gfx.end());
  return names;
}

Strings DeviceCode::ptx_names() const {
  Strings names;
  for (const auto& [architecture, language] : cuda.ptx) names.push_back("compute_" + architecture.text());
  return names;
}

DeviceSections read_device_sections(const Elf& elf) {
  const auto has_section = [&](std::string_view name) {
    return std::ranges::count(elf.sections(), name, &Elf::Section::name) != 0;
  };
  return {has_section(".nv_fatbin"), has_section(".hip_fatbin") || has_section(".rocm_kpack_ref"),
          has_section(".nvFatBinSegment")};
}

void read_device_code(const Elf& elf, const std::string& folder, DeviceCode& code,
                      const std::function<bool(const CudaCode&)>& is_enough) {
  Strings seen;
  for (const Elf::Section& section : elf.sections()) {
    if (contains(seen, section.name)) continue;
    if (section.name == ".nv_fatbin") {
      read_fatbin(elf.contents(section), code.cuda, is_enough);
    } else if (section.name == ".hip_fatbin") {
      read_hip_bundles(elf.contents(section), code.gfx);
    } else if (section.name == ".rocm_kpack_ref") {
      for (const std::string& path : read_kpack_paths(elf.contents(section))) {
        add_once(code.kpack_paths, path);
        find_kpack_files(join_path(folder, path), code.kpack_gfx);
      }
    } else {
      continue;
    }
    seen.push_back(section.name);
  }
}

}  // namespace gpudeps
