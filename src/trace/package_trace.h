#pragma once

#include "packages/installed_package.h"
#include "packages/package_source.h"
#include "trace/environment_files.h"
#include "trace/tracer.h"

namespace gpudeps {

class Interpreter;

/// The file that a NEEDED name leads to within one package.
struct LinkedCopy {
  /// Null if the package's files lead to several.
  Binary* file = nullptr;
  /// The first file that brings it in. Empty if the known steps of the import do.
  std::string entry_point;
  std::set<Binary*> needers;
};
using LinkedCopies = std::map<std::string, LinkedCopy>;

/// Traces the import of one package, and then the opening of each of its files.
class PackageTrace {
 public:
  PackageTrace(Interpreter& python, InstalledPackage package);
  /// `start` is the interpreter after other imports.
  PackageTrace(Interpreter& python, InstalledPackage package, Process start);

  /// `neighbours` are the package's other files, if only some are to be opened.
  void open_files(const std::vector<PackageFile>& files, const std::vector<PackageFile>& neighbours = {});
  /// Opens the catalog's libraries that the package's own Python hands to ctypes.
  void open_ctypes_names();
  Launch finish();

  /// Of the files that load by themselves, and that the package's users may well import.
  const LinkedCopies& copies() const { return copies_; }
  /// The interpreter once the package is imported and has opened that file, if any.
  Process process_after(const std::string& entry_point) const;

 private:
  using Tried = std::set<const PackageFile*>;

  void open_file(const std::string& path);
  void note_copies(const Process& process, Process::Mark mark, const std::string& entry_point);
  void note_module_for_another_python(const std::string& path);
  /// Whether `library` is the package's own, and nothing in the package can load it before the import of `importer`.
  bool cannot_have_loaded(const PackageFile& library, const std::string& importer);
  /// Whether `process` has another copy of one of the package's files among those that load `alone`.
  bool displaces_own_library(const Process& process, const std::vector<Object>& alone) const;
  /// A package's file, not yet tried, for a name that has not been found since `mark`.
  const PackageFile* next_holder(const Process& process, Process::Mark mark, Tried& tried);
  /// A package that holds what the loader does not find is taken as imported first.
  /// Returns the place from which the file itself loads, after whatever had to come first.
  Process::Mark open_after_holders(Process& process, const std::string& path, Tried& tried);
  const std::vector<Requirement>& requirements();
  /// Imports the known packages that this one requires.
  void import_frameworks(Process& process);
  void name_frameworks();

  Interpreter& python_;
  InstalledPackage package_;
  PackageSource source_;
  Launch launch_;
  Process imported_;
  Strings entry_points_;
  LinkedCopies copies_;
  std::vector<Binary*> files_;
  std::optional<std::vector<Requirement>> requirements_;
};

}  // namespace gpudeps
