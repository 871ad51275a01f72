import { type CommandSpec, JSON_OPTION } from "../command.ts";

export const setupCommands: readonly CommandSpec[] = [
  {
    name: "init",
    operands: "[folder]",
    help: "start a project: a small program and its graph",
    examples: ["tardygrada init demo"],
    load: async () => (await import("../setup/init.ts")).init,
  },
  {
    name: "doctor",
    help: "start the configured servers as a client would, and say what is wrong",
    options: [
      { flags: "--config <file>", help: "look in this settings file, and not in the clients' usual ones" },
      { flags: "--name <name>", help: "check the server of this name, such as a compiled program" },
      JSON_OPTION,
    ],
    examples: ["tardygrada doctor", "tardygrada doctor --config .mcp.json --name guide"],
    load: async () => (await import("../setup/doctor.ts")).doctor,
  },
  {
    name: "completion",
    operands: "<shell>",
    help: "print the completion script for bash, zsh, fish or powershell",
    examples: ['eval "$(tardygrada completion bash)"', "tardygrada completion fish | source"],
    load: async () => (await import("../setup/completion.ts")).completion,
  },
  {
    name: "complete-words",
    operands: "[words...]",
    help: "print the words that could come next; the completion scripts call this",
    hidden: true,
    examples: [],
    load: async () => (await import("../setup/completion.ts")).completeWords,
  },
];
