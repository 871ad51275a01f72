import type { CommandSpec } from "./command.ts";
import { consensusCommands } from "./commands/consensus.ts";
import { graphCommands } from "./commands/graph.ts";
import { languageCommands } from "./commands/language.ts";
import { ledgerCommands } from "./commands/ledger.ts";
import { modulesCommands } from "./commands/modules.ts";
import { verifyCommands } from "./commands/verify.ts";
import { workCommands } from "./commands/work.ts";

export const COMMANDS: readonly CommandSpec[] = [
  ...verifyCommands,
  ...graphCommands,
  ...workCommands,
  ...ledgerCommands,
  ...languageCommands,
  ...consensusCommands,
  ...modulesCommands,
];
