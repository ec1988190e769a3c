#include "plan/step.h"

#include "resolve/provider.h"
#include "target/hardware.h"

namespace gpudeps {
namespace {

bool is_cuda_driver_call(std::string_view symbol) {
  return symbol.size() > 2 && symbol.starts_with("cu") && std::isupper(static_cast<unsigned char>(symbol[2])) != 0;
}

bool is_nvml_call(std::string_view symbol) { return symbol.starts_with("nvml"); }

}  // namespace

void Trial::take(Step step) {
  if (step.manner != Step::Manner::later && !step.is_undone) process.open(step.name, step.caller, step.is_global);
  steps.push_back(std::move(step));
}

void Trial::return_to(Mark earlier) {
  process.return_to(earlier.process);
  steps.resize(earlier.steps);
}

Resolution resolve_with_driver(const Process& process, Process::Mark mark) {
  static constexpr std::array<AssumedLibrary, 2> driver{
      {{driver_library, is_cuda_driver_call}, {"libnvidia-ml.so.1", is_nvml_call}}};
  return resolve(process, mark, driver);
}

void drop_supplied_symbols(const Process& process, MissingSymbols& missing, const Excuses& excuses) {
  const Import probe{"Py_IsInitialized"};
  const bool is_python = std::ranges::any_of(process.objects(), [&](const Object& object) {
    return object.global && object.file != nullptr && object.file->exports(probe);
  });
  if (!is_python && process.objects()[missing.object].root != 0) {
    std::erase_if(missing.imports, [](const Import* symbol) { return is_python_api(symbol->name); });
  }
  if (!excuses.is_supplied) return;
  const auto provider = blame_for(process, missing.object, missing.imports);
  const std::string library = provider ? process.objects()[provider->object].file->dynamic().soname : "";
  std::erase_if(missing.imports, [&](const Import* symbol) { return excuses.is_supplied(*symbol, library); });
}

bool crashed_since(const Process& process, Process::Mark mark) {
  return std::ranges::any_of(std::span(process.requests()).subspan(mark.requests), [&](const Request& request) {
    const auto& found = request.search.found;
    return found && process.host().files.at(found->path)->state() == Binary::State::cut;
  });
}

}  // namespace gpudeps
