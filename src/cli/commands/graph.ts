import { type CommandSpec, JSON_OPTION, type OptionSpec } from "../command.ts";
import { GRAPH_OPTIONS } from "./graph-options.ts";

const MODE: OptionSpec = {
  flags: "--mode <reasoner>",
  help: "use one reasoner only: sketch (OWL 2 RL) or complete (OWL 2 DL)",
  choices: ["sketch", "complete"],
};
const TIMEOUT: OptionSpec = {
  flags: "--timeout <seconds>",
  help: "give up after this long (default: 300, once the graph is loaded)",
};
const OPTIONS = [...GRAPH_OPTIONS, MODE, TIMEOUT, JSON_OPTION];

export const graphCommands: readonly CommandSpec[] = [
  {
    name: "graph check",
    help: "Say whether a graph is consistent, and explain any conflict",
    options: OPTIONS,
    examples: ["tardygrada graph check --graph atlas.ttl", "tardygrada graph check --graph staff.csv --single manager"],
    load: async () => (await import("../graph/questions.ts")).check,
  },
  {
    name: "graph entails",
    operands: "<file>",
    help: "Say whether a graph entails the statements in a file",
    options: OPTIONS,
    examples: ["tardygrada graph entails conclusion.ttl --graph atlas.ttl"],
    load: async () => (await import("../graph/questions.ts")).entails,
  },
  {
    name: "graph classify",
    help: "Work out the hierarchy of a graph's classes",
    options: OPTIONS,
    examples: ["tardygrada graph classify --graph pizza.owl"],
    load: async () => (await import("../graph/classify.ts")).classify,
  },
  {
    name: "graph query",
    operands: "<file>",
    help: "Run a SPARQL 1.1 query over a graph and what follows from it",
    options: OPTIONS,
    examples: ["tardygrada graph query rivers.rq --graph atlas.ttl"],
    load: async () => (await import("../graph/query.ts")).query,
  },
];
