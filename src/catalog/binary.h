#pragma once

#include <functional>
#include <optional>
#include <string>

#include "catalog/device_code.h"
#include "catalog/identity.h"
#include "catalog/mentions.h"

namespace gpudeps {

/// One file and what has been read from it. Each fact is read when it is first asked for, and no file stays open.
/// Nothing here throws on a bad file: `problem()` says what went wrong.
class Binary {
 public:
  enum class State : uint8_t {
    /// Its loaded segments are whole, though what follows them may be cut off.
    loadable,
    /// The loader would choose it, and crash.
    cut,
    /// The loader would stop at it: it is empty, no ELF file, a folder, an archive or an object file.
    refused,
    /// The loader would pass it over.
    unreadable,
    other_class,
  };

  explicit Binary(const std::string& path);
  Binary(std::string path, std::function<Region()> open);

  const std::string& path() const { return path_; }
  State state() const { return state_; }
  bool is_archive() const { return is_archive_; }
  /// Unknown for what is no ELF file and holds none.
  const std::optional<Cpu>& cpu() const { return cpu_; }
  const Dynamic& dynamic() const { return dynamic_; }
  /// Why it is damaged or unreadable, as far as it has been read; empty if it is neither.
  const std::string& problem() const { return problem_; }

  /// Those with the catalog's prefixes.
  const std::vector<Symbol>& symbols();
  /// The undefined ones among them, which cost far less to read in a large library.
  const std::vector<Symbol>& imports();
  const std::vector<Symbol>& all_symbols();
  bool defines(const Symbol& import);
  const Identity& identity();
  const Mentions& mentions();
  const DeviceCode& device_code();

 private:
  void read_headers(const Region& file);
  /// Calls `visit(elf, member name)` for the file, or for each object of an archive.
  void each_elf(const std::function<void(const Elf&, const std::string&)>& visit);

  /// Fills `slot` on the first call, sorted by name.
  const std::vector<Symbol>& read_once(std::optional<std::vector<Symbol>>& slot, const Strings& prefixes, Side side);

  std::string path_;
  std::function<Region()> open_;
  State state_ = State::refused;
  bool is_archive_ = false;
  std::optional<Cpu> cpu_;
  Dynamic dynamic_;
  std::string problem_;
  std::optional<std::vector<Symbol>> symbols_;
  std::optional<std::vector<Symbol>> imports_;
  std::optional<std::vector<Symbol>> all_symbols_;
  std::optional<Identity> identity_;
  std::optional<Mentions> mentions_;
  std::optional<DeviceCode> device_code_;
};

/// Whether one of `symbols`, which are sorted by name, is a definition for `import`.
bool any_satisfies(const std::vector<Symbol>& symbols, const Symbol& import);

}  // namespace gpudeps
