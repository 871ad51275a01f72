import { type OptionSpec, STORE_OPTION } from "../command.ts";
import { GRAPH_OPTIONS } from "./graph-options.ts";
import { MODEL_OPTION } from "./ledger.ts";

export const PERMISSION_OPTIONS: readonly OptionSpec[] = [
  { flags: "--allow-run[=names]", help: "let the program run these commands, or any", repeatable: true },
  { flags: "--allow-read[=paths]", help: "let the program read these files and folders, or any", repeatable: true },
  { flags: "--allow-net[=hosts]", help: "let the program reach these hosts, or any", repeatable: true },
];

export const SEMANTICS_OPTION: OptionSpec = {
  flags: "--semantics <key=value>",
  help: "set a threshold, as in truth.min_confidence=0.9",
  repeatable: true,
};

export const REGISTRY_OPTION: OptionSpec = {
  flags: "--registry <place>",
  help: "the registry of modules: a folder, a git URL or an HTTP URL (or set TARDYGRADA_REGISTRY)",
};

/** What a program's forks are fetched with and verified under. */
export const FORK_OPTIONS: readonly OptionSpec[] = [
  ...GRAPH_OPTIONS,
  ...PERMISSION_OPTIONS,
  SEMANTICS_OPTION,
  REGISTRY_OPTION,
];

/** For every command that runs a program. */
export const LAUNCH_OPTIONS: readonly OptionSpec[] = [
  STORE_OPTION,
  { flags: "--id <name>", help: "the program's name in the store (default: its path without the extension)" },
  ...FORK_OPTIONS,
  { flags: "--witness <key@host:port>", help: "a witness that seals @sovereign values", repeatable: true },
  MODEL_OPTION,
  { flags: "--interpret", help: "keep every function in the interpreter" },
];
