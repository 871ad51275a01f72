/** Yes, no, could not run, unknown. */
export const EXIT = { yes: 0, no: 1, cannotRun: 2, unknown: 3 } as const;

export interface OptionSpec {
  /** In commander's notation, as in `--graph <file>`. Or `--allow-run[=names]`, whose value is `*` when it has none. */
  readonly flags: string;
  readonly help: string;
  /** The option may be given several times; its value is then a list, empty if absent. */
  readonly repeatable?: boolean;
  readonly choices?: readonly string[];
}

/** Parsed options, by their camel-cased names. */
export type Options = Record<string, unknown>;

/** Runs a command on its operands and returns the exit code. Throw a `Refusal` for bad input. */
export type Handler = (operands: string[], options: Options) => Promise<number>;

/** One row of the table that drives parsing, help and completion. */
export interface CommandSpec {
  /** One or two words, as in `ledger verify`. */
  readonly name: string;
  /** In commander's notation, as in `<program> [json]`. */
  readonly operands?: string;
  readonly help: string;
  readonly options?: readonly OptionSpec[];
  readonly examples: readonly string[];
  /** The exit code of any failure, for a caller that gives 2 another meaning. */
  readonly failureExit?: number;
  /** Left out of help and completion. */
  readonly hidden?: boolean;
  /** Loaded on use, so that no command pays for another's imports. */
  readonly load: () => Promise<Handler>;
}

export const JSON_OPTION: OptionSpec = { flags: "--json", help: "print JSON" };
export const STORE_OPTION: OptionSpec = {
  flags: "--store <place>",
  help: "where state lives: a folder or a postgres:// URL (default: TARDYGRADA_STORE, then your data folder)",
};
