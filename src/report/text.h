#pragma once

#include "report/answers.h"
#include "report/console.h"

/// The answers as people read them.
namespace gpudeps {

/// With what it rests on, if that is not the bytes of the library.
std::string version_text(const std::optional<Version>& version, Release::Source source, std::string_view unknown);

void print(Printer& out, const ListAnswer& answer);
void print(Printer& out, const InspectAnswer& answer);
void print(Printer& out, const WhyAnswer& answer);
void print(Printer& out, const LoadTree& tree);
void print(Printer& out, const Plugin& plugin);
void print(Printer& out, const std::vector<Finding>& findings);
/// "1 error, 2 notes", or "No faults".
std::string verdict_of(const std::vector<Finding>& findings);
/// The verdict, and what was `examined`.
void print_summary(Printer& out, const std::vector<Finding>& findings, const std::string& examined);

}  // namespace gpudeps
