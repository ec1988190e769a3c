#include "trace/plugins.h"

#include "plan/plugin_places.h"
#include "trace/faults.h"

namespace gpudeps {
namespace {

/// No plugin has had a version of the API that comes near this.
constexpr unsigned last_api = 40;

bool is_usable(const Plugin& plugin) { return plugin.state == Plugin::State::usable; }

/// A value as its writer meant it. NCCL takes quotes, spaces and a carriage return as part of the name.
std::string as_meant(const std::string& value) { return join(words(trim(value), "\"'"), ""); }

class PluginTracer {
 public:
  PluginTracer(const Process& process, size_t object, const Library& library)
      : process_(process),
        host_(process.host()),
        object_(object),
        library_(library),
        file_(host_.tidy(process.objects()[object].path)),
        release_(host_.files.release_of(file_).version),
        rules_(library, file_, release_),
        settings_(host_.machine, rules_) {}

  std::vector<Plugin> run() {
    if (rules_.apis(net_plugin()).empty()) return {};
    std::vector<Plugin> plugins = trace_net();
    const auto net = std::ranges::find_if(plugins, is_usable);
    const std::optional<Plugin> in_use = net == plugins.end() ? std::nullopt : std::optional(*net);
    for (const PluginKind& kind : std::span(plugin_kinds()).subspan(1)) {
      if (auto plugin = trace_other(kind, in_use)) plugins.push_back(std::move(*plugin));
    }
    // An env plugin can answer for any variable, so what the variables say may not hold.
    if (has_env_plugin()) {
      for (Plugin& plugin : plugins) plugin.stakes.reach = Reach::guarded;
    }
    return plugins;
  }

 private:
  Strings requested(const PluginKind& kind) const {
    const auto setting = settings_.get(kind.variable);
    return rules_.requested(kind, setting ? std::optional(setting->value) : std::nullopt);
  }

  std::vector<Plugin> trace_net() {
    std::vector<Plugin> plugins;
    for (const std::string& name : requested(net_plugin())) plugins.push_back(open_requested(net_plugin(), name));
    const auto network = rules_.is_at_least({2, 10}) ? settings_.get("NCCL_NET") : std::nullopt;
    const bool names_network = network && !network->value.empty();
    const bool has_usable = std::ranges::any_of(plugins, is_usable);
    const bool is_demanded = names_network && !rules_.has_network(as_meant(network->value)) && !has_usable;
    if (is_demanded && plugins.empty()) {
      plugins.push_back(blank(net_plugin(), true));
      plugins[0].state = Plugin::State::turned_off;
    }
    for (Plugin& plugin : plugins) {
      if (is_demanded) {
        plugin.stakes = {Reach::always, Loss::call};
        plugin.demanded_by = network;
      }
      // A list names the plugins of several kinds of machine, and a built-in network needs none.
      const bool is_spare = has_usable ? plugin.state == Plugin::State::not_found : names_network && !is_demanded;
      if (is_spare) plugin.stakes.reach = Reach::guarded;
    }
    std::erase_if(plugins, is_of_no_interest);
    return plugins;
  }

  std::optional<Plugin> trace_other(const PluginKind& kind, const std::optional<Plugin>& net) {
    const Strings names = requested(kind);
    if (names.empty()) return std::nullopt;
    if (rules_.apis(kind).empty()) {
      if (names[0].empty()) return std::nullopt;
      Plugin plugin = blank(kind, true);
      plugin.name = names[0];
      plugin.state = Plugin::State::unsupported;
      return plugin;
    }
    Plugin plugin = open_requested(kind, names[0]);
    for (const std::string& name : std::span(names).subspan(1)) {
      if (Plugin next = open_requested(kind, name); !is_usable(plugin) && is_usable(next)) plugin = std::move(next);
    }
    if (plugin.state == Plugin::State::not_found && net && kind.in_net_plugin_from &&
        rules_.is_at_least(*kind.in_net_plugin_from)) {
      if (Plugin packed = open(blank(kind, false), net->name); is_usable(packed)) return packed;
    }
    return is_of_no_interest(plugin) ? std::nullopt : std::optional(std::move(plugin));
  }

  static bool is_of_no_interest(const Plugin& plugin) {
    return plugin.state == Plugin::State::not_found && !plugin.asked_by && !plugin.demanded_by && !plugin.replacement;
  }

  bool has_env_plugin() const {
    if (!rules_.is_at_least({2, 28, 7})) return false;
    const auto setting = settings_.get("NCCL_ENV_PLUGIN");
    return setting ? lower(setting->value) != "none" : process_.locate("libnccl-env.so", object_).has_value();
  }

  Plugin blank(const PluginKind& kind, bool is_asked_for) const {
    Plugin plugin{&kind, Plugin::State::not_found, {Reach::always, Loss::speed}, &library_, release_, file_};
    if (is_asked_for) plugin.asked_by = settings_.get(kind.variable);
    plugin.accepted = rules_.apis(kind);
    return plugin;
  }

  /// NCCL goes on to the next spelling until a file opens. If none does, one that was at least found tells the most.
  Plugin open_requested(const PluginKind& kind, const std::string& name) {
    const Plugin unopened = blank(kind, !name.empty());
    const Strings spellings = rules_.spellings(kind, name);
    Plugin plugin = unopened;
    if (!spellings.empty()) plugin.name = has(name, ".so") || name.empty() ? spellings.front() : spellings.back();
    for (const std::string& spelling : spellings) {
      Plugin attempt = open(unopened, spelling);
      const bool opens = is_usable(attempt) || attempt.state == Plugin::State::no_shared_api;
      if (opens || (attempt.state != Plugin::State::not_found && plugin.state == Plugin::State::not_found))
        plugin = std::move(attempt);
      if (opens) break;
    }
    if (is_usable(plugin)) return plugin;
    if (name.empty() && plugin.state == Plugin::State::not_found) plugin.stakes.reach = Reach::guarded;
    // Nobody misses a tuner or a profiler that was never asked for.
    if (!name.empty() || &kind == &net_plugin()) plugin.replacement = find_replacement(plugin, name);
    return plugin;
  }

  Plugin open(Plugin plugin, const std::string& name) {
    plugin.name = name;
    if (rules_.means_static(name)) {
      look_up_symbols(plugin, process_.scope(0));
      plugin.path = host_.tidy(process_.objects()[0].path);
      return plugin;
    }
    const Process::Mark mark = process_.mark();
    const Request request = process_.requests()[process_.open(name, object_)];
    plugin.faults = faults_since(process_, mark, {});
    std::erase_if(plugin.faults, [](const Fault& fault) { return fault.stakes.loss == Loss::nothing; });
    if (request.object) look_up_symbols(plugin, process_.closure(*request.object));
    process_.return_to(mark);

    if (request.search.found) {
      plugin.path = host_.tidy(request.search.found->path);
      plugin.via = request.search.found->via;
    } else if (!plugin.faults.empty()) {
      plugin.path = plugin.faults.front().file;  // a file that the loader passes over
    }
    if (plugin.path.empty() || plugin.faults.empty()) return plugin;
    plugin.state = Plugin::State::will_not_load;
    plugin.api.reset();
    plugin.folders_of_dependencies = folders_that_cure(plugin.faults);
    return plugin;
  }

  void look_up_symbols(Plugin& plugin, const std::vector<size_t>& objects) const {
    for (unsigned api = 1; api <= last_api; ++api) {
      const Import symbol{std::string(plugin.kind->symbol) + std::to_string(api)};
      const auto exports_it = [&](size_t index) {
        Binary* file = process_.objects()[index].file;
        return file != nullptr && file->exports(symbol);
      };
      if (std::ranges::none_of(objects, exports_it)) continue;
      plugin.offered.insert(api);
      if (plugin.accepted.contains(api)) plugin.api = api;
    }
    plugin.state = plugin.api ? Plugin::State::usable : Plugin::State::no_shared_api;
  }

  Strings folders_that_cure(const std::vector<Fault>& faults) const {
    Strings folders;
    for (const Fault& fault : faults) {
      const Strings copies =
          fault.kind == FaultKind::not_found ? in_plugin_places(host_.machine, fault.load.name) : Strings();
      if (copies.empty()) return {};
      add_once(folders, parent_of(copies.front()));
    }
    return folders;
  }

  /// The files that may be meant: in the usual places, or where the variable points in a way that this release ignores.
  Strings files_meant(const PluginKind& kind, const std::string& name) const {
    const std::string meant = as_meant(name);
    const std::string prefix = rules_.prefix(kind);
    if (meant.empty()) {
      Strings files = in_plugin_places(host_.machine, prefix + ".so");
      append(files, in_plugin_places(host_.machine, prefix + "-ofi.so"));
      return files;
    }
    const std::string with_infix = prefix + "-" + meant + ".so";
    Strings files;
    for (const std::string& spelling : {meant, with_infix}) {
      if (const auto file = process_.locate(spelling, object_)) files.push_back(host_.tidy(*file));
      if (has(spelling, ".so")) append(files, in_plugin_places(host_.machine, name_of(spelling)));
    }
    return files;
  }

  std::optional<Plugin::Replacement> find_replacement(const Plugin& plugin, const std::string& name) {
    const PluginKind& kind = *plugin.kind;
    for (const std::string& file : files_meant(kind, name)) {
      const Plugin trial = open(blank(kind, false), file);
      const bool fits = std::ranges::any_of(trial.offered, [&](unsigned api) { return trial.accepted.contains(api); });
      if (same_file(file, plugin.path) || !fits || (!is_usable(trial) && trial.folders_of_dependencies.empty()))
        continue;
      if (plugin.via && *plugin.via < Via::library_path) continue;  // LD_LIBRARY_PATH would not come first.

      Plugin::Replacement replacement{file, std::nullopt, trial.folders_of_dependencies};
      const std::string file_name = name_of(file);
      if (!same_file(file, process_.locate(file_name, object_).value_or("")))
        replacement.folders.insert(replacement.folders.begin(), parent_of(file));
      if (contains(rules_.spellings(kind, name), file_name)) return replacement;
      replacement.value = rules_.value_for(kind, file_name);
      if (replacement.value) return replacement;
    }
    return std::nullopt;
  }

  /// A copy, to which each plugin is added for a moment.
  Process process_;
  Host& host_;
  size_t object_;
  const Library& library_;
  std::string file_;
  std::optional<Version> release_;
  PluginRules rules_;
  NcclSettings settings_;
};

}  // namespace

bool opens_plugins(const Library& library) { return library.version_call == "ncclGetVersion"; }

std::vector<Plugin> trace_plugins(const Process& process, size_t object, const Library& library, Reach reach) {
  std::vector<Plugin> plugins = PluginTracer(process, object, library).run();
  for (Plugin& plugin : plugins) plugin.stakes = plugin.stakes.then(reach);
  return plugins;
}

std::vector<Plugin> trace_plugins(Host& host, const std::string& path, const Library& library,
                                  const Strings& companions) {
  if (!is_file(usual_loader(system_cpu()))) return {};
  Process process(host, system_cpu());
  for (const std::string& companion : companions) process.open(companion);
  const std::optional<size_t> object = process.requests()[process.open(path)].object;
  return object ? PluginTracer(process, *object, library).run() : std::vector<Plugin>();
}

}  // namespace gpudeps
