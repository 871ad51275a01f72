import { type CommandSpec, JSON_OPTION } from "../command.ts";
import { HTTP_OPTIONS } from "../serve/options.ts";
import { FORK_OPTIONS, LAUNCH_OPTIONS } from "./launch-options.ts";

export const serveCommands: readonly CommandSpec[] = [
  {
    name: "serve",
    operands: "[program]",
    help: "serve a program, or the built-in one, over MCP",
    options: [...LAUNCH_OPTIONS, ...HTTP_OPTIONS],
    examples: [
      "tardygrada serve --graph atlas.ttl",
      "tardygrada serve guide.tardy",
      "tardygrada serve guide.tardy --http 0.0.0.0:8080 --tokens tokens.txt --store postgres://db.example/team",
    ],
    load: async () => (await import("../serve/command.ts")).serve,
  },
  {
    name: "compile",
    operands: "<program>",
    help: "make one executable that serves the program, with its graphs and permissions inside",
    options: [
      { flags: "-o, --output <file>", help: "where to write it (default: the program's name, in this folder)" },
      { flags: "--mcpb", help: "write a bundle for Claude Desktop, as an output named .mcpb also does" },
      { flags: "--id <name>", help: "the program's name in the store (default: compiled/FILE/AGENT)" },
      ...FORK_OPTIONS,
      JSON_OPTION,
    ],
    examples: [
      "tardygrada compile guide.tardy -o guide",
      "tardygrada compile guide.tardy -o guide.mcpb --allow-run=git",
    ],
    load: async () => (await import("../compile/compile.ts")).compile,
  },
];
