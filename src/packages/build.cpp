#include "packages/build.h"

#include "fs/paths.h"
#include "packages/statements.h"

namespace gpudeps {
namespace {

std::string literal_at(std::string_view text) {
  const Strings pieces = words(text.substr(0, text.find_first_of(",)}")), " \t'\"");
  return pieces.empty() || pieces[0] == "None" || pieces[0] == "False" ? "" : pieces[0];
}

bool has_distribution(const InstalledPackages& packages, const std::string& pattern) {
  return std::ranges::any_of(packages.environment().wheels().all(),
                             [&](const Distribution& one) { return matches_any({pattern}, one.name); });
}

/// 12.8 for `12.8`, and for a tag as in `0.24.1+cu128`.
std::optional<Version> release_in_setting(const std::string& value) {
  if (!has(value, "+")) return release_of_wheel(value);
  const auto number = static_cast<unsigned>(to_number(replace_all(local_part(value), "cu", "")).value_or(0));
  return number == 0 ? std::nullopt : std::optional(Version{number / 10, number % 10});
}

std::optional<Build> build_by(const BuildSign& sign, const InstalledPackages& packages) {
  if (!sign.distribution.empty() && !has_distribution(packages, sign.distribution)) return std::nullopt;
  const auto file = sign.file.empty() ? "" : packages.file(sign.file);
  if (!file || (!sign.unless.empty() && packages.file(sign.unless))) return std::nullopt;
  if (sign.setting.empty()) return Build{sign.platform, sign.version};
  const std::string value = setting_in(read_text(*file).value_or(""), sign.setting);
  if (value.empty() || (!sign.equals.empty() && !matches_any({sign.equals}, value))) return std::nullopt;
  return Build{sign.platform, sign.version ? sign.version : release_in_setting(value)};
}

}  // namespace

std::string setting_in(std::string_view source, const std::string& name) {
  for (const Statement& statement : statements_in(source)) {
    const std::string_view text = statement.text;
    // An assignment may be annotated.
    if (trim(text.substr(0, text.find_first_of(":="))) == name) return literal_at(text.substr(text.find('=') + 1));
    for (const std::string& key : {"('" + name + "',", "'" + name + "':", '"' + name + "\":"}) {
      if (const size_t at = text.find(key); at != std::string::npos) return literal_at(text.substr(at + key.size()));
    }
  }
  return {};
}

Build declared_build(const InstalledPackages& packages, const InstalledPackage& package) {
  if (package.known == nullptr) return {};
  for (const BuildSign& sign : package.known->build_signs) {
    const auto build = sign.releases.holds(package.release()) ? build_by(sign, packages) : std::nullopt;
    if (build) return *build;
  }
  return {};
}

}  // namespace gpudeps
