#include "trace/later_names.h"

#include "trace/recorder.h"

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

/// Whether the loader finds one of `names`. A damaged file is recorded as the fault that it is.
bool finds_one_of(Launch& launch, const Process& process, const Strings& names, size_t opener, Need need) {
  for (const std::string& name : names) {
    const auto path = process.locate(name, opener);
    if (!path) continue;
    if (!process.loaded_as(name) && process.host().files.at(*path)->is_damaged()) {
      Process scratch = process;
      scratch.open(name, opener);
      record(launch, scratch, process.mark(), {.need = need, .is_spelling = true});
    }
    return true;
  }
  return false;
}

}  // namespace

void look_for_later_names(Launch& launch, const Process& process, const Library& library, Need need) {
  for (size_t index = 0; index < process.objects().size(); ++index) {
    const Object& object = process.objects()[index];
    const auto name = library_name_of(object);
    if (!name || name->library != &library) continue;
    const Release& release = process.host().files.release_of(object.path);
    auto spellings = later_spellings(object, library, release);
    add_required_plugins(spellings, *name, release);
    for (auto& [stem, names] : spellings) {
      UnmetNeed unmet{"", process.host().tidy(object.path), &library, true, "", need};
      // cuTENSOR and cuSPARSELt compile kernels only for a program that asks for that.
      if (library.has_module && !library.is_primary) unmet.need = Need::doubtful;
      if (is_the_drivers(stem)) {
        // Without a driver there is nothing to say. With one, only its versioned name is sure to be on the path.
        const auto driver = process.locate(stem + ".1", index);
        const bool opens_plain_name = release.version && release.version < Version::parse(library.plain_names_before);
        if (!driver || !opens_plain_name || !contains(names, stem)) continue;
        names = {stem};
        unmet.unlinked_copy = process.host().tidy(*driver);
      }
      if (names.empty() || finds_one_of(launch, process, names, index, unmet.need)) continue;
      unmet.name = names.front();
      launch.unmet.push_back(std::move(unmet));
    }
  }
}

}  // namespace gpudeps
