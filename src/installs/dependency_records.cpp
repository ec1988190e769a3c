#include "installs/dependency_records.h"

#include <set>

#include "fs/paths.h"
#include "fs/region.h"
#include "fs/walk.h"

namespace gpudeps {
namespace {

/// After its signature and version, Ninja's log is a run of records, each after its size. A path record holds a padded
/// path and a checksum, and the paths are numbered as they come. A record whose size has the top bit set holds the
/// number of an output, its time, and the numbers of its inputs; a later one for the same output replaces it.
FilesRead read_ninja_log(const Region& log, const std::string& build_tree, const Strings& names) {
  constexpr std::string_view signature = "# ninjadeps\n";
  constexpr uint32_t inputs_bit = 1U << 31;
  if (!log.starts_with(signature) || !log.holds(signature.size(), 4)) return {};
  const auto version = log.read<uint32_t>(signature.size());
  if (version != 3 && version != 4) return {};
  const size_t first_input = version == 3 ? 2 : 3;

  Strings paths;
  std::vector<bool> is_wanted;
  FilesRead read;
  // Like Ninja, stop at a record that an interrupted build cut short.
  for (uint64_t at = signature.size() + 4; log.holds(at, 4);) {
    const auto head = log.read<uint32_t>(at);
    const uint32_t size = head & ~inputs_bit;
    if (size < 8 || size > (1U << 19) || !log.holds(at + 4, size)) break;
    if ((head & inputs_bit) == 0) {
      const std::string padded = log.peek(at + 4, size - 4);
      paths.push_back(padded.substr(0, padded.find('\0')));
      is_wanted.push_back(contains(names, name_of(paths.back())));
    } else if (const auto numbers = log.read_table<uint32_t>(at + 4, size / 4); numbers[0] < paths.size()) {
      Strings& inputs = read[join_path(build_tree, paths[numbers[0]])] = {};
      for (const uint32_t input : std::span(numbers).subspan(std::min(first_input, numbers.size()))) {
        if (input < paths.size() && is_wanted[input]) inputs.push_back(join_path(build_tree, paths[input]));
      }
    }
    at += 4 + size;
  }
  return read;
}

/// The words of a rule for Make, in which a compiler writes `\ `, `\#` and `$$` for those characters.
Strings words_of_rule(std::string_view text) {
  Strings found{""};
  for (size_t at = 0; at < text.size(); ++at) {
    const std::string_view pair = text.substr(at, 2);
    if (pair == "\\ " || pair == "\\#" || pair == "$$") {
      found.back() += text[++at];
    } else if (has(" \t\r\n", pair.substr(0, 1)) || pair == "\\\n" || pair == "\\\r") {
      if (!found.back().empty()) found.emplace_back();
    } else {
      found.back() += text[at];
    }
  }
  return found;
}

FilesRead read_make_rules(const std::set<std::string>& target_folders, const Strings& names) {
  FilesRead read;
  for (const std::string& target : target_folders) {
    // The compiler runs in the folder that holds CMakeFiles/<target>.dir.
    const std::string working_folder = parent_of(parent_of(target));
    const auto visit = [&](const std::string& folder, const Strings& files) {
      for (const std::string& file : files) {
        if (!file.ends_with(".o.d")) continue;
        Strings& inputs = read[join_path(folder, file.substr(0, file.size() - 2))];
        for (const std::string& word : words_of_rule(read_text(join_path(folder, file)).value_or(""))) {
          if (contains(names, name_of(word))) inputs.push_back(join_path(working_folder, word));
        }
      }
    };
    Walk{visit}.run({target});
  }
  return read;
}

std::set<std::string> target_folders_of(const std::string& build_tree) {
  std::set<std::string> folders;
  for_each_line(read_text(join_path(build_tree, "CMakeFiles/TargetDirectories.txt")).value_or(""),
                [&](std::string_view folder) { folders.emplace(folder); });
  return folders;
}

/// CMake names the folders by the path that it was given, which may not be the one that gpudeps was.
bool lies_in_one_of(const std::set<FileId>& folders, const std::string& object) {
  for (std::string folder = parent_of(object); folder.size() > 1; folder = parent_of(folder)) {
    if (const auto id = folder.ends_with(".dir") ? file_id(folder) : std::nullopt; id && folders.contains(*id))
      return true;
  }
  return false;
}

}  // namespace

FilesRead read_dependency_records(const std::string& build_tree, const Strings& names) {
  const std::set<std::string> targets = target_folders_of(build_tree);
  const std::string log = join_path(build_tree, ".ninja_deps");
  FilesRead read = is_file(log) ? read_ninja_log(open_file(log), build_tree, names) : read_make_rules(targets, names);

  std::set<FileId> current;
  for (const std::string& folder : targets) {
    if (const auto id = file_id(folder)) current.insert(*id);
  }
  std::erase_if(read,
                [&](const auto& entry) { return !is_file(entry.first) || !lies_in_one_of(current, entry.first); });
  return read;
}

}  // namespace gpudeps
