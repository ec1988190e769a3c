// The packages of Red Hat, Fedora and SUSE. Only rpm itself can read their database.
#include <fmt/format.h>

#include "fixes/owner.h"
#include "fs/paths.h"
#include "target/subprocess.h"

namespace gpudeps {
namespace {

class RpmPackage : public Owner {
 public:
  RpmPackage(const Machine& machine, std::string name, std::string release)
      : machine_(machine), name_(std::move(name)), release_(std::move(release)) {}

  Fix repair() const override {
    const std::string package = name_ + "-" + release_;
    for (const char* program : {"dnf", "yum", "microdnf"}) {
      if (machine_.find_program(program)) return as_root(machine_, {program, "reinstall", package});
    }
    if (machine_.find_program("zypper")) return as_root(machine_, {"zypper", "install", "--force", package});
    return advice("install the package " + package + " again");
  }

  Fix upgrade(const Upgrade& wanted) const override {
    return advice(fmt::format("replace the package {} {} by one with {}{}", name_, release_, later_release(wanted),
                              wanted.library == nullptr ? "" : " for the same CUDA or ROCm major"));
  }

 private:
  const Machine& machine_;
  std::string name_;
  std::string release_;
};

}  // namespace

std::unique_ptr<Owner> rpm_owner(Environments& environments, const std::string& path) {
  Machine machine = environments.machine;
  const auto rpm = machine.find_program("rpm");
  if (!rpm) return nullptr;
  // These may be the very fault, and must not reach rpm's own libraries.
  std::erase_if(machine.environment, [](const auto& variable) { return variable.first.starts_with("LD_"); });
  const Strings query{*rpm,     "--query",      "--queryformat", "owner %{NAME} %{VERSION}-%{RELEASE}.%{ARCH}\\n",
                      "--file", real_path(path)};
  const Strings fields = words(output_of(machine, query, std::chrono::seconds(5)).value_or(""));
  if (fields.size() < 3 || fields[0] != "owner") return nullptr;
  return std::make_unique<RpmPackage>(environments.machine, fields[1], fields[2]);
}

}  // namespace gpudeps
