#pragma once

#include "rules/finding.h"
#include "target/hardware.h"
#include "trace/survey.h"

/// Each check takes facts and adds findings. docs/findings.md has an entry for every code.
namespace gpudeps {

/// The machine that the libraries are meant for. What is left out is read from this one.
struct Target {
  std::vector<Gpu> gpus;
  std::optional<Driver> driver;
};

/// The faults of any file.
void check_absent_libraries(const Launch& launch, bool has_gpu, Findings& findings);
void check_refused_files(const Launch& launch, Findings& findings);
void check_missing_symbols(const Launch& launch, Findings& findings);
/// One note for all the files that fail in a way that is no fault.
void check_optional_files(const std::vector<Launch>& launches, Findings& findings);
void check_driver_library(const Launch& launch, const Target& target, Hardware& local, Findings& findings);
void check_majors(Survey& survey, const Launch& launch, Findings& findings);

void check_names_not_found(Survey& survey, const Launch& launch, bool has_gpu, Findings& findings);
void check_dependencies(Survey& survey, const Launch& launch, Findings& findings);
void add_missing_dependency(Survey& survey, const UnmetNeed& unmet, Findings& findings);
void check_runtimes(const Launch& launch, Findings& findings);
void check_stack(const Launch& launch, Findings& findings);

void check_loaded_files(Survey& survey, const Launch& launch, Findings& findings);
void check_install(Survey& survey, const Install& install, Need need, Findings& findings);
void check_headers(Survey& survey, const Install& install, Need need, Findings& findings);
void check_interpreters(const Survey& survey, Findings& findings);
void check_damaged_subject(Survey& survey, const std::string& path, Findings& findings);

void check_symbols(Survey& survey, const Launch& launch, Findings& findings);
void check_built_with(Survey& survey, const Launch& launch, Findings& findings);
void check_mix(Survey& survey, const Launch& launch, const Mix& mix, Findings& findings);

void check_build_choices(const Survey& survey, Findings& findings);
void check_load_order(Survey& survey, Findings& findings);
void check_embedded_copies(Survey& survey, Findings& findings);
void check_wheels(Survey& survey, Findings& findings);
void check_hardware(Survey& survey, const Target& described, Findings& findings);

/// "NCCL 2.22.3", or "NCCL" if the release is unknown.
std::string title_of(const Library& library, const std::optional<Version>& version);
/// A few names, and how many more there are.
std::string some_of(const Strings& names, size_t most = 6);
/// The first, demangled, and how many more there are.
std::string some_symbols(const std::vector<Import>& symbols);
Detail loads_detail(const Load& load);
std::string in_words(const BrokenPin& pin);
Finding finding_for_unreadable(const Unreadable& unreadable);

}  // namespace gpudeps
