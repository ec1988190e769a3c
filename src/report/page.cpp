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

Html finding_card(const Finding& finding) {
  Html rows;
  for (const Detail& detail : first_of(finding.details, most_details)) rows += detail_row(detail);
  if (finding.details.size() > most_details)
    rows += html("<dt></dt><dd>{}</dd>", rest_in_json(finding.details.size(), most_details));
  if (finding.fix.starts_with("# ")) {
    rows += html("<dt>fix</dt><dd>{}</dd>", finding.fix.substr(2));
  } else if (!finding.fix.empty()) {
    rows += html("<dt>fix</dt><dd><code class=fix>{}</code></dd>", finding.fix);
  }
  return html("<article class=\"{0}\"><h3><b>{0}[{1}]</b> {2}</h3><dl>{3}</dl></article>\n",
              to_string(finding.severity), finding.code, finding.message, rows);
}

}  // namespace

Html findings_section(const std::vector<Finding>& findings) {
  if (findings.empty()) return {};
  Html cards;
  for (const Finding& finding : first_of(findings, most_cards)) cards += finding_card(finding);
  return html("<section id=findings><h2>Findings</h2>\n{}{}</section>\n", cards,
              rest_in_json(findings.size(), most_cards));
}

Html page(const std::string& title, const std::vector<Finding>& findings, const std::string& examined,
          const Html& body) {
  return html(R"({0}<html lang=en>
<meta charset=utf-8>
<meta name=viewport content="width=device-width, initial-scale=1">
<meta http-equiv=Content-Security-Policy content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<link rel=icon href="data:,">
<title>{1}</title>
<style>{2}</style>
<header><h1>{1}</h1><p><b>{3}.</b> {4}</p></header>
<main>
{5}</main>
</html>
)",
              Html{std::string(doctype)}, title, Html{std::string(page_style)}, verdict_of(findings), examined, body);
}

}  // namespace gpudeps
