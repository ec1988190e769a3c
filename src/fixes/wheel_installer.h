#pragma once

#include <memory>

#include "fixes/environments.h"
#include "fixes/fix.h"

namespace gpudeps {

/// Where a wheel is to be had.
struct WheelSource {
  enum class Kind : uint8_t {
    /// The user's own choice of index.
    usual,
    index,
    /// A folder or a page of wheels.
    links,
    /// The URL or the path of the very file.
    file,
    /// A source tree, a repository, or a file that is gone.
    other,
  };
  Kind kind = Kind::usual;
  std::string place;
};

/// Another release of a wheel than the one that is installed, if any is.
struct WantedWheel {
  std::string name;
  /// The one release that will do. It may end in `.*`.
  std::string pin;
  std::string installed;
  /// Without a pin: it must be later than the installed one, and of a major below this.
  std::optional<unsigned> major_limit;
  /// If this is set, the installer chooses a release that goes with that package, and may add what it requires.
  const Distribution* to_match = nullptr;
  WheelSource source;
  /// Such as `<0.21.0`. It keeps the installer from a later release that pins nothing, and so goes with any package.
  std::string ceiling;

  /// As installers take it: `name==pin`, `name>installed,<limit` or the name alone, then the package to match.
  Strings requirements() const;
  bool accepts(const std::string& version) const;
};

/// A release to be put back over whatever is there.
struct SameWheel {
  std::string name;
  std::string version;
  /// The file that is damaged or gone.
  std::string file;
  WheelSource source;

  std::string requirement() const { return name + "==" + version; }
};

/// A program that installs wheels into one environment. No method changes a package that it is not given.
class WheelInstaller {
 public:
  virtual ~WheelInstaller() = default;
  virtual Fix reinstall(const SameWheel& wheel) const = 0;
  virtual Fix install(const WantedWheel& wheel) const = 0;
  /// The one exception: a framework brings what it requires.
  virtual Fix install_with_dependencies(const Strings& requirements, const WheelSource& source) const = 0;
  /// Into a folder of its own, with what it requires, leaving the environment's packages as they are.
  virtual Fix install_apart(const std::string& requirement, const std::string& folder) const = 0;
  virtual Fix uninstall(const Strings& names) const = 0;
};

/// The one that installed `wheel`, or else made the environment, as far as it is at hand.
std::unique_ptr<WheelInstaller> wheel_installer(const Machine& machine, const PythonEnvironment& python,
                                                const Distribution* wheel);

/// `site` is the folder to install into; empty for the environment's own.
std::unique_ptr<WheelInstaller> pip_installer(const Machine& machine, const PythonEnvironment& environment,
                                              const std::string& site);
std::unique_ptr<WheelInstaller> uv_installer(const PythonEnvironment& environment);
/// `plain` within the rules of the project that locks the environment, or `plain` itself if none does.
std::unique_ptr<WheelInstaller> within_lock_file(const Machine& machine, const PythonEnvironment& environment,
                                                 const std::string& installed_by,
                                                 std::unique_ptr<WheelInstaller> plain);

/// Installers hard-link or link from their caches, so what damaged such a file damaged the cache too.
bool is_linked_to_a_cache(const std::string& file);
/// The arguments that pip and uv share: the requirements, and where the first comes from. `fix` makes the command from
/// them. A release with a local part, such as 2.5.1+cu121, is not on PyPI, so without a source it yields advice.
Fix from_source(const WheelSource& source, Strings requirements, const std::function<Fix(const Strings&)>& fix);

}  // namespace gpudeps
