#include "plan/file_plan.h"

namespace gpudeps {

bool is_program(const Binary& file) {
  const Dynamic& dynamic = file.dynamic();
  return dynamic.is_executable || (!dynamic.interpreter.empty() && dynamic.soname.empty());
}

Step plan_file(const Binary& file, const std::string& path, Origin origin, bool uses_a_gpu_library) {
  Step step{path};
  const bool is_library = !is_program(file);
  if (is_library && (origin != Origin::named || !parse_library_name(path))) step.excuses.stray_symbols = Reach::guarded;
  if (origin != Origin::found || (!is_library && uses_a_gpu_library)) return step;
  // A library may be a plugin, or be meant for a program that sets its search path. So may a toolkit's own tools.
  step.excuses = {Reach::unknown, Reach::guarded, is_library ? Reach::guarded : Reach::always};
  return step;
}

Step plan_install(const std::string& path, Interpreter* python) {
  Step step{path};
  // Whichever package uses a wheel may load its needs first, and is judged for that itself.
  if (python != nullptr) {
    step.excuses.is_loaded_first = [python](const std::string& name) {
      return python->files().named(name).has_value();
    };
  }
  return step;
}

}  // namespace gpudeps
