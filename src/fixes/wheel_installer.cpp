#include "fixes/wheel_installer.h"

#include "fixes/pixi.h"
#include "fs/paths.h"

namespace gpudeps {

Strings WantedWheel::requirements() const {
  Strings all{name + ceiling};
  if (!pin.empty()) {
    all[0] += "==" + pin;
  } else if (major_limit) {
    all[0] += ">" + installed + ",<" + std::to_string(*major_limit);
  }
  if (to_match != nullptr) all.push_back(to_match->name + "==" + to_match->version);
  return all;
}

bool WantedWheel::accepts(const std::string& version) const {
  if (!pin.empty()) return pin_accepts(pin, version);
  if (!major_limit) return version != installed;
  return release_of_wheel(version) > release_of_wheel(installed) && release_of_wheel(version) < Version{*major_limit};
}

std::unique_ptr<WheelInstaller> wheel_installer(const Machine& machine, const Environment& environment,
                                                const Distribution* wheel) {
  const PythonEnvironment& python = environment.python;

  // Where the wheel is not there to tell, a package that came with the environment tells least.
  const auto& all = environment.wheels.all();
  const auto other = std::ranges::find_if(all, [](const Distribution& one) {
    return one.name != "pip" && one.name != "setuptools" && one.name != "wheel" && one.installer() != "conda";
  });
  const Distribution* witness = wheel != nullptr || other == all.end() ? wheel : &*other;
  const std::string installed_by = witness == nullptr ? "" : witness->installer();
  const bool prefers_uv = installed_by == "uv" || (installed_by.empty() && python.made_by_uv) || !python.has_pip();
  const std::string site = wheel == nullptr ? "" : wheel->site();
  // uv does not install into the user's site-packages.
  const bool uses_uv = prefers_uv && machine.find_program("uv") && (site.empty() || site != python.user_site);
  auto plain = uses_uv ? uv_installer(python) : pip_installer(machine, python, site);
  if (const auto pixi = Pixi::of(machine, python.prefix)) return pixi->wheel_installer(std::move(plain));
  return within_lock_file(machine, python, installed_by, std::move(plain));
}

bool is_linked_to_a_cache(const std::string& file) {
  const auto status = file_status(file);
  return status && (status->hard_links > 1 || parent_of(real_path(file)) != real_path(parent_of(file)));
}

Fix from_index(const std::string& index, const Strings& requirements, const std::function<Fix(const Strings&)>& fix) {
  const auto local = std::ranges::find_if(
      requirements, [](const std::string& one) { return has(one, "==") && has(one, "+") && !has(one, " @ "); });
  if (index.empty() && local == requirements.end()) return fix(requirements);
  Strings arguments = requirements;
  append(arguments, {"--index-url", index.empty() ? "URL" : index});
  if (!index.empty()) return fix(arguments);
  return only(replace_all(*local, "==", " ") + " is not on PyPI; with the URL of the index that it came from",
              fix(arguments));
}

}  // namespace gpudeps
