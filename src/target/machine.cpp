#include "target/machine.h"

#include <sys/utsname.h>
#include <unistd.h>

#include <filesystem>

#include "fs/paths.h"

namespace gpudeps {

Machine Machine::current() {
  Machine machine;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view pair(*entry);
    const size_t equals = pair.find('=');
    if (equals != std::string_view::npos) machine.environment.emplace(pair.substr(0, equals), pair.substr(equals + 1));
  }
  std::error_code removed;
  machine.working_folder = std::filesystem::current_path(removed);
  utsname system{};
  uname(&system);
  machine.host = system.nodename;
  machine.is_root = geteuid() == 0;
  return machine;
}

std::string Machine::get(std::string_view variable) const {
  const auto found = environment.find(variable);
  return found == environment.end() ? "" : found->second;
}

Strings Machine::paths_in(std::string_view variable, std::string_view separators) const {
  Strings paths = words(get(variable), separators);
  for (std::string& path : paths) path = absolute(path);
  return paths;
}

std::string Machine::absolute(std::string_view path) const { return tidy_path(join_path(working_folder, path)); }

std::optional<std::string> Machine::find_program(std::string_view name) const {
  for (const std::string& folder : paths_in("PATH")) {
    std::string path = join_path(folder, name);
    if (is_file(path) && may_run(path)) return path;
  }
  return std::nullopt;
}

Cpu host_cpu() {
#ifdef __aarch64__
  return {EM_AARCH64};
#elif defined __powerpc64__
  return {EM_PPC64};
#else
  return {EM_X86_64};
#endif
}

std::string usual_loader(const Cpu& cpu) {
  if (cpu.machine == EM_AARCH64) return "/lib/ld-linux-aarch64.so.1";
  return cpu.machine == EM_PPC64 ? "/lib64/ld64.so.2" : "/lib64/ld-linux-x86-64.so.2";
}

Cpu system_cpu() {
  for (const Cpu& cpu : {host_cpu(), Cpu{EM_X86_64}, Cpu{EM_AARCH64}, Cpu{EM_PPC64}}) {
    if (is_present(usual_loader(cpu))) return cpu;
  }
  return host_cpu();
}

std::string cpu_folder_name(const Cpu& cpu) { return cpu.machine == EM_X86_64 ? "x86_64" : cpu.name(); }

std::string multiarch_triplet(const Cpu& cpu) {
  return (cpu.machine == EM_PPC64 ? "powerpc64le" : cpu_folder_name(cpu)) + "-linux-gnu";
}

}  // namespace gpudeps
