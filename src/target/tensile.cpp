// As in tensile_host.cpp of rocBLAS and of hipBLASLt.
#include "target/tensile.h"

#include <fmt/format.h>
#include <unistd.h>

#include "catalog/library_name.h"
#include "fs/paths.h"

namespace gpudeps {
namespace {

bool is_readable(const std::string& path) { return file_system().allows(path, R_OK); }

bool has_kernels_in(const std::string& folder, const std::string& processor) {
  for (const std::string& name : {"_lazy_" + processor, "_" + processor, std::string()}) {
    for (const char* extension : {".dat", ".dat.zlib", ".yaml"}) {
      if (is_readable(fmt::format("{}/TensileLibrary{}{}", folder, name, extension))) return true;
    }
  }
  return false;
}

}  // namespace

bool TensileFolder::serves(const Gpu& gpu) const {
  const std::string processor = gpu.processor();
  // The kernel's files do not tell the mode of xnack, so either will do unless one was named.
  Strings nested;
  for (const std::string mode : {"xnack+", "xnack-"}) {
    const std::string folder = fmt::format("{}/{}-{}", path, processor, mode);
    if ((!has(gpu.gfx, "xnack") || has(gpu.gfx, mode)) && is_readable(folder)) nested.push_back(folder);
  }
  const std::string own = path + "/" + processor;
  if (nested.empty()) nested.push_back(is_readable(own) ? own : path);
  return std::ranges::any_of(nested, [&](const std::string& folder) { return has_kernels_in(folder, processor); });
}

Strings TensileFolder::targets() const {
  Strings processors;
  for (const std::string& name : names_in(path)) {
    if (has(name, "gfx")) add_once(processors, split(name.substr(name.find("gfx")), ".-_")[0]);
  }
  std::erase_if(processors, [&](const std::string& processor) { return !serves(Gpu{0, processor}); });
  return processors;
}

std::optional<TensileFolder> tensile_folder(const Machine& machine, const std::string& file) {
  const auto parsed = parse_library_name(file);
  const std::string name(parsed ? parsed->library->name : "");
  if (name != "rocblas" && name != "hipblaslt") return std::nullopt;
  // Even an empty value is taken, and then the files are looked for in the root.
  if (const std::string variable = upper(name) + "_TENSILE_LIBPATH"; machine.environment.contains(variable)) {
    const std::string value = machine.get(variable);
    return TensileFolder{value.empty() ? "/" : machine.absolute(value), variable};
  }
  // Debian numbers the folder: like the SONAME in ROCm 7, and by the whole release in ROCm 5.
  for (const std::string& number : {text_or(parsed->suffix, "").substr(0, 1), std::string("[0-9]*")}) {
    const Strings folders = glob_below(parent_of(file), fmt::format("{}/{}/library", name, number));
    if (!folders.empty()) return TensileFolder{tidy_path(folders.back())};
  }
  const Strings earlier = name == "rocblas"
                              ? Strings{"../../Tensile/library", "library", "../rocblas/library", "../Tensile/library"}
                              : Strings{"../Tensile/library"};
  for (const std::string& relative : earlier) {
    const std::string folder = join_path(parent_of(file), relative);
    if (is_readable(folder)) return TensileFolder{tidy_path(folder)};
  }
  return TensileFolder{join_path(parent_of(file), name + "/library")};
}

}  // namespace gpudeps
