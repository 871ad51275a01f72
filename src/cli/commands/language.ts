import type { CommandSpec } from "../command.ts";

export const languageCommands: readonly CommandSpec[] = [];
