#include "fixes/wheel_installer.h"

#include "fixes/pixi.h"
#include "fs/paths.h"

namespace gpudeps {

Strings WantedWheel::requirements() const {
  Strings all{name + ceiling};
  if (!pin.empty()) {
    all[0] += "==" + pin;
  } else if (major_limit) {
    all[0] += ">" + split(installed, "+")[0] + ",<" + std::to_string(*major_limit);
  }
  if (to_match != nullptr) all.push_back(to_match->name + "==" + to_match->version);
  return all;
}

bool WantedWheel::accepts(const std::string& version) const {
  if (!pin.empty()) return pin_accepts(pin, version);
  const std::string later = major_limit ? ">" + split(installed, "+")[0] + ",<" + std::to_string(*major_limit) : "";
  return version != installed && satisfies(version, ceiling + "," + later) == true;
}

std::unique_ptr<WheelInstaller> wheel_installer(const Machine& machine, const PythonEnvironment& python,
                                                const Distribution* wheel) {
  // Where the wheel is not there to tell, a package that came with the environment tells least.
  const auto& all = python.wheels().all();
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

Fix from_source(const WheelSource& source, Strings requirements, const std::function<Fix(const Strings&)>& fix) {
  using enum WheelSource::Kind;
  const std::string name = split(requirements[0], "<=>")[0];
  if (source.kind == other)
    return advice("install " + replace_all(requirements[0], "==", " ") + ", which came from " + source.place);
  if (source.kind == file) requirements[0] = source.place.starts_with('/') ? source.place : name + " @ " + source.place;
  if (source.kind == index) append(requirements, {"--index-url", source.place});
  if (source.kind == links) append(requirements, {"--no-index", "--find-links", source.place});
  const auto local = std::ranges::find_if(requirements, [](const std::string& one) { return has(one, "+"); });
  if (source.kind != usual || local == requirements.end()) return fix(requirements);
  const std::string release = replace_all(*local, "==", " ");
  append(requirements, {"--index-url", "URL"});
  return only(release + " is not on PyPI; with the URL of the index that it came from", fix(requirements));
}

}  // namespace gpudeps
