#include <chrono>

#include "cli/commands.h"
#include "fs/paths.h"
#include "installs/choice_reason.h"
#include "installs/listing.h"
#include "installs/mixing.h"
#include "installs/runtime_copies.h"
#include "loader/process.h"
#include "report/json.h"
#include "report/text.h"
#include "target/hardware.h"
#include "trace/plugins.h"

namespace gpudeps {
namespace {

Listing scan(Host& host, const Strings& folders, Printer& err) {
  using namespace std::chrono_literals;
  auto next = std::chrono::steady_clock::now() + 500ms;
  size_t count = 0;
  bool is_shown = false;
  Listing listing = installs_below(host, folders, [&](const std::string& folder) {
    ++count;
    if (std::chrono::steady_clock::now() < next) return;
    next = std::chrono::steady_clock::now() + 100ms;
    is_shown = true;
    err.status(std::to_string(count) + " folders: " + folder);
  });
  if (is_shown) err.status("");
  return listing;
}

/// What `compare` needs to know besides the installs. The user-mode driver can be newer than the kernel's.
void describe_node(Host& host, ListAnswer& answer) {
  std::optional<Driver> driver;
  if (is_file(usual_loader(system_cpu()))) {
    const Process plain(host, system_cpu());
    if (const auto libcuda = plain.locate(driver_library, 0)) driver = Driver::of_libcuda(*libcuda);
    for (auto* entries : {&answer.installs, &answer.runtime_copies}) {
      for (ListAnswer::Entry& entry : *entries) {
        entry.loads = same_file(entry.install.file, plain.locate(name_of(entry.install.file), 0).value_or(""));
      }
    }
  }
  if (!driver) driver = Hardware(host.machine).kernel_driver();
  answer.host = host.machine.host;
  answer.driver = driver ? driver->text : "";
}

void add_install(Host& host, const Install& install, ListAnswer& answer) {
  ListAnswer::Entry entry{
      install, host.files.release_of(install.file), origin_of(host.machine, *install.library, install.file), false, {}};
  for (const FileFault& fault : faults_of(host.files, install, system_cpu())) {
    if (fault.file == install.file && fault.kind == FaultKind::wrong_library) {
      answer.problems.push_back(fault.file + " " + fault.problem);
      return;
    }
    if (fault.file == install.file || fault.kind != FaultKind::other_cpu) {
      entry.problems.push_back(name_of(fault.file) + " " + fault.problem);
    }
  }
  if (const auto mix = find_mix(host.files, install.files())) {
    const bool is_own = entry.release.version && entry.release.version->agrees_with(mix->second.version);
    entry.mixed_with = is_own ? mix->first.version : mix->second.version;
    entry.problems.push_back(name_of(mix->second.path) + " is of release " + mix->second.version.text() + ", and " +
                             name_of(mix->first.path) + " of " + mix->first.version.text());
  }
  if (install.headers && entry.release.version && install.headers->version != entry.release.version) {
    entry.problems.emplace_back("its headers are of another release");
  }
  if (Binary* file = host.files.at(install.file); file != nullptr && file->identity().is_stub) {
    entry.problems.emplace_back("it is a stub for linking, and every call fails");
  }
  (install.library->has_module ? answer.installs : answer.runtime_copies).push_back(std::move(entry));
}

/// The copy that a job here most likely uses: the active environment's, the loader's, a build's, or the only one.
const ListAnswer::Entry* copy_in_use(Host& host, const Library& library, const ListAnswer& answer) {
  std::vector<const ListAnswer::Entry*> copies;
  for (const ListAnswer::Entry& entry : answer.installs) {
    if (entry.install.library == &library) copies.push_back(&entry);
  }
  if (copies.size() < 2) return copies.empty() ? nullptr : copies.front();
  Strings own;
  if (const auto environment = active_environment(host.machine)) {
    for (const Install& install : installs_of(host, *environment)) own.push_back(install.file);
  }
  const auto claim = [&](const ListAnswer::Entry* entry) {
    return std::array{contains_same_file(own, entry->install.file), entry->loads, entry->chosen};
  };
  const ListAnswer::Entry* best = *std::ranges::max_element(copies, {}, claim);
  return contains(claim(best), true) ? best : nullptr;
}

void add_plugins(Host& host, ListAnswer& answer) {
  // A plugin may need cudart or HIP's runtime from a place that only the job's own program knows.
  Strings runtimes;
  for (const ListAnswer::Entry& entry : answer.runtime_copies) runtimes.push_back(entry.install.file);
  for (const Library& library : libraries_with_module) {
    const ListAnswer::Entry* copy = opens_plugins(library) ? copy_in_use(host, library, answer) : nullptr;
    if (copy != nullptr) append(answer.plugins, trace_plugins(host, copy->install.file, library, runtimes));
  }
}

void mark_choices(Host& host, ListAnswer& answer) {
  for (const Library& library : libraries_with_module) {
    const auto is_of_it = [&](const ListAnswer::Entry& entry) { return entry.install.library == &library; };
    if (std::ranges::none_of(answer.installs, is_of_it)) continue;
    const Choice choice = choose(host, {&library, {}, std::nullopt});
    for (ListAnswer::Entry& entry : answer.installs) {
      if (!choice.install || !is_of_it(entry) || !is_same_install(entry.install, *choice.install)) continue;
      entry.chosen = true;
      if (std::string reason = reason_for_another_cuda(host, choice); !reason.empty()) answer.reasons.push_back(reason);
    }
  }
}

std::string folder_to_list(const Machine& machine, const std::string& named) {
  std::string path = machine.absolute(named);
  if (named.empty() || !is_present(path)) throw InputError(named + ": there is no such folder");
  if (!is_folder(path)) throw InputError(named + ": it is no folder; gpudeps inspect reads a file");
  if (denied_at(path)) throw InputError(named + ": permission denied");
  return path;
}

}  // namespace

int run_list(const Options& options, Host& host, Console& console) {
  ListAnswer answer;
  for (const std::string& folder : options.operands) answer.folders.push_back(folder_to_list(host.machine, folder));
  Listing listing =
      answer.folders.empty() ? Listing{installs_on_machine(host)} : scan(host, answer.folders, console.err);
  for (const Unreadable& part : listing.unreadable) answer.problems.push_back(part.path + ": " + part.reason);
  for (const Install& install : listing.installs) add_install(host, install, answer);
  mark_choices(host, answer);

  if (options.all || options.json) {
    if (answer.folders.empty()) listing.runtime_copies = runtime_copies_that_load(host);
    for (const Install& copy : listing.runtime_copies) add_install(host, copy, answer);
    describe_node(host, answer);
    add_plugins(host, answer);
  }
  if (options.json) {
    console.out.line(to_json(answer));
  } else {
    print(console.out, answer);
  }
  return 0;
}

}  // namespace gpudeps
