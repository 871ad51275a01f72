import type { BuiltinName } from "../bytecode/builtins.ts";
import type { OpName } from "../bytecode/opcodes.ts";
import type { Constant } from "../bytecode/program.ts";
import { BOOL, INT, type Type, UNIT, UNKNOWN } from "../bytecode/types.ts";
import type { Span } from "../syntax/source.ts";

export interface Local {
  readonly type: Type;
  readonly mutable: boolean;
  /** Its value was marked as shared if anything else holds it, so it can be returned as it is. */
  readonly owns: boolean;
  /** Assignments and changes in place that the checker has seen so far. */
  changes: number;
  register: number;
}

export interface Branch {
  readonly condition: Ir;
  readonly body: Ir;
}

export type Comparison = "==" | "!=" | "<" | "<=" | ">" | ">=";

/** The typed core that the checker lowers every form to. */
export type Ir = { readonly type: Type; readonly at: Span } & Readonly<
  | { kind: "const"; value: Constant }
  | { kind: "local" | "own"; local: Local }
  | { kind: "declare" | "assign"; local: Local; value: Ir }
  | { kind: "share" | "return"; value: Ir }
  /** `args` are the operands after the result; a slot is a constant. */
  | { kind: "op"; op: OpName; args: readonly Ir[] }
  | { kind: "call"; callee: number; args: readonly Ir[] }
  | { kind: "builtin"; name: BuiltinName; args: readonly Ir[] }
  | { kind: "compare"; operator: Comparison; args: readonly Ir[] }
  | { kind: "if"; branches: readonly Branch[]; otherwise: Ir }
  /** Its value is its last step's. */
  | { kind: "block"; steps: readonly Ir[] }
  /** With a counter, the condition is tried once, and then the counter goes up by one until it reaches the end. */
  | { kind: "loop"; condition: Ir; counter?: { local: Local; end: Ir }; body: Ir }
  | { kind: "try"; body: Ir; failure: Local; handler: Ir }
  | { kind: "break" | "continue" }
>;

export function newLocal(type: Type, mutable = false, owns = false): Local {
  return { type, mutable, owns, changes: 0, register: -1 };
}

export function constant(value: Constant, type: Type, at: Span): Ir {
  return { kind: "const", type, at, value };
}

export function int(value: number, at: Span): Ir {
  return constant(value, INT, at);
}

export function nothing(at: Span): Ir {
  return constant(null, UNIT, at);
}

/** Stands for what had an error, and fits anywhere, so that one mistake gives one message. */
export function invalid(at: Span): Ir {
  return constant(null, UNKNOWN, at);
}

export function read(local: Local, at: Span, type = local.type): Ir {
  return { kind: "local", type, at, local };
}

export function declare(local: Local, value: Ir): Ir {
  return { kind: "declare", type: value.type.kind === "never" ? value.type : UNIT, at: value.at, local, value };
}

export function assign(local: Local, value: Ir): Ir {
  return { kind: "assign", type: UNIT, at: value.at, local, value };
}

export function op(name: OpName, args: readonly Ir[], type: Type, at: Span): Ir {
  return { kind: "op", type, at, op: name, args };
}

export function builtin(name: BuiltinName, args: readonly Ir[], type: Type, at: Span): Ir {
  return { kind: "builtin", type, at, name, args };
}

export function compare(operator: Comparison, left: Ir, right: Ir, at: Span = left.at): Ir {
  return { kind: "compare", type: BOOL, at, operator, args: [left, right] };
}

export function block(steps: readonly Ir[], type: Type, at: Span): Ir {
  return { kind: "block", type, at, steps };
}

export function choose(condition: Ir, yes: Ir, no: Ir, type: Type, at: Span = condition.at): Ir {
  return { kind: "if", type, at, branches: [{ condition, body: yes }], otherwise: no };
}

export function not(condition: Ir, at: Span = condition.at): Ir {
  return choose(condition, constant(false, BOOL, at), constant(true, BOOL, at), BOOL, at);
}

export function anyOf(conditions: readonly Ir[], at: Span): Ir {
  if (conditions.length === 1) return conditions[0];
  const branches = conditions.map((condition) => ({ condition, body: constant(true, BOOL, at) }));
  return { kind: "if", type: BOOL, at, branches, otherwise: constant(false, BOOL, at) };
}

export function allOf(conditions: readonly Ir[], at: Span): Ir {
  return conditions.length === 1
    ? conditions[0]
    : not(
        anyOf(
          conditions.map((each) => not(each)),
          at,
        ),
      );
}

export function isNone(value: Ir): Ir {
  return compare("==", value, nothing(value.at));
}

/** Gives a value that is safe to use twice, adding to `steps` what that takes. */
export function held(value: Ir, steps: Ir[]): Ir {
  if (value.kind === "const" || (value.kind === "local" && !value.local.mutable)) return value;
  const local = newLocal(value.type);
  steps.push(declare(local, value));
  return read(local, value.at);
}

export function childrenOf(ir: Ir): readonly Ir[] {
  switch (ir.kind) {
    case "declare":
    case "assign":
    case "share":
    case "return":
      return [ir.value];
    case "op":
    case "call":
    case "builtin":
    case "compare":
      return ir.args;
    case "if":
      return [...ir.branches.flatMap(({ condition, body }) => [condition, body]), ir.otherwise];
    case "block":
      return ir.steps;
    case "loop":
      return [ir.condition, ir.body];
    case "try":
      return [ir.body, ir.handler];
    default:
      return [];
  }
}
