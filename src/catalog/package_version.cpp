#include "catalog/package_version.h"

#include "catalog/package_records.h"
#include "catalog/wheels.h"
#include "fs/paths.h"

namespace gpudeps {
namespace {

/// As in site-packages/nvidia/cu13/lib/libcublas.so.13, or a conda prefix's targets/x86_64-linux/lib.
constexpr int deepest_below_a_site = 4;

struct Package {
  /// The name of its .dist-info folder, or of its file in conda-meta.
  std::string record;
  std::string version;
};

std::optional<uint64_t> recorded_size(const std::string& record, const std::string& relative) {
  std::optional<uint64_t> size;
  read_record(read_text(record).value_or(""), [&](const RecordedFile& file) {
    if (file.path == relative) size = file.size;
  });
  return size;
}

/// Wheels that overwrote each other may all claim the file, and then none tells.
std::optional<Package> wheel_holding(const Library& library, const std::string& site, const std::string& path) {
  std::optional<Package> found;
  for (const std::string& name : names_in(site)) {
    const Strings fields = split(name, "-");
    if (fields.size() != 3 || !name.ends_with(".dist-info")) continue;
    if (!is_wheel_of(library, replace_all(lower(fields[0]), "_", "-"))) continue;
    if (recorded_size(join_path(site, name + "/RECORD"), path.substr(site.size() + 1)) != file_size(path)) continue;
    if (found) return std::nullopt;
    found = Package{name, fields[1]};
  }
  return found;
}

std::optional<Package> conda_package_holding(const Library& library, const std::string& prefix,
                                             const std::string& path) {
  for (const CondaPackage& package : conda_packages(prefix, library.conda_package)) {
    if (package.name == library.conda_package && package.lists(path.substr(prefix.size() + 1)))
      return Package{name_of(package.record_file), package.version};
  }
  return std::nullopt;
}

std::optional<Package> package_holding(const Library& library, const std::string& path) {
  // An installer may link each file from its cache, so the path is tried as it is given too.
  for (const std::string& file : {tidy_path(path), real_path(path)}) {
    std::string folder = parent_of(file);
    for (int depth = 1; depth < deepest_below_a_site && parent_of(folder) != "/"; ++depth) {
      folder = parent_of(folder);
      if (auto wheel = wheel_holding(library, folder, file)) return wheel;
      if (auto package = conda_package_holding(library, folder, file)) return package;
    }
  }
  return std::nullopt;
}

/// The two digits that follow `start` in `text`.
std::optional<Version> cuda_major_after(std::string_view text, std::string_view start) {
  const auto major = Version::after(text, start, 1);
  return major >= Version{10} && major < Version{20} ? major : std::nullopt;
}

}  // namespace

std::optional<Reading> version_in_metadata(const Library& library, const std::string& path) {
  const auto package = package_holding(library, path);
  if (!package) return std::nullopt;
  // A fourth number is that of the package's build, which no version call gives.
  const auto release = Version::leading(package->version, 3);
  if (!release) return std::nullopt;
  return Reading{*release, "it belongs to " + package->record + ", by that package's metadata alone"};
}

std::optional<Version> cuda_major_of_package(const Library& library, const std::string& path) {
  const std::string folder = parent_of(path);
  const std::string prefix = name_of(folder) == "lib" ? parent_of(folder) : folder;
  const std::string name = name_of(prefix);
  if (name_of(parent_of(prefix)) == "nvidia" && name.starts_with("cu1")) return cuda_major_after(name, "cu");
  if (name.ends_with("-archive")) return cuda_major_after(name, "_cuda");
  if (!library.library_dirs.empty() && prefix == folder && name.size() == 2) return cuda_major_after("/" + name, "/");
  const auto package = package_holding(library, path);
  return package ? cuda_major_after(package->record, "_cu") : std::nullopt;
}

std::optional<Reading> version_in_file_name(const LibraryName& soname, const std::string& path) {
  const std::string name = name_of(real_path(path));
  const auto real = parse_library_name(name);
  if (!real || real->library != soname.library || !real->suffix || real->suffix->size() < 2) return std::nullopt;
  // Every CUDA 11 has a libcudart.so.11.0. Only a plugin is opened by the number of its very release.
  if (real->suffix == soname.suffix && real->suffix->size() == 2 && soname.file().role != Role::plugin)
    return std::nullopt;
  // Where the SONAME's number is not the release's major, a name such as libcuda.so.1.1 only goes on from that number.
  const bool starts_like_soname = real->major() == soname.major();
  if (starts_like_soname != soname.library->soname_major.empty()) return std::nullopt;
  return Reading{real->suffix->first(3), "its file is named " + name + ", which is all that tells its version"};
}

}  // namespace gpudeps
