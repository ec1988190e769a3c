// How a tracer writes down what one step did.
#include "fs/paths.h"
#include "trace/faults.h"
#include "trace/labels.h"
#include "trace/tracer.h"

namespace gpudeps {
namespace {

void merge_load(std::vector<Load>& loads, const Process& process, const Request& request, const Load& fresh) {
  Files& files = process.host().files;
  const auto file_of = [&](const Load& load) { return load.path.empty() ? nullptr : files.at(load.path); };
  auto load = std::ranges::find_if(
      loads, [&](const Load& known) { return known.name == fresh.name && file_of(known) == file_of(fresh); });
  const bool is_repeat = load != loads.end() && load->asked_by == fresh.asked_by;
  if (load == loads.end()) {
    load = loads.insert(load, fresh);
  } else {
    if (load->needed_by.empty()) load->needed_by = fresh.needed_by;
    if (fresh.stakes < load->stakes || (load->is_borrowed && !fresh.is_borrowed)) {
      load->asked_by = fresh.asked_by;
      load->askers_platform_major = fresh.askers_platform_major;
    }
    load->stakes = std::min(load->stakes, fresh.stakes);
    load->is_borrowed = load->is_borrowed && fresh.is_borrowed;
  }
  if (!is_repeat) add_hidden_copies(*load, process, request);
}

Edge edge_for(const Process& process, const Request& request) {
  Host& host = process.host();
  Edge edge{host.tidy(process.objects()[request.requester].path), request.name};
  edge.opened = request.kind == Request::Kind::opened;
  if (request.search.found) {
    edge.path = host.tidy(request.search.found->path);
    edge.via = request.search.found->via;
  } else if (const FileFault* bad = first_bad_file(request.search.passed_over)) {
    edge.path = host.tidy(bad->file);
  }
  return edge;
}

}  // namespace

void Tracer::record(const Process& process, Process::Mark mark, const Step& step) {
  launch.cpu = process.glibc().cpu();
  launch.secure = process.is_secure();
  launch.program = process.objects().front().path;
  if (mark.objects == 0) record_object(process, process.objects().front(), step);
  for (const Request& request : std::span(process.requests()).subspan(mark.requests)) {
    record_request(process, request, step);
  }
  for (Fault& fault : faults_since(process, mark, step)) {
    // The step that preloaded the file may be an earlier one.
    const auto is_it = [&](const Load& load) { return load.path == fault.file && load.via == Via::package_preload; };
    if (fault.is_a_lack() && std::ranges::any_of(launch.stack, is_it)) fault.load.via = Via::package_preload;
    launch.faults.push_back(std::move(fault));
  }
}

void Tracer::record_request(const Process& process, const Request& request, const Step& step) {
  if (library_of(process, request)) merge_load(launch.stack, process, request, load_for(process, request, step));
  const Object* object = request.object ? &process.objects()[*request.object] : nullptr;
  if (object != nullptr ? !places_.contains(object->file) : step.stakes.reach != Reach::guarded) {
    launch.edges.push_back(edge_for(process, request));
  }
  if (object != nullptr) record_object(process, *object, step);
}

void Tracer::record_object(const Process& process, const Object& object, const Step& step) {
  if (object.file == nullptr) return;
  const auto [place, is_new] = places_.try_emplace(object.file, launch.files.size());
  if (!is_new) {
    Stakes& stakes = launch.files[place->second].stakes;
    stakes = std::min(stakes, step.stakes);
    return;
  }
  launch.files.push_back({object.file, process.host().tidy(object.path), step.stakes, step.borrowed_from});
  launch.folders.insert(parent_of(object.path));
  launch.folders.insert(object.rpath.begin(), object.rpath.end());
  launch.folders.insert(object.runpath.begin(), object.runpath.end());
}

}  // namespace gpudeps
