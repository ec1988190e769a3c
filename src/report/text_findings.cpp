// The text of `why`, `doctor` and `compare`.
#include "report/text.h"
#include "trace/labels.h"

namespace gpudeps {
namespace {

constexpr size_t label_width = 14;

Printer::Cell label_cell(std::string label) {
  label.insert(0, "  ").resize(std::max(label_width, label.size() + 1), ' ');
  return {label, Style::faint};
}

/// A path is never broken, so what does not fit after it goes below it.
void print_detail(Printer& out, const Detail& detail) {
  const Printer::Cell label = label_cell(detail.label);
  const std::string rest = join(words(detail.version + "\n" + detail.remark, "\n"), "  ");
  if (detail.path.empty() && has(rest, ", /")) {
    // A list of folders gets a line for each.
    for (size_t start = 0; start < rest.size();) {
      const size_t end = std::min(rest.find(", /", start), rest.size());
      out.row({start == 0 ? label : label_cell(""), rest.substr(start, end - start)});
      start = end + 2;
    }
  } else if (detail.path.empty()) {
    if (!rest.empty()) out.paragraph(label, rest, label_width);
  } else if (rest.empty() || out.fits(label.text + detail.path + "  " + rest)) {
    out.row({label, detail.path, rest.empty() ? "" : "  " + rest});
  } else {
    out.row({label, detail.path});
    out.paragraph(label_cell(""), rest, label_width);
  }
}

std::string reason_for(const Load& load) {
  if (!load.via) return load.met_a_bad_file() ? "found, but will not load" : "not found";
  if (load.via == Via::process) return load.deleted ? "mapped, but since deleted or replaced" : "mapped";
  if (load.via == Via::loaded) return "in the process already";
  if (load.via == Via::package_preload) return "preloaded by its package";
  return "via " + std::string(to_string(*load.via));
}

void print_load(Printer& out, const WhyAnswer& answer, const Load& load, const Strings& parts) {
  const Printer::Cell heading{(parts.size() > 1 ? file_stem(*load.library) + "_*" : load.name) + "  ", Style::bold};
  out.row({heading,
           load.path.empty() ? "" : version_text(load.version, load.version_source, "version unknown") + "  ",
           {reason_for(load), load.path.empty() ? Style::red : Style::green}});
  if (parts.size() > 1) print_detail(out, {"parts", "", "", join(parts, " ")});
  print_detail(out, {"loads", parts.size() > 1 ? parent_of(load.path) + "/" : load.path, "", ""});
  if (load.refused) print_detail(out, {"stops at", load.refused->path, "", ""});
  if (is_driver(load.library) && load.path.empty() && !load.met_a_bad_file())
    print_detail(out, {"comes with", "", "", "NVIDIA's driver, which a machine without a GPU does not need"});
  if (parts.size() <= 1)
    print_detail(out, {load.needed_by.empty() ? "opened by" : "needed by",
                       load.needed_by.empty() ? load.asked_by : load.needed_by, "", ""});
  for (const Candidate& copy : load.hidden) {
    print_detail(out, {"hides", parts.size() > 1 ? parent_of(copy.path) + "/" : copy.path,
                       text_or(answer.hidden_versions.at(copy.path), ""), "via " + std::string(to_string(copy.via))});
  }
  out.line();
}

/// Parts that come from one folder for one reason are told as one.
bool are_alike(const Load& one, const Load& other) {
  return one.is_primary() && one.library == other.library && !one.part.empty() && !other.part.empty() &&
         !one.path.empty() && one.via == other.via && one.version == other.version && one.deleted == other.deleted &&
         parent_of(one.path) == parent_of(other.path);
}

/// A framework loads a dozen of CUDA's libraries, which would bury a fault. Those that have no part in it get one line.
/// Returns the others.
std::vector<Load> print_bystanders(Printer& out, const WhyAnswer& answer) {
  Strings involved;
  for (const Finding& finding : answer.findings) {
    if (finding.severity != Severity::note) append(involved, finding.paths());
  }
  std::vector<Load> others;
  std::vector<Printer::Row> rows;
  for (const Load& load : answer.stack) {
    if (involved.empty() || load.is_primary() || load.path.empty() || contains(involved, load.path)) {
      others.push_back(load);
    } else {
      rows.push_back({{load.name, Style::bold},
                      version_text(load.version, load.version_source, "version unknown"),
                      {reason_for(load), Style::green},
                      load.path});
    }
  }
  for (const Printer::Row& row : Printer::aligned(rows)) out.row(row);
  if (!rows.empty()) out.line();
  return others;
}

void print_stack(Printer& out, const WhyAnswer& answer) {
  const std::vector<Load> stack = print_bystanders(out, answer);
  for (auto load = stack.begin(); load != stack.end(); ++load) {
    const auto is_alike = [&](const Load& other) { return are_alike(*load, other); };
    if (std::any_of(stack.begin(), load, is_alike)) continue;
    Strings parts;
    for (const Load& other : stack) {
      if (is_alike(other)) parts.push_back(part_name(*other.library, other.part));
    }
    print_load(out, answer, *load, parts);
  }
}

/// What had to be examined and was not is no clean bill, even where it is only a note.
bool is_well(const std::vector<Finding>& findings) {
  return std::ranges::all_of(findings, [](const Finding& finding) {
    return finding.severity == Severity::note && finding.code != "unreadable" && finding.code != "nothing-to-examine";
  });
}

std::string counted(const std::vector<Finding>& findings, Severity severity) {
  const auto count = std::ranges::count(findings, severity, &Finding::severity);
  return count == 0 ? "" : std::to_string(count) + " " + std::string(to_string(severity)) + (count == 1 ? "" : "s");
}

}  // namespace

void print(Printer& out, const Plugin& plugin) {
  out.row({{plugin.name + "  ", Style::bold},
           std::string(plugin.library->title) + "'s " + std::string(plugin.kind->name) + " plugin  ",
           plugin.api ? Printer::Cell("API " + std::to_string(*plugin.api), Style::green)
                      : Printer::Cell("will not be used", Style::red)});
  print_detail(out, {plugin.api ? "loads" : "found", plugin.path, "",
                     plugin.via ? "via " + std::string(to_string(*plugin.via)) : ""});
}

void print(Printer& out, const WhyAnswer& answer) {
  if (answer.tree) {
    print(out, *answer.tree);
  } else {
    print_stack(out, answer);
    for (const Plugin& plugin : answer.plugins) {
      if (plugin.path.empty()) continue;
      print(out, plugin);
      out.line();
    }
  }
  if (answer.stack.empty() && !answer.subject.empty()) {
    out.paragraph("",
                  answer.subject +
                      " neither loads nor names a GPU library. If it puts a name together as "
                      "it runs, gpudeps why --pid shows what it has loaded.",
                  0);
  }
  for (const WhyAnswer::Releases& facts : answer.releases) {
    out.line({std::string(facts.built.library->title), Style::bold});
    print_detail(out, {"built with", "", facts.built.version.text(), ""});
    print_detail(
        out, {"installed", "", facts.installed.empty() ? "none in the environment" : join(facts.installed, ", "), ""});
    print_detail(out, {"will load", "", facts.will_load.empty() ? "none" : join(facts.will_load, ", "), ""});
    out.line();
  }
  print(out, answer.findings);
}

void print(Printer& out, const std::vector<Finding>& findings) {
  constexpr size_t most_details = 12;
  constexpr std::array styles{Style::red, Style::yellow, Style::cyan};
  for (const Finding& finding : findings) {
    const std::string lead = std::string(to_string(finding.severity)) + "[" + finding.code + "]: ";
    out.paragraph({lead, styles.at(static_cast<size_t>(finding.severity))}, finding.message, 2);
    for (const Detail& detail : std::span(finding.details).first(std::min(finding.details.size(), most_details))) {
      print_detail(out, detail);
    }
    if (finding.details.size() > most_details) {
      print_detail(
          out, {"", "", "", "and " + std::to_string(finding.details.size() - most_details) + " more; --json has all"});
    }
    // A command stays on one line, to be pasted.
    if (finding.fix.starts_with("# ")) {
      out.paragraph(label_cell("fix"), finding.fix.substr(2), label_width);
    } else if (!finding.fix.empty()) {
      out.row({label_cell("fix"), {finding.fix, Style::green}});
    }
    out.line();
  }
}

std::string verdict_of(const std::vector<Finding>& findings) {
  Strings counts{counted(findings, Severity::error), counted(findings, Severity::warning),
                 counted(findings, Severity::note)};
  std::erase(counts, "");
  if (is_well(findings)) counts.insert(counts.begin(), "No faults");
  return join(counts, ", ");
}

void print_summary(Printer& out, const std::vector<Finding>& findings, const std::string& examined) {
  out.paragraph({verdict_of(findings) + ". ", is_well(findings) ? Style::green : Style::bold}, examined, 0);
}

}  // namespace gpudeps
