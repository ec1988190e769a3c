#pragma once

#include <string_view>

namespace gpudeps {

/// Colour only repeats what letters, marks and outlines say. The groups' hues are Okabe and Ito's, for colour
/// blindness.
constexpr std::string_view page_style = R"(
:root { color-scheme: light dark; --page: #fff; --text: #1b1f24; --faint: #57606a; --line: #d0d7de; --card: #f6f8fa;
  --usual: #d5dde5; --error: #b3261e; --warning: #8a5a00; --note: #0a5fa8; }
@media (prefers-color-scheme: dark) {
  :root { --page: #11151a; --text: #e6edf3; --faint: #9ba7b4; --line: #39424d; --card: #1a2028;
    --usual: #364250; --error: #ff8b80; --warning: #e8b54d; --note: #7cbcff; }
}
* { box-sizing: border-box; print-color-adjust: exact; }
body { margin: 0 auto; padding: 20px 28px; max-width: 1500px; background: var(--page); color: var(--text);
  font: 14px/1.5 system-ui, sans-serif; overflow-wrap: anywhere; }
h1 { margin: 0; font-size: 22px; }
h2 { margin: 18px 0 8px; font-size: 16px; }
h3 { margin: 0; font-size: inherit; font-weight: normal; }
p { margin: 4px 0; }
code { font: 13px ui-monospace, monospace; }
main { display: flex; flex-wrap: wrap; gap: 0 32px; align-items: flex-start; }
main > * { flex: 1 1 440px; min-width: 0; }
.faint, dt { color: var(--faint); }

article { margin-bottom: 10px; padding: 10px 14px; border: 1px solid var(--line); border-radius: 6px;
  background: var(--card); }
.error { --severity: var(--error); }
.warning { --severity: var(--warning); }
.note { --severity: var(--note); }
#verdicts :is(th, td) { padding: 2px 24px 2px 0; text-align: left; vertical-align: top; }
#verdicts b { color: var(--severity); }
#findings article { border-left: 4px solid var(--severity); }
#findings h3 b { color: var(--severity); }
dl { display: grid; grid-template-columns: fit-content(30%) 1fr; gap: 2px 14px; margin: 6px 0 0; }
dd { margin: 0; max-height: 5.3em; overflow-y: auto; }
.fix { display: block; padding: 4px 8px; border: 1px solid var(--line); background: var(--page); user-select: all;
  white-space: pre-wrap; }
:target { outline: 2px solid var(--text); }

#grid { display: grid; grid-template-columns: repeat(auto-fill, var(--size)); gap: var(--gap); }
.cell, #grid a { display: grid; place-content: center; height: var(--size); border-radius: 3px; overflow: hidden;
  background: var(--usual); color: var(--text); text-align: center; text-decoration: none; white-space: nowrap; }
.cell { --size: 22px; float: left; width: 22px; margin-right: 8px; font-size: 12px; }
.cell.odd, #grid .odd { background: var(--hue); color: #000; font-weight: bold; border: 1px solid var(--text); }
.cell.absent, #grid .absent { background: var(--page); font-weight: bold; border: 1px dashed var(--text); }
#grid a:hover { outline: 2px solid var(--text); }
.named { --size: 92px; --gap: 6px; }
#grid.named a { height: 50px; }
#grid small { max-width: 84px; overflow: hidden; text-overflow: ellipsis; }
.lettered { --size: 21px; --gap: 3px; font-size: 12px; }
.dense { --size: 5px; --gap: 1px; font-size: 0; }
#grid.dense a { border-radius: 0; }
#grid.sparse a[class] { z-index: 1; width: 13px; height: 13px; margin: -4px; border-radius: 3px; font-size: 10px; }
#grid.dense:not(.sparse) .absent { border-style: solid; border-radius: 50%; }
.hue0 { --hue: #e69f00; } .hue1 { --hue: #56b4e9; } .hue2 { --hue: #cc79a7; }
.hue3 { --hue: #19b58a; } .hue4 { --hue: #f0e442; } .hue5 { --hue: #ef7a2f; }

#tree ul { margin: 0; padding-left: 18px; list-style: none; border-left: 1px solid var(--line); }
#tree summary { cursor: pointer; }
#tree li { margin: 3px 0; }
#tree .fault { color: var(--error); font-weight: bold; }
)";

}  // namespace gpudeps
