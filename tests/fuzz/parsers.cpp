#include "fuzz/parsers.h"

#include <sstream>

#include "binary/hip_bundle.h"
#include "binary/zip_contents.h"
#include "catalog/binary.h"
#include "catalog/headers.h"
#include "cluster/launcher_output.h"
#include "packages/distribution.h"
#include "packages/statement_reach.h"
#include "target/loader_cache.h"

namespace gpudeps::testing {
namespace {

template <class Parse>
bool accepts(const Parse& parse) {
  try {
    parse();
    return true;
  } catch (const FormatError&) {
    return false;
  }
}

bool parse_binary(const std::string& bytes) {
  const Region region(bytes);
  Binary file("/nowhere/libnccl.so.2", [&] { return Region(region); });
  file.identity();
  for (const Import& import : file.required_symbols()) file.exports(import);
  for (const Symbol& symbol : file.symbols()) file.exports({symbol.name});
  file.nearest_export("ncclSend");
  file.mentions();
  file.device_code();
  return file.problem().empty();
}

bool parse_fatbin(const std::string& bytes) {
  CudaCode code;
  return accepts([&] { read_fatbin(Region(bytes), code); });
}

bool parse_hip(const std::string& bytes) {
  std::set<std::string> targets;
  return accepts([&] { read_hip_bundles(Region(bytes), targets); }) ||
         accepts([&] { read_kpack_paths(Region(bytes)); });
}

bool parse_zip(const std::string& bytes) {
  return accepts([&] {
    for (const Region& member : contents_of(read_zip(Region(bytes)))) member.peek(member.size() / 2, 100);
  });
}

bool parse_header(const std::string& bytes) { return version_in_header(*find_library("nccl"), bytes).has_value(); }

bool parse_cache(const std::string& bytes) {
  return accepts([&] { LoaderCache(Region(bytes), Cpu{EM_X86_64}); });
}

bool parse_wheel_record(const std::string& bytes) {
  if (const auto requirement = Requirement::parse(bytes)) marker_holds(requirement->marker, {"3.12"}, "");
  bool has_size = false;
  read_record(bytes, [&](const RecordedFile& file) { has_size = has_size || file.size; });
  return has_size;
}

bool parse_python(const std::string& bytes) {
  bool imports_a = false;
  for_each_statement(bytes, {"3.12"}, false, [&](const std::string& line, Reach reach) {
    imports_a |= line == "import a" && reach == Reach::always;
  });
  return imports_a;
}

bool parse_reports(const std::string& bytes) {
  std::istringstream input(bytes);
  bool is_whole = true;
  const ReportSink sink{[](const NodeReport&) {}, [&](uint64_t, const Damage&) { is_whole = false; }};
  return accepts([&] { read_reports(input, sink); }) && is_whole;
}

}  // namespace

const std::map<std::string, bool (*)(const std::string&)>& parsers() {
  // ELF files and archives come in by one door, and differ in their seeds.
  static const std::map<std::string, bool (*)(const std::string&)> all{
      {"elf", parse_binary},      {"archive", parse_binary}, {"fatbin", parse_fatbin},       {"hip", parse_hip},
      {"header", parse_header},   {"cache", parse_cache},    {"record", parse_wheel_record}, {"python", parse_python},
      {"reports", parse_reports}, {"zip", parse_zip}};
  return all;
}

}  // namespace gpudeps::testing
