import type { CommandSpec } from "../command.ts";

export const verifyCommands: readonly CommandSpec[] = [];
