#include "packages/packages.h"

#include <fnmatch.h>

#include <array>
#include <set>

#include "catalog/catalog.h"
#include "fs/region.h"
#include "packages/package_choices.h"
#include "packages/package_texts.h"
#include "util/toml.h"

namespace gpudeps {
namespace {

constexpr std::array<std::string_view, 4> platform_names{"cpu", "cuda", "rocm", "other"};
constexpr std::array<std::string_view, 5> loss_names{"start", "call", "gpu", "feature", "speed"};
constexpr std::array<std::string_view, 9> action_names{
    "load", "load_global", "preload", "preload_for_cuda", "preload_for_cuda_until_missing", "preload_first",
    "open", "open_each",   "import"};

/// A table of a package's file. A key that nothing asks for is a slip, and must not pass unseen.
class Table {
 public:
  explicit Table(const toml::table* table) : table_(table) {}

  std::string text(std::string_view key) {
    const toml::node* node = find(key, toml::node_type::string);
    return node == nullptr ? "" : node->as_string()->get();
  }
  bool flag(std::string_view key) {
    const toml::node* node = find(key, toml::node_type::boolean);
    return node != nullptr && node->as_boolean()->get();
  }
  std::optional<Version> version(std::string_view key) {
    const std::string spelled = text(key);
    if (!spelled.empty() && !Version::parse(spelled)) throw FormatError(std::string(key) + " is no version");
    return Version::parse(spelled);
  }
  ReleaseRange range() { return {version("since"), version("until")}; }

  /// The place of its value among `names`. Without the key it is the first.
  template <class Enum>
  Enum choice(std::string_view key, std::span<const std::string_view> names) {
    const std::string name = text(key);
    const auto found = name.empty() ? names.begin() : std::ranges::find(names, name);
    if (found == names.end()) throw FormatError(std::string(key) + " cannot be " + name);
    return static_cast<Enum>(found - names.begin());
  }

  template <class T>
  std::vector<T> list(std::string_view key) {
    std::vector<T> values;
    for (const toml::node* item : items(key)) {
      const auto value = item->value<T>();
      if (!value) throw FormatError(std::string(key) + " has an item of the wrong type");
      values.push_back(*value);
    }
    return values;
  }
  Strings texts(std::string_view key) { return list<std::string>(key); }

  Table table(std::string_view key) {
    const toml::node* node = find(key, toml::node_type::table);
    return Table(node == nullptr ? nullptr : node->as_table());
  }
  template <class Read>
  auto each(std::string_view key, const Read& read) {
    std::vector<std::invoke_result_t<Read, Table&>> values;
    for (const toml::node* item : items(key)) {
      Table inner(item->as_table());
      values.push_back(read(inner));
      inner.refuse_unread_keys();
    }
    return values;
  }

  Strings keys() const {
    Strings all;
    if (table_ == nullptr) return all;
    for (const auto& [key, value] : *table_) all.emplace_back(key.str());
    return all;
  }
  void refuse_unread_keys() const {
    for (const std::string& key : keys()) {
      if (!read_.contains(key)) throw FormatError("nothing reads " + key);
    }
  }

 private:
  const toml::node* find(std::string_view key, toml::node_type type) {
    read_.emplace(key);
    const toml::node* node = table_ == nullptr ? nullptr : table_->get(key);
    if (node != nullptr && node->type() != type) throw FormatError(std::string(key) + " has the wrong type");
    return node;
  }
  std::vector<const toml::node*> items(std::string_view key) {
    std::vector<const toml::node*> all;
    const toml::node* node = find(key, toml::node_type::array);
    if (node == nullptr) return all;
    for (const toml::node& item : *node->as_array()) all.push_back(&item);
    return all;
  }

  const toml::table* table_;
  std::set<std::string> read_;
};

Action read_action(Table& step, Table& wheel_lists) {
  const std::string wheels = step.text("wheels");
  const std::string chooser = step.text("choose");
  const bool is_optional = step.flag("optional");
  return {.kind = step.choice<Action::Kind>("do", action_names),
          .what = step.texts("what"),
          .wheels = wheels.empty() ? Strings{} : wheel_lists.texts(wheels),
          .choose = chooser.empty() ? nullptr : chooser_named(chooser),
          .from = step.text("from"),
          .unless = step.text("unless"),
          .loss = std::max(step.choice<Loss>("loss", loss_names), is_optional ? Loss::feature : Loss::start),
          .is_optional = is_optional,
          .releases = step.range()};
}

std::string library_in(Table& table) {
  std::string name = table.text("library");
  if (find_library(name) == nullptr) throw FormatError("library cannot be " + name);
  return name;
}

BuildNote read_build_note(Table& note) {
  return {library_in(note), note.text("file"), note.texts("after"), note.flag("older_is_fine")};
}

RefusedRelease read_refused_release(Table& table) {
  return {library_in(table), table.range(), table.text("unless"), table.choice<Loss>("loss", loss_names)};
}

CudaCheck read_cuda_check(Table& table) {
  constexpr std::array<std::string_view, 2> parts{"major", "minor"};
  return {table.choice<size_t>("same", parts) + 1, table.range()};
}

BuildSign read_build_sign(Table& sign) {
  return {.platform = sign.choice<Platform>("for", platform_names),
          .version = sign.version("version"),
          .distribution = sign.text("distribution"),
          .file = sign.text("file"),
          .setting = sign.text("setting"),
          .equals = sign.text("equals"),
          .unless = sign.text("unless"),
          .releases = sign.range()};
}

Offer read_offer(Table& offer) {
  return {.platform = offer.choice<Platform>("for", platform_names),
          .cuda = offer.version("cuda"),
          .releases = offer.range(),
          .sass = offer.list<unsigned>("sass"),
          .gfx = offer.texts("gfx"),
          .tag = offer.text("tag"),
          .requirement = offer.text("requirement"),
          .replaces = offer.texts("replaces"),
          .advice = offer.text("advice")};
}

OtherRelease read_other_release(Table& table) {
  OtherRelease release{table.text("version")};
  const Strings pythons = table.texts("python");
  if (!pythons.empty()) release.pythons = {Version::parse(pythons.front()), Version::parse(pythons.back())};
  Table companions = table.table("companions");
  for (const std::string& name : companions.keys()) release.companions[name] = companions.text(name);
  return release;
}

}  // namespace

std::string_view to_string(Platform platform) { return platform_names.at(static_cast<size_t>(platform)); }

std::vector<Action> Package::actions_of(const Version& release) const {
  const Version nearest =
      releases.holds(release) ? release : *(release < releases.since ? releases.since : releases.until);
  std::vector<Action> own = actions;
  std::erase_if(own, [&](const Action& action) { return !action.releases.holds(nearest); });
  return own;
}

Package parse_package(std::string_view text) {
  const toml::table parsed = toml::parse(text);
  Table file(&parsed);
  Table wheel_lists = file.table("wheels");
  Table install = file.table("install");
  Package package{.import_name = file.text("name"),
                  .distributions = file.texts("distributions"),
                  .folders = file.texts("folders"),
                  .releases = {file.version("first"), file.version("last")},
                  .actions = file.each("step", [&](Table& step) { return read_action(step, wheel_lists); }),
                  .optional_files = file.texts("optional_files"),
                  .gpu_library = file.texts("gpu_library"),
                  .numbered_alike = file.texts("numbered_alike"),
                  .follows = file.text("follows"),
                  .advice = file.text("advice"),
                  .platforms_variable = file.text("platforms_variable"),
                  .nvcc_user = file.text("nvcc_user"),
                  .c_compiler_user = file.text("c_compiler_user"),
                  .refused_releases = file.each("refuses", read_refused_release),
                  .cuda_checks = file.each("cuda_check", read_cuda_check),
                  .build_notes = file.each("built_with", read_build_note),
                  .build_signs = file.each("build", read_build_sign),
                  .index = install.text("index"),
                  .conda_build = install.text("conda"),
                  .offers = install.each("offer", read_offer),
                  .other_releases = install.each("release", read_other_release)};
  for (const Table* table : {&file, &wheel_lists, &install}) table->refuse_unread_keys();
  if (package.import_name.empty() || package.distributions.empty() || package.folders.empty()) {
    throw FormatError("name, distributions and folders are required");
  }
  return package;
}

const std::vector<Package>& known_packages() {
  static const std::vector<Package> packages = [] {
    std::vector<Package> all;
    for (const auto& [file, text] : package_texts) {
      try {
        all.push_back(parse_package(text));
      } catch (const FormatError& error) {
        throw FormatError("data/packages/" + std::string(file) + ": " + error.what());
      }
    }
    return all;
  }();
  return packages;
}

bool matches_any(const Strings& patterns, const std::string& name) {
  return std::ranges::any_of(
      patterns, [&](const std::string& pattern) { return fnmatch(pattern.c_str(), name.c_str(), 0) == 0; });
}

}  // namespace gpudeps
