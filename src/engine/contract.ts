export type JsonObject = Record<string, unknown>;

/** Who is asking, as provenance records it. */
export interface Caller {
  readonly name: string;
  readonly via: "cli" | "stdio" | "http" | "test";
  /** The handle of the open task that the call is made for. */
  readonly task?: string;
}

export interface Reply {
  /** False for a failed call. A verdict of unknown or contradicted is still a call that worked. */
  readonly ok: boolean;
  readonly data: JsonObject;
  /** Short, and enough for a model to act on. */
  readonly text: string;
}

/** One operation that callers can ask for, by any route. */
export interface Tool {
  readonly name: string;
  readonly description: string;
  /** JSON Schema whose root is a plain object. */
  readonly inputSchema: JsonObject;
  readonly outputSchema?: JsonObject;
  readonly readOnly: boolean;
  /** Checks its own arguments. Bad ones give a failed reply or a thrown `Refusal`. */
  run(args: JsonObject, caller: Caller): Promise<Reply>;
}

/** A value that callers can read; `Engine.ask` reads it. */
export interface ValueListing {
  readonly name: string;
  readonly description: string;
}

/** A running program. Opening one is quick: the store, memory and sidecar start on first need. */
export interface Engine {
  readonly name: string;
  readonly instructions: string;
  readonly tools: readonly Tool[];
  readonly values: readonly ValueListing[];
  /** Reads a value or calls a function by its dotted name. */
  ask(name: string, args: JsonObject, caller: Caller): Promise<Reply>;
  /** Opens the store and seals the program's values. Rejects with a `Refusal` that names what is wrong. */
  ready(): Promise<void>;
  close(): Promise<void>;
}
