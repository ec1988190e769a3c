#pragma once

#include <map>

#include "catalog/version.h"
#include "util/stakes.h"
#include "util/text.h"

/// What data/packages says of each known package. Its README explains the fields.
namespace gpudeps {

class InstalledPackages;
struct Machine;

enum class Platform : uint8_t { cpu, cuda, rocm, other };
std::string_view to_string(Platform platform);

/// Releases from `since` up to all that start with `until`.
struct ReleaseRange {
  std::optional<Version> since;
  std::optional<Version> until;

  bool holds(const Version& release) const {
    return release >= since && (!until || release.first(until->size()) <= until);
  }
};

/// One thing that a package does on its way to the libraries.
struct Action {
  enum class Kind : uint8_t {
    load,
    load_global,
    preload,
    preload_for_cuda,
    preload_for_cuda_until_missing,
    preload_first,
    open,
    open_each,
    import,
  };
  using Chooser = Strings (*)(const InstalledPackages&, const Machine&, const Strings& what);

  Kind kind = Kind::load;
  Strings what;
  Strings wheels;
  /// Gives the names to try, in place of `what`.
  Chooser choose = nullptr;
  std::string from;
  /// A variable that turns it off.
  std::string unless;
  Loss loss = Loss::start;
  bool is_optional = false;
  ReleaseRange releases;

  bool loads_a_file() const { return kind == Kind::load || kind == Kind::load_global; }
};

/// Where a package records the release of a library that it was built with.
struct BuildNote {
  std::string library;
  std::string file;
  Strings after;
  bool older_is_fine = false;
};

/// Releases of a library that the package's own check turns down.
struct RefusedRelease {
  std::string library;
  /// Without either end, any minor before the one that it was built with.
  ReleaseRange releases;
  std::string unless;
  Loss loss = Loss::call;
};

/// How many numbers of its CUDA must agree with those of the package that it follows.
struct CudaCheck {
  size_t numbers = 1;
  ReleaseRange releases;
};

/// What shows that a build is for one platform.
struct BuildSign {
  Platform platform = Platform::cpu;
  std::optional<Version> version;
  std::string distribution;
  std::string file;
  std::string setting;
  std::string equals;
  std::string unless;
  ReleaseRange releases;
};

/// A build that can be installed.
struct Offer {
  Platform platform = Platform::cuda;
  std::optional<Version> cuda;
  ReleaseRange releases;
  std::vector<unsigned> sass;
  Strings gfx;
  std::string tag;
  std::string requirement;
  Strings replaces;
  std::string advice;
};

/// A release to move to, where no build of the installed one fits.
struct OtherRelease {
  std::string version;
  ReleaseRange pythons;
  std::map<std::string, std::string> companions;
};

struct Package {
  std::string import_name;
  Strings distributions;
  Strings folders;
  /// Those that its actions were read from.
  ReleaseRange releases;
  std::vector<Action> actions;
  Strings optional_files;
  Strings gpu_library;
  Strings numbered_alike;
  std::string follows;
  std::string advice;
  std::string platforms_variable;
  /// The files that compile code later, with nvcc and with a C compiler.
  std::string nvcc_user;
  std::string c_compiler_user;
  std::vector<RefusedRelease> refused_releases;
  std::vector<CudaCheck> cuda_checks;
  std::vector<BuildNote> build_notes;
  std::vector<BuildSign> build_signs;
  std::string index;
  std::string conda_build;
  std::vector<Offer> offers;
  std::vector<OtherRelease> other_releases;

  /// A release that the file does not know acts like the nearest one that it does.
  std::vector<Action> actions_of(const Version& release) const;
  /// Whether its actions name the files that its import loads.
  bool has_known_import() const { return std::ranges::any_of(actions, &Action::loads_a_file); }
};

/// Throws an error that names the key on anything that the README does not describe.
Package parse_package(std::string_view text);
const std::vector<Package>& known_packages();

bool matches_any(const Strings& patterns, const std::string& name);

}  // namespace gpudeps
