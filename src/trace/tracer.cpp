#include "trace/tracer.h"

#include <utility>

#include "fs/paths.h"
#include "trace/infiniband.h"
#include "trace/labels.h"
#include "trace/later_names.h"
#include "trace/mixes.h"
#include "trace/parts.h"
#include "trace/plugins.h"

namespace gpudeps {
namespace {

/// False for the catalog's libraries themselves. Also for the runtimes and the mathematics libraries, which hold most
/// of a process's names and constants, and never one of the catalog's.
bool may_use_libraries(const Object& object) {
  if (object.file == nullptr || library_name_of(object)) return false;
  constexpr std::array<std::string_view, 4> stems{"libc", "libm", "libstdc++", "libtorch_cpu"};
  const std::string_view soname = object.file->dynamic().soname;
  return !contains(stems, soname.substr(0, soname.find('.'))) && !soname.starts_with("libmkl_");
}

/// A file that names several majors of a library takes whichever suits the machine.
bool names_another_major(const Strings& names, const LibraryName& one) {
  return std::ranges::any_of(names, [&](const std::string& text) {
    const LibraryName other = *parse_library_name(text);
    return other.library == one.library && other.suffix && one.suffix && other.major() != one.major();
  });
}

}  // namespace

bool Tracer::is_news(const Step& step) {
  if (step.borrowed_from.empty()) return true;
  const auto [slot, is_new] = borrowed_.try_emplace(step.name, step.stakes);
  return is_new || step.stakes < std::exchange(slot->second, std::min(slot->second, step.stakes));
}

void Tracer::play(Process& process, std::span<const Step> steps) {
  // An import loads several files before it calls any.
  std::vector<std::tuple<Process::Mark, Process::Mark, const Step*>> taken;
  for (const Step& step : steps) {
    if (step.manner == Step::Manner::later) {
      later_.push_back(step);
      continue;
    }
    const Process::Mark mark = process.mark();
    process.open(step.name, step.caller, step.is_global);
    const bool counts = is_news(step);
    if (counts) record(process, mark, step);
    if (step.is_undone) process.return_to(mark);
    if (counts) taken.emplace_back(mark, process.mark(), &step);
  }
  for (const auto& [mark, end, step] : taken) follow(process, mark, end, *step);
  take_later_steps(process);
}

void Tracer::trace(const Process& process, Process::Mark mark, const Step& step) {
  record(process, mark, step);
  follow(process, mark, process.mark(), step);
  take_later_steps(process);
}

void Tracer::take_later_steps(const Process& process) {
  if (later_.empty()) return;
  Process scratch = process;
  for (const Step& step : std::exchange(later_, {})) take_alone(scratch, step);
}

void Tracer::take_alone(Process& process, const Step& step) {
  const Process::Mark mark = process.mark();
  process.open(step.name, step.caller);
  record(process, mark, step);
  follow(process, mark, process.mark(), step);
  process.return_to(mark);
}

void Tracer::follow(const Process& process, Process::Mark mark, Process::Mark end, const Step& step) {
  record_mixes(launch, process, mark, end, step.stakes);
  const bool reads_text = thoroughness_.text_names && step.manner != Step::Manner::later && step.borrowed_from.empty();
  for (size_t index = mark.objects; index < end.objects; ++index) {
    follow_library(process, index, step);
    if (reads_text && may_use_libraries(process.objects()[index])) follow_text(process, index, step);
  }
}

void Tracer::follow_library(const Process& process, size_t object, const Step& step) {
  const Object& main = process.objects()[object];
  const auto name = library_name_of(main);
  if (!name || !name->part.empty() || is_driver(name->library)) return;
  // Under another major's name, what it would open is beside the point.
  const auto claimed = parse_library_name(main.path);
  if (claimed && claimed->suffix && claimed->major() != name->major()) return;
  const Library& library = *name->library;
  std::optional<Process> with_parts;
  if (has_opened_parts(library) && main.file->identity().opens_parts)
    with_parts = replay_parts(*this, process, object, step);
  if (thoroughness_.opened_later) look_for_later_names(*this, with_parts ? *with_parts : process, library, step);
  if (is_for_cuda(library)) open_driver(process, object, library, step);
  if (opens_plugins(library)) open_plugins(process, object, library, step);
}

void Tracer::follow_text(const Process& process, size_t object, const Step& step) {
  const Object& holder = process.objects()[object];
  const Mentions& mentions = holder.file->mentions();
  for (const auto& [library, banner] : mentions.banners) {
    launch.embedded.push_back({process.host().tidy(holder.path), library, banner.version});
  }
  for (const std::string& name : mentions.library_names) {
    const LibraryName library = *parse_library_name(name);
    // Most plain names of a toolkit's libraries are fallbacks, or mere words, and would lead to its links and stubs.
    if ((!library.library->has_module && !library.suffix) || contains(holder.file->dynamic().needed, name)) continue;
    if (is_driver(library.library) && !process.locate(name, object)) continue;
    Reach reach = is_driver(library.library) ? Reach::always : *thoroughness_.text_names;
    if (names_another_major(mentions.library_names, library)) reach = Reach::guarded;
    later_.push_back(step.leading_to(name, object, Step::Manner::later, {reach, Loss::call}));
    later_.back().excuses.absence = Reach::guarded;
  }
}

void Tracer::open_driver(const Process& process, size_t object, const Library& library, const Step& step) {
  Strings names{driver_library};
  for (const std::string_view stem : library.opened_later) {
    if (const auto name = parse_library_name(stem); name && is_driver(name->library))
      add_once(names, std::string(stem) + ".1");
  }
  for (const std::string& name : names) {
    const Step opening = step.leading_to(name, object, Step::Manner::later, {Reach::always, Loss::call});
    const std::string path = process.host().tidy(process.locate(name, object).value_or(""));
    const auto is_known = [&](const Load& load) {
      return load.name == name && load.path == path && load.stakes <= opening.stakes;
    };
    if (path.empty() || std::ranges::any_of(launch.stack, is_known)) continue;
    Process scratch = process;
    take_alone(scratch, opening);
  }
}

void Tracer::open_plugins(const Process& process, size_t object, const Library& library, const Step& step) {
  const Stakes stakes = step.stakes;
  const Binary* opener = process.objects()[object].file;
  const auto [traced, is_new] = plugin_openers_.try_emplace(opener, stakes.reach);
  if (!is_new && traced->second <= stakes.reach) return;
  traced->second = stakes.reach;
  std::erase_if(launch.plugins,
                [&](const Plugin& plugin) { return process.host().files.at(plugin.library_file) == opener; });
  append(launch.plugins, trace_plugins(process, object, library, stakes.reach));
  look_for_verbs(launch, process, object, step);
}

}  // namespace gpudeps
