import type { TableOptions } from "../../../vm/knowledge/contract.ts";
import type { OptionSpec, Options } from "../command.ts";

/** The options of every command that reads graphs. */
export const GRAPH_OPTIONS: readonly OptionSpec[] = [
  { flags: "--graph <source>", help: "an RDF, OWL or table file, a folder, or a SPARQL endpoint", repeatable: true },
  { flags: "--key <column>", help: "the column that names a table's rows", repeatable: true },
  { flags: "--single <column>", help: "a table column that has one value for each row's thing", repeatable: true },
  { flags: "--dates <order>", help: "how tables write 01/02/2024", choices: ["dmy", "mdy"] },
  { flags: "--decimal <mark>", help: "the decimal mark in tables' numbers", choices: ["point", "comma"] },
];

export function graphSources(options: Options): string[] {
  return (options.graph as string[] | undefined) ?? [];
}

export function tableOptions(options: Options): TableOptions {
  const { key: keys, single, dates, decimal } = options;
  return { keys, single, dates, decimal } as TableOptions;
}
