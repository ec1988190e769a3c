#pragma once

#include "rules/checks.h"

/// What the checks of GPU code and of the driver share.
namespace gpudeps {

/// The machine that was described, completed from this one. Nothing is read before it is asked for.
class TargetMachine {
 public:
  TargetMachine(Hardware& hardware, const Target& described) : local(hardware), described_(described) {}

  /// Those that were named, of whatever vendor, else this machine's of one vendor.
  const std::vector<Gpu>& gpus(bool is_nvidia);
  /// `libcuda` is the driver's library that will load; empty if none will.
  std::optional<Driver> driver(const std::string& libcuda);

  Hardware& local;

 private:
  const Target& described_;
  std::map<bool, std::vector<Gpu>> local_gpus_;
};

/// A library that something examined loads, or that was named.
struct CopyInUse {
  const Library* library = nullptr;
  std::string path;
  /// The file whose device code stands for it.
  std::string code_file;
  std::string libcuda;
  Need need = Need::required;
};

void check_library_code(Survey& survey, const CopyInUse& copy, TargetMachine& target, Findings& findings);
/// The code of the programs, frameworks and extensions themselves, which no newer library makes up for.
void check_own_code(Survey& survey, TargetMachine& target, Findings& findings);

}  // namespace gpudeps
