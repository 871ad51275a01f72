import type { Grants, Panelist } from "../../src/bytecode/program.ts";
import type { SemanticsOverrides } from "../../src/bytecode/semantics/index.ts";
import type { AgentSpace, SpaceOptions } from "../agents/contract.ts";
import type { Answer } from "../consensus/contract.ts";
import type { Gauges } from "../interpreter/machine.ts";
import type { Store } from "../ledger/contract.ts";
import type { Verifier } from "../verify/contract.ts";

export interface Caller {
  readonly name: string;
  readonly via: string;
  /** The handle of the open task that the call is made for. */
  readonly task?: string;
}

/** What limits one effect. */
export interface Bounds {
  /** Of each fork that the code stands in. The launch flags and all of these must allow the effect. */
  readonly grants: readonly Grants[];
  readonly timeoutMs: number;
  readonly outputBytes: number;
}

export interface CommandResult {
  readonly code: number;
  readonly stdout: string;
  readonly stderr: string;
}

export interface HttpRequest {
  readonly method: string;
  readonly url: string;
  readonly body?: string;
  readonly headers?: Readonly<Record<string, string>>;
}

export interface HttpResult {
  readonly status: number;
  readonly body: string;
}

/** Each rejects with a `Failure`: of kind `permission` if the effect never started, and otherwise `effect`. */
export interface Effects {
  /** A string is a literal of the program, and goes through the shell. */
  run(command: string | readonly string[], bounds: Bounds): Promise<CommandResult>;
  readFile(path: string, bounds: Bounds): Promise<string>;
  listFiles(folder: string, bounds: Bounds): Promise<string[]>;
  request(request: HttpRequest, bounds: Bounds): Promise<HttpResult>;
  askServer(server: Panelist, question: string, signal: AbortSignal, bounds: Bounds): Promise<Answer>;
}

/** What a claim is checked against: declared ontologies by name, and those of the launch flags if `launch` is set. */
export interface Grounds {
  readonly graphs: readonly string[];
  readonly launch: boolean;
}

export interface Grounder {
  readonly verifier: Verifier;
  /** Of the graphs as they are now. Undefined if there are none. */
  digest(): Promise<string | undefined>;
}

/** All that a running program needs from outside the VM. */
export interface Services {
  /** The program's namespace in the store. */
  readonly id: string;
  readonly store: Store;
  readonly gauges: Gauges;
  /** From launch flags. They stand over the program's own. */
  readonly settings?: SemanticsOverrides;
  /** False keeps every function in the interpreter. */
  readonly translate?: boolean;
  readonly hasLaunchGraphs: boolean;
  openSpace(options: SpaceOptions): AgentSpace;
  grounder(grounds: Grounds): Promise<Grounder>;
  effects(): Promise<Effects>;
  randomId(): string;
}

/** A request's result as callers get it. */
export interface Outcome {
  readonly ok: boolean;
  readonly data: Record<string, unknown>;
}
