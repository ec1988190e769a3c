#pragma once

#include <map>
#include <set>

#include "fs/walk.h"
#include "installs/install.h"
#include "installs/mixing.h"
#include "packages/build.h"
#include "target/hardware.h"
#include "trace/fault.h"
#include "trace/plugin.h"

namespace gpudeps {

/// A file that loads, of whatever library.
struct LoadedFile {
  Binary* binary = nullptr;
  std::string path;
  /// The gravest of the steps that bring it in.
  Stakes stakes;
  /// The package whose import brings it in, if the subject's own steps do not.
  std::string borrowed_from;
};

/// Two files of one library with parts that are of different releases.
struct Mix {
  const Library* library = nullptr;
  FileRelease first;
  FileRelease second;
  /// What leads the loader to the second.
  std::optional<Via> via;
  /// Empty if they mix whatever is called.
  std::string first_call;
  Stakes stakes;
};

/// A copy that is linked into another file.
struct Embedded {
  std::string path;
  const Library* library = nullptr;
  Version version;
};

/// A copy of one of the libraries of NVIDIA's driver.
struct DriverFile {
  std::string path;
  bool is_stub = false;
  std::optional<Driver> release;
  /// The older kernel drivers that it says it works with.
  std::vector<unsigned> kernel_branches;
  /// It is cuda-compat's, which comes with an image or a toolkit and not with the kernel's driver.
  bool is_forward_compatible = false;
};

struct DriverLoad {
  Load load;
  std::optional<DriverFile> file;
  std::vector<DriverFile> hidden;
};

/// What happens when one program starts, one library is opened, or one Python package is imported.
struct Launch {
  enum class Kind : uint8_t { program, static_program, library, package, install, process };

  Kind kind = Kind::program;
  /// Its path, or the package's name.
  std::string subject;
  /// The user asked about this very thing, and not about a folder or a machine that has it.
  bool is_named = false;
  InstalledPackage package;
  std::optional<Install> install;
  /// For an install, how much it matters that it is whole.
  Stakes stakes;
  Build build;
  /// The variable that tells it to use no GPU, if one does.
  std::string turned_off_by;
  /// It has none of the files that its entry under data/packages names.
  bool is_unlike_its_entry = false;
  /// The archive, if it is a wheel that is not installed yet.
  std::string wheel;
  /// Why it could not be followed, if it is a script for a shell or the like.
  std::string obstacle;
  /// The real path of the program or interpreter that starts; empty if there is none.
  std::string program;
  Cpu cpu;
  /// The loader ignores LD_LIBRARY_PATH and LD_PRELOAD for it.
  bool secure = false;
  /// The prefix of the Python environment whose interpreter loads it.
  std::string environment;

  /// In the order of loading.
  std::vector<LoadedFile> files;
  /// Their folders and search paths, which may hold what one of them cannot reach.
  std::set<std::string> folders;
  /// How each of them came in, and what did not.
  std::vector<Edge> edges;
  std::vector<Fault> faults;
  /// Every library of the catalog, in the order of loading.
  std::vector<Load> stack;
  std::vector<Mix> mixes;
  std::vector<Embedded> embedded;
  std::vector<DriverLoad> drivers;
  std::vector<Plugin> plugins;
  std::vector<BuiltWith> built_with;
  /// If this is a failing package as others import it, their subjects.
  Strings importers;
  /// Its requirements on packages that it imports, and that are absent, or compiled and too old.
  std::vector<Requirement> unmet_requirements;
  /// The CUDA major of the wheels that it requires. With a static runtime, nothing else tells.
  std::optional<unsigned> required_cuda;
  std::vector<Unreadable> unreadable;

  bool is_install() const { return kind == Kind::install; }
  bool has_a_fatal_fault() const { return std::ranges::count(faults, Stakes{}, &Fault::stakes) != 0; }
  /// Whether it will try to use the GPUs of that maker.
  bool is_for(bool is_nvidia) const {
    return turned_off_by.empty() && build.platform == (is_nvidia ? Platform::cuda : Platform::rocm);
  }
  /// A package with its release, or a file's name.
  std::string title() const;
  /// The functions of a library that its other files import.
  std::vector<const Import*> calls_to(const Library& library) const;
};

}  // namespace gpudeps
