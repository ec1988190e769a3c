// The text of `why`.
#include "report/text.h"
#include "trace/labels.h"

namespace gpudeps {
namespace {

std::string reason_for(const Load& load) {
  if (!load.via) return load.met_a_bad_file() ? "found, but will not load" : "not found";
  if (load.via == Via::process) return load.deleted ? "mapped, but since deleted or replaced" : "mapped";
  if (load.via == Via::loaded) return "in the process already";
  if (load.via == Via::package_preload) return "preloaded by its package";
  return via_text(load.via);
}

void print_load(Printer& out, const WhyAnswer& answer, const Load& load, const Strings& parts) {
  const Printer::Cell heading{(parts.size() > 1 ? file_stem(*load.library) + "_*" : load.name) + "  ", Style::bold};
  out.row({heading,
           load.path.empty() ? "" : version_text(load.version, load.version_source, "version unknown") + "  ",
           {reason_for(load), load.path.empty() ? Style::red : Style::green}});
  if (parts.size() > 1) print(out, Detail{"parts", "", "", join(parts, " ")});
  print(out, Detail{"loads", parts.size() > 1 ? parent_of(load.path) + "/" : load.path, "", ""});
  if (load.refused) print(out, Detail{"stops at", load.refused->path, "", ""});
  if (is_driver(load.library) && load.path.empty() && !load.met_a_bad_file())
    print(out, Detail{"comes with", "", "", "NVIDIA's driver, which a machine without a GPU does not need"});
  if (parts.size() <= 1)
    print(out, Detail{load.needed_by.empty() ? "opened by" : "needed by",
                      load.needed_by.empty() ? load.asked_by : load.needed_by, "", ""});
  for (const Candidate& copy : load.hidden) {
    print(out, Detail{"hides", parts.size() > 1 ? parent_of(copy.path) + "/" : copy.path,
                      text_or(answer.hidden_versions.at(copy.path), ""), via_text(copy.via)});
  }
  out.line();
}

/// Parts that come from one folder for one reason are told as one.
bool are_alike(const Load& one, const Load& other) {
  return has_opened_parts(*one.library) && one.library == other.library && !one.part.empty() && !other.part.empty() &&
         !one.path.empty() && one.via == other.via && one.version == other.version && one.deleted == other.deleted &&
         parent_of(one.path) == parent_of(other.path);
}

/// A framework loads a dozen of CUDA's libraries, which would bury a fault. Those that have no part in it get one line.
/// Returns the others.
std::vector<Load> print_bystanders(Printer& out, const WhyAnswer& answer) {
  Strings involved;
  for (const Finding& finding : answer.diagnosis.findings) {
    if (finding.severity != Severity::note) append(involved, finding.paths());
  }
  std::vector<Load> others;
  std::vector<Printer::Row> rows;
  for (const Load& load : answer.launch.stack) {
    if (involved.empty() || load.library->has_module || load.path.empty() || contains(involved, load.path)) {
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

void print_listing(Printer& out, const WhyAnswer& answer) {
  print_stack(out, answer);
  for (const Plugin& plugin : answer.launch.plugins) {
    if (plugin.path.empty()) continue;
    print(out, plugin);
    out.line();
  }
  if (answer.launch.stack.empty()) {
    out.paragraph("",
                  answer.launch.subject +
                      " neither loads nor names a GPU library. If it puts a name together as it runs, gpudeps why "
                      "--pid shows what it has loaded.",
                  0);
  }
  for (const WhyAnswer::Releases& facts : answer.releases) {
    out.line({std::string(facts.built.library->title), Style::bold});
    print(out, Detail{"built with", "", facts.built.version.text(), ""});
    print(out, Detail{"installed", "",
                      facts.installed.empty() ? "none in the environment" : join(facts.installed, ", "), ""});
    print(out, Detail{"will load", "", facts.will_load.empty() ? "none" : join(facts.will_load, ", "), ""});
    out.line();
  }
}

/// A line for each copy that a person may have chosen.
void print_main_files(Printer& out, const Launch& launch) {
  constexpr size_t most_lines = 6;
  std::set<std::string> shown;
  for (const Load& load : launch.stack) {
    if (!load.is_main_file() || !load.library->has_module || shown.size() == most_lines ||
        !shown.insert(load.path).second)
      continue;
    print(out, Detail{"loads", load.path, version_text(load.version, load.version_source, ""), reason_for(load)});
  }
}

}  // namespace

void print(Printer& out, const Plugin& plugin) {
  out.row({{plugin.name + "  ", Style::bold},
           std::string(plugin.library->title) + "'s " + std::string(plugin.kind->name) + " plugin  ",
           plugin.api ? Printer::Cell("API " + std::to_string(*plugin.api), Style::green)
                      : Printer::Cell("will not be used", Style::red)});
  print(out, Detail{plugin.api ? "loads" : "found", plugin.path, "", via_text(plugin.via)});
}

void print(Printer& out, const WhyAnswer& answer) {
  const Diagnosis& diagnosis = answer.diagnosis;
  const bool lists_all = diagnosis.is_verbose || answer.launch.kind == Launch::Kind::process;
  print_verdicts(out, diagnosis);
  if (!lists_all && !answer.tree) print_main_files(out, answer.launch);
  if (!diagnosis.verdicts.empty()) out.line();
  if (answer.tree) {
    print(out, *answer.tree);
  } else if (lists_all) {
    print_listing(out, answer);
  }
  print_problems(out, diagnosis);
}

}  // namespace gpudeps
