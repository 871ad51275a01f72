import { type CommandSpec, STORE_OPTION } from "../command.ts";
import { HTTP_OPTIONS } from "../serve/options.ts";

export const serveCommands: readonly CommandSpec[] = [
  {
    name: "serve",
    operands: "[program]",
    help: "serve a program, or the built-in one, over MCP",
    options: [STORE_OPTION, ...HTTP_OPTIONS],
    examples: [],
    load: async () => (await import("../serve/command.ts")).serve,
  },
];
