import { type CommandSpec, JSON_OPTION, type OptionSpec } from "../command.ts";
import { LAUNCH_OPTIONS } from "./launch-options.ts";

const INSTALL_OPTIONS: readonly OptionSpec[] = [
  { flags: "--name <name>", help: "the server's name in the client (default: the program's, or tardygrada)" },
  { flags: "--dry-run", help: "show what would change, and write nothing" },
  { flags: "--undo", help: "take out what install put in" },
  ...LAUNCH_OPTIONS,
  JSON_OPTION,
];

export const setupCommands: readonly CommandSpec[] = [
  {
    name: "init",
    operands: "[folder]",
    help: "start a project: a small program and its graph",
    examples: ["tardygrada init demo"],
    load: async () => (await import("../setup/init.ts")).init,
  },
  {
    name: "install claude-desktop",
    operands: "[program]",
    help: "add a program, or the built-in one, to Claude Desktop",
    options: [
      { flags: "--config <file>", help: "edit this settings file, and not Claude Desktop's own" },
      ...INSTALL_OPTIONS,
    ],
    examples: [
      "tardygrada install claude-desktop --graph atlas.ttl",
      "tardygrada install claude-desktop guide.tardy --dry-run",
      "tardygrada install claude-desktop guide.tardy --undo",
    ],
    load: async () => (await import("../setup/install.ts")).installDesktop,
  },
  {
    name: "install claude-code",
    operands: "[program]",
    help: "add a program, or the built-in one, to Claude Code",
    options: [
      { flags: "--hooks", help: "also record each session's work, and hold its reports against that" },
      {
        flags: "--scope <scope>",
        help: "for you (the default), or for this folder's project",
        choices: ["user", "project"],
      },
      ...INSTALL_OPTIONS,
    ],
    examples: ["tardygrada install claude-code --hooks", "tardygrada install claude-code --undo"],
    load: async () => (await import("../setup/install.ts")).installCode,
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
