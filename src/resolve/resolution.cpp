#include "resolve/resolution.h"

namespace gpudeps {
namespace {

class Resolver {
 public:
  Resolver(const Process& process, std::span<const AssumedLibrary> assumed)
      : process_(process), objects_(process.objects()), assumed_(assumed) {}

  Resolution run(Process::Mark mark) {
    for (size_t index = mark.requests; index < process_.requests().size(); ++index) check_request(index);
    // Reading the tables is what shows damage, which has to be known before any symbol is called missing.
    for (size_t index = mark.objects; index < objects_.size(); ++index) {
      if (objects_[index].file != nullptr) objects_[index].file->required_symbols();
    }
    for (size_t index = mark.objects; index < objects_.size(); ++index) {
      if (objects_[index].file == nullptr || objects_[index].file->is_damaged()) continue;
      check_symbols(index, check_versions(index));
    }
    for (size_t index = mark.objects; index < objects_.size(); ++index) {
      if (objects_[index].file != nullptr) check_file(index);
    }
    return std::move(result_);
  }

 private:
  const AssumedLibrary* assumption_for(const Request& request) const {
    const auto found = std::ranges::find(assumed_, request.name, &AssumedLibrary::name);
    return found == assumed_.end() || request.search.found ? nullptr : &*found;
  }

  void check_request(size_t index) {
    const Request& request = process_.requests()[index];
    // The loader only warns about a preload that it cannot use, unless it crashes on it.
    const ElfFile* file = request.search.found ? process_.host().files.at(request.search.found->path) : nullptr;
    const bool crashes = file != nullptr && file->state() == ElfFile::State::cut;
    if (request.object || assumption_for(request) != nullptr) return;
    if (request.kind == Request::Kind::preload && !crashes) return;
    if (file == nullptr) {
      result_.not_found.push_back(index);
    } else {
      result_.refusals.push_back({reason_to_refuse(request.search.found->path, *file), index});
    }
  }

  void check_file(size_t index) {
    using enum FaultKind;
    const Object& object = objects_[index];
    const auto refuse = [&](FaultKind kind, const std::string& problem) {
      result_.refusals.push_back({{kind, object.path, problem}, process_.first_request_for(index)});
    };
    const Dynamic& dynamic = object.file->dynamic();
    if (object.file->is_damaged()) {
      refuse(damaged, reason_to_refuse(object.path, *object.file).problem);
    } else if (process_.host().is_on_noexec_mount(object.path)) {
      refuse(noexec_mount, "lies on a file system that is mounted noexec");
    } else if (object.root != 0 && (dynamic.tag(DT_FLAGS_1) & DF_1_NOOPEN) != 0) {
      refuse(nodlopen, "was linked with -z nodlopen");
    } else if (dynamic.wants_executable_stack && refuses_stack(process_, object)) {
      refuse(executable_stack, "asks for an executable stack");
    } else if (process_.glibc().refuses_level(dynamic.x86_level)) {
      refuse(cpu_level,
             "is built for x86-64-v" + std::to_string(dynamic.x86_level) + ", which this processor cannot run");
    }
  }

  /// Whether the loader binds a symbol of that version to a `provider` without a table of versions, and aborts.
  bool aborts_on(size_t index, const VersionNeed& need, size_t provider) {
    ElfFile& offering = *objects_[provider].file;
    if (!process_.glibc().asserts_version_table() || offering.dynamic().tags.contains(DT_VERSYM)) return false;
    const std::vector<size_t>& scope = scope_of(index).objects;
    return std::ranges::any_of(objects_[index].file->required_symbols(), [&](const Import& import) {
      if (import.version != need.name || import.version_file != need.file) return false;
      const auto defines = [&](size_t other) {
        return (other != index || !import.is_copied) && objects_[other].file->exports(import);
      };
      const auto first = std::ranges::find_if(scope, defines);
      return first != scope.end() && *first == provider;
    });
  }

  /// Returns the names of those that are missing.
  Strings check_versions(size_t index) {
    Strings missing;
    for (const VersionNeed& need : objects_[index].file->dynamic().version_needs) {
      const auto provider = process_.loaded_as(need.file);
      if (need.weak || !provider || objects_[*provider].file->is_damaged()) continue;
      // The loader only warns about a file that defines no versions at all.
      const Dynamic& offered = objects_[*provider].file->dynamic();
      if (offered.defines_version(need.name)) continue;
      if (offered.versions_defined.empty() && !aborts_on(index, need, *provider)) continue;
      result_.missing_versions.push_back({index, *provider, need.name});
      missing.push_back(need.name);
    }
    return missing;
  }

  struct Scope {
    std::vector<size_t> objects;
    std::set<const ElfFile*> files;
  };

  const Scope& scope_of(size_t index) {
    const auto [slot, is_new] = scopes_.try_emplace(objects_[index].root);
    Scope& scope = slot->second;
    if (!is_new) return scope;
    scope.objects = process_.scope(index);
    std::erase_if(scope.objects, [&](size_t other) { return objects_[other].file == nullptr; });
    for (const size_t other : scope.objects) scope.files.insert(objects_[other].file);
    return scope;
  }

  /// What was bound before is bound again if the files that defined it are in this scope too.
  std::vector<const Import*> unbound_imports(ElfFile& file, const Scope& scope) {
    const auto [slot, is_new] = process_.host().bindings.try_emplace(&file);
    Bindings& bindings = slot->second;
    if (is_new || !std::ranges::includes(scope.files, bindings.providers)) {
      bindings = {};
      for (const Import& import : file.required_symbols()) bindings.unbound.push_back(&import);
    }
    for (const size_t index : scope.objects) {
      ElfFile* other = objects_[index].file;
      const auto is_bound = [&](const Import* import) {
        return (other != &file || !import->is_copied) && other->exports(*import);
      };
      if (std::erase_if(bindings.unbound, is_bound) != 0) bindings.providers.insert(other);
    }
    return bindings.unbound;
  }

  /// Whether a file that the scope lacks, or cannot use, may be the one that defines `import`.
  bool may_be_lost_with_a_file(const Import& import, const std::vector<const Request*>& failed) const {
    return std::ranges::any_of(failed, [&](const Request* request) {
      const AssumedLibrary* assumed = assumption_for(*request);
      if (!import.version_file.empty()) return import.version_file == request->name;
      return assumed == nullptr || assumed->defines(import.name);
    });
  }

  void check_symbols(size_t index, const Strings& missing_versions) {
    const Scope& scope = scope_of(index);
    std::vector<const Import*> unbound = unbound_imports(*objects_[index].file, scope);
    if (unbound.empty()) return;
    std::vector<const Request*> failed;
    for (const Request& request : process_.requests()) {
      if (request.kind != Request::Kind::needed || !scope.files.contains(objects_[request.requester].file)) continue;
      if (!request.object || objects_[*request.object].file->is_damaged()) failed.push_back(&request);
    }
    std::erase_if(unbound, [&](const Import* import) {
      return contains(missing_versions, import->version) || may_be_lost_with_a_file(*import, failed);
    });
    if (!unbound.empty()) result_.missing_symbols.push_back({index, std::move(unbound)});
  }

  const Process& process_;
  const std::vector<Object>& objects_;
  std::span<const AssumedLibrary> assumed_;
  std::map<size_t, Scope> scopes_;
  Resolution result_;
};

}  // namespace

Resolution resolve(const Process& process, Process::Mark mark, std::span<const AssumedLibrary> assumed) {
  return Resolver(process, assumed).run(mark);
}

bool refuses_stack(const Process& process, const Object& object) {
  if (process.glibc().version() < Version{2, 41}) return false;
  const Strings tunables = words(process.host().machine.get("GLIBC_TUNABLES"), ":");
  if (contains(tunables, "glibc.rtld.execstack=2")) return false;
  if (contains(tunables, "glibc.rtld.execstack=0")) return true;
  return object.root != 0 && std::ranges::none_of(process.objects(), [](const Object& other) {
           return other.root == 0 && other.file != nullptr && other.file->dynamic().wants_executable_stack;
         });
}

}  // namespace gpudeps
