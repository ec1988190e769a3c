#include "packages/script.h"

#include <set>
#include <utility>

#include "fs/paths.h"
#include "packages/package_source.h"
#include "packages/packages.h"
#include "packages/statement_reach.h"
#include "packages/statements.h"

namespace gpudeps {
namespace {

constexpr uint64_t script_head_bytes = 1 << 16;

/// The first word that is no option or variable, and no command that only starts the next.
std::string program_in(std::string_view line) {
  const Strings wrappers{"env", "exec", "nohup", "time"};
  for (const std::string& word : words(line, " \t\"'")) {
    if (!word.starts_with('-') && !has(word, "=") && !contains(wrappers, name_of(word))) return word;
  }
  return {};
}

/// Where a path is too long for `#!` or has a space, pip and uv write a line that is both shell and Python:
/// '''exec' "/my env/bin/python" "$0" "$@"
std::string interpreter_in_trampoline(const std::string& path, std::string_view line) {
  constexpr std::string_view start = "'''exec' ";
  if (!line.starts_with(start)) return {};
  const std::string word = join(words(line.substr(start.size(), line.rfind(" \"$0\"") - start.size()), "\"'"), "");
  return has(word, "$(dirname") ? join_path(parent_of(real_path(path)), name_of(word)) : word;
}

/// A script that only prepares for a program usually starts it last.
std::string last_program_of(const std::string& text) {
  const Strings no_programs = words("fi done esac } ;; then else exit echo wait rm export set cd unset");
  std::string last;
  for_each_line(replace_all(text, "\\\n", " "), [&](std::string_view line) {
    const std::string program = program_in(line.substr(0, line.find('#')));
    if (!program.empty() && !contains(no_programs, program)) last = program;
  });
  return last;
}

/// `package` is the one that the importing module belongs to.
std::string absolute_name(const std::string& name, std::string package) {
  const size_t dots = std::min(name.find_first_not_of('.'), name.size());
  if (dots == 0) return name;
  for (size_t up = 1; up < dots; ++up) package = package.substr(0, package.rfind('.'));
  return join(words(package + "." + name, "."), ".");
}

class ImportWalk {
 public:
  explicit ImportWalk(const PythonEnvironment& environment) : environment_(environment) {}

  Imports from_script(const std::string& script) {
    read(script, "", Reach::always, true);
    return finish();
  }

  Imports from_module(const std::string& name) {
    own_package_ = split(name, ".")[0];
    add(name, Reach::always);
    return finish();
  }

 private:
  Imports finish() {
    for (size_t count = 0; !unread_.empty() && count < most_modules;) {
      const auto [reach, name] = unread_.extract(unread_.begin()).value();
      for (const std::string& path : environment_.locate(name)) {
        const bool is_package = is_folder(path);
        read(is_package ? path + "/__init__.py" : path, is_package ? name : absolute_name("..", name), reach, false);
        ++count;
      }
    }
    Imports imports;
    for (const auto& [name, reach] : reached_) {
      ImportedModule& top = imports[split(name, ".")[0]];
      top.reach = std::min(top.reach, reach);
      if (has(name, ".") && reach == Reach::always) top.submodules.push_back(name);
    }
    return imports;
  }

  /// Of a library's imports only the sure ones count, or every script would come to every framework.
  void read(const std::string& file, const std::string& package, Reach reach, bool is_script) {
    if (file.ends_with(".so")) return;
    for_each_statement(python_source(file), environment_.platform(), is_script,
                       [&](const std::string& line, Reach inner) {
                         if (inner == Reach::guarded || (inner != Reach::always && site_folder_holding(file))) return;
                         for (const std::string& name : imported_modules(line))
                           add(absolute_name(name, package), std::max(reach, inner));
                       });
  }

  /// Importing a module imports the packages above it. Another known package is judged by itself, and is long to read.
  void add(const std::string& name, Reach reach) {
    std::string module;
    for (const std::string& piece : words(name, ".")) {
      module += (module.empty() ? "" : ".") + piece;
      const bool is_known =
          module != own_package_ && std::ranges::count(known_packages(), module, &Package::import_name) != 0;
      const auto [entry, is_new] = reached_.try_emplace(module, reach);
      if ((is_new || reach < entry->second) && !is_known) unread_.emplace(reach, module);
      entry->second = std::min(entry->second, reach);
      if (is_known) return;
    }
  }

  const PythonEnvironment& environment_;
  std::string own_package_;
  std::map<std::string, Reach> reached_;
  std::set<std::pair<Reach, std::string>> unread_;
};

}  // namespace

std::optional<Script> read_script(const std::string& path) {
  const std::string text(without_bom(open_file(path).peek(0, script_head_bytes)));
  const Strings lines = words(text, "\r\n");
  const bool names_one = text.starts_with("#!");
  if (path.ends_with(".py") && (!names_one || !may_run(path))) return Script{"python3", true, true};
  if (!names_one) return std::nullopt;
  Script script{lines.size() > 1 ? interpreter_in_trampoline(path, lines[1]) : ""};
  if (script.interpreter.empty()) script.interpreter = program_in(lines[0].substr(2));
  script.is_python = name_of(script.interpreter).starts_with("python");
  if (!script.is_python && name_of(script.interpreter).ends_with("sh")) script.starts = last_program_of(text);
  return script;
}

Imports imports_of_script(const std::string& path, const PythonEnvironment& environment) {
  return ImportWalk(environment).from_script(path);
}

Imports imports_of_module(const std::string& name, const PythonEnvironment& environment) {
  return ImportWalk(environment).from_module(name);
}

}  // namespace gpudeps
