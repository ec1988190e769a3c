#include "loader/file_fault.h"

#include <cerrno>

#include "catalog/library_name.h"
#include "fs/paths.h"

namespace gpudeps {

std::optional<FileFault> reason_to_pass_over(Files& files, const std::string& path, const Cpu& cpu) {
  const auto& [file, error, is_broken_link] = files.look_up(path);
  if (file != nullptr ? file->state() == ElfFile::State::unreadable : is_broken_link && error == EACCES)
    return FileFault{FaultKind::unreadable, path, "cannot be read: permission denied"};
  if (is_broken_link)
    return FileFault{FaultKind::damaged, path,
                     error == ELOOP ? "is a link that leads in a circle" : "is a link that leads to nothing"};
  if (file == nullptr) return FileFault{FaultKind::not_found, path, "does not exist"};
  if (file->is_archive() || file->cpu().value_or(cpu) == cpu) return std::nullopt;
  return built_for_another_cpu(path, *file->cpu(), cpu);
}

FileFault reason_to_refuse(const std::string& path, const ElfFile& file) {
  if (!is_file(path)) return {FaultKind::wrong_library, path, "is no library: " + file.problem()};
  if (!file.problem().empty()) return {FaultKind::damaged, path, "is unusable: " + file.problem()};
  return {FaultKind::wrong_library, path, "is not the kind of file that its name says"};
}

FileFault built_for_another_cpu(const std::string& path, const Cpu& own, const Cpu& wanted) {
  return {FaultKind::other_cpu, path, "is built for " + own.name() + ", not for " + wanted.name()};
}

bool is_a_damaged_library(const std::string& path, const ElfFile& file) {
  if (!file.is_damaged()) return false;
  return file.cpu() || parse_library_name(path) ||
         (has(name_of(path), ".so.") && is_digit(path.back()) && file_size(path) == 0U);
}

}  // namespace gpudeps
