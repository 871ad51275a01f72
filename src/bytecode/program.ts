import type { BuiltinName } from "./builtins.ts";
import type { Tier } from "./levels.ts";
import type { CompiledProtocol } from "./protocol.ts";
import type { SemanticsOverrides } from "./semantics/index.ts";
import type { TaskDeclaration } from "./task.ts";
import type { Definition, FieldInfo, Type } from "./types.ts";

export type Constant = number | string | boolean | null;

export const MAX_REGISTERS = 1 << 20;

/** What a fork may do, out of what its forker may. An empty list is all of that kind; an absent one is none. */
export type Grants = Readonly<Partial<Record<"run" | "read" | "net", readonly string[]>>>;

/** Agent 0 is the root. A parent comes before its children. */
export interface AgentInfo {
  /** Dotted; empty for the root. */
  readonly address: string;
  readonly parent: number;
  readonly doc: string;
  /** Its own settings over those that it inherits. */
  readonly settings: SemanticsOverrides;
  /** The ontologies in its scope. */
  readonly graphs: readonly number[];
  /** Set on the top agent of a forked module. With `trustsGraphs`, its own graphs count beside its forker's. */
  readonly fork?: { readonly module: string; readonly grants: Grants; readonly trustsGraphs: boolean };
}

interface Member {
  readonly address: string;
  /** What callers call it. Absent for what belongs to a fork. */
  readonly name?: string;
  readonly agent: number;
  readonly doc: string;
  /** An offset in the source. */
  readonly at: number;
}

export interface SlotInfo extends Member {
  readonly type: Type;
  readonly tier: Tier;
  /** The function that computes its first value. A `receive` slot has a question instead. */
  readonly initialiser?: number;
  readonly question?: string;
  /** From `grounded_in` on a `receive` slot. */
  readonly graphs?: readonly number[];
}

/** A `children` declaration. */
export interface FamilyInfo extends Member {
  readonly type: Type;
  readonly tier: Tier;
  /** From `invariant(trust_min: …)`. */
  readonly minTier: Tier;
}

/** What a function's result may depend on, by data or by control. Its strength follows from this. */
export interface Sources {
  readonly slots: readonly number[];
  readonly calls: readonly number[];
  readonly params: boolean;
  /** An effect, a child agent or the pipeline. */
  readonly outside: boolean;
  /** It is worked out, and not just a literal or a copy. */
  readonly computed: boolean;
}

export const FUNCTION_ROLES = ["public", "private", "initialiser", "invariant", "test", "handler"] as const;

export interface FunctionInfo extends Member {
  readonly role: (typeof FUNCTION_ROLES)[number];
  /** The MCP tool's name, for a public function. */
  readonly tool?: string;
  /** They arrive in the first registers. */
  readonly params: readonly FieldInfo[];
  readonly result: Type;
  readonly registers: number;
  readonly code: readonly number[];
  /** Innermost first. A failure from `start` up to `end` goes on at `end`, with the failure in `register`. */
  readonly catches: readonly { start: number; end: number; register: number }[];
  /** Pairs of a code offset and the source offset that holds from there on. */
  readonly positions: readonly number[];
  readonly sources: Sources;
}

export interface GraphInfo {
  readonly name: string;
  /** Relative to the program's folder, unless absolute or a URL. */
  readonly files: readonly string[];
  readonly table: {
    readonly keys?: readonly string[];
    readonly single?: readonly string[];
    readonly dates?: "dmy" | "mdy";
    readonly decimal?: "point" | "comma";
  };
}

/** An agent's `answer` function, a server, or with none of these an outside caller. */
export interface Panelist {
  readonly name: string;
  readonly answer?: number;
  readonly command?: readonly string[];
  readonly url?: string;
}

export interface ProtocolInfo {
  readonly protocol: CompiledProtocol;
  readonly agent: number;
  /** The types that the protocol's machines name. */
  readonly payloads: readonly { readonly name: string; readonly type: Type }[];
  readonly played: readonly string[];
  readonly handlers: readonly { role: string; label: string; from?: string; function: number }[];
}

export interface FileInfo {
  readonly name: string;
  /** The first is the offset of the file itself. */
  readonly lineStarts: readonly number[];
}

/** All that the compiler hands to the VM. It is plain JSON. */
export interface Program {
  readonly name: string;
  readonly files: readonly FileInfo[];
  readonly constants: readonly Constant[];
  readonly builtins: readonly BuiltinName[];
  readonly definitions: readonly Definition[];
  /** Those that built-ins are passed. */
  readonly types: readonly Type[];
  readonly agents: readonly AgentInfo[];
  readonly slots: readonly SlotInfo[];
  /** Slots in an order in which each initialiser reads only earlier ones. */
  readonly startOrder: readonly number[];
  readonly families: readonly FamilyInfo[];
  readonly functions: readonly FunctionInfo[];
  readonly graphs: readonly GraphInfo[];
  /** The participants of each `coordinate`. */
  readonly panels: readonly (readonly Panelist[])[];
  readonly protocols: readonly ProtocolInfo[];
  readonly tasks: readonly (TaskDeclaration & { readonly agent: number })[];
}

/** The forks that an agent stands in, outermost first. */
export function forksAround({ agents }: Program, agent: number): AgentInfo[] {
  const forks: AgentInfo[] = [];
  for (let each = agent; each > 0; each = agents[each].parent) if (agents[each].fork) forks.unshift(agents[each]);
  return forks;
}

export interface Place {
  readonly file: number;
  /** From 1, as is the column. */
  readonly line: number;
  readonly column: number;
}

export function placeOf(files: readonly FileInfo[], offset: number): Place {
  const file = Math.max(
    0,
    files.findLastIndex(({ lineStarts }) => lineStarts[0] <= offset),
  );
  const { lineStarts } = files[file];
  let low = 0;
  for (let high = lineStarts.length; high - low > 1; ) {
    const middle = (low + high) >> 1;
    if (lineStarts[middle] <= offset) low = middle;
    else high = middle;
  }
  return { file, line: low + 1, column: offset - lineStarts[low] + 1 };
}

/** As in `guide.tardy:12:5`. */
export function describePlace(files: readonly FileInfo[], offset: number): string {
  const { file, line, column } = placeOf(files, offset);
  return `${files[file].name}:${line}:${column}`;
}

export function sourceOffset({ positions, at }: FunctionInfo, codeOffset: number): number {
  let found = at;
  for (let index = 0; index < positions.length && positions[index] <= codeOffset; index += 2)
    found = positions[index + 1];
  return found;
}
