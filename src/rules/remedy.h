#pragma once

#include <variant>

#include "trace/launch.h"

/// What has to change for a finding to go away. A rule names the change, and fixes/ works out who owns the file and
/// how that owner makes it.
namespace gpudeps {

/// Something that no command can do.
struct Advice {
  std::string text;
};

/// A line that is the same whoever owns what.
struct ShellLine {
  std::string text;
};

/// Put a damaged or deleted file back as it was shipped.
struct Repair {
  std::string path;
};

/// Replace a file that is too old by a later release of the same major, as pinned if a package pins one.
struct Upgrade {
  std::string path;
  /// Null if the catalog does not know the file.
  const Library* library = nullptr;
  /// The release that is wanted, if that is known.
  std::optional<Version> release;
};

/// Get a library that is nowhere, as pinned if a package pins it, and let the loader find it.
struct AddLibrary {
  const Library* library = nullptr;
  /// The name that was asked for, such as libcudnn.so.9.
  std::string name;
  std::string needer;
  const Launch* launch = nullptr;
};

/// Get a later libstdc++ or the like than `provider`, which is too old for `needer`.
struct AddRuntime {
  std::string provider;
  std::string needer;
};

/// Replace an extension by a build for the framework that is installed.
struct MatchFramework {
  std::string extension;
  /// Any file of the framework. Without one, it is the framework whose release the extension pins in vain.
  std::string framework;
};

/// Replace a package by its build for these GPUs and this driver.
struct InstallBuild {
  std::string environment;
  InstalledPackage package;
  Build installed;
  Platform platform = Platform::cuda;
  std::vector<Gpu> gpus;
  std::optional<Driver> driver;
  Cpu cpu;
};

/// Replace a package by the build of the same release that goes with its framework's CUDA.
struct InstallCompanion {
  std::string environment;
  InstalledPackage package;
  InstalledPackage framework;
  Version cuda;
};

/// Install what requirements such as `libcudf-cu12==25.4.*` ask for.
struct InstallRequirement {
  std::string environment;
  Strings texts;
};

/// Install the distribution's packages of these libraries, if gpudeps knows that of the first.
struct InstallSystemLibraries {
  Strings names;
};

/// Uninstall a library's own wheel, where conda has the same library and no package requires the wheel.
struct RemoveWheel {
  std::string path;
};

/// Of the wheels that claim one file, leave only the one that is named, which need not be installed yet.
struct KeepWheel {
  std::string path;
  std::string name;
  std::string version;
  std::vector<Distribution> claimants;
};

/// Make the file `better` load where `load` says that another one does, or none. Only the name, path, reason and
/// hidden copies of `load` count, so it may stand for a file that the catalog does not know.
struct UseCopy {
  std::string better;
  Load load;
  const Launch* launch = nullptr;
  /// The files of further names that are not found.
  Strings others;
};

/// Take the entries that lead to these files out of LD_PRELOAD and LD_LIBRARY_PATH. It yields nothing if none does.
struct DropEntries {
  Strings files;
};

struct PutOnLibraryPath {
  Strings folders;
};

/// Export a variable, and put any folders on LD_LIBRARY_PATH too.
struct SetVariable {
  std::string name;
  std::string value;
  Strings library_folders;
};

/// Load files before all else, in place of any preloads of the same names.
struct Preload {
  Strings files;
};

/// Give `file` the name that the loader asks for. A plain name is put beside it.
struct MakeLink {
  std::string file;
  std::string name;
  /// The loader's folders. Only one that is not among them goes on LD_LIBRARY_PATH, which affects every program.
  Strings searched;
};

using Remedy = std::variant<Advice, ShellLine, Repair, Upgrade, AddLibrary, AddRuntime, MatchFramework, InstallBuild,
                            InstallCompanion, InstallRequirement, InstallSystemLibraries, RemoveWheel, KeepWheel,
                            UseCopy, DropEntries, PutOnLibraryPath, SetVariable, Preload, MakeLink>;

/// Each would do alone, and the best comes first. The fix is the first that yields a command, else the first advice.
using Remedies = std::vector<Remedy>;

}  // namespace gpudeps
