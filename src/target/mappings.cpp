#include "target/mappings.h"

#include <unistd.h>

#include <set>
#include <sstream>

#include "fs/paths.h"

namespace gpudeps {
namespace {

bool can_open(const std::string& path) {
  try {
    open_file(path);
    return true;
  } catch (const InputError&) {
    return false;
  }
}

/// The path may belong to another mount namespace or hold other bytes by now, so the inode must match.
std::string find_bytes(const std::string& process, const std::string& range, const Mapping& mapping, uint64_t inode) {
  for (const std::string& path : {mapping.path, process + "/root" + mapping.path}) {
    if (const auto id = file_id(path); !mapping.deleted && id && id->inode == inode) return path;
  }
  // The kernel names these links without the leading zeros that `maps` has.
  std::ostringstream link;
  const Strings ends = split(range, "-");
  link << process << "/map_files/" << std::hex << to_number(ends.front(), 16).value_or(0) << '-'
       << to_number(ends.back(), 16).value_or(0);
  if (can_open(link.str())) return link.str();
  // Some overlay file systems show another inode in `maps`. The kernel would have marked a replaced file.
  const std::string inside = process + "/root" + mapping.path;
  return !mapping.deleted && can_open(inside) ? inside : "";
}

}  // namespace

std::vector<Mapping> read_mappings(const Machine& machine, uint64_t pid) {
  const std::string name = "process " + std::to_string(pid);
  const std::string process = machine.system_path("/proc/" + std::to_string(pid));
  const auto maps = read_text(process + "/maps");
  if (!is_folder(process)) throw InputError(name + ": there is no such process");
  if (!maps) throw InputError(name + ": permission denied; run this as its owner or as root");
  if (maps->empty()) throw InputError(name + ": it has ended, or is a kernel thread");

  constexpr std::string_view deleted_mark = " (deleted)";
  std::vector<Mapping> mappings;
  std::set<std::pair<uint64_t, std::string>> seen;
  Strings lines = words(*maps, "\n");
  std::ranges::reverse(lines);  // Later libraries get lower addresses.
  for (const std::string& line : lines) {
    std::istringstream fields(line);
    std::string range;
    std::string rights;
    std::string skipped;
    uint64_t inode = 0;
    Mapping mapping;
    std::getline(fields >> range >> rights >> skipped >> skipped >> inode >> std::ws, mapping.path);
    if (!has(rights, "x") || !has(name_of(mapping.path), ".so") || !seen.emplace(inode, mapping.path).second) continue;
    mapping.path = replace_all(mapping.path, "\\012", "\n");
    mapping.deleted = mapping.path.ends_with(deleted_mark);
    if (mapping.deleted) mapping.path.resize(mapping.path.size() - deleted_mark.size());
    mapping.readable = find_bytes(process, range, mapping, inode);
    mappings.push_back(std::move(mapping));
  }
  return mappings;
}

}  // namespace gpudeps
