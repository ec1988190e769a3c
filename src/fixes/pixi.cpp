#include "fixes/pixi.h"

#include "fixes/project_files.h"
#include "fs/json_file.h"
#include "fs/paths.h"

namespace gpudeps {
namespace {

class PixiWheels : public WheelInstaller {
 public:
  PixiWheels(Pixi pixi, std::unique_ptr<WheelInstaller> plain) : pixi_(std::move(pixi)), plain_(std::move(plain)) {}

  Fix reinstall(const SameWheel& wheel) const override {
    const Fix clear = command(Strings{"pixi", "clean", "cache", "--pypi", "--yes"});
    return pixi_.reinstall(wheel.name, is_linked_to_a_cache(wheel.file) ? clear : Fix{});
  }

  Fix install(const WantedWheel& wheel) const override {
    Strings arguments{"--pypi"};
    append(arguments, wheel.requirements());
    return pixi_.add(arguments);
  }

  Fix install_with_dependencies(const Strings& requirements, const WheelSource& source) const override {
    Strings arguments{"--pypi"};
    append(arguments, requirements);
    return source.place.empty()
               ? pixi_.add(arguments)
               : only("with " + source.place + " as the index of these in the manifest", pixi_.add(arguments));
  }

  Fix install_apart(const std::string& requirement, const std::string& folder) const override {
    return advice("unpack the wheel " + requirement + " into " + folder);
  }

  Fix uninstall(const Strings& names) const override {
    Fix fix;
    for (const std::string& name : names) {
      const Fix by_pixi = pixi_.remove_wheel(name);
      fix = then(fix, by_pixi.text.empty() ? plain_->uninstall({name}) : by_pixi);
    }
    return fix;
  }

 private:
  Pixi pixi_;
  std::unique_ptr<WheelInstaller> plain_;
};

}  // namespace

Pixi::Pixi(const Machine& machine, std::string manifest, std::string environment)
    : machine_(machine), manifest_(std::move(manifest)), environment_(std::move(environment)) {}

std::optional<Pixi> Pixi::of(const Machine& machine, const std::string& prefix) {
  const std::string marker = join_path(prefix, "conda-meta/pixi");
  if (!is_file(marker)) return std::nullopt;
  // WORKSPACE/.pixi/envs/NAME stays right when the workspace is moved. A detached environment has only the marker.
  const std::string named =
      parent_of(prefix).ends_with("/.pixi/envs") ? "" : json_string(read_json(marker), "/manifest_path");
  return Pixi(machine, named.empty() ? parent_of(parent_of(parent_of(prefix))) : named, name_of(prefix));
}

Fix Pixi::reinstall(const std::string& name, const Fix& clear_cache) const {
  const Strings words{"pixi",          "reinstall",  "--manifest-path", manifest_,
                      "--environment", environment_, "--frozen",        name};
  return with_program(machine_, "pixi", then(clear_cache, command(words)));
}

Fix Pixi::edit(const std::string& action, const Strings& arguments) const {
  Strings words{"pixi", action, "--manifest-path", manifest_};
  append(words, arguments);
  if (environment_ == "default") return with_program(machine_, "pixi", command(words));
  // Without a feature, the change would reach the workspace's other environments too.
  append(words, {"--feature", "FEATURE"});
  return only("with a feature of the environment " + environment_, command(words));
}

Fix Pixi::remove_wheel(const std::string& name) const {
  const std::string folder = is_folder(manifest_) ? manifest_ : parent_of(manifest_);
  // pixi.lock is YAML, with a line `name: NAME` for each wheel.
  bool is_locked = false;
  for_each_line(read_text(join_path(folder, "pixi.lock")).value_or(""), [&](std::string_view line) {
    const Strings fields = words(line, " \"'");
    is_locked |= fields.size() > 1 && fields.end()[-2] == "name:" && normalise_distribution_name(fields.back()) == name;
  });
  if (!is_locked) return {};
  if (contains(wheels_in_pixi_manifest(folder), name)) return edit("remove", {"--pypi", name});
  return advice("take the package that requires " + name + " out of the workspace in " + folder);
}

std::unique_ptr<WheelInstaller> Pixi::wheel_installer(std::unique_ptr<WheelInstaller> plain) const {
  return std::make_unique<PixiWheels>(*this, std::move(plain));
}

}  // namespace gpudeps
