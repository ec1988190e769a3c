#include "trace/later_names.h"

namespace gpudeps {
namespace {

bool is_the_drivers(std::string_view stem) {
  return is_driver(parse_library_name(stem).value_or(LibraryName{}).library);
}

/// The spellings of each library that a file opens later, the versioned ones first.
std::map<std::string, Strings> later_spellings(const Object& object, const Library& library, const Release& release) {
  if (library.plain_names_before.empty() && std::ranges::all_of(library.opened_later, is_the_drivers)) return {};
  const auto& cuda = release.platform_version;
  std::map<std::string, Strings> spellings;
  for (const std::string& name : object.file->mentions().later_names) {
    const std::string stem = name.substr(0, name.find(".so")) + ".so";
    if (!contains(library.opened_later, stem)) continue;
    Strings& names = spellings[stem];
    if (!has(name, "%")) {
      names.insert(name == stem ? names.end() : names.begin(), name);
    } else if (cuda) {
      // NVRTC's SONAME has a minor before CUDA 12, and that stays 2 from 11.2 on.
      const Version number = (*cuda)[0] >= 12 ? cuda->first(1) : std::min(*cuda, Version{11, 2});
      names.insert(names.begin(), name.substr(0, name.find('%')) + number.text());
    }
  }
  return spellings;
}

/// A plugin that the main file cannot do without is named for its major and minor.
void add_required_plugins(std::map<std::string, Strings>& spellings, const LibraryName& name, const Release& release) {
  if (!name.part.empty() || name.bundled || !release.version) return;
  for (const LibraryFile& file : name.library->files) {
    if (file.role != Role::plugin || !file.required) continue;
    spellings[std::string(file.stem)] = {std::string(file.stem) + ".so." + release.version->first(2).text()};
  }
}

/// Only a name that is not found, or a damaged file, is recorded.
void open_one_of(Tracer& tracer, const Process& process, const Strings& names, Step step) {
  const auto is_found = [&](const std::string& name) { return process.locate(name, step.caller).has_value(); };
  const auto found = std::ranges::find_if(names, is_found);
  step.name = found == names.end() ? names.front() : *found;
  const auto path = process.locate(step.name, step.caller);
  if (path && (process.loaded_as(step.name) || !process.host().files.at(*path)->is_damaged())) return;
  if (!path) {
    step.stakes = step.stakes.then(Loss::assurance);
    tracer.launch.faults.push_back(absence_of(process, step));
    return;
  }
  Process scratch = process;
  scratch.open(step.name, step.caller);
  tracer.record(scratch, process.mark(), step);
}

}  // namespace

void look_for_later_names(Tracer& tracer, const Process& process, const Library& library, const Step& step) {
  // cuTENSOR and cuSPARSELt compile kernels only for a program that asks for that.
  const Reach reach = library.has_module && !has_opened_parts(library) ? Reach::guarded : Reach::always;
  for (size_t index = 0; index < process.objects().size(); ++index) {
    const Object& object = process.objects()[index];
    const auto name = library_name_of(object);
    if (!name || name->library != &library) continue;
    const Release& release = process.host().files.release_of(object.path);
    auto spellings = later_spellings(object, library, release);
    add_required_plugins(spellings, *name, release);
    for (auto& [stem, names] : spellings) {
      if (is_the_drivers(stem)) {
        // Without a driver there is nothing to say. With one, only its versioned name is sure to be on the path.
        const bool opens_plain_name = release.version && release.version < Version::parse(library.plain_names_before);
        if (!process.locate(stem + ".1", index) || !opens_plain_name || !contains(names, stem)) continue;
        names = {stem};
      }
      if (names.empty()) continue;
      open_one_of(tracer, process, names, step.leading_to("", index, Step::Manner::later, {reach, Loss::call}));
    }
  }
}

}  // namespace gpudeps
