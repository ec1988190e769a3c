#pragma once

#include "plan/nccl_settings.h"
#include "trace/fault.h"

namespace gpudeps {

/// A plugin that NCCL or RCCL is asked for or finds, and what comes of it.
struct Plugin {
  enum class State : uint8_t {
    usable,
    not_found,
    will_not_load,
    no_shared_api,
    /// The release has no plugins of this kind.
    unsupported,
    /// Its variable turns it off, and yet NCCL_NET demands it.
    turned_off,
  };
  /// A plugin that would be used if these were set.
  struct Replacement {
    std::string path;
    /// For the kind's variable, if that has to change.
    std::optional<std::string> value;
    /// For LD_LIBRARY_PATH.
    Strings folders;
  };

  const PluginKind* kind = nullptr;
  State state = State::not_found;
  /// NCCL fails without one that NCCL_NET demands, and is only slower without any other.
  Stakes stakes{Reach::always, Loss::speed};
  /// The library that opens it.
  const Library* library = nullptr;
  std::optional<Version> release;
  std::string library_file;

  std::optional<Setting> asked_by;
  /// NCCL_NET, if it names a network that only a plugin has.
  std::optional<Setting> demanded_by;
  std::string name;
  /// Empty if the loader finds no file.
  std::string path;
  std::optional<Via> via;

  /// The versions of the API that each side has, and the one that is used.
  std::set<unsigned> accepted;
  std::set<unsigned> offered;
  std::optional<unsigned> api;

  std::vector<Fault> faults;
  /// The usual places that hold all that it lacks; none if they do not.
  Strings folders_of_dependencies;
  std::optional<Replacement> replacement;
};

}  // namespace gpudeps
