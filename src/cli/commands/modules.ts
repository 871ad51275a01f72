import type { CommandSpec } from "../command.ts";

export const modulesCommands: readonly CommandSpec[] = [];
