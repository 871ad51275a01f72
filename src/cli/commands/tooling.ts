import type { CommandSpec } from "../command.ts";

export const toolingCommands: readonly CommandSpec[] = [];
