#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "fs/walk.h"
#include "installs/mixing.h"
#include "packages/built_with.h"
#include "target/hardware.h"
#include "trace/fault.h"
#include "trace/plugin.h"

namespace gpudeps {

/// Functions of a primary library that one file imports.
struct Imports {
  std::string importer;
  const Library* library = nullptr;
  /// The copy in the importer's scope; empty if there is none.
  std::string copy;
  std::vector<Import> all;
  /// Those that nothing in its scope defines.
  std::vector<Import> lost;
  Need need = Need::required;
};

/// A name that a file of the catalog needs or opens later, and that the loader will not find.
struct UnmetNeed {
  std::string name;
  std::string needer;
  /// The needer's.
  const Library* library = nullptr;
  bool opened_later = false;
  /// The call that fails for lack of it, if only some do.
  std::string first_call;
  Need need = Need::required;
  /// The right file under another name, where the loader finds it by that one.
  std::string unlinked_copy;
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
  Need need = Need::required;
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

/// A package requires exactly one release of a framework, and another is installed.
struct BrokenPin {
  /// With its own release.
  std::string package;
  std::string framework;
  std::string pinned;
  std::string installed;
};

/// A package that imports alone fails after another, which has loaded its own copy of a library.
struct Clash {
  std::string first_package;
  /// Its `load` is the first package's copy, and its `better_copy` the one that this package gets alone.
  Fault fault;
  bool own_copy_serves_both = false;
  /// The better copy finds all that it needs without its package, so a variable of the loader may name it.
  bool own_copy_loads_anywhere = false;
};

/// Something that limits the answer.
struct Remark {
  std::string code;
  std::string text;
  bool operator==(const Remark&) const = default;
};

/// What happens when one program starts, one library is opened, or one Python package is imported.
struct Launch {
  /// Its path, or the package's name.
  std::string subject;
  /// The real path of the program or interpreter that starts; empty if there is none.
  std::string program;
  Cpu cpu;
  /// The loader ignores LD_LIBRARY_PATH and LD_PRELOAD for it.
  bool secure = false;
  /// It stands for an install that is judged with no program.
  bool is_install = false;
  /// It is a library that the user named, which may share a process with the others that were.
  bool is_named_user = false;
  /// The prefix of the Python environment whose interpreter loads it.
  std::string environment;
  /// How else the package's users can make it find its libraries.
  std::string advice;

  /// Every file that loads, of whatever library.
  std::set<const Binary*> reached;
  /// Their folders and search paths, which may hold what one of them cannot reach.
  std::set<std::string> folders;
  /// How each of them came in, and what did not.
  std::vector<Edge> edges;
  std::vector<Fault> faults;
  /// Every library of the catalog, in the order of loading.
  std::vector<Load> stack;
  /// The primary ones among them.
  std::vector<Load> loads;
  std::vector<Imports> imports;
  std::vector<UnmetNeed> unmet;
  std::vector<Mix> mixes;
  std::vector<Clash> clashes;
  std::vector<Embedded> embedded;
  /// The files of primary libraries that get an executable stack here, but would not from a later glibc.
  Strings granted_stacks;
  std::vector<DriverLoad> drivers;
  std::vector<Plugin> plugins;
  /// The copies of NCCL and RCCL whose plugins have been looked for, and how surely each loads.
  std::map<const Binary*, Need> plugin_openers;
  std::optional<BrokenPin> broken_pin;
  std::vector<BuiltWith> built_with;
  std::vector<Remark> remarks;
  std::vector<Unreadable> unreadable;
};

}  // namespace gpudeps
