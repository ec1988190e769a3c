#include "trace/parts.h"

namespace gpudeps {
namespace {

class Replay {
 public:
  Replay(Tracer& tracer, const Process& start, size_t main, const Step& step)
      : tracer_(tracer),
        launch_(tracer.launch),
        start_(start),
        files_(start.host().files),
        main_(main),
        file_(*start.objects()[main].file),
        library_(*file_.identity().library),
        step_(step),
        calls_(launch_.calls_to(library_)) {
    const auto name = library_name_of(start.objects()[main]);
    const auto major = name ? name->major() : std::nullopt;
    major_ = major.value_or(0);
    list_parts();
    list_suffixes(name ? name->suffix : std::nullopt);
  }

  Process run() {
    Process usual = call_in_order(parts_);
    if (!any_failed_ && launch_.mixes.empty() && is_alike_in_any_order(usual)) return usual;
    for (size_t first = 1; first < parts_.size(); ++first) {
      Strings order = parts_;
      std::rotate(order.begin(), order.begin() + static_cast<ptrdiff_t>(first),
                  order.begin() + static_cast<ptrdiff_t>(first) + 1);
      call_in_order(order);
    }
    return usual;
  }

 private:
  /// Whether each request that got what an earlier call had loaded would have found the same file by itself.
  bool is_alike_in_any_order(const Process& usual) const {
    const Process::Mark mark = start_.mark();
    return std::ranges::all_of(std::span(usual.requests()).subspan(mark.requests), [&](const Request& request) {
      if (request.object < mark.objects || request.search.found->via != Via::loaded) return true;
      const auto own = search_library(usual.host(), usual.glibc(), usual.search_lists(request.requester), request.name);
      return own.found && files_.at(own.found->path) == usual.objects()[*request.object].file;
    });
  }

  const std::string& main_path() const { return start_.objects()[main_].path; }
  std::string path_beside(const std::string& part) const {
    return join_path(parent_of(main_path()), soname_of(library_, part, major_));
  }

  /// The parts that the main file names, in the catalog's order and then the ones that it does not know yet.
  void list_parts() {
    Strings named;
    for (const std::string& text : file_.mentions().library_names) {
      const auto name = parse_library_name(text);
      if (name && name->library == &library_ && !name->part.empty()) add_once(named, name->part);
    }
    for (const std::string& part : parts_opened_by(library_, Role::main)) {
      if (contains(named, part) || files_.at(path_beside(part)) != nullptr) parts_.push_back(part);
    }
    for (const std::string& part : named) add_once(parts_, part);
  }

  /// Older main files ask for the SONAME alone. Newer ones try their full release first, and shorter names after it.
  void list_suffixes(const std::optional<Version>& in_soname) {
    const std::string major = ".so." + std::to_string(major_);
    if (has_loose_parts(library_, Version{major_})) {
      suffixes_ = {major};
      return;
    }
    auto release = files_.release_of(main_path()).version;
    if (!release && in_soname && in_soname->size() == 3) release = in_soname;
    const auto& series = file_.identity().series_of_parts;
    if (series && (!release || release->first(2) != *series)) release = Version{(*series)[0], (*series)[1], 0};
    if (release) suffixes_ = {".so." + release->text(), ".so." + release->first(2).text()};
    append(suffixes_, {major, ".so"});
  }

  Process call_in_order(const Strings& order) {
    Process process = start_;
    if (order.empty()) return process;
    first_part_ = order.front();
    std::optional<size_t> core;
    for (const std::string& part : order) {
      const auto object = open_part(process, main_, part, reach_of(part));
      if (!core && file_of(library_, part).role == Role::core) core = object;
    }
    for (const std::string& engine : parts_opened_by(library_, Role::core)) {
      if (core) open_part(process, *core, engine, std::nullopt);
    }
    return process;
  }

  /// Without a `reach`, a part that is not found is not worth a word.
  std::optional<size_t> open_part(Process& process, size_t opener, const std::string& part,
                                  std::optional<Reach> reach) {
    const Process::Mark mark = process.mark();
    std::string to_blame = soname_of(library_, part, major_);
    bool any_found = false;
    for (const std::string& suffix : suffixes_) {
      const std::string name = file_stem(library_, part) + suffix;
      if (!process.locate(name, opener)) continue;
      if (!any_found) to_blame = name;
      any_found = true;
      const auto object = process.requests()[process.open(name, opener)].object;
      note_mix(process, part);
      if (object && loaded_since(process, mark)) {
        tracer_.record(process, mark, step_for(Reach::always, ""));
        return object;
      }
      any_failed_ = true;
      process.return_to(mark);
    }
    if (!any_found && !reach) return std::nullopt;
    process.open(to_blame, opener);
    const std::string call = part == first_part_ && any_found ? a_call_of(part) : "";
    // What fails only after another part was called first shows again when its own turn as the first comes.
    const bool is_told_later = any_found && part != first_part_ && reach;
    tracer_.record(process, mark, step_for(is_told_later ? Reach::guarded : reach.value_or(Reach::always), call));
    process.return_to(mark);
    return std::nullopt;
  }

  /// A part that fails ends the program, even in a package that could have done without the GPU.
  Step step_for(Reach reach, const std::string& call) const {
    Step step = step_.leading_to("", main_, Step::Manner::part, {reach, Loss::call});
    step.stakes.loss = Loss::call;
    step.first_call = call;
    return step;
  }

  void note_mix(const Process& process, const std::string& part) {
    Strings paths{tidy_path(main_path())};
    for (const Object& object : process.objects()) {
      const auto name = library_name_of(object);
      if (name && name->library == &library_ && !name->part.empty() && name->major() == major_) {
        paths.push_back(tidy_path(object.path));
      }
    }
    const auto files = find_mix(files_, paths);
    if (!files) return;
    Mix mix{&library_, files->first, files->second, std::nullopt, a_call_of(part), step_for(Reach::always, "").stakes};
    for (const Request& request : process.requests()) {
      const auto& found = request.search.found;
      if (found && !mix.via && tidy_path(found->path) == mix.second.path) mix.via = found->via;
    }
    const auto is_known = [&](const Mix& known) { return known.second.path == mix.second.path; };
    if (std::ranges::none_of(launch_.mixes, is_known)) launch_.mixes.push_back(std::move(mix));
  }

  bool implements(const std::string& part, const std::string& function) const {
    const auto path = start_.locate(soname_of(library_, part, major_), main_);
    Binary* file = path ? files_.at(*path) : nullptr;
    return file != nullptr && file->exports({function});
  }

  Strings imported_functions() const {
    Strings names;
    for (const Import* call : calls_) {
      if (file_.exports(*call)) names.push_back(call->name);
    }
    std::ranges::sort(names);
    return names;
  }

  /// A part matters if it is the core, if something imports a function that only it can implement, or if it is there
  /// and the install is judged as a whole.
  Reach reach_of(const std::string& part) {
    const auto [slot, is_new] = reaches_.try_emplace(part, Reach::guarded);
    if (!is_new) return slot->second;
    const bool exists = start_.locate(soname_of(library_, part, major_), main_).has_value();
    const auto is_its_job = [&](const std::string& function) {
      if (exists) return implements(part, function);
      return std::ranges::none_of(parts_, [&](const std::string& other) { return implements(other, function); });
    };
    if (file_of(library_, part).role == Role::core || (exists && launch_.is_install()) ||
        std::ranges::any_of(imported_functions(), is_its_job)) {
      slot->second = Reach::always;
    }
    return slot->second;
  }

  /// A function of the part to name to people: one that is imported, else one that creates something.
  std::string a_call_of(const std::string& part) const {
    // The core opens the engines when a handle is made.
    if (file_of(library_, part).opened_by == Role::core) return std::string(library_.symbol_prefixes[0]) + "Create";
    Strings functions = imported_functions();
    functions.emplace_back(library_.version_call);
    for (const Symbol& symbol : file_.symbols()) {
      if (symbol.defined() && has(symbol.name, "Create")) functions.push_back(symbol.name);
    }
    const auto found = std::ranges::find_if(functions, [&](const std::string& name) { return implements(part, name); });
    return found != functions.end() ? *found : "a function of " + file_stem(library_, part);
  }

  Tracer& tracer_;
  Launch& launch_;
  const Process& start_;
  Files& files_;
  size_t main_;
  Binary& file_;
  const Library& library_;
  const Step& step_;
  std::vector<const Import*> calls_;
  unsigned major_ = 0;
  Strings parts_;
  Strings suffixes_;
  std::map<std::string, Reach> reaches_;
  std::string first_part_;
  bool any_failed_ = false;
};

}  // namespace

Process replay_parts(Tracer& tracer, const Process& process, size_t main, const Step& step) {
  return Replay(tracer, process, main, step).run();
}

}  // namespace gpudeps
