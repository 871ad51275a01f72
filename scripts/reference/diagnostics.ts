import { compile } from "../../src/compile.ts";
import { DIAGNOSTICS } from "../../src/syntax/diagnostic.ts";
import { renderDiagnostics } from "../../src/syntax/render.ts";
import { SOURCE_LIMITS } from "../../src/syntax/source.ts";
import { code, fenced, page, table } from "./markdown.ts";

const SAMPLE = "let limit = 10\nfn lift() { limit = 20 }\n";

/** By the first two characters of a code. */
const GROUPS: Readonly<Record<string, string>> = {
  E0: "Syntax",
  E1: "Names",
  E2: "Types",
  E3: "State, effects and settings",
  E4: "Protocols and participants",
  E5: "Modules",
  W0: "Warnings",
};

export function diagnosticsPage(): string {
  const { diagnostics, files } = compile({ name: "limit.tardy", text: SAMPLE });
  const groups = [...Map.groupBy(Object.entries(DIAGNOSTICS), ([name]) => name.slice(0, 2))].flatMap(
    ([start, codes]) => [
      `## ${GROUPS[start] ?? start}`,
      table(
        ["Code", "Is given for"],
        codes.map(([name, meaning]) => [code(name), meaning]),
      ),
    ],
  );
  return page("Diagnostics", "src/syntax/diagnostic.ts", [
    `\`tardygrada check FILE…\` reports up to ${SOURCE_LIMITS.errors} diagnostics for each program, and exits with 1 if any is an error. Warnings stop nothing. Codes are stable; messages may change.`,
    fenced("text", renderDiagnostics(diagnostics, files)),
    'With `--json` it prints `{"ok", "diagnostics"}`. Each diagnostic has:',
    table(
      ["Field", "Holds"],
      [
        ["`severity`, `code`, `message`", "`error` or `warning`, a code from below, and what is wrong"],
        [
          "`file`, `line`, `column`, `endLine`, `endColumn`",
          "Its span. Both count from 1, columns in UTF-16 units, and the end is left out.",
        ],
        ["`label`, `hint`", "If present, what to show under the span, and what to do"],
        [
          "`replacement`",
          "If present, text that mends the mistake when it replaces the span. Editors offer it as a quick fix.",
        ],
        ["`related`", "Other spans, each with its `text`"],
      ],
    ),
    ...groups,
  ]);
}
