import type { CommandSpec } from "../command.ts";

export const ledgerCommands: readonly CommandSpec[] = [];
