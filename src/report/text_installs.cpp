// The text of `list` and `inspect`.
#include "catalog/wheels.h"
#include "report/text.h"
#include "rules/plugins.h"

namespace gpudeps {
namespace {

std::string platform_of(const Library& library, const Release& release) {
  if (!release.platform_version) return "";
  return (is_for_cuda(library) ? "CUDA " : "ROCm ") + release.platform_version->text();
}

void print_nothing_found(Printer& out, const ListAnswer& answer) {
  Strings titles;
  Strings wheels;
  for (const Library& library : libraries_with_module) {
    titles.emplace_back(library.title);
    const auto wheel = wheel_for(library, {}, std::nullopt);
    if (wheel && (library.name == "nccl" || library.name == "cudnn")) wheels.push_back(*wheel);
  }
  const std::string none = "None of " + join(titles, ", ");
  if (!answer.folders.empty()) {
    out.paragraph("", none + " lies below " + join(answer.folders, " or ") + ".", 0);
    return;
  }
  out.paragraph("", none + " was found in the active environment, the toolkits or the system.", 0);
  out.line("  To search elsewhere:  gpudeps list FOLDER");
  out.line("  To get one:           pip install " + join(wheels, " "));
}

void print_field(Printer& out, std::string label, const std::string& text) {
  constexpr size_t indent = 14;
  if (text.empty()) return;
  label.insert(0, "  ").resize(indent, ' ');
  out.paragraph({label, Style::faint}, text, indent);
}

std::string headers_text(const Install& install) {
  if (!install.library->has_module) return "-";
  return install.headers ? text_or(install.headers->version, "?") : "none";
}

void print_table(Printer& out, const std::vector<ListAnswer::Entry>& entries) {
  std::vector<Printer::Row> rows{{{"  LIBRARY", Style::bold},
                                  {"VERSION", Style::bold},
                                  {"BUILT FOR", Style::bold},
                                  {"HEADERS", Style::bold},
                                  {"ORIGIN", Style::bold},
                                  {"FOLDER", Style::bold}}};
  for (const ListAnswer::Entry& entry : entries) {
    const Install& install = entry.install;
    const std::string platform = platform_of(*install.library, entry.release);
    rows.push_back({{(entry.chosen ? "* " : "  ") + std::string(install.library->title),
                     entry.chosen ? Style::green : Style::plain},
                    version_text(entry.release.version, entry.release.source, "?"),
                    platform.empty() ? "?" : platform,
                    headers_text(install),
                    entry.origin,
                    install.folder});
  }
  rows = Printer::aligned(rows);
  const auto is_too_wide = [&](const Printer::Row& row) {
    std::string line;
    for (const Printer::Cell& cell : row) line += cell.text;
    return !out.fits(line);
  };
  // Where folders do not fit beside the rest, each gets a line of its own.
  const bool folders_below = std::ranges::any_of(rows, is_too_wide);
  for (size_t index = 0; index < rows.size(); ++index) {
    Printer::Row& row = rows[index];
    const std::string folder = row.back().text;
    if (folders_below) row.pop_back();
    out.row(row);
    if (index == 0) continue;
    if (folders_below) out.line({"    " + folder, Style::faint});
    for (const std::string& problem : entries[index - 1].problems) out.paragraph({"    ! ", Style::red}, problem, 6);
  }
}

}  // namespace

std::string version_text(const std::optional<Version>& version, Release::Source source, std::string_view unknown) {
  std::string text = text_or(version, unknown);
  if (source == Release::Source::file_name) text += " (file name)";
  if (source == Release::Source::metadata) text += " (metadata)";
  return text;
}

void print(Printer& out, const ListAnswer& answer) {
  std::vector<ListAnswer::Entry> entries = answer.installs;
  append(entries, answer.runtime_copies);
  if (!entries.empty()) print_table(out, entries);
  if (answer.installs.empty()) print_nothing_found(out, answer);
  for (const std::string& problem : answer.problems) out.paragraph({"! ", Style::yellow}, problem, 2);
  for (const Plugin& plugin : answer.plugins) {
    out.line();
    print(out, plugin);
    if (const std::string problem = problem_of(plugin); !problem.empty())
      out.paragraph({"  ! ", Style::red}, problem, 4);
  }
  if (std::ranges::any_of(answer.installs, &ListAnswer::Entry::chosen)) {
    out.line();
    out.line({"* is the copy that a build in this environment would get.", Style::faint});
    for (const std::string& reason : answer.reasons) out.paragraph("", reason, 0);
  }
}

void print(Printer& out, const InspectAnswer& answer) {
  const Library* library = answer.identity.library;
  out.line({answer.path, Style::bold});
  print_field(out, "problem", answer.problem);
  if (library != nullptr) {
    const std::string role = answer.identity.opens_parts ? ", the main file, which opens the parts" : "";
    const std::string& part = answer.identity.part;
    print_field(out, "library",
                std::string(library->title) + (part.empty() ? role : ", the part " + part_name(*library, part)));
    print_field(out, "version",
                answer.identity.is_stub ? "none: it is a stub for linking, and every call fails"
                                        : version_text(answer.release.version, answer.release.source,
                                                       "unverified: it cannot be read from the file"));
    print_field(out, "built for", platform_of(*library, answer.release));
  } else if (answer.problem.empty()) {
    print_field(out, "library", "none that gpudeps knows");
  }
  print_field(out, "cpu", answer.cpu ? answer.cpu->name() : "");

  const DeviceCode& code = answer.code;
  print_field(out, "sass", join(code.sass_names(), " "));
  print_field(out, "ptx", join(code.ptx_names(), " "));
  print_field(out, "gfx", join({code.gfx.begin(), code.gfx.end()}, " "));
  if (!code.kpack_paths.empty()) {
    const std::string targets = join({code.kpack_gfx.begin(), code.kpack_gfx.end()}, " ");
    print_field(out, "gfx",
                targets.empty() ? "in .kpack files, of which none is installed" : targets + ", in .kpack files");
  }
  if (!code.has_cuda() && !code.has_hip() && answer.problem.empty()) print_field(out, "gpu code", "none in this file");
  for (const std::string& evidence : answer.identity.evidence) {
    print_field(out, &evidence == answer.identity.evidence.data() ? "evidence" : "", evidence);
  }
}

}  // namespace gpudeps
