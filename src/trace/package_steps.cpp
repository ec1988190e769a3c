#include "trace/package_steps.h"

namespace gpudeps {
namespace {

class PackageImport {
 public:
  PackageImport(Process& process, const InstalledPackages& packages, Tracer* tracer)
      : process_(process), packages_(packages), tracer_(tracer) {}

  void run(const Package& row) {
    using enum Step::Kind;
    // An older release may well open older names, so their absence proves nothing.
    const bool predates_row = release_of_wheel(packages_.find(std::string(row.import_name)).version) < row.first;
    for (const Step& step : row.steps) {
      // A step that belongs to an absent file, such as a plugin, does not happen.
      if (!step.from.empty() && !packages_.file(step.from)) continue;
      const Need need = predates_row ? std::max(step.need, Need::optional) : step.need;
      if (step.kind == load || step.kind == load_global) {
        load_file(step);
      } else if (step.kind == preload_first) {
        preload_first_of(step);
      } else if (step.kind == open) {
        open_first_of(names_of(step), step, need);
      } else if (step.kind == open_each) {
        for (const std::string& name : names_of(step)) open_first_of({name}, step, need);
      } else if (step.kind != import) {
        preload_wheels(step);
      } else if (const Package* other = packages_.find(std::string(step.what)).row) {
        run(*other);
      }
    }
  }

 private:
  void trace(Process::Mark mark, const Circumstances& circumstances) {
    if (tracer_ != nullptr) tracer_->record_only(process_, mark, circumstances);
  }

  void load_file(const Step& step) {
    const auto path = packages_.file(step.what);
    if (!path) return;
    const bool global = step.kind == Step::Kind::load_global;
    Process::Mark mark = process_.mark();
    process_.open(*path, 0, global);
    note_cuda_major();
    if (!step.rescue.empty() && !loaded_since(process_, mark) && has_all_wheels(step.rescue)) {
      process_.return_to(mark);
      preload_wheels({Step::Kind::preload, step.rescue});
      mark = process_.mark();
      process_.open(*path, 0, global);
    }
    trace(mark, {step.need});
  }

  void note_cuda_major() {
    constexpr std::string_view runtime = "libcudart.so.";
    for (const Request& request : process_.requests()) {
      if (request.name.starts_with(runtime)) cuda_major_ = split(request.name.substr(runtime.size()), ".")[0];
    }
  }

  bool has_cuda_runtime() const {
    return std::ranges::any_of(process_.objects(),
                               [](const Object& object) { return has(object.path, "libcudart.so"); });
  }

  /// The first folder of the import path that has it in any layout.
  std::optional<std::string> find_wheel(std::string_view entry) const {
    const Strings names = split(entry.substr(entry.starts_with('?') ? 1 : 0), ":");
    const bool is_exact = names.back().starts_with("lib");
    const std::string file = "/lib/" + (is_exact ? names.back() : "lib" + names.back() + ".so.*[0-9]");
    Strings layouts{"nvidia/" + names.front() + file};
    if (!is_exact) append(layouts, {"nvidia/cu" + cuda_major_ + file, names.front() + file});
    for (const std::string& folder : packages_.environment().import_path) {
      for (const std::string& layout : layouts) {
        if (const Strings paths = glob_below(folder, layout); !paths.empty()) return paths.front();
      }
    }
    return std::nullopt;
  }

  /// Where one is missing the import raises an error, even if the others would have been enough.
  bool has_all_wheels(std::string_view wheels) const {
    return std::ranges::all_of(words(wheels),
                               [&](const std::string& entry) { return entry.starts_with('?') || find_wheel(entry); });
  }

  /// Whether the loader came to a file that is cut short. It then dies of SIGBUS, which no package can catch.
  bool crashed_since(Process::Mark mark) const {
    return std::ranges::any_of(std::span(process_.requests()).subspan(mark.requests), [&](const Request& request) {
      const auto& found = request.search.found;
      return found && process_.host().files.at(found->path)->state() == Binary::State::cut;
    });
  }

  /// Whether it loaded. A failure leaves no trace, since the package catches it.
  bool try_to_open(const std::string& name, Need need) {
    const Process::Mark mark = process_.mark();
    process_.open(name);
    const bool loaded = loaded_since(process_, mark);
    if (loaded || crashed_since(mark)) trace(mark, {.need = need, .is_preload = has(name, "/")});
    if (!loaded) process_.return_to(mark);
    return loaded;
  }

  void preload_wheels(const Step& step) {
    const bool is_for_cuda = step.kind != Step::Kind::preload;
    if (is_for_cuda && !has_cuda_runtime()) return;
    for (const std::string& entry : words(step.what)) {
      const auto path = find_wheel(entry);
      if (!path && step.kind == Step::Kind::preload_for_cuda_until_missing) return;
      if (path && !try_to_open(*path, step.need) && is_for_cuda) return;
    }
  }

  Strings names_of(const Step& step) const {
    return step.choose == nullptr ? words(step.what) : step.choose(packages_, process_.host().machine);
  }

  void preload_first_of(const Step& step) {
    for (const std::string& name : names_of(step)) {
      if (try_to_open(name, step.need)) return;
    }
  }

  size_t caller_of(const Step& step) const {
    const auto path = step.from.empty() ? std::nullopt : packages_.file(step.from);
    const auto& objects = process_.objects();
    const auto found = std::ranges::find(objects, path ? process_.host().files.at(*path) : nullptr, &Object::file);
    return found == objects.end() ? 0 : static_cast<size_t>(found - objects.begin());
  }

  void open_first_of(const Strings& names, const Step& step, Need need) {
    if (names.empty() || tracer_ == nullptr) return;
    const size_t caller = caller_of(step);
    auto name =
        std::ranges::find_if(names, [&](const std::string& one) { return process_.locate(one, caller).has_value(); });
    if (name != names.end() && site_folder_holding(*name) && try_to_open(*name, need)) return;
    // Where none is found, a name that the loader searches for says more than a path.
    if (name == names.end()) name = std::ranges::find_if(names, [](const std::string& one) { return !has(one, "/"); });
    tracer_->open_later(name == names.end() ? names.front() : *name, caller, need);
  }

  Process& process_;
  const InstalledPackages& packages_;
  Tracer* tracer_;
  std::string cuda_major_ = "[0-9]*";
};

}  // namespace

void import_package(Process& process, const InstalledPackages& packages, const Package& row, Tracer* tracer) {
  const Process::Mark mark = process.mark();
  PackageImport(process, packages, tracer).run(row);
  if (tracer != nullptr) tracer->follow(process, mark, Need::required);
}

}  // namespace gpudeps
