#include "packages/package_source.h"

#include "fs/paths.h"
#include "fs/walk.h"
#include "packages/package_files.h"
#include "packages/statements.h"

namespace gpudeps {
namespace {

constexpr size_t most_modules = 1024;
/// Larger files are generated tables.
constexpr uint64_t most_source_bytes = 1 << 22;

std::string source_of(const std::string& path) {
  return file_size(path) > most_source_bytes ? "" : read_text(path).value_or("");
}

bool opens_a_library(std::string_view text) {
  return has(text, "CDLL") || has(text, "LoadLibrary") || has(text, "load_library");
}

/// The modules that an import statement may name, as paths below the package's parent without an extension.
Strings imported_paths(const std::string& line, const std::string& folder, const std::string& top) {
  const Strings tokens = words(line.substr(0, line.find(';')), " \t,()\\");
  const auto path_of = [&](const std::string& module) {
    const size_t dots = std::min(module.find_first_not_of('.'), module.size());
    std::string base = dots == 0 ? parent_of(top) : folder;
    for (size_t up = 1; up < dots; ++up) base = parent_of(base);
    return join_path(base, replace_all(module.substr(dots), ".", "/"));
  };
  Strings paths;
  if (tokens.size() < 2) return paths;
  if (tokens[0] == "from") paths.push_back(path_of(tokens[1]));
  for (size_t index = tokens[0] == "from" ? 3 : 1; index < tokens.size(); ++index) {
    if (tokens[index] == "as" || tokens[index - 1] == "as") continue;
    paths.push_back(tokens[0] == "from" ? join_path(paths.front(), tokens[index]) : path_of(tokens[index]));
  }
  return paths;
}

/// What one module is sure to import or open.
Strings loaded_by_module(const std::string& module, const std::string& top) {
  Strings paths;
  for (const std::string& line : certain_statements(statements_in(source_of(module)))) {
    if (line.starts_with("import ") || line.starts_with("from "))
      append(paths, imported_paths(line, parent_of(module), top));
    if (!opens_a_library(line)) continue;
    for (const std::string& piece : words(line, "\"'")) {
      const Strings steps = words(piece.substr(0, piece.find('.')), "/");
      if (has(piece, ".so")) paths.push_back(join_path(parent_of(module), join(steps, "/")));
    }
  }
  return paths;
}

void add_loaded_on_import(const std::string& folder, std::set<std::string>& paths) {
  Strings modules{join_path(folder, "__init__.py")};
  for (size_t next = 0; next < std::min(modules.size(), most_modules); ++next) {
    for (std::string path : loaded_by_module(modules[next], folder)) {
      // Importing a module imports the packages above it.
      for (; path != folder && is_below(path, folder) && paths.insert(path).second; path = parent_of(path)) {
        for (const std::string& module : {path + ".py", path + "/__init__.py"}) {
          if (is_file(module)) modules.push_back(module);
        }
      }
    }
  }
}

void read_ctypes_file(const std::string& path, CtypesUse& use) {
  const std::string text = source_of(path);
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

bool PackageSource::is_loaded_on_import(const std::string& file) {
  if (!loaded_on_import_) {
    loaded_on_import_.emplace();
    for (const std::string& folder : paths_) add_loaded_on_import(folder, *loaded_on_import_);
  }
  return loaded_on_import_->contains(without_extensions(file));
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
