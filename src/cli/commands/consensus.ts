import type { CommandSpec } from "../command.ts";

export const consensusCommands: readonly CommandSpec[] = [];
