#pragma once

#include "report/answers.h"
#include "report/console.h"
#include "rules/grouping.h"

/// The answers as people read them.
namespace gpudeps {

/// With what it rests on, if that is not the bytes of the library.
std::string version_text(const std::optional<Version>& version, Release::Source source, std::string_view unknown);

void print(Printer& out, const ListAnswer& answer);
void print(Printer& out, const InspectAnswer& answer);
void print(Printer& out, const WhyAnswer& answer);
void print(Printer& out, const LoadTree& tree);
void print(Printer& out, const Plugin& plugin);
void print(Printer& out, const Detail& detail);
void print(Printer& out, const Diagnosis& diagnosis);
void print_verdicts(Printer& out, const Diagnosis& diagnosis);
/// With the last line, which says what was examined.
void print_problems(Printer& out, const Diagnosis& diagnosis);

/// "will use the GPU", "will not import" or the like.
std::string answer_of(const Verdict& verdict);
/// That of its first finding, and a line for each other.
std::vector<Detail> evidence_of(Problem problem, bool is_verbose);
/// "1 error, 2 notes", or "No faults".
std::string summary_of(const Diagnosis& diagnosis);

}  // namespace gpudeps
