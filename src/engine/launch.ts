import type { TableOptions } from "../../vm/knowledge/contract.ts";
import type { Grants } from "../bytecode/program.ts";
import type { SemanticsOverrides } from "../bytecode/semantics/index.ts";

/** How a program is started. It is plain JSON, and its paths are absolute. */
export interface Launch {
  /** A source or bytecode file. With none, the built-in program runs. */
  readonly program?: string;
  /** Its namespace in the store. The default is the file's path without its extension. */
  readonly id?: string;
  /** The `--store` flag. */
  readonly store?: string;
  readonly graphs?: readonly string[];
  readonly table?: TableOptions;
  readonly permissions?: Grants;
  readonly settings?: SemanticsOverrides;
  readonly witnesses?: readonly string[];
  /** Where `fork "name@version"` looks. */
  readonly registry?: string;
  readonly model?: string;
  /** It is a server, and may do work in the background. */
  readonly lasting?: boolean;
  /** Keeps every function in the interpreter. */
  readonly interpret?: boolean;
}
