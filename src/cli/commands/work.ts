import type { CommandSpec } from "../command.ts";

export const workCommands: readonly CommandSpec[] = [];
