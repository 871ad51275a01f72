import { BUILTINS, type BuiltinName, builtinNamed } from "../bytecode/builtins.ts";
import { INT, type Type, UNIT } from "../bytecode/types.ts";
import type * as ast from "../syntax/ast.ts";
import type { Body } from "./body.ts";
import { callBuiltin, checkArguments } from "./call.ts";
import { checkExpression } from "./expression.ts";
import { block, held, type Ir, invalid, op } from "./ir.ts";
import { checkListLambda } from "./lambda.ts";
import { chained, type Static, staticValue } from "./names.ts";
import { checkPlace } from "./place.ts";
import { signatureOf, type TypeArguments } from "./signature.ts";
import { isNumber, isOrdered, isVacuous } from "./types.ts";

/** What other languages call ours. */
const SYNONYMS: ReadonlyMap<string, string> = new Map(
  Object.entries({
    len: "length size count",
    contains: "includes",
    has: "contains contains_key",
    push: "append add",
    fold: "reduce",
    any: "some",
    all: "every",
    sorted_by: "sort_by sort_by_key",
    to_str: "to_string toString",
    to_upper: "upper to_uppercase toUpperCase",
    to_lower: "lower to_lowercase toLowerCase",
  }).flatMap(([ours, theirs]) => theirs.split(" ").map((name): [string, string] => [name, ours])),
);
const NEEDS_ORDER: ReadonlySet<string> = new Set(["list.sort", "list.sorted", "list.unique", "list.min", "list.max"]);

export function methodsOf(prefix: string): string[] {
  return Object.keys(BUILTINS).flatMap((name) =>
    name.startsWith(`${prefix}.`) ? [name.slice(prefix.length + 1)] : [],
  );
}

export function prefixOf(type: Type): string {
  return isNumber(type) ? "number" : type.kind;
}

export function methodNamed(body: Body, prefix: string, method: ast.Name, holder: string): BuiltinName | undefined {
  const name = `${prefix}.${method.text}`;
  if (builtinNamed(name)) {
    body.checker.references?.push({ span: method, builtin: name });
    return name as BuiltinName;
  }
  const methods = methodsOf(prefix);
  const message = `${holder} has no \`${method.text}()\``;
  const replacement = SYNONYMS.get(method.text);
  if (replacement && methods.includes(replacement)) {
    body.checker.report("E104", method, message, { hint: `did you mean \`${replacement}\`?`, replacement });
  } else {
    const hint = methods.length > 0 ? `it has ${methods.join(", ")}` : "it has no methods; pass it to a function";
    body.checker.missing("E104", method, message, () => methods, hint);
  }
  return undefined;
}

function typeArguments(receiver: Type): TypeArguments {
  if (receiver.kind === "map") return { K: receiver.key, V: receiver.of };
  return { T: receiver.kind === "list" ? receiver.of : receiver };
}

function suitableMethod(body: Body, receiver: Ir, method: ast.Name): BuiltinName | undefined {
  const { type } = receiver;
  if (isVacuous(type)) return undefined;
  if (type.kind === "optional") {
    body.unchecked(receiver);
    return undefined;
  }
  const name = methodNamed(body, prefixOf(type), method, body.checker.show(type));
  if (!name || type.kind !== "list" || isVacuous(type.of)) return name;
  if (name === "list.sum" ? isNumber(type.of) : !NEEDS_ORDER.has(name) || isOrdered(type.of)) return name;
  body.checker.report("E201", method, `\`${method.text}\` cannot take ${body.checker.show(type)}`, {
    hint: "pick a number or string from each item, with `map` or `sorted_by`",
  });
  return undefined;
}

function isMutating(method: string): boolean {
  return ["list", "map"].some((prefix) => builtinNamed(`${prefix}.${method}`)?.traits.includes("mutates"));
}

export function checkMethod(body: Body, node: ast.Call, callee: ast.Member, holder?: Static): Ir {
  if (isMutating(callee.name.text)) return checkMutatingMethod(body, node, callee);
  const object = holder ? staticValue(body, holder, callee.object) : checkExpression(body, callee.object);
  const call = (receiver: Ir): Ir => {
    const name = suitableMethod(body, receiver, callee.name);
    if (!name) return invalid(node);
    if (name === "list.len")
      return checkArguments(body, node, []) ? op("length", [receiver], INT, node) : invalid(node);
    if (BUILTINS[name].traits.includes("inline")) return checkListLambda(body, node, name, receiver);
    return callBuiltin(body, node, name, typeArguments(receiver.type), receiver);
  };
  return callee.optional ? chained(object, node, call) : call(object);
}

function checkMutatingMethod(body: Body, node: ast.Call, callee: ast.Member): Ir {
  const steps: Ir[] = [];
  const place = checkPlace(body, callee.object, steps);
  const name = place && suitableMethod(body, place.value, callee.name);
  if (!name) return invalid(node);
  const { params, result } = signatureOf(name, typeArguments(place.value.type));
  // Arguments come first: one of them may share the very collection that is about to change.
  const args = checkArguments(body, node, params)?.map((arg) => held(body.keep(arg), steps));
  if (!args) return invalid(node);
  const all = [place.owned(), ...args];
  return block(
    [...steps, name === "list.push" ? op("push", all, UNIT, node) : body.builtin(name, all, result, node)],
    result,
    node,
  );
}
