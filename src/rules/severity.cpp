#include "rules/severity.h"

#include <array>

namespace gpudeps {

std::string_view to_string(Severity severity) {
  constexpr std::array names{"error", "warning", "note"};
  return names.at(static_cast<size_t>(severity));
}

Severity severity_of(Stakes stakes, bool has_gpu) {
  using enum Severity;
  // clang-format off
  constexpr std::array<std::array<Severity, 7>, 3> table{{
      //             start  call   gpu      feature  speed    assurance  nothing
      /* always */  {error, error, warning, error,   warning, warning,   note},
      /* unknown */ {note,  note,  note,    note,    note,    note,      note},
      /* guarded */ {note,  note,  note,    note,    note,    note,      note},
  }};
  // clang-format on
  const Loss loss = stakes.loss == Loss::gpu && !has_gpu ? Loss::nothing : stakes.loss;
  return table.at(static_cast<size_t>(stakes.reach)).at(static_cast<size_t>(loss));
}

}  // namespace gpudeps
