#include "plan/nccl_settings.h"

#include <unistd.h>

#include "fs/paths.h"
#include "util/limits.h"

namespace gpudeps {
namespace {

/// A static program cannot ask a directory service, so for a user that /etc/passwd lacks HOME has to do.
std::string home_in_passwd(const Machine& machine) {
  for (const std::string& line : words(read_text(machine.system_path("/etc/passwd")).value_or(""), "\n")) {
    const Strings fields = split(line, ":");
    if (fields.size() > 5 && to_number(fields[2]) == getuid()) return machine.system_path(fields[5]);
  }
  return machine.get("HOME");
}

}  // namespace

NcclSettings::NcclSettings(const Machine& machine, const PluginRules& rules) : machine_(machine) {
  const std::string name(rules.configuration_name());
  const std::string chosen = rules.is_at_least({2, 23, 4}) ? machine.get("NCCL_CONF_FILE") : "";
  const std::string home = rules.is_at_least({2, 30, 3}) ? machine.get("HOME") : home_in_passwd(machine);
  read(chosen.empty() ? home + "/." + name : machine.absolute(chosen), rules);
  read(machine.system_path("/etc/" + name), rules);
}

/// NCCL trims nothing, and knows neither quotes nor `export` nor a byte order mark. The first line for a name wins.
void NcclSettings::read(const std::string& file, const PluginRules& rules) {
  if (!is_file(file) || denied_at(file)) return;
  for (std::string& line : words(open_file(file).peek(0, limits::text_file_bytes), "\n")) {
    if (line.ends_with('\r') && rules.is_at_least({2, 30, 3})) line.pop_back();
    const size_t equals = line.find('=');
    if (equals == std::string::npos) continue;
    const std::string name = line.substr(0, equals);
    from_files_.try_emplace(name, Setting{name, line.substr(equals + 1), file});
  }
}

std::optional<Setting> NcclSettings::get(std::string_view name) const {
  if (const auto variable = machine_.environment.find(name); variable != machine_.environment.end())
    return Setting{variable->first, variable->second, ""};
  const auto line = from_files_.find(name);
  return line == from_files_.end() ? std::nullopt : std::optional(line->second);
}

}  // namespace gpudeps
