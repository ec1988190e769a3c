#pragma once

#include "trace/survey.h"

namespace gpudeps {

/// The one search for a file that could take the place of a faulty or missing one.
class Copies {
 public:
  using Test = std::function<bool(Binary& copy, const std::string& path)>;

  explicit Copies(Survey& survey) : survey_(survey), files_(survey.host.files) {}

  /// The likeliest sound copy of what `load` asks for that `fits`, and that would load. For a name that is not found,
  /// it may be the right file under another name, or lack something itself. Empty if there is none.
  std::string find(const Launch& launch, const Load& load, const Test& fits, const Strings& first_places = {});
  /// The same for one that has every function of its library that the launch calls.
  std::string with_every_call(const Launch& launch, const Load& load);
  /// The right file in one of `folders`, where the link of the name that is asked for is missing.
  Strings without_link(const Load& load, const Strings& folders);
  /// Where an environment, a folder that was named or a toolkit holds a shared object of this name.
  const std::optional<std::string>& held(const std::string& name);
  /// The nearest first.
  const std::vector<Install>& installs();

  /// Whether it has all that it needs, but for what the launch brings anyway.
  bool would_load(const Launch& launch, const std::string& path);
  /// Whether it is known to be built for another CUDA major than the launch.
  bool is_for_another_cuda(const Launch& launch, const std::string& path);

 private:
  Strings candidates(const Launch& launch, const Load& load);
  bool is_sound(const Launch& launch, const Load& load, const std::string& path);
  const std::set<std::string>& launch_folders();
  const Strings& libraries_in(const std::string& folder);

  Survey& survey_;
  Files& files_;
  std::optional<std::vector<Install>> installs_;
  std::optional<std::set<std::string>> launch_folders_;
  std::map<std::string, std::string> in_launch_folders_;
  std::map<std::string, std::optional<std::string>> held_;
  std::map<std::string, Strings> listings_;
};

/// The functions of its library that the launch calls, and that neither `copy` nor any file that loads defines.
Strings calls_lacking_in(Binary& copy, const Launch& launch, const Library* library);

}  // namespace gpudeps
