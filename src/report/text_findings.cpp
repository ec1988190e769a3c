// The text of `doctor` and `compare`, which `why` ends in too.
#include "report/text.h"
#include "rules/grouping.h"

namespace gpudeps {
namespace {

constexpr size_t label_width = 14;
/// With its heading, its fix and an empty line, a problem fits in 12 lines.
constexpr size_t most_evidence = 8;
constexpr size_t most_verdicts = 10;

Printer::Cell label_cell(std::string label) {
  label.insert(0, "  ").resize(std::max(label_width, label.size() + 1), ' ');
  return {label, Style::faint};
}

bool is_worth_showing(const Finding& lead, const Diagnosis& diagnosis) {
  const bool is_behind_a_verdict = std::ranges::count(diagnosis.verdicts, &lead, &Verdict::because) != 0;
  // In a whole environment, a verdict says enough of what is undecided about one package.
  const bool limits_the_answer = is_undecided(lead.stakes) && (lead.launch == nullptr || lead.launch->is_named);
  return diagnosis.is_verbose || lead.severity != Severity::note || lead.is_accepted || is_behind_a_verdict ||
         limits_the_answer;
}

bool is_well(const Diagnosis& diagnosis) {
  const auto is_harmless = [](const Finding& one) {
    return one.severity == Severity::note && !is_undecided(one.stakes) && one.code != "unreadable";
  };
  return std::ranges::all_of(diagnosis.findings, is_harmless) &&
         std::ranges::all_of(diagnosis.verdicts, [](const Verdict& verdict) { return verdict.starts == true; });
}

void print_problem(Printer& out, Problem problem, bool is_verbose) {
  constexpr std::array styles{Style::red, Style::yellow, Style::cyan};
  const Finding& lead = problem.front();
  out.paragraph(
      {std::string(to_string(lead.severity)) + "[" + lead.code + "]: ", styles.at(static_cast<size_t>(lead.severity))},
      lead.message, 2);
  const std::vector<Detail> evidence = evidence_of(problem, is_verbose);
  const size_t shown = is_verbose ? evidence.size() : std::min(evidence.size(), most_evidence);
  for (const Detail& detail : std::span(evidence).first(shown)) print(out, detail);
  if (shown < evidence.size())
    print(out, Detail{"", "", "", "and " + std::to_string(evidence.size() - shown) + " more; --verbose has all"});
  // A command stays on one line, to be pasted.
  if (lead.fix.starts_with("# ")) {
    out.paragraph(label_cell("fix"), lead.fix.substr(2), label_width);
  } else if (!lead.fix.empty()) {
    const Strings lines = lead.dockerfile.empty() ? Strings{lead.fix} : lead.dockerfile;
    for (const std::string& line : lines)
      out.row({label_cell(&line == lines.data() ? "fix" : ""), {line, Style::green}});
  }
  out.line();
}

}  // namespace

/// A path is never broken, so what does not fit after it goes below it.
void print(Printer& out, const Detail& detail) {
  const Printer::Cell label = label_cell(detail.label);
  const std::string rest = join(words(detail.version + "\n" + detail.remark, "\n"), "  ");
  if (detail.path.empty() && detail.label == "searched") {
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

std::vector<Detail> evidence_of(Problem problem, bool is_verbose) {
  std::vector<Detail> evidence = problem.front().details;
  if (!is_verbose) std::erase_if(evidence, [](const Detail& detail) { return detail.label == "searched"; });
  for (const Finding& other : problem.subspan(1)) {
    if (is_verbose || other.severity != Severity::note)
      evidence.push_back({"also", "", "", other.message + " (" + other.code + ")"});
  }
  return evidence;
}

std::string answer_of(const Verdict& verdict) {
  if (verdict.starts == false) return verdict.is_package ? "will not import" : "will not start";
  if (!verdict.uses_gpu || (!verdict.starts && verdict.because == nullptr)) return "unknown";
  return *verdict.uses_gpu ? "will use the GPU" : "will not use the GPU";
}

void print_verdicts(Printer& out, const Diagnosis& diagnosis) {
  const size_t shown =
      diagnosis.is_verbose ? diagnosis.verdicts.size() : std::min(diagnosis.verdicts.size(), most_verdicts);
  std::vector<Printer::Row> rows;
  for (const Verdict& verdict : std::span(diagnosis.verdicts).first(shown)) {
    Style style = verdict.uses_gpu == true ? Style::green : Style::yellow;
    if (verdict.because != nullptr) style = Style::red;
    rows.push_back({{std::string(trim(verdict.name + " " + verdict.version)), Style::bold},
                    {answer_of(verdict), style},
                    verdict.reason});
  }
  for (const Printer::Row& row : Printer::aligned(rows)) out.row(row);
  if (shown < diagnosis.verdicts.size())
    out.line({"and " + std::to_string(diagnosis.verdicts.size() - shown) + " more; --verbose has all", Style::faint});
}

std::string summary_of(const Diagnosis& diagnosis) {
  std::array<size_t, 3> counts{};
  for (const Problem problem : problems_in(diagnosis.findings))
    ++counts.at(static_cast<size_t>(problem.front().severity));
  Strings parts{counted(counts[0], "error"), counted(counts[1], "warning"), counted(counts[2], "note")};
  const auto undecided = std::ranges::count_if(diagnosis.findings, is_undecided, &Finding::stakes);
  if (undecided != 0) parts.back() += " (" + std::to_string(undecided) + " undecided)";
  std::erase_if(parts, [](const std::string& part) { return part.starts_with("0 "); });
  if (is_well(diagnosis)) parts.insert(parts.begin(), "No faults");
  return parts.empty() ? "No errors" : join(parts, ", ");
}

void print_problems(Printer& out, const Diagnosis& diagnosis) {
  bool is_whole = true;
  for (const Problem problem : problems_in(diagnosis.findings)) {
    const bool is_shown = is_worth_showing(problem.front(), diagnosis);
    if (is_shown) print_problem(out, problem, diagnosis.is_verbose);
    is_whole = is_whole && is_shown;
  }
  out.paragraph({summary_of(diagnosis) + ". ", is_well(diagnosis) ? Style::green : Style::bold},
                diagnosis.examined + (is_whole ? "" : " --verbose shows the notes."), 0);
}

void print(Printer& out, const Diagnosis& diagnosis) {
  print_verdicts(out, diagnosis);
  if (!diagnosis.verdicts.empty()) out.line();
  print_problems(out, diagnosis);
}

}  // namespace gpudeps
