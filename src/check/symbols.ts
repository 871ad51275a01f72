import type { Tier } from "../bytecode/levels.ts";
import type { AgentInfo, FunctionInfo, Panelist, ProtocolInfo } from "../bytecode/program.ts";
import type { FieldInfo, Type } from "../bytecode/types.ts";
import type * as ast from "../syntax/ast.ts";
import type { Span } from "../syntax/source.ts";
import type { Ir, Local } from "./ir.ts";

interface Declared {
  readonly name: ast.Name;
  readonly doc: string;
  /** The agent that it is declared in. */
  readonly owner: AgentSymbol;
}

export interface AgentSymbol extends Omit<Declared, "owner"> {
  readonly kind: "agent";
  readonly index: number;
  readonly address: string;
  readonly owner?: AgentSymbol;
  readonly members: Map<string, Member>;
  /** The default for the immutable values and children below it. */
  readonly tier?: Tier;
  /** From `invariant(trust_min: …)`. */
  minTier?: Tier;
  readonly settings: Record<string, number | boolean | string>;
  readonly graphs: number[];
  /** Names are not looked up past a fork. */
  readonly fork?: AgentInfo["fork"];
  readonly insideFork: boolean;
}

export interface SlotSymbol extends Declared {
  readonly kind: "slot";
  readonly index: number;
  readonly syntax: ast.Binding;
  readonly tier: Tier;
  /** Known once declared or inferred. */
  type?: Type;
  state: "waiting" | "checking" | "checked";
  initialiser?: FunctionSymbol;
  question?: string;
  graphs?: number[];
}

export interface FamilySymbol extends Declared {
  readonly kind: "family";
  readonly index: number;
  readonly syntax: ast.Children;
  readonly tier: Tier;
  type: Type;
}

export interface FunctionSymbol extends Declared {
  readonly kind: "function";
  readonly index: number;
  readonly role: FunctionInfo["role"];
  params: FieldInfo[];
  result: Type;
  /** Set once checked. */
  body?: Ir;
  readonly locals: Local[];
  readonly calls: Set<FunctionSymbol>;
  readonly loads: Set<SlotSymbol>;
  /** The first place where it changes an agent or has an effect. */
  effect?: Span;
}

export interface TypeSymbol extends Declared {
  readonly kind: "type";
  readonly type: Type & { kind: "named" };
}

export interface ProtocolSymbol extends Declared {
  readonly kind: "protocol";
  /** Absent if the protocol had errors. */
  info?: ProtocolInfo & { played: string[]; handlers: ProtocolInfo["handlers"][number][] };
}

export type Member =
  | AgentSymbol
  | SlotSymbol
  | FamilySymbol
  | FunctionSymbol
  | TypeSymbol
  | ProtocolSymbol
  | (Declared & { readonly kind: "ontology"; readonly index: number })
  | (Declared & { readonly kind: "participant"; readonly panelist: Panelist })
  | (Declared & { readonly kind: "task" });

export const MEMBER_NOUNS: Readonly<Record<Member["kind"], string>> = {
  agent: "an agent",
  slot: "a value",
  family: "a family of child agents",
  function: "a function",
  type: "a type",
  protocol: "a protocol",
  ontology: "an ontology",
  participant: "a participant",
  task: "a task",
};

export function addressOf(owner: AgentSymbol, name: string): string {
  return owner.address ? `${owner.address}.${name}` : name;
}

/** The agent and the ancestors that it can see, nearest first. */
export function scopeOf(agent: AgentSymbol): AgentSymbol[] {
  const scope = [agent];
  for (let each = agent; each.owner && !each.fork; each = each.owner) scope.push(each.owner);
  return scope;
}

export function lookUp(agent: AgentSymbol, name: string): Member | undefined {
  for (let each: AgentSymbol | undefined = agent; each; each = each.fork ? undefined : each.owner) {
    const found = each.members.get(name);
    if (found) return found;
  }
  return undefined;
}

export function namesInScope(agent: AgentSymbol): string[] {
  return scopeOf(agent).flatMap((each) => [...each.members.keys()]);
}
