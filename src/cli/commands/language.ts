import { type CommandSpec, JSON_OPTION, STORE_OPTION } from "../command.ts";
import { FORK_OPTIONS, LAUNCH_OPTIONS } from "./launch-options.ts";

const RUNNING = [...LAUNCH_OPTIONS, JSON_OPTION];

export const languageCommands: readonly CommandSpec[] = [
  {
    name: "ask",
    operands: "<program> <name> [json]",
    help: 'read a value or call a function, once; the program "builtin" is the built-in one',
    options: RUNNING,
    examples: [
      "tardygrada ask hello.tardy greeting",
      `tardygrada ask guide.tardy quote '{"stops": ["Lyon", "Graz"]}' --json`,
    ],
    load: async () => (await import("../language/ask.ts")).ask,
  },
  {
    name: "why",
    operands: "<program> <name>",
    help: "show a value's history and proof, or an error agent's cause and remedy",
    options: RUNNING,
    examples: ["tardygrada why guide.tardy trips", "tardygrada why guide.tardy errors.17"],
    load: async () => (await import("../language/ask.ts")).why,
  },
  {
    name: "submit",
    operands: "<program> <name> <claim>",
    help: "fill a receive slot with a claim, if it passes verification",
    options: RUNNING,
    examples: ['tardygrada submit guide.tardy capital "Paris is the capital of France"'],
    load: async () => (await import("../language/ask.ts")).submit,
  },
  {
    name: "import",
    operands: "<file>",
    help: "bring the file of @modelcontextprotocol/server-memory into the built-in program",
    options: [STORE_OPTION, JSON_OPTION],
    examples: ["tardygrada import memory.jsonl"],
    load: async () => (await import("../language/ask.ts")).importMemory,
  },
  {
    name: "check",
    operands: "<programs...>",
    help: "report a program's errors without running it, and verify its forks",
    options: [...FORK_OPTIONS, JSON_OPTION],
    examples: ["tardygrada check guide.tardy"],
    load: async () => (await import("../language/check.ts")).check,
  },
  {
    name: "disasm",
    operands: "<program>",
    help: "list a program's bytecode",
    options: [JSON_OPTION],
    examples: ["tardygrada disasm guide.tardy"],
    load: async () => (await import("../language/check.ts")).disasm,
  },
  {
    name: "build",
    operands: "<program>",
    help: "write bytecode, which serve and ask run",
    options: [
      { flags: "-o, --output <file>", help: "where to write it (default: beside the source, as .tbc)" },
      ...FORK_OPTIONS,
      JSON_OPTION,
    ],
    examples: ["tardygrada build guide.tardy -o guide.tbc"],
    load: async () => (await import("../language/check.ts")).build,
  },
];
