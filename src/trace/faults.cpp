#include "trace/faults.h"

#include "fs/paths.h"
#include "installs/listing.h"
#include "resolve/provider.h"
#include "trace/labels.h"

namespace gpudeps {
namespace {

class FaultFinder {
 public:
  FaultFinder(const Process& process, const Step& step) : process_(process), host_(process.host()), step_(step) {}

  std::vector<Fault> run(Process::Mark mark) {
    Resolution resolution = resolve_with_driver(process_, mark);
    for (const size_t request : resolution.not_found) add_not_found(process_.requests()[request]);
    for (const Refusal& refusal : resolution.refusals) add_refusal(refusal);
    for (const Request& request : std::span(process_.requests()).subspan(mark.requests)) {
      if (request.object) check_found(request, *request.object >= mark.objects);
    }
    std::map<std::pair<size_t, size_t>, Strings> versions;
    for (const MissingVersion& one : resolution.missing_versions)
      add_once(versions[{one.object, one.provider}], one.name);
    for (auto& [pair, names] : versions) {
      Fault fault = fault_between(FaultKind::missing_versions, pair.first, pair.second);
      fault.versions = std::move(names);
      add_lack(std::move(fault));
    }
    for (MissingSymbols& missing : resolution.missing_symbols) add_missing_symbols(missing);
    return std::move(faults_);
  }

 private:
  Fault new_fault(FaultKind kind) const {
    Fault fault{{kind}, step_.stakes};
    fault.reason = step_.reason;
    fault.first_call = step_.first_call;
    return fault;
  }

  Fault fault_at(FaultKind kind, const Request& request) const {
    Fault fault = new_fault(kind);
    fault.load = load_for(process_, request, step_);
    add_hidden_copies(fault.load, process_, request);
    fault.needer = fault.load.asked_by;
    fault.file = fault.load.path;
    return fault;
  }

  /// The request that counts is the one that brought the provider in, since that decided which copy it is.
  Fault fault_between(FaultKind kind, size_t needer, size_t provider) const {
    const auto request = process_.first_request_for(provider);
    Fault fault = request ? fault_at(kind, process_.requests()[*request]) : new_fault(kind);
    fault.needer = host_.tidy(process_.objects()[needer].path);
    fault.file = host_.tidy(process_.objects()[provider].path);
    return fault;
  }

  void add_file_fault(Fault fault, const FileFault& cause) {
    fault.blame({cause.kind, host_.tidy(cause.file), cause.problem});
    faults_.push_back(std::move(fault));
  }

  void add_not_found(const Request& request) {
    Fault fault = fault_at(FaultKind::not_found, request);
    // What is opened later may be absent, but once it is found, its own needs count.
    if (request.kind == Request::Kind::opened || step_.manner != Step::Manner::later) {
      fault.stakes = fault.stakes.then(step_.excuses.absence);
    }
    if (step_.excuses.is_loaded_first && fault.load.part.empty() && step_.excuses.is_loaded_first(request.name)) {
      fault.stakes = fault.stakes.then(Reach::guarded);
    }
    const FileFault* passed = first_bad_file(request.search.passed_over);
    add_file_fault(std::move(fault), passed != nullptr ? *passed : FileFault{});
  }

  void add_refusal(const Refusal& refusal) {
    Fault fault =
        refusal.request ? fault_at(refusal.kind, process_.requests()[*refusal.request]) : new_fault(refusal.kind);
    // A library that is judged by itself is opened only for want of a program, which may well link it.
    if (refusal.kind == FaultKind::nodlopen && fault.needer.empty()) return;
    if (refusal.kind == FaultKind::cpu_level) fault.stakes = fault.stakes.then(step_.excuses.absence);
    add_file_fault(std::move(fault), refusal);
  }

  /// The loader is content, but it passed a bad file over, or the catalog knows the file for another.
  void check_found(const Request& request, bool is_new) {
    if (const FileFault* passed = first_bad_file(request.search.passed_over)) {
      Fault fault = fault_at(passed->kind, request);
      fault.stakes = fault.stakes.then(Loss::nothing);
      add_file_fault(std::move(fault), *passed);
    }
    if (!is_new || request.search.found->via == Via::loaded) return;
    const Object& object = process_.objects()[*request.object];
    const auto wrong = disguise_of(host_.files, host_.tidy(object.path), request.name, process_.glibc().cpu());
    if (!wrong || object.file->is_damaged()) return;
    Fault fault = fault_at(wrong->kind, request);
    fault.stakes = fault.stakes.then(Loss::call);
    add_file_fault(std::move(fault), *wrong);
  }

  /// A file that lacks what is asked of it and has another SONAME is another library under that name.
  void add_lack(Fault fault) {
    const auto is_its_disguise = [&](const Fault& other) {
      return other.kind == FaultKind::wrong_library && other.file == fault.file;
    };
    const std::string soname = fault.file.empty() ? "" : host_.files.at(fault.file)->dynamic().soname;
    const bool is_disguised = has(fault.load.name, ".so.") && !has(fault.load.name, "/") && !soname.empty() &&
                              !soname.starts_with(fault.load.name);
    if (const auto known = std::ranges::find_if(faults_, is_its_disguise); known != faults_.end()) {
      known->stakes = fault.stakes;
      return;
    }
    if (is_disguised && fault.load.library == nullptr) {
      fault.kind = FaultKind::wrong_library;
      fault.problem = "is really " + soname;
    }
    faults_.push_back(std::move(fault));
  }

  void add_missing_symbols(MissingSymbols& missing) {
    drop_supplied_symbols(process_, missing, step_.excuses);
    // By the file that their version names, and the one that their spelling does.
    std::map<std::pair<std::string, std::optional<size_t>>, std::vector<const Import*>> groups;
    for (const Import* import : missing.imports) {
      groups[{import->version_file, provider_by_prefix(process_, missing.object, import->name)}].push_back(import);
    }
    for (auto& [key, imports] : groups) {
      std::ranges::sort(imports, {}, &Import::name);
      const auto provider = blame_for(process_, missing.object, imports);
      Fault fault = new_fault(FaultKind::missing_symbols);
      fault.needer = host_.tidy(process_.objects()[missing.object].path);
      if (provider) {
        fault = fault_between(fault.kind, missing.object, provider->object);
        fault.other_abi = provider->other_abi;
        std::iter_swap(imports.begin(), std::ranges::find(imports, provider->import));
      }
      for (const Import* import : imports) fault.symbols.push_back(*import);
      if (!provider && !is_exported_by_an_install(*imports.front()))
        fault.stakes = fault.stakes.then(step_.excuses.stray_symbols);
      if (provider && rests_on_likeness_alone(fault)) fault.stakes = fault.stakes.then(step_.excuses.alike_symbols);
      add_lack(std::move(fault));
    }
  }

  /// A plugin may take anything from the program that opens it, but a GPU library's functions have to be linked.
  bool is_exported_by_an_install(const Import& symbol) const {
    const auto is_its_function = [&](const Library& library) { return is_function_of(library, symbol.name); };
    if (std::ranges::none_of(libraries_with_module, is_its_function)) return false;
    return std::ranges::any_of(installs_on_machine(host_), [&](const Install& install) {
      Binary* file = host_.files.at(install.file);
      return file != nullptr && file->exports(symbol);
    });
  }

  /// Plugins take C functions from their program whose names start like those of some library that they link.
  static bool rests_on_likeness_alone(const Fault& fault) {
    const auto is_plain = [](const Import& symbol) { return symbol.version.empty() && !symbol.name.starts_with("_Z"); };
    return fault.load.library == nullptr && fault.load.hidden.empty() && !has(name_of(fault.needer), ".so.") &&
           std::ranges::all_of(fault.symbols, is_plain);
  }

  const Process& process_;
  Host& host_;
  const Step& step_;
  std::vector<Fault> faults_;
};

}  // namespace

std::vector<Fault> faults_since(const Process& process, Process::Mark mark, const Step& step) {
  return FaultFinder(process, step).run(mark);
}

std::optional<FileFault> disguise_of(Files& files, const std::string& path, const std::string& name, const Cpu& cpu) {
  const auto claimed = parse_library_name(name);
  if (!claimed) return std::nullopt;
  // Nothing speaks against a file that has the right SONAME, and is no other library that the catalog knows.
  Binary& file = *files.at(path);
  const bool may_be_it =
      file.identity().library == nullptr && file.problem().empty() && file.dynamic().soname == name_of(name);
  return may_be_it ? std::nullopt : fault_of(files, path, *claimed, cpu);
}

}  // namespace gpudeps
