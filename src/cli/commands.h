#pragma once

#include "cli/options.h"
#include "loader/host.h"
#include "report/console.h"
#include "rules/ignore.h"

/// Each returns the exit status, and throws InputError for status 2.
namespace gpudeps {

int status_of(const std::vector<Finding>& findings, bool strict);

/// Those of --ignore. It says so where a code is not one of this release's.
IgnoreRules ignored_in(const Options& options, Console& console);

int run_list(const Options& options, Host& host, Console& console);
int run_inspect(const Options& options, Host& host, Console& console);
int run_flags(const Options& options, Host& host, Console& console);
int run_cmake_dir(const Options& options, Host& host, Console& console);
int run_why(const Options& options, Host& host, Console& console);
int run_doctor(const Options& options, Host& host, Console& console);
int run_compare(const Options& options, Host& host, Console& console);

/// The absolute path of `--html`. Throws InputError if it is a file that is worth keeping, as after
/// `--html *.json`.
std::string page_path_from(const std::string& name, const Machine& machine);

}  // namespace gpudeps
