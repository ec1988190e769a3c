#include "loader/glibc.h"

#include <cctype>

namespace gpudeps {
namespace {

std::string constants_of(const std::string& path) {
  const Elf elf(open_file(path));
  std::string bytes;
  for (const Region& data : elf.constant_data()) bytes += data.peek(0, 1 << 22);
  return bytes;
}

bool is_default_folder(const std::string& text) {
  return text.starts_with('/') && text.ends_with('/') && has(text, "/lib") && !has(text, " ");
}

/// The length of the token `name` at the start of `text`, which follows a dollar sign; 0 if it is not there.
size_t token_length(std::string_view text, std::string_view name) {
  if (text.starts_with("{" + std::string(name) + "}")) return name.size() + 2;
  if (!text.starts_with(name)) return 0;
  const char next = text.size() > name.size() ? text[name.size()] : '/';
  return std::isalnum(static_cast<unsigned char>(next)) != 0 || next == '_' ? 0 : name.size();
}

}  // namespace

Glibc::Glibc(const Machine& machine, Files& files, std::string path) : files_(files), path_(std::move(path)) {
  const Binary* file = files.at(path_);
  const bool is_musl_machine =
      file == nullptr && path_ == usual_loader(host_cpu()) && !names_in("/lib", "ld-musl-").empty();
  if (is_musl_machine || name_of(path_).starts_with("ld-musl-")) throw InputError("musl's loader is not modelled");
  if (file == nullptr) throw InputError("its loader " + path_ + " is not on this machine");
  if (file->state() != Binary::State::loadable) throw InputError("its loader " + path_ + " is no usable ELF file");
  cpu_ = file->cpu().value_or(Cpu{});
  capabilities_ = capabilities_for(cpu_);
  read_constants(machine);
  read_cache();

  // A loader that does not state its release is older than either change.
  const Version release = version_.value_or(Version{2, 17});
  if (release < Version{2, 33}) capabilities_.levels.clear();
  if (release >= Version{2, 37}) capabilities_.legacy_subfolders.clear();
  for (const std::string& level : capabilities_.levels) subfolders_.push_back("glibc-hwcaps/" + level);
  append(subfolders_, capabilities_.legacy_subfolders);
}

void Glibc::read_constants(const Machine& machine) {
  const std::string constants = constants_of(path_);
  version_ = Version::after(constants, "release version ", 2);
  asserts_version_table_ = has(constants, "_dl_name_match_p (version->filename");
  std::string preload_file = "/etc/ld.so.preload";
  cache_path_ = "/etc/ld.so.cache";
  Strings run;
  Strings longest_run;
  for (const std::string& text : words(constants, std::string_view("\0", 1))) {
    if (text.starts_with('/') && text.ends_with("/ld.so.cache")) cache_path_ = text;
    if (text.starts_with('/') && text.ends_with("/ld.so.preload")) preload_file = text;
    if (is_default_folder(text)) {
      run.push_back(text.substr(0, text.size() - 1));
      if (run.size() > longest_run.size()) longest_run = run;
    } else {
      run.clear();
    }
  }
  if (!longest_run.empty()) lib_token_ = longest_run[0].substr(longest_run[0].find("/lib") + 1);
  for (const std::string& folder : longest_run) default_folders_.push_back(machine.system_path(folder));
  cache_path_ = machine.system_path(cache_path_);
  for (const std::string& line : words(read_text(machine.system_path(preload_file)).value_or(""), "\n")) {
    append(preloads_, words(line.substr(0, line.find('#')), " \t:"));
  }
}

void Glibc::read_cache() {
  if (!is_present(cache_path_)) return;
  try {
    cache_ = LoaderCache(open_file(cache_path_), cpu_);
  } catch (const std::runtime_error& error) {
    cache_problem_ = error.what();
  }
}

bool Glibc::refuses_level(int level) const {
  return level > 1 && cpu_ == host_cpu() && version_ >= Version{2, 33} &&
         !contains(capabilities_.levels, "x86-64-v" + std::to_string(level));
}

std::string Glibc::expand(std::string_view text, const std::string& origin) const {
  const std::array<std::pair<std::string_view, std::string_view>, 3> tokens{
      {{"ORIGIN", origin}, {"LIB", lib_token_}, {"PLATFORM", capabilities_.platform}}};
  std::string result;
  for (size_t dollar = text.find('$'); dollar != std::string_view::npos; dollar = text.find('$')) {
    result += text.substr(0, dollar);
    text.remove_prefix(dollar + 1);
    const auto* token = std::ranges::find_if(tokens, [&](const auto& item) { return token_length(text, item.first); });
    result += token == tokens.end() ? "$" : token->second;
    if (token != tokens.end()) text.remove_prefix(token_length(text, token->first));
  }
  return result.append(text);
}

const Strings& Glibc::folders_for(const std::string& entry) {
  const auto [slot, is_new] = folders_.try_emplace(entry);
  if (!is_new || !files_.is_folder(entry)) return slot->second;
  for (const std::string& subfolder : subfolders_) {
    const std::string top = join_path(entry, subfolder.substr(0, subfolder.find('/')));
    if (files_.is_folder(top) && files_.is_folder(join_path(entry, subfolder))) {
      slot->second.push_back(join_path(entry, subfolder));
    }
  }
  slot->second.push_back(entry);
  return slot->second;
}

Strings Glibc::cached(std::string_view name) const {
  const Strings& levels = capabilities_.levels;
  std::multimap<ptrdiff_t, std::string> ranked;
  for (const LoaderCache::Entry& entry : cache_.entries()) {
    if (entry.name != name) continue;
    const auto lies_in = [&](const std::string& subfolder) { return parent_of(entry.path).ends_with("/" + subfolder); };
    const auto level = std::ranges::find(levels, entry.hwcaps);
    if (!entry.hwcaps.empty() && level == levels.end()) continue;
    if (entry.legacy && std::ranges::none_of(capabilities_.legacy_subfolders, lies_in)) continue;
    ranked.emplace(level - levels.begin(), entry.path);
  }
  Strings paths;
  for (const auto& [rank, path] : ranked) paths.push_back(path);
  return paths;
}

}  // namespace gpudeps
