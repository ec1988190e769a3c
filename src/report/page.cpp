#include "report/page.h"

#include "fs/paths.h"
#include "fs/region.h"
#include "report/page_style.h"
#include "report/text.h"

namespace gpudeps {
namespace {

constexpr size_t most_details = 40;

Html rest_in_json(size_t count, size_t shown) {
  return count > shown ? html("<p class=faint>There are {} more. The output of --json has them all.</p>", count - shown)
                       : Html();
}

Html detail_row(const Detail& detail) {
  const Html path = detail.path.empty() ? Html() : html("<code>{}</code> ", detail.path);
  return html("<dt>{}</dt><dd>{}{}</dd>", detail.label, path, trim(detail.version + " " + detail.remark));
}

Html problem_card(Problem problem) {
  const Finding& finding = problem.front();
  const std::vector<Detail> evidence = evidence_of(problem, true);
  Html rows;
  for (const Detail& detail : first_of(evidence, most_details)) rows += detail_row(detail);
  if (evidence.size() > most_details) rows += html("<dt></dt><dd>{}</dd>", rest_in_json(evidence.size(), most_details));
  if (finding.fix.starts_with("# ")) {
    rows += html("<dt>fix</dt><dd>{}</dd>", finding.fix.substr(2));
  } else if (!finding.fix.empty()) {
    rows += html("<dt>fix</dt><dd><code class=fix>{}</code></dd>", finding.fix);
  }
  return html("<article class=\"{0}\"><h3><b>{0}[{1}]</b> {2}</h3><dl>{3}</dl></article>\n",
              to_string(finding.severity), finding.code, finding.message, rows);
}

Html verdicts_table(const std::vector<Verdict>& verdicts) {
  Html rows;
  for (const Verdict& verdict : first_of(verdicts, most_cards)) {
    rows += html("<tr{}><th>{} {}<td><b>{}</b><td>{}\n", verdict.because != nullptr ? html(" class=error") : Html(),
                 verdict.name, verdict.version, answer_of(verdict), verdict.reason);
  }
  return verdicts.empty() ? rows
                          : html("<table id=verdicts>\n{}</table>{}", rows, rest_in_json(verdicts.size(), most_cards));
}

}  // namespace

Html findings_section(const std::vector<Finding>& findings) {
  if (findings.empty()) return {};
  Html cards;
  const std::vector<Problem> problems = problems_in(findings);
  for (const Problem problem : first_of(problems, most_cards)) cards += problem_card(problem);
  return html("<section id=findings><h2>Problems</h2>\n{}{}</section>\n", cards,
              rest_in_json(problems.size(), most_cards));
}

Html page(const std::string& title, const Diagnosis& diagnosis, const Html& body) {
  return html(R"({0}<html lang=en>
<meta charset=utf-8>
<meta name=viewport content="width=device-width, initial-scale=1">
<meta http-equiv=Content-Security-Policy content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<link rel=icon href="data:,">
<title>{1}</title>
<style>{2}</style>
<header><h1>{1}</h1>{6}<p><b>{3}.</b> {4}</p></header>
<main>
{5}</main>
</html>
)",
              Html{std::string(doctype)}, title, Html{std::string(page_style)}, summary_of(diagnosis),
              diagnosis.examined, body, verdicts_table(diagnosis.verdicts));
}

}  // namespace gpudeps
