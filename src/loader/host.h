#pragma once

#include <map>

#include "loader/glibc.h"

namespace gpudeps {

/// A machine together with all that has been read from it.
class Host {
 public:
  explicit Host(Machine from) : machine(std::move(from)) {}

  Glibc& glibc(const std::string& path) { return loaders_.try_emplace(path, machine, files, path).first->second; }

  const Machine machine;
  Files files;

 private:
  std::map<std::string, Glibc> loaders_;
};

}  // namespace gpudeps
