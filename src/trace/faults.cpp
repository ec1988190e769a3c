#include "trace/faults.h"

#include <cctype>

#include "resolve/provider.h"
#include "target/hardware.h"
#include "trace/labels.h"

namespace gpudeps {
namespace {

bool is_cuda_driver_call(std::string_view symbol) {
  return symbol.size() > 2 && symbol.starts_with("cu") && std::isupper(static_cast<unsigned char>(symbol[2])) != 0;
}

bool is_nvml_call(std::string_view symbol) { return symbol.starts_with("nvml"); }

/// How many of a file's unversioned symbols are held against its libraries. Each costs a pass over their names.
constexpr size_t symbols_to_attribute = 3;

class FaultRecorder {
 public:
  FaultRecorder(Launch& launch, const Process& process, const Circumstances& how)
      : launch_(launch), process_(process), host_(process.host()), how_(how) {}

  void add_not_found(const Request& request) {
    using enum PassedOver::Reason;
    Fault fault = fault_at(Fault::Kind::not_found, request);
    if (request.kind == Request::Kind::opened && how_.need > Need::for_gpu) return;
    fault.concerns_a_primary = fault.load.is_primary() || is_primary(parse_library_name(fault.needer));
    const auto passed =
        std::ranges::find_if(fault.load.passed_over, [](const auto& one) { return one.reason != stale_cache; });
    if (passed != fault.load.passed_over.end()) {
      fault.file = host_.tidy(passed->path);
      fault.kind = passed->reason == unreadable ? Fault::Kind::unreadable : Fault::Kind::damaged;
      fault.problem =
          passed->reason == link_loop ? "it is a link that leads in a circle" : "it is a link that leads to nothing";
      if (passed->reason == other_cpu) {
        fault.kind = Fault::Kind::other_cpu;
        fault.problem =
            "it is built for " + host_.files.at(passed->path)->cpu()->name() + ", not for " + launch_.cpu.name();
      }
    }
    add(std::move(fault));
  }

  void add_refusal(const Refusal& refusal) {
    using enum Fault::Kind;
    constexpr std::array kinds{damaged, no_library, noexec_mount, nodlopen, executable_stack, cpu_level};
    const Fault::Kind kind = kinds.at(static_cast<size_t>(refusal.reason));
    Fault fault = refusal.request ? fault_at(kind, process_.requests()[*refusal.request]) : Fault{kind, how_.need};
    fault.file = host_.tidy(refusal.path);
    // A library that is judged by itself is opened only for want of a program, which may well link it.
    if (kind == nodlopen && fault.needer.empty() && launch_.environment.empty()) return;
    const Binary& file = *host_.files.at(refusal.path);
    fault.problem = kind == cpu_level ? "it is built for x86-64-v" + std::to_string(file.dynamic().x86_level) +
                                            ", which this processor cannot run"
                                      : file.problem();
    fault.concerns_a_primary = fault.load.is_primary() && kind != noexec_mount && kind != nodlopen && kind != cpu_level;
    add(std::move(fault));
  }

  void add_missing_versions(const std::vector<MissingVersion>& missing) {
    std::map<std::pair<size_t, size_t>, Strings> by_pair;
    for (const MissingVersion& one : missing) add_once(by_pair[{one.object, one.provider}], one.name);
    for (auto& [pair, versions] : by_pair) {
      Fault fault = fault_between(Fault::Kind::missing_versions, pair.first, pair.second);
      fault.versions = std::move(versions);
      fault.concerns_a_primary = fault.load.is_primary() || is_primary(parse_library_name(fault.needer)) ||
                                 is_primary(parse_library_name(fault.load.asked_by));
      add(std::move(fault));
    }
  }

  void add_missing_symbols(const MissingSymbols& missing) {
    const Object& object = process_.objects()[missing.object];
    // By the file that their version names, and whether they are a primary library's functions that a user calls.
    std::map<std::pair<std::string, bool>, std::vector<Import>> groups;
    for (const Import* import : missing.imports) {
      if (object.root != 0 && is_python_api(import->name) && !has_python_api()) continue;
      groups[{import->version_file, calls_a_primary(object, import->name)}].push_back(*import);
    }
    for (auto& [key, symbols] : groups) {
      std::optional<Provider> provider;
      for (size_t index = 0; !provider && !key.second && index < std::min(symbols.size(), symbols_to_attribute);
           ++index) {
        provider = expected_provider(process_, missing.object, symbols[index]);
        if (provider) std::swap(symbols[0], symbols[index]);
      }
      Fault fault{Fault::Kind::missing_symbols, how_.need, host_.tidy(object.path)};
      if (provider) {
        fault = fault_between(fault.kind, missing.object, provider->object);
        fault.other_abi = provider->other_abi;
      }
      fault.concerns_a_primary = key.second;
      fault.symbols = std::move(symbols);
      add(std::move(fault));
    }
  }

 private:
  void add(Fault fault) {
    fault.entry_point = how_.entry_point;
    if (!fault.file.empty()) fault.real_file = host_.real(fault.file);
    launch_.faults.push_back(std::move(fault));
  }

  Fault fault_at(Fault::Kind kind, const Request& request) const {
    Fault fault{kind, how_.need, "", load_for(process_, request, how_)};
    add_hidden_copies(fault.load, process_, request);
    fault.needer = fault.load.asked_by;
    fault.file = fault.load.path;
    return fault;
  }

  /// The request that counts is the one that brought the provider in, since that decided which copy it is.
  Fault fault_between(Fault::Kind kind, size_t needer, size_t provider) const {
    const auto request = process_.first_request_for(provider);
    Fault fault = request ? fault_at(kind, process_.requests()[*request]) : Fault{kind, how_.need};
    fault.needer = host_.tidy(process_.objects()[needer].path);
    fault.file = host_.tidy(process_.objects()[provider].path);
    const auto is_it = [&](const Load& load) { return load.path == fault.file && load.via == Via::package_preload; };
    if (const auto preload = std::ranges::find_if(launch_.stack, is_it); preload != launch_.stack.end()) {
      fault.load.via = preload->via;
    }
    return fault;
  }

  bool has_python_api() const {
    const Import probe{"Py_IsInitialized"};
    return std::ranges::any_of(process_.objects(), [&](const Object& object) {
      return object.global && object.file != nullptr && object.file->exports(probe);
    });
  }

  Launch& launch_;
  const Process& process_;
  Host& host_;
  const Circumstances& how_;
};

}  // namespace

bool is_python_api(std::string_view symbol) { return symbol.starts_with("Py") || symbol.starts_with("_Py"); }

Resolution resolve_with_driver(const Process& process, Process::Mark mark) {
  static constexpr std::array<AssumedLibrary, 2> driver{
      {{driver_library, is_cuda_driver_call}, {"libnvidia-ml.so.1", is_nvml_call}}};
  return resolve(process, mark, driver);
}

void record_faults(Launch& launch, const Process& process, const Resolution& resolution, const Circumstances& how) {
  FaultRecorder recorder(launch, process, how);
  for (const size_t request : resolution.not_found) recorder.add_not_found(process.requests()[request]);
  for (const Refusal& refusal : resolution.refusals) recorder.add_refusal(refusal);
  recorder.add_missing_versions(resolution.missing_versions);
  for (const MissingSymbols& missing : resolution.missing_symbols) recorder.add_missing_symbols(missing);
}

}  // namespace gpudeps
