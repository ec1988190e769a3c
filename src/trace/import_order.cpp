#include "trace/import_order.h"

#include <ranges>

#include "trace/interpreter.h"

namespace gpudeps {
namespace {

/// Of one name. Each is held against every package that has another.
constexpr size_t most_copies = 16;

using Users = std::vector<TracedPackage*>;
/// By the copy's path.
using UsersByCopy = std::map<std::string_view, Users>;

bool stops_its_import(const Fault& fault) { return fault.need <= Need::for_gpu; }

/// Far cheaper than a replay, which it rules out for most packages.
bool lacks_a_symbol(Binary& other, const LinkedCopy& own) {
  return std::ranges::any_of(own.needers, [&](Binary* needer) {
    return std::ranges::any_of(needer->required_symbols(), [&](const Import& symbol) {
      return !other.exports(symbol) && own.file->exports(symbol);
    });
  });
}

/// What `second` misses in the copy of `name` that `first` has loaded.
std::optional<Fault> fault_after(Interpreter& python, const TracedPackage& first, const TracedPackage& second,
                                 const std::string& name) {
  const LinkedCopy& loaded = first.copies.at(name);
  const LinkedCopy& own = second.copies.at(name);
  if (!lacks_a_symbol(*loaded.file, own)) return std::nullopt;
  PackageTrace trace(python, second.package, PackageTrace(python, first.package).process_after(loaded.entry_point));
  trace.open_files(second.files);
  Files& files = python.process().host().files;
  for (Fault& fault : trace.finish().faults) {
    const bool is_a_lack = fault.kind == Fault::Kind::missing_symbols || fault.kind == Fault::Kind::missing_versions;
    if (!is_a_lack || !stops_its_import(fault) || files.at(fault.file) != loaded.file) continue;
    fault.better_copy = python.process().host().tidy(own.file->path());
    return std::move(fault);
  }
  return std::nullopt;
}

/// A package that requires a user of another copy, such as NumPy, is likely to import that before it loads its own.
const TracedPackage* first_to_import(Interpreter& python, const Users& candidates, const Users& others) {
  std::set<std::string> names;
  for (const TracedPackage* other : others) names.insert(normalise_distribution_name(other->package.name));
  const auto found = std::ranges::find_if(candidates, [&](const TracedPackage* one) {
    return std::ranges::none_of(python.requirements_of(one->package, one->files.front().path),
                                [&](const Requirement& requirement) { return names.contains(requirement.name); });
  });
  return found == candidates.end() ? nullptr : *found;
}

bool loads_in_any_program(Host& host, const std::string& path) {
  Process process(host, host_cpu());
  const Process::Mark mark = process.mark();
  process.open(path);
  return loaded_since(process, mark);
}

void record_first_clash(Interpreter& python, const std::string& name, const UsersByCopy& users) {
  for (const auto& [copy, candidates] : users | std::views::take(most_copies)) {
    Users others;
    for (const auto& [other_copy, its_users] : users) {
      if (other_copy != copy) append(others, its_users);
    }
    const TracedPackage* first = first_to_import(python, candidates, others);
    if (first == nullptr) continue;
    for (TracedPackage* second : others) {
      auto fault = fault_after(python, *first, *second, name);
      if (!fault) continue;
      const bool loads_anywhere = loads_in_any_program(python.process().host(), fault->better_copy);
      second->launch.clashes.push_back({.first_package = first->package.name,
                                        .fault = std::move(*fault),
                                        .own_copy_serves_both = !fault_after(python, *second, *first, name),
                                        .own_copy_loads_anywhere = loads_anywhere});
      return;
    }
  }
}

}  // namespace

void record_clashes(Interpreter& python, std::span<TracedPackage> packages) {
  std::map<std::string, UsersByCopy> users;
  for (TracedPackage& package : packages) {
    if (package.files.empty() || std::ranges::any_of(package.launch.faults, stops_its_import)) continue;
    for (const auto& [name, copy] : package.copies) {
      if (copy.file != nullptr) users[name][copy.file->path()].push_back(&package);
    }
  }
  for (const auto& [name, by_copy] : users) {
    // The primary libraries are compared by their releases, whether or not a symbol is lost.
    if (by_copy.size() > 1 && !is_primary(parse_library_name(name))) record_first_clash(python, name, by_copy);
  }
}

}  // namespace gpudeps
