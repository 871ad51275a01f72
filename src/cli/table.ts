import type { CommandSpec } from "./command.ts";
import { consensusCommands } from "./commands/consensus.ts";
import { graphCommands } from "./commands/graph.ts";
import { languageCommands } from "./commands/language.ts";
import { ledgerCommands } from "./commands/ledger.ts";
import { modulesCommands } from "./commands/modules.ts";
import { serveCommands } from "./commands/serve.ts";
import { setupCommands } from "./commands/setup.ts";
import { toolingCommands } from "./commands/tooling.ts";
import { verifyCommands } from "./commands/verify.ts";
import { workCommands } from "./commands/work.ts";
import type { CommandSet } from "./parser.ts";

export const COMMANDS: readonly CommandSpec[] = [
  ...serveCommands,
  ...verifyCommands,
  ...graphCommands,
  ...workCommands,
  ...ledgerCommands,
  ...languageCommands,
  ...toolingCommands,
  ...consensusCommands,
  ...modulesCommands,
  ...setupCommands,
];

export const TARDYGRADA: CommandSet = {
  name: "tardygrada",
  summary: "A language whose programs are MCP servers that answer only with what they can back up.",
  commands: COMMANDS,
  epilogue: `
Examples:
  tardygrada init demo
  tardygrada verify "Checkout depends on Ledger" --graph demo/knowledge.ttl
  tardygrada audit transcript.jsonl
  tardygrada install claude-desktop demo/main.tardy

Exit codes: 0 yes, 1 no, 2 could not run, 3 unknown or out of time.
"tardygrada COMMAND --help" shows a command's options and examples.`,
};
