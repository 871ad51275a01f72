import { type CommandSpec, JSON_OPTION, STORE_OPTION } from "../command.ts";
import { DOCUMENT_OPTIONS } from "./document-options.ts";
import { GRAPH_OPTIONS } from "./graph-options.ts";
import { SEMANTICS_OPTION } from "./launch-options.ts";

export const verifyCommands: readonly CommandSpec[] = [
  {
    name: "verify",
    operands: "[claim...]",
    help: "check claims against your graphs and tables",
    options: [
      ...GRAPH_OPTIONS,
      {
        flags: "--triple <subject|relation|object>",
        help: "the claim as a triple, with or without its text",
        repeatable: true,
      },
      { flags: "--batch <file>", help: 'a claim on each line, plain or as {"id", "claim", "triples"}' },
      ...DOCUMENT_OPTIONS,
      { flags: "--explain", help: "show each layer and every statement of the proof" },
      { flags: "--certificates", help: "include the certificates in JSON output" },
      { flags: "--receipt <file>", help: "write a signed receipt of the verdict, which can be checked offline" },
      { flags: "--no-ledger", help: "do not record verdicts in the store" },
      SEMANTICS_OPTION,
      STORE_OPTION,
      JSON_OPTION,
    ],
    examples: [
      'tardygrada verify "Paris is the capital of France" --graph examples/atlas.ttl',
      'tardygrada verify --triple "France|capital|Paris" --graph examples/atlas.ttl',
      "tardygrada verify --batch claims.txt --graph prices.csv --json",
    ],
    load: async () => (await import("../verify/command.ts")).verify,
  },
  {
    name: "verify-worker",
    help: "verify the claims that a long batch hands over",
    hidden: true,
    examples: [],
    load: async () => (await import("../verify/worker.ts")).work,
  },
];
