#pragma once

#include <memory>

#include "fixes/environments.h"
#include "fixes/fix.h"
#include "rules/remedy.h"

namespace gpudeps {

/// The package that put one file where it is.
class Owner {
 public:
  virtual ~Owner() = default;
  /// Puts the release that is installed back as it was shipped, and changes no other package.
  virtual Fix repair() const = 0;
  /// Replaces it by a later release of the same major, for the same CUDA major.
  virtual Fix upgrade(const Upgrade& wanted) const = 0;
};

/// Never null: a file that nobody is known to own has an owner that gives advice.
std::unique_ptr<Owner> owner_of(Environments& environments, const std::string& path);

/// Each gives null for a file that is not its own.
std::unique_ptr<Owner> wheel_owner(Environments& environments, const std::string& path);
std::unique_ptr<Owner> conda_owner(Environments& environments, const std::string& path);
std::unique_ptr<Owner> container_host_owner(Environments& environments, const std::string& path);
std::unique_ptr<Owner> dpkg_owner(Environments& environments, const std::string& path);
std::unique_ptr<Owner> rpm_owner(Environments& environments, const std::string& path);

/// "NCCL 2.28.9 or later", "a later release of NCCL" or "a later libfoo.so.1".
std::string later_release(const Upgrade& wanted);

}  // namespace gpudeps
