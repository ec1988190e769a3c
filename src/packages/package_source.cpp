#include "packages/package_source.h"

#include "fs/paths.h"
#include "fs/walk.h"
#include "packages/package_files.h"
#include "packages/statement_reach.h"
#include "packages/statements.h"

namespace gpudeps {
namespace {

bool opens_a_library(std::string_view text) {
  return has(text, "CDLL") || has(text, "LoadLibrary") || has(text, "load_library");
}

/// What one statement imports or opens, as paths without an extension.
Strings loaded_by(const std::string& line, const std::string& folder, const std::string& top) {
  Strings paths;
  for (const std::string& module : imported_modules(line)) {
    const size_t dots = std::min(module.find_first_not_of('.'), module.size());
    std::string base = dots == 0 ? parent_of(top) : folder;
    for (size_t up = 1; up < dots; ++up) base = parent_of(base);
    paths.push_back(join_path(base, replace_all(module.substr(dots), ".", "/")));
  }
  for (const std::string& piece : opens_a_library(line) ? words(line, "\"'") : Strings{}) {
    if (has(piece, ".so")) paths.push_back(join_path(folder, join(words(piece.substr(0, piece.find('.')), "/"), "/")));
  }
  return paths;
}

void read_ctypes_file(const std::string& path, CtypesUse& use) {
  const std::string text = python_source(path);
  if (has(text, "load_nvidia_dynamic_lib")) use.uses_pathfinder = true;
  if (!opens_a_library(text)) return;
  use.opens_libraries = true;
  if (!has(text, ".so")) return;
  for (const Statement& statement : statements_in(text)) {
    const Strings pieces = split(statement.text, "\"'");
    for (size_t index = 1; index + 1 < pieces.size(); index += 2) {
      if (has(pieces[index], ".so") && !has(pieces[index], " ")) use.names.push_back(pieces[index]);
    }
  }
}

}  // namespace

std::string python_source(const std::string& path) {
  constexpr uint64_t most_bytes = 1 << 22;
  return file_size(path) > most_bytes ? "" : read_text(path).value_or("");
}

PackageSource::PackageSource(Strings paths, PythonPlatform platform, const Strings& submodules)
    : paths_(std::move(paths)), platform_(std::move(platform)) {
  for (const std::string& folder : paths_) {
    unread_.emplace(Reach::always, folder);
    for (const std::string& name : submodules)
      note_import(folder + replace_all(name.substr(std::min(name.find('.'), name.size())), ".", "/"), folder,
                  Reach::always);
  }
}

void PackageSource::note_import(std::string path, const std::string& top, Reach reach) {
  // Importing a module imports the packages above it.
  for (; path != top && is_below(path, top); path = parent_of(path)) {
    const auto [known, is_new] = reached_.try_emplace(path, reach);
    if (!is_new && known->second <= reach) break;
    unread_.erase({known->second, path});
    unread_.emplace(known->second = reach, path);
  }
}

void PackageSource::read_next_module() {
  const std::pair<Reach, std::string> next = unread_.extract(unread_.begin()).value();
  const std::string& path = next.second;
  const std::string& top =
      *std::ranges::find_if(paths_, [&](const std::string& one) { return one == path || is_below(path, one); });
  const std::string module = is_file(path + "/__init__.py") ? path + "/__init__.py" : path + ".py";
  if (is_file(module)) ++modules_read_;
  for_each_statement(python_source(module), platform_, false, [&](const std::string& line, Reach inner) {
    for (const std::string& loaded : loaded_by(line, parent_of(module), top))
      note_import(loaded, top, std::max(next.first, inner));
  });
}

std::optional<Reach> PackageSource::reach_of(const std::string& file, Reach at_least) {
  const std::string path = without_extensions(file);
  while (true) {
    const auto found = reached_.find(path);
    const auto reach =
        found != reached_.end() && found->second <= at_least ? std::optional(found->second) : std::nullopt;
    if (unread_.empty() || unread_.begin()->first > at_least || (reach && reach <= unread_.begin()->first))
      return reach;
    // What is left unread may import it.
    if (modules_read_ >= most_modules) return at_least == Reach::always ? std::nullopt : std::optional(Reach::unknown);
    read_next_module();
  }
}

const CtypesUse& PackageSource::ctypes_use() {
  if (ctypes_use_) return *ctypes_use_;
  CtypesUse& use = ctypes_use_.emplace();
  const auto read = [&](const std::string& folder, const Strings& names) {
    for (const std::string& name : names) {
      if (name.ends_with(".py")) read_ctypes_file(join_path(folder, name), use);
    }
  };
  for (const std::string& path : paths_) {
    if (is_folder(path)) {
      Walk{read, {"__pycache__", "include", "tests", "test"}}.run({path});
    } else {
      read(parent_of(path), {name_of(path)});
    }
  }
  return use;
}

}  // namespace gpudeps
