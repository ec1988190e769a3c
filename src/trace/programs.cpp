#include "trace/programs.h"

#include "fs/paths.h"
#include "fs/walk.h"
#include "packages/python_environment.h"

namespace gpudeps {
namespace {

void require_loadable(const std::string& path, const Binary& file) {
  if (file.state() == Binary::State::loadable) return;
  const std::string first_line = split(open_file(path).peek(0, 200), "\r\n")[0];
  if (without_bom(first_line).starts_with("#!")) {
    throw InputError(path + ": it is a script, run by " + std::string(trim(without_bom(first_line).substr(2))) +
                     "; name the program or the Python package that it uses");
  }
  if (file.problem().empty()) throw InputError(path + ": it is an archive or an object file, which no loader opens");
  throw InputError(path + ": " + file.problem());
}

Launch trace_static_program(const std::string& path, Binary& file) {
  Launch launch;
  launch.subject = path;
  std::string text = path + " is linked statically, so the loader opens nothing for it";
  for (const auto& [library, banner] : file.mentions().banners) {
    text.append("; it carries ").append(library->title).append(" " + banner.version.text());
  }
  launch.remarks.push_back({"static-program", text});
  return launch;
}

Process start(Host& host, const std::string& path, const Binary& file) {
  try {
    if (is_program(file)) return {host, path};
    Process process(host, file.cpu().value_or(host_cpu()));
    process.open(path);
    return process;
  } catch (const InputError& error) {
    throw InputError(path + ": " + error.what());
  }
}

/// Makes doubtful what a library may get from the program that opens it.
void let_off(Launch& launch, bool (*may_be_supplied)(const Fault&)) {
  for (Fault& fault : launch.faults) {
    if (fault.concerns_a_primary || !may_be_supplied(fault)) continue;
    fault.need = Need::doubtful;
    fault.entry_point = launch.subject;
  }
}

/// Plugins take C functions from their program whose names start like those of some library that they link.
bool rests_on_likeness_alone(const Fault& fault) {
  const auto is_plain = [](const Import& symbol) { return symbol.version.empty() && !symbol.name.starts_with("_Z"); };
  return fault.kind == Fault::Kind::missing_symbols && fault.load.library == nullptr && fault.load.hidden.empty() &&
         !has(name_of(fault.needer), ".so.") && std::ranges::all_of(fault.symbols, is_plain);
}

bool may_be_linked(const std::string& path) {
  return !path.ends_with(".debug") && (has(name_of(path), ".so") || may_run(path));
}

}  // namespace

bool is_program(const Binary& file) {
  const Dynamic& dynamic = file.dynamic();
  return dynamic.is_executable || (!dynamic.interpreter.empty() && dynamic.soname.empty());
}

Launch trace_file(Host& host, const std::string& path, Thoroughness thoroughness) {
  open_file(path);
  Binary& file = *host.files.at(path);
  require_loadable(path, file);
  if (is_program(file) && file.dynamic().interpreter.empty()) return trace_static_program(path, file);

  Launch launch;
  launch.subject = path;
  const Process process = start(host, path, file);
  Tracer(launch, thoroughness).trace(process, {}, Need::required);
  if (!is_program(file) && !parse_library_name(path)) {
    let_off(launch,
            [](const Fault& fault) { return fault.kind == Fault::Kind::missing_symbols && fault.file.empty(); });
  }
  if (const Glibc& glibc = process.glibc(); !glibc.cache_problem().empty()) {
    launch.remarks.push_back({"damaged-file", "the loader ignores " + glibc.cache_path() + ", which is " +
                                                  glibc.cache_problem() + "; ldconfig writes it again"});
  }
  return launch;
}

Launch trace_found_file(Host& host, const std::string& path, const std::vector<BuiltWith>& records,
                        Thoroughness thoroughness) {
  if (records.empty()) {
    thoroughness.text_names = Need::doubtful;
    thoroughness.reads_text = links_a_library(host, path);
  }
  Launch launch = trace_file(host, path, thoroughness);
  launch.built_with = records;
  // A library may be a plugin, or be meant for a program that sets its search path. So may a toolkit's own tools.
  const bool is_library = !is_program(*host.files.at(path));
  if (is_library || !thoroughness.reads_text) {
    let_off(launch, [](const Fault& fault) {
      return fault.kind == Fault::Kind::not_found || fault.kind == Fault::Kind::cpu_level || fault.file.empty();
    });
  }
  if (records.empty() && is_library) {
    let_off(launch, rests_on_likeness_alone);
    for (Load& load : launch.loads) {
      if (load.path.empty()) load.need = Need::doubtful;
    }
  }
  return launch;
}

bool links_a_library(Host& host, const std::string& path) {
  const Process process = start(host, path, *host.files.at(path));
  return std::ranges::any_of(process.requests(), [](const Request& request) {
    return request.kind == Request::Kind::needed && parse_library_name(request.name);
  });
}

Launch trace_install(Process process, const Install& install, Thoroughness thoroughness) {
  Launch launch;
  launch.subject = install.file;
  launch.is_install = true;
  const Process::Mark mark = process.mark();
  process.also_search(install.folder);
  process.open(install.file);
  Tracer(launch, thoroughness).trace(process, mark, Need::required);
  return launch;
}

FoundFiles linked_files_below(Host& host, const std::string& folder) {
  FoundFiles found;
  std::set<const Binary*> seen;
  std::string environment;
  const auto collect = [&](const std::string& parent, const Strings& names) {
    // The walk goes depth first. An environment's files are judged as its interpreter loads them.
    if (!environment.empty() && is_below(parent, environment)) return;
    if (parent != folder && is_isolated_environment(parent)) {
      environment = parent;
      return;
    }
    for (const std::string& name : names) {
      const std::string path = join_path(parent, name);
      const auto library = parse_library_name(name);
      const bool is_an_install = library && library->library->has_module;
      if (is_an_install || !may_be_linked(path)) continue;
      const Binary* file = host.files.at(path);
      if (file == nullptr || !seen.insert(file).second) continue;
      if (file->state() == Binary::State::unreadable) {
        found.unreadable.push_back({path, file->problem()});
      } else if (file->is_damaged() && (file->cpu() == host_cpu() || (library && !file->cpu()))) {
        found.damaged.push_back(path);
      } else if (!file->dynamic().needed.empty()) {
        found.linked.push_back(path);
      }
    }
  };
  append(found.unreadable,
         Walk{collect, {"CMakeFiles", ".git", "site-packages", "dist-packages", "stubs"}}.run({folder}));
  return found;
}

}  // namespace gpudeps
