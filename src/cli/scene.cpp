#include "cli/scene.h"

#include "fs/paths.h"

namespace gpudeps {

Scene::Scene(const Options& options, Machine own) : machine(std::move(own)) {
  if (options.root && options.pid) throw InputError("--pid asks about this machine, so it does not go with --root");
  if (options.root) enter_image(*options.root);
  for (const std::string& setting : options.variables) {
    const size_t equals = setting.find('=');
    if (equals == 0 || equals == std::string::npos) throw InputError("--env " + setting + ": it is not NAME=VALUE");
    machine.environment[setting.substr(0, equals)] = setting.substr(equals + 1);
  }
}

void Scene::enter_image(const std::string& folder) {
  const std::string root = real_path(machine.absolute(folder));
  if (folder.empty() || !is_folder(root)) throw InputError("--root " + folder + ": it is no folder; unpack the image");
  if (denied_at(root)) throw InputError("--root " + folder + ": permission denied");
  use_.emplace(image_.emplace(file_system(), root == "/" ? "" : root));
  if (!is_folder("/usr") && !is_folder("/lib") && !is_folder("/bin")) {
    throw InputError("--root " + folder + ": it has no usr, lib or bin, so it is not the top of an unpacked image");
  }
  machine = {
      .environment = {{"HOME", "/root"}, {"PATH", "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"}},
      .working_folder = "/",
      .host = name_of(root),
      .is_root = true,
      .is_image = true};
  // An image that was saved from a container has empty files where the driver was mounted, and will be again.
  for (const char* pattern : {"usr/lib*/libcuda*", "usr/lib*/libnv*", "usr/lib/*/libcuda*", "usr/lib/*/libnv*"}) {
    for (const std::string& path : glob_below("/", pattern)) {
      if (file_size(path).value_or(0) == 0) image_->hide(path);
    }
  }
}

}  // namespace gpudeps
