// pip, in a venv, a conda environment, the user's site-packages or a system Python.
#include "fixes/wheel_installer.h"

namespace gpudeps {
namespace {

class Pip : public WheelInstaller {
 public:
  Pip(const Machine& machine, const PythonEnvironment& environment, std::string site)
      : environment_(environment),
        python_(environment.interpreter.empty() ? "python3" : environment.interpreter),
        site_(std::move(site)),
        has_pip_(environment.interpreter.empty() ? machine.find_program("pip3").has_value() : environment.has_pip()) {}

  Fix reinstall(const SameWheel& wheel) const override {
    return install_with({"--force-reinstall", "--no-deps"}, wheel.source, {wheel.requirement()});
  }

  Fix install(const WantedWheel& wheel) const override {
    return install_with(wheel.to_match == nullptr ? Strings{"--no-deps"} : Strings{}, wheel.source,
                        wheel.requirements());
  }

  Fix install_with_dependencies(const Strings& requirements, const WheelSource& source) const override {
    return install_with({}, source, requirements);
  }

  Fix install_apart(const std::string& requirement, const std::string& folder) const override {
    return run({"install", "--target", folder, requirement});
  }

  Fix uninstall(const Strings& names) const override {
    Strings arguments{"uninstall", "-y"};
    append(arguments, names);
    return change(arguments);
  }

 private:
  Fix install_with(const Strings& options, const WheelSource& source, const Strings& requirements) const {
    return from_source(source, requirements, [&](const Strings& what) {
      Strings arguments{"install"};
      if (!site_.empty() && site_ == environment_.user_site) arguments.emplace_back("--user");
      append(arguments, options);
      append(arguments, what);
      return change(arguments);
    });
  }

  /// A Python that the system manages refuses pip without the option, though pip put the wheel there.
  Fix change(Strings arguments) const {
    if (environment_.is_externally_managed) arguments.insert(arguments.begin() + 1, "--break-system-packages");
    return writing_to(site_.empty() ? environment_.prefix : site_, run(arguments));
  }

  Fix run(Strings arguments) const {
    arguments.insert(arguments.begin(), {python_, "-m", "pip"});
    if (has_pip_) return command(arguments);
    // Distributions disable ensurepip outside a venv.
    if (!environment_.is_venv && (!environment_.is_conda || environment_.interpreter.empty())) {
      return only("once " + python_ + " has pip", command(arguments));
    }
    return then(command(Strings{python_, "-m", "ensurepip"}), command(arguments));
  }

  const PythonEnvironment& environment_;
  std::string python_;
  std::string site_;
  bool has_pip_;
};

}  // namespace

std::unique_ptr<WheelInstaller> pip_installer(const Machine& machine, const PythonEnvironment& environment,
                                              const std::string& site) {
  return std::make_unique<Pip>(machine, environment, site);
}

}  // namespace gpudeps
