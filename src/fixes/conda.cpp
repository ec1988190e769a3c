// conda, mamba and micromamba, and the record of packages that pixi shares with them.
#include "fixes/conda.h"

#include "fixes/owner.h"
#include "fixes/pixi.h"
#include "fs/paths.h"

namespace gpudeps {
namespace {

/// Empty if it is not recorded.
std::string url_of(const CondaPackage& package) {
  const std::string url = join(package.member("url"), "");
  return has(url, "://") && !url.starts_with('-') ? url : "";
}

/// The program that last changed the environment, else any of the three. Empty if none is at hand.
std::string conda_program(const Machine& machine, const std::string& prefix) {
  const Strings names{"micromamba", "mamba", "conda"};
  Strings candidates = names;
  append(candidates, {machine.get("MAMBA_EXE"), machine.get("CONDA_EXE")});
  for (const std::string& line : words(read_text(join_path(prefix, "conda-meta/history")).value_or(""), "\r\n")) {
    const Strings fields = words(line);
    if (!line.starts_with("# cmd:") || fields.size() < 3 || !contains(names, name_of(fields[2]))) continue;
    candidates.insert(candidates.begin(), {name_of(fields[2]), fields[2]});
  }
  const auto found = std::ranges::find_if(candidates, [&](const std::string& program) {
    return program.starts_with('/') ? is_file(program) : machine.find_program(program).has_value();
  });
  return found == candidates.end() ? "" : *found;
}

/// Runs each step, a subcommand with its arguments, on the environment.
Fix run_conda(const Machine& machine, const std::string& prefix, const Fix& first, const std::vector<Strings>& steps) {
  const std::string program = conda_program(machine, prefix);
  Fix fix = first;
  for (const Strings& step : steps) {
    Strings words{program.empty() ? "conda" : program, step[0], "-y", "-p", prefix};
    words.insert(words.end(), step.begin() + 1, step.end());
    fix = then(fix, command(words));
  }
  return writing_to(prefix, program.empty() ? only("once conda is on PATH", fix) : fix);
}

class CondaOwner : public Owner {
 public:
  CondaOwner(const Machine& machine, std::string prefix, CondaPackage package, std::string file)
      : machine_(machine), prefix_(std::move(prefix)), package_(std::move(package)), file_(std::move(file)) {}

  Fix repair() const override {
    if (const auto pixi = Pixi::of(machine_, prefix_)) return pixi->reinstall(package_.name, clear_cache());
    // A URL is installed without the solver, which might change other packages. --force-reinstall will not do: once the
    // cache is cleared, micromamba removes the package and then fails to link it.
    std::string source = url_of(package_);
    if (source.empty()) source = join({package_.name, package_.version, package_.build}, "=");
    return run_conda(machine_, prefix_, clear_cache(), {{"remove", "--force", package_.name}, {"install", source}});
  }

  Fix upgrade(const Upgrade& wanted) const override {
    const auto installed = Version::leading(package_.version, 4);
    std::string spec = package_.name + (wanted.release ? ">=" + wanted.release->text() : ">" + package_.version);
    if (wanted.library == nullptr || !installed) return conda_install(machine_, prefix_, {spec}, package_.name);
    if (!is_the_librarys_own(*wanted.library)) {
      return advice(package_.name + " " + package_.version + " carries this file: use a release of it that has " +
                    later_release(wanted));
    }
    Strings specs{spec + ",<" + std::to_string((*installed)[0] + 1)};
    // Its users are held at their releases, or the solver might trade them for the upgrade.
    const auto names_it = [&](const std::string& need) { return split(need, " =<>")[0] == package_.name; };
    for (const CondaPackage& other : conda_packages(prefix_)) {
      if (other.version != package_.version && std::ranges::any_of(other.member("depends"), names_it)) {
        specs.push_back(other.name + "==" + other.version);
      }
    }
    return conda_install(machine_, prefix_, specs, package_.name);
  }

 private:
  bool is_the_librarys_own(const Library& library) const {
    return has(package_.name, library.name) || package_.name.starts_with(library.conda_package);
  }

  /// The environment's file is a hard link into the cache, or a copy of what is there.
  Fix clear_cache() const {
    // This folder is deleted, so it must be that package and nothing else.
    const std::string cached = join(package_.member("extracted_package_dir"), "");
    if (!cached.starts_with('/') || name_of(cached) != package_.full_name() || !is_file(cached + "/info/index.json"))
      return {};
    const auto size = file_size(join_path(cached, file_));
    if (!size || size != file_size(join_path(prefix_, file_))) return {};
    return writing_to(cached, command(Strings{"rm", "-rf", cached}));
  }

  const Machine& machine_;
  std::string prefix_;
  CondaPackage package_;
  /// Below the prefix.
  std::string file_;
};

}  // namespace

Fix conda_install(const Machine& machine, const std::string& prefix, Strings specs, const std::string& like) {
  std::string channel;
  for (const CondaPackage& package : conda_packages(prefix)) {
    if (package.name == "cuda-version") specs.push_back("cuda-version=" + split(package.version, ".")[0]);
    if (package.name != like) continue;
    if (const std::string url = url_of(package); !url.empty()) channel = parent_of(parent_of(url));
  }
  if (const auto pixi = Pixi::of(machine, prefix)) return pixi->add(specs);
  Strings step{"install"};
  if (!channel.empty()) append(step, {"-c", channel});
  append(step, specs);
  return run_conda(machine, prefix, {}, {step});
}

std::unique_ptr<Owner> conda_owner(Environments& environments, const std::string& path) {
  const PythonEnvironment* environment = environments.holding(path);
  if (environment == nullptr || !environment->is_conda) return nullptr;
  const std::string& prefix = environment->prefix;
  const std::string real_prefix = real_path(prefix);
  // A link in lib and the file that it leads to may be of different packages.
  for (const std::string& file : {real_path(path), join_path(real_path(parent_of(path)), name_of(path))}) {
    if (!is_below(file, real_prefix)) continue;
    const std::string relative = file.substr(real_prefix.size() + 1);
    for (const CondaPackage& package : conda_packages(prefix)) {
      if (package.lists(relative)) return std::make_unique<CondaOwner>(environments.machine, prefix, package, relative);
    }
  }
  return nullptr;
}

}  // namespace gpudeps
