#include "installs/flags.h"

#include "catalog/wheels.h"
#include "cli/commands.h"
#include "installs/choice.h"
#include "report/json.h"
#include "util/quoting.h"

namespace gpudeps {
namespace {

InstallRequest request_from(const Options& options) {
  if (options.operands.empty()) throw InputError("flags takes a LIBRARY: " + library_names());
  const Library* library = find_library(options.operands[0]);
  if (library == nullptr || !library->has_module)
    throw InputError(options.operands[0] + ": it is none of " + library_names());
  const auto version = VersionRequest::parse(options.operands.size() > 1 ? options.operands[1] : "");
  if (!version)
    throw InputError(options.operands[1] + ": it is no version, such as 2.18, and no range, such as 9...<10");
  return {library, *version, options.cuda};
}

void warn(Printer& err, const Strings& warnings) {
  for (const std::string& warning : warnings) err.paragraph({"gpudeps: warning: ", Style::yellow}, warning, 2);
}

std::vector<Install> other_choices(Host& host, const InstallRequest& request) {
  std::vector<Install> others;
  for (const Library& library : libraries_with_module) {
    if (&library == request.library || library.platform != request.library->platform) continue;
    if (auto install = choose(host, {&library, {}, request.cuda_major}).install) others.push_back(std::move(*install));
  }
  return others;
}

void print_failure(Printer& err, const InstallRequest& request, const Choice& choice) {
  const Library& library = *request.library;
  const std::string wanted =
      std::string(library.title) + (request.version.text().empty() ? "" : " " + request.version.text());
  err.line("gpudeps: no usable " + wanted + " was found");
  for (const std::string& rejection : choice.rejections) err.paragraph("  ", rejection, 4);
  err.line("  To point to one:  export " + std::string(library.root_variables[0]) + "=/its/prefix");
  if (const auto wheel = wheel_for(library, request.version, request.cuda_major)) {
    err.line("  To get one:       pip install " + shell_word(*wheel + request.version.specifiers()));
  }
}

}  // namespace

int run_flags(const Options& options, Host& host, Console& console) {
  const InstallRequest request = request_from(options);
  const Choice choice = choose(host, request);
  warn(console.err, choice.warnings);
  const auto& install = choice.install;
  if (!install || !install->headers) {
    print_failure(console.err, request, choice);
    return 1;
  }

  const bool both = options.cflags == options.libs;
  Strings cflags;
  Strings libs;
  const FlagWriter writer(host, *install, other_choices(host, request));
  if (both || options.cflags) cflags = writer.compile(*install->headers, choice.platform);
  if (both || options.libs) {
    libs = writer.link();
    warn(console.err, writer.link_warnings());
  }
  if (options.json) {
    console.out.line(flags_json(cflags, libs));
  } else {
    append(cflags, libs);
    console.out.line(shell_words(cflags));
  }
  return 0;
}

}  // namespace gpudeps
