#include "rules/rule.h"

namespace gpudeps::unknown_package {
namespace {

constexpr std::string_view manual =
    R"(The package's file under data/packages lacks this release, or names files that it does not have.
It is judged like the nearest release, and its verdict is unknown. Or the package has no such file, and is judged by its
device code and the libraries that it needs.)";

void check(Facts& facts, Findings& findings) {
  for (const Launch& launch : facts.launches) {
    const InstalledPackage& package = launch.package;
    if (launch.kind != Launch::Kind::package || has(launch.subject, "/")) continue;
    if (launch.is_unlike_its_entry) {
      findings.add({&launch,
                    {},
                    launch.subject,
                    package.title() + " has none of the files that gpudeps expects, so its own checks were left out"});
    } else if (package.known != nullptr && !package.known->releases.holds(package.release())) {
      findings.add({&launch,
                    {},
                    launch.subject,
                    fmt::format("gpudeps does not know how this release of {} ({}) opens its libraries, so it was "
                                "judged like the nearest release that it knows",
                                package.name, package.version)});
    } else if (package.known == nullptr && launch.is_named) {
      findings.add(
          {&launch,
           {Reach::always, Loss::nothing},
           launch.subject,
           fmt::format(
               "gpudeps does not know how {} opens its libraries, so this is the plain loader's answer for its files",
               package.title())});
    }
  }
}

}  // namespace

extern const Rule rule{
    "unknown-package", {Reach::unknown, Loss::gpu}, "gpudeps does not know this release", manual, check};

}  // namespace gpudeps::unknown_package
