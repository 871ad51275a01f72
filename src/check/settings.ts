import type { Grants, GraphInfo } from "../bytecode/program.ts";
import { THRESHOLD_BY_NAME } from "../bytecode/semantics/index.ts";
import type * as ast from "../syntax/ast.ts";
import { didYouMean } from "../syntax/diagnostic.ts";
import type { Checker } from "./checker.ts";
import type { AgentSymbol } from "./symbols.ts";

export function applySettings(checker: Checker, agent: AgentSymbol, settings: readonly ast.Setting[]): void {
  checker.distinct(settings.map(({ key }) => key));
  for (const { key, value } of settings) {
    const threshold = THRESHOLD_BY_NAME.get(key.text);
    if (!threshold) {
      const names = [...THRESHOLD_BY_NAME.keys()];
      const grouped = names.find((name) => name.endsWith(`.${key.text.split(".").at(-1)}`));
      const advice = didYouMean(grouped ?? key.text, names, "docs/semantics.md lists every threshold");
      checker.report("E305", key, `there is no threshold \`${key.text}\``, advice);
    } else if (!threshold.accepts(value.value)) {
      checker.report("E306", value, `\`${key.text}\` cannot be ${checker.quote(value)}`, {
        hint: `give ${threshold.range}`,
      });
    } else if (!agent.insideFork) {
      // A fork runs under its forker's thresholds.
      agent.settings[key.text] = value.value;
    }
  }
}

/** The clauses by name. `allowed` gives each name's choices, or an empty list if it takes any strings. */
function readClauses(
  checker: Checker,
  clauses: readonly ast.Clause[],
  allowed: Record<string, string[]>,
): Partial<Record<string, string[]>> {
  checker.distinct(clauses.map(({ name }) => name));
  const found: Record<string, string[]> = {};
  for (const { name, values } of clauses) {
    const choices = Object.hasOwn(allowed, name.text) ? allowed[name.text] : undefined;
    const names = Object.keys(allowed);
    if (!choices)
      checker.report(
        "E305",
        name,
        `there is no option \`${name.text}\``,
        didYouMean(name.text, names, `the options are ${names.join(", ")}`),
      );
    else if (choices.length > 0 && (values.length !== 1 || !choices.includes(values[0]))) {
      checker.report("E306", name, `\`${name.text}\` takes one of its choices`, {
        hint: `write ${choices.map((choice) => `${name.text}("${choice}")`).join(" or ")}`,
      });
    } else found[name.text] = values;
  }
  return found;
}

export function tableOptions(checker: Checker, clauses: readonly ast.Clause[]): GraphInfo["table"] {
  const { key, single, dates, decimal } = readClauses(checker, clauses, {
    key: [],
    single: [],
    dates: ["dmy", "mdy"],
    decimal: ["point", "comma"],
  });
  return { keys: key, single, dates: dates?.[0], decimal: decimal?.[0] } as GraphInfo["table"];
}

export function forkTerms(checker: Checker, clauses: readonly ast.Clause[]): { grants: Grants; trustsGraphs: boolean } {
  const found = readClauses(checker, clauses, { allow_run: [], allow_read: [], allow_net: [], trust_graphs: [] });
  return {
    grants: { run: found.allow_run, read: found.allow_read, net: found.allow_net },
    trustsGraphs: found.trust_graphs !== undefined,
  };
}
