// uv's pip interface. A project of uv's is in lock_file.cpp.
#include "fixes/wheel_installer.h"

namespace gpudeps {
namespace {

class Uv : public WheelInstaller {
 public:
  explicit Uv(const PythonEnvironment& environment) : environment_(environment) {}

  Fix reinstall(const SameWheel& wheel) const override {
    const Fix clear = is_linked_to_a_cache(wheel.file) ? command(Strings{"uv", "cache", "clean", wheel.name}) : Fix{};
    return from_source(wheel.source, {wheel.requirement()}, [&](const Strings& what) {
      return writing_to(environment_.prefix, then(clear, change("install", {"--reinstall", "--no-deps"}, what)));
    });
  }

  Fix install(const WantedWheel& wheel) const override {
    const Strings options = wheel.to_match == nullptr ? Strings{"--no-deps"} : Strings{};
    return from_source(wheel.source, wheel.requirements(), [&](const Strings& what) {
      return writing_to(environment_.prefix, change("install", options, what));
    });
  }

  Fix install_with_dependencies(const Strings& requirements, const WheelSource& source) const override {
    return from_source(source, requirements, [&](const Strings& what) {
      return writing_to(environment_.prefix, change("install", {}, what));
    });
  }

  Fix install_apart(const std::string& requirement, const std::string& folder) const override {
    return command(Strings{"uv", "pip", "install", "--python", python(), "--target", folder, requirement});
  }

  Fix uninstall(const Strings& names) const override {
    return writing_to(environment_.prefix, change("uninstall", {}, names));
  }

 private:
  std::string python() const { return environment_.interpreter.empty() ? "python3" : environment_.interpreter; }

  Fix change(const std::string& action, const Strings& options, const Strings& what) const {
    Strings words{"uv", "pip", action, "--python", python()};
    if (environment_.is_externally_managed) words.emplace_back("--break-system-packages");
    append(words, options);
    append(words, what);
    return command(words);
  }

  const PythonEnvironment& environment_;
};

}  // namespace

std::unique_ptr<WheelInstaller> uv_installer(const PythonEnvironment& environment) {
  return std::make_unique<Uv>(environment);
}

}  // namespace gpudeps
