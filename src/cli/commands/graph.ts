import type { CommandSpec } from "../command.ts";

export const graphCommands: readonly CommandSpec[] = [];
