export const STYLE = `
:root { color-scheme: light dark; --paper: light-dark(#fdfcfa, #15171a); --card: light-dark(#fff, #1d2024);
  --ink: light-dark(#1f2328, #e4e6e9); --faint: light-dark(#626a73, #9aa3ad); --rule: light-dark(#e2e0db, #33383e);
  --green: light-dark(#17753c, #62cf8b); --red: light-dark(#bf2630, #ff8b90); --amber: light-dark(#8a6100, #e3b84f); }
.grounded { --tone: var(--green); } .contradicted { --tone: var(--red); } .unknown { --tone: var(--amber); }
.skipped, .unchecked { --tone: var(--faint); }
* { box-sizing: border-box; }
body { margin: 0; background: var(--paper); color: var(--ink); font: 14px/1.45 system-ui, sans-serif; overflow-wrap: anywhere; }
article { max-width: 1200px; margin: 0 auto; padding: 36px 28px 56px; }
header { border-bottom: 1px solid var(--rule); padding-bottom: 20px; margin-bottom: 20px; }
header h1 { font-size: 26px; line-height: 1.2; margin: 4px 0 14px; color: var(--tone); }
header p, footer { color: var(--faint); margin: 0; }
footer { border-top: 1px solid var(--rule); margin-top: 32px; padding-top: 14px; font-size: 12px; }
.bar { display: flex; gap: 2px; height: 8px; border-radius: 4px; overflow: hidden; margin-bottom: 10px; }
.bar span { background: var(--tone); min-width: 4px; }
.counts { display: flex; flex-wrap: wrap; gap: 4px 20px; }
.counts b { color: var(--tone); }
nav { margin-top: 10px; color: var(--faint); } nav a, details a { color: var(--red); }
.row { display: grid; grid-template-columns: 40px minmax(0, 1fr) 410px; gap: 0 20px; align-items: start; }
.number { color: var(--faint); font: 11px/28px ui-monospace, monospace; text-align: right; padding-top: 5px; }
.text { font: 17px/1.65 Charter, Georgia, serif; padding: 5px 0; }
@media (min-width: 901px) { .text, .number { position: sticky; top: 8px; } }
.text p { margin: 0; } .text :is(h2, h3, h4, h5, h6) { font-family: system-ui, sans-serif; line-height: 1.3; margin: 0; }
.heading { margin-top: 20px; } .text h2 { font-size: 26px; } .text h3 { font-size: 20px; } .text :is(h4, h5, h6) { font-size: 17px; }
.quote > * { border-left: 3px solid var(--rule); padding-left: 14px; }
.marker { display: inline-block; width: 26px; margin-left: -26px; color: var(--faint); white-space: nowrap; }
pre { margin: 0; padding: 10px 14px; background: var(--card); border: 1px solid var(--rule); border-radius: 6px; overflow-x: auto; color: var(--faint); }
pre, code { font: 13px/1.5 ui-monospace, monospace; }
.scroll { overflow-x: auto; } table { border-collapse: collapse; font: 14px/1.5 system-ui, sans-serif; overflow-wrap: normal; }
th, td { text-align: left; padding: 6px 22px 6px 0; border-bottom: 1px solid var(--rule); }
.said { color: inherit; text-decoration: none; padding: 1px 2px; border-radius: 3px; box-decoration-break: clone; -webkit-box-decoration-break: clone; }
.said:is(.grounded, .contradicted) { background: color-mix(in srgb, var(--tone) 15%, transparent); }
.said.contradicted { text-decoration: underline wavy var(--tone) 1px; text-underline-offset: 4px; }
.said.unknown { text-decoration: underline dotted var(--tone) 2px; text-underline-offset: 4px; }
.said.skipped { color: var(--faint); } .said.unchecked { padding: 0; }
a.said:is(:hover, :focus-visible), .said:target, details:has(:target) { outline: 2px solid var(--tone); }
.said, details div { scroll-margin: 30vh; }
details { background: var(--card); border: 1px solid var(--rule); border-left: 3px solid var(--tone); border-radius: 6px; margin: 5px 0; font-size: 13px; }
summary { cursor: pointer; padding: 4px 10px; white-space: nowrap; overflow: hidden; text-overflow: ellipsis; color: var(--faint); }
summary b { color: var(--tone); margin-right: 6px; text-transform: capitalize; }
details > div { padding: 2px 12px 10px; } details p { margin: 4px 0; }
details ul { margin: 6px 0 0; padding-left: 16px; color: var(--faint); font-size: 12px; } cite { font: 11px ui-monospace, monospace; }
.arrows { position: absolute; width: 0; height: 0; }
svg.proof { display: block; width: 100%; max-width: 380px; margin: 10px auto; font: 11.5px system-ui, sans-serif; }
.known { --line: var(--faint); } .proved { --line: var(--green); } .disproved { --line: var(--red); }
.proof path { fill: none; stroke: var(--line); stroke-width: 1.4; } .proof :is(.proved, .disproved) path { stroke-dasharray: 5 3; }
.proof text, marker path { fill: var(--line); }
.node rect { fill: var(--paper); stroke: var(--faint); } .proof .node text { fill: var(--ink); font-size: 12px; }
@media (max-width: 900px) { article { padding: 20px 14px; } .row { grid-template-columns: 26px minmax(0, 1fr); gap: 0 10px; } aside { grid-column: 2; } }
@media print { .said, .bar span { print-color-adjust: exact; } details { break-inside: avoid; } }
`;
