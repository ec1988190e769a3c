#include "fixes/loader_variables.h"

#include <fmt/format.h>

#include <map>

#include "fs/paths.h"
#include "util/quoting.h"

namespace gpudeps {
namespace {

/// Empty if no entry is harmful.
Fix without_entries(const std::string& variable, Strings entries,
                    const std::function<bool(const std::string&)>& is_harmful) {
  if (std::erase_if(entries, is_harmful) == 0) return {};
  const std::string rest = join(entries, ":");
  return command(rest.empty() ? "unset " + variable : "export " + variable + "=" + shell_word(rest));
}

/// The copies that the loader comes to before `better`. Nothing if one is there for another reason than a variable, or
/// if the loader never comes to `better`.
std::optional<Strings> copies_in_the_way(const Load& load, const std::string& better) {
  std::vector<Candidate> order = load.hidden;
  if (load.refused) order.insert(order.begin(), *load.refused);
  if (!load.refused && load.via) order.insert(order.begin(), {load.path, *load.via});
  Strings files;
  for (const Candidate& copy : order) {
    if (same_file(copy.path, better)) return files;
    if (copy.via != Via::library_path && copy.via != Via::preload_variable) break;
    files.push_back(copy.path);
  }
  return std::nullopt;
}

/// Whether the next copy on the search path has all that the launch takes from the one that loads, and from no other
/// file.
bool has_a_stand_in(const Launch& launch, const std::string& path) {
  const auto load = std::ranges::find(launch.stack, path, &Load::path);
  const auto own = std::ranges::find(launch.files, path, &LoadedFile::path);
  if (load == launch.stack.end() || load->hidden.empty() || own == launch.files.end()) return false;
  const std::string& next = load->hidden.front().path;
  ElfFile copy(next, [&] { return open_file(next); });
  const auto is_lost = [&](const Import& symbol) {
    const auto defines_it = [&](const LoadedFile& file) { return file.binary->exports(symbol); };
    return defines_it(*own) && !copy.exports(symbol) && std::ranges::count_if(launch.files, defines_it) == 1;
  };
  return copy.state() == ElfFile::State::loadable && std::ranges::none_of(launch.files, [&](const LoadedFile& file) {
           return std::ranges::any_of(file.binary->required_symbols(), is_lost);
         });
}

/// Whether the launch takes a file that `counts` from `folder`, and would fail without it.
bool relies_on(const Launch& launch, const std::string& folder, const std::function<bool(const std::string&)>& counts) {
  return !launch.is_install() && std::ranges::any_of(launch.edges, [&](const Edge& edge) {
    return edge.via == Via::library_path && same_file(parent_of(edge.path), folder) && counts(edge.path) &&
           !has_a_stand_in(launch, edge.path);
  });
}

/// Whether `folder` also has another copy of some other library that the launch loads.
bool would_displace_another(const Launch& launch, const Load& load, const std::string& folder) {
  return std::ranges::any_of(launch.stack, [&](const Load& other) {
    const std::string copy = join_path(folder, name_of(other.name));
    return other.library != load.library && other.library->has_module && !other.path.empty() && is_file(copy) &&
           !same_file(copy, other.path);
  });
}

bool can_be_preloaded(const std::string& file) {
  const auto name = parse_library_name(file);
  return !name || (name->suffix && name->part.empty() && !has_loose_parts(*name->library, name->suffix));
}

}  // namespace

Fix put_on_library_path(const Strings& folders) {
  if (const std::string all = join(folders, ""); has(all, ":") || has(all, ";")) {
    return advice("move " + join(folders, " and ") + " to a path without : or ; and put that on LD_LIBRARY_PATH");
  }
  return command("export LD_LIBRARY_PATH=" + shell_word(join(folders, ":")) + "${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}");
}

Fix set_variable(const SetVariable& remedy) {
  return then(command("export " + remedy.name + "=" + shell_word(remedy.value)),
              remedy.library_folders.empty() ? Fix{} : put_on_library_path(remedy.library_folders));
}

Fix preload(const Machine& machine, const Strings& files) {
  const auto stem_of = [](const std::string& path) { return split(name_of(path), ".")[0]; };
  const std::string links = join_path(machine.get("HOME"), ".cache/gpudeps");
  Fix make_links;
  std::map<std::string, std::string> spellings;
  Strings entries;
  for (const std::string& file : files) {
    const auto [folder, is_new] = spellings.try_emplace(parent_of(file), parent_of(file));
    // LD_PRELOAD splits at spaces and colons, so such a folder is reached through a link.
    if (is_new && folder->first.find_first_of(" :") != std::string::npos) {
      if (links.find_first_of(" :") != std::string::npos)
        return advice("link " + folder->first + " to a path without spaces, and put its " + name_of(file) +
                      " in LD_PRELOAD");
      folder->second = join_path(links, stem_of(file));
      if (make_links.text.empty()) make_links = command(Strings{"mkdir", "-p", links});
      make_links = then(make_links, command(Strings{"ln", "-sfn", folder->first, folder->second}));
    }
    entries.push_back(join_path(folder->second, name_of(file)));
  }
  for (const std::string& entry : words(machine.get("LD_PRELOAD"), " :")) {
    if (std::ranges::count(files, stem_of(entry), stem_of) == 0) entries.push_back(entry);
  }
  return then(make_links, command("export LD_PRELOAD=" + shell_word(join(entries, ":"))));
}

Fix drop_entries(const Machine& machine, const Strings& files, std::span<const Launch> examined) {
  const auto is_another = [&](const std::string& path) { return !contains_same_file(files, path); };
  for (const std::string& file : files) {
    const auto needs_the_folder = [&](const Launch& launch) { return relies_on(launch, parent_of(file), is_another); };
    if (std::ranges::any_of(examined, needs_the_folder)) return {};
  }
  const auto is_preload_of_one = [&](const std::string& entry) {
    return std::ranges::any_of(files, [&](const std::string& file) {
      return has(entry, "/") ? same_file(machine.absolute(entry), file) : entry == name_of(file);
    });
  };
  const auto is_folder_of_one = [&](const std::string& entry) {
    return std::ranges::any_of(
        files, [&](const std::string& file) { return same_file(machine.absolute(entry), parent_of(file)); });
  };
  // An empty entry of LD_LIBRARY_PATH stands for the working folder.
  const std::string path = machine.get("LD_LIBRARY_PATH");
  return then(without_entries("LD_PRELOAD", words(machine.get("LD_PRELOAD"), " :"), is_preload_of_one),
              without_entries("LD_LIBRARY_PATH", path.empty() ? Strings{} : split(path, ":;"), is_folder_of_one));
}

Fix use_copy(const Machine& machine, const UseCopy& remedy, std::span<const Launch> examined) {
  const auto& [better, load, launch, others] = remedy;
  if (launch->secure) {
    return advice(
        fmt::format("{} gains rights when it starts, so it ignores LD_LIBRARY_PATH: link it with -Wl,-rpath,{}",
                    launch->subject, parent_of(better)));
  }
  if (load.via == Via::package_preload) {
    return advice("its package opens " + load.path + " by path: replace that wheel by one of the release in " + better);
  }
  // Another program may have no copy but the one that is in this one's way.
  const auto has_no_other = [&](const Launch& other) {
    const auto is_it = [&](const std::string& path) { return same_file(path, remedy.load.path); };
    return &other != remedy.launch && relies_on(other, parent_of(remedy.load.path), is_it);
  };
  if (const auto harmful = copies_in_the_way(load, better); harmful && std::ranges::none_of(examined, has_no_other)) {
    if (Fix fix = drop_entries(machine, *harmful, examined); fix.is_command) return fix;
  }
  Strings files{better};
  append(files, others);
  Strings folders;
  for (const std::string& file : files) add_once(folders, parent_of(file));
  const auto displaces = [&](const std::string& folder) {
    return would_displace_another(*remedy.launch, remedy.load, folder);
  };
  const bool needs_preload = load.beats_library_path() ||
                             (std::ranges::any_of(folders, displaces) && std::ranges::all_of(files, can_be_preloaded));
  return needs_preload ? preload(machine, files) : put_on_library_path(folders);
}

}  // namespace gpudeps
