import { printable } from "../../../vm/printable.ts";
import { Refusal } from "../../../vm/refusal.ts";
import { readText } from "../../host/input.ts";
import type { SparqlResults } from "../../host/knowledge/endpoint/results.ts";
import { sharedSidecar } from "../../host/sidecar/client.ts";
import { EXIT, type Handler } from "../command.ts";
import { openSession, print, printJson } from "./session.ts";

const MAX_QUERY_BYTES = 1 << 20;
const MAX_PADDING = 100;

function table({ head, results }: SparqlResults): string[] {
  const variables = head?.vars ?? [];
  const cells = (results?.bindings ?? []).map((row) =>
    variables.map((name) => printable(`${row[name]?.type === "bnode" ? "_:" : ""}${row[name]?.value ?? ""}`)),
  );
  const rows = [variables, ...cells];
  const widths = variables.map((_, at) => rows.reduce((widest, row) => Math.max(widest, row[at].length), 0));
  return rows.map((row) =>
    row
      .map((cell, at) => cell.padEnd(Math.min(widths[at], MAX_PADDING)))
      .join("  ")
      .trimEnd(),
  );
}

export const query: Handler = async ([file], options) => {
  if (options.mode === "complete") throw new Refusal("queries run over the sketch reasoner's inferences: drop --mode");
  const text = await readText(file, MAX_QUERY_BYTES);
  try {
    const { summary, ask } = await openSession(options, false);
    if (summary.conflicts > 0) process.stderr.write("warning: the graph is inconsistent; `graph check` says where\n");
    const results = await ask<SparqlResults>("query", text);
    if (options.json) printJson(results);
    else print(results.boolean === undefined ? table(results) : [results.boolean ? "yes" : "no"]);
    return results.boolean === false ? EXIT.no : EXIT.yes;
  } finally {
    sharedSidecar().close();
  }
};
