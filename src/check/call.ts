import { BUILTINS, type BuiltinName, builtinNamed } from "../bytecode/builtins.ts";
import type { Constant } from "../bytecode/program.ts";
import {
  BOOL,
  FACT,
  type FieldInfo,
  INT,
  isNamed,
  JSON_TYPE,
  listOf,
  OUTPUT,
  PRELUDE,
  STR,
  STRENGTH,
  TIER,
  type Type,
  typeName,
  typesWithin,
  UNIT,
} from "../bytecode/types.ts";
import type * as ast from "../syntax/ast.ts";
import type { Span } from "../syntax/source.ts";
import type { Body } from "./body.ts";
import type { Checker } from "./checker.ts";
import { checkAs, checkExpression, checkValue } from "./expression.ts";
import { block, constant, held, type Ir, int, invalid, op } from "./ir.ts";
import { checkMethod, methodNamed } from "./method.ts";
import { makeVariant, type Static, staticMember, staticOf, staticValue, unknownName } from "./names.ts";
import { signatureOf, type TypeArguments } from "./signature.ts";
import { type AgentSymbol, type FunctionSymbol, scopeOf } from "./symbols.ts";
import { common, isNumber, isVacuous, required } from "./types.ts";

/** The value of a field or parameter that was left out, if it may be. */
export function fallbackOf(body: Body, { type, fallback }: FieldInfo, at: Span): Ir | undefined {
  if (fallback === undefined || fallback === null)
    return type.kind === "optional" || fallback === null ? constant(null, type, at) : undefined;
  const inner = required(type);
  const definition = body.checker.definitionOf(inner);
  if (definition?.kind === "enum")
    return constant(
      definition.variants.findIndex(({ name }) => name === fallback),
      type,
      at,
    );
  if (typeof fallback !== "object") return constant(fallback as Constant, type, at);
  const empty = op("make", [], type, at);
  return inner.kind === "map" ? body.builtin("$map", [empty], type, at) : empty;
}

/** Undefined if their number is wrong. */
export function checkArguments(body: Body, node: ast.Call, params: readonly FieldInfo[]): Ir[] | undefined {
  const args = params.map((param, index) => (index < node.args.length ? undefined : fallbackOf(body, param, node)));
  if (node.args.length <= params.length && args.every((arg, index) => arg || index < node.args.length)) {
    return args.map((arg, index) => arg ?? checkAs(body, node.args[index], params[index].type));
  }
  const shown = params.map(({ name, type }) => `${name && `${name}: `}${typeName(type, body.checker.definitions)}`);
  wrongCount(body, node, params.length, `(${shown.join(", ")})`);
  return undefined;
}

export function wrongCount(body: Body, node: ast.Call, count: number, signature: string): Ir {
  const message = `expected ${count} argument${count === 1 ? "" : "s"}, found ${node.args.length}`;
  return body.checker.report("E203", node, message, { hint: `it takes \`${signature}\`` });
}

/** A built-in whose type arguments are known. `receiver` is its first value, if it has one. */
export function callBuiltin(body: Body, node: ast.Call, name: BuiltinName, types: TypeArguments, receiver?: Ir): Ir {
  const { params, result } = signatureOf(name, types);
  const args = checkArguments(body, node, params);
  return args ? body.builtin(name, receiver ? [receiver, ...args] : args, result, node, types.T) : invalid(node);
}

export function callFunction(body: Body, callee: FunctionSymbol, args: readonly Ir[], at: Span): Ir {
  if (callee.role === "private" && !scopeOf(body.agent).includes(callee.owner)) {
    body.checker.report("E108", at, `\`${callee.name.text}\` is private to \`${callee.owner.name.text}\``, {
      hint: "remove `private`, or call it from inside that agent",
    });
  }
  body.owner.calls.add(callee);
  // The callee only borrows its arguments, but it could change in place an agent that one of them came from.
  const lent = args.map((arg) => (arg.kind === "local" ? arg : body.keep(arg)));
  const call: Ir = { kind: "call", type: callee.result, at, callee: callee.index, args: lent };
  if (body.owner.role !== "test" || callee.role !== "public") return call;
  const steps: Ir[] = [];
  const result = held(call, steps);
  return block([...steps, body.builtin("$uphold", [], UNIT, at), result], call.type, at);
}

export function checkCall(body: Body, node: ast.Call, wanted?: Type): Ir {
  const { callee } = node;
  if (node.graphs && !(callee.kind === "name" && callee.text === "verify")) {
    if (callee.kind === "name" && callee.text === "receive") return unknownName(body, callee);
    return body.checker.report("E302", node, "`grounded_in` follows only `verify(…)` and `receive(…)`", {
      hint: "remove it",
    });
  }
  if (callee.kind === "member") {
    const holder = callee.optional ? undefined : staticOf(body, callee.object);
    if (holder?.kind === "module") return callModule(body, node, holder.prefix, callee.name, wanted);
    if (holder?.kind === "family") {
      const name = methodNamed(body, "children", callee.name, `\`${holder.name.text}\``);
      return name ? callBuiltin(body, node, name, { T: holder.type }, int(holder.index, node)) : invalid(node);
    }
    if (holder?.kind === "agent" && callee.name.text === "query" && !holder.members.has("query")) {
      return callBuiltin(body, node, "agent.query", {}, int(holder.index, node));
    }
    const found = holder && staticMember(body, holder, callee.name);
    return found ? callStatic(body, node, found) : checkMethod(body, node, callee, holder);
  }
  const found = staticOf(body, callee);
  if (found?.kind === "function") return callStatic(body, node, found);
  if (callee.kind === "name" && builtinNamed(callee.text)) return callFree(body, node, callee.text as BuiltinName);
  return found ? callStatic(body, node, found) : notCallable(body, checkExpression(body, callee));
}

function notCallable(body: Body, value: Ir): Ir {
  if (isVacuous(value.type)) return invalid(value.at);
  return body.checker.report("E105", value.at, `this is ${body.checker.show(value.type)}, not a function`, {
    hint: "remove the brackets",
  });
}

function callStatic(body: Body, node: ast.Call, found: Static): Ir {
  if (found.kind === "function") {
    const args = checkArguments(body, node, found.params);
    return args ? callFunction(body, found, args, node) : invalid(node);
  }
  if (found.kind === "type" || found.kind === "prelude") {
    const isFact = isNamed(found.type, FACT);
    const hint = isFact
      ? "text becomes a Fact only through the pipeline: write `verify(text)`"
      : "make a record with `Name { field: value }`";
    return body.checker.report(isFact ? "E202" : "E105", node, `${body.checker.show(found.type)} cannot be called`, {
      hint,
    });
  }
  if (found.kind !== "variant") return notCallable(body, staticValue(body, found, node.callee));
  const fields = checkArguments(
    body,
    node,
    found.variant.fields.map((type) => ({ name: "", type })),
  );
  return fields
    ? makeVariant(
        body,
        found,
        fields.map((field) => body.keep(field)),
        node,
      )
    : invalid(node);
}

export function graphsNamed(checker: Checker, scope: AgentSymbol, names: readonly ast.Name[]): number[] {
  return names.flatMap((name) => checker.resolve(scope, [name], "ontology")?.index ?? []);
}

function callFree(body: Body, node: ast.Call, name: BuiltinName): Ir {
  const { checker } = body;
  checker.references?.push({ span: node.callee, builtin: name });
  const [first] = node.args;
  if (node.args.length !== 1) return callBuiltin(body, node, name, {});
  if (name === "verify" && node.graphs) {
    const graphs = op(
      "make",
      graphsNamed(checker, body.agent, node.graphs).map((index) => int(index, node)),
      listOf(INT),
      node,
    );
    return body.builtin("$verify_in", [checkAs(body, first, STR), graphs], FACT, node);
  }
  if (name === "axiom" && first.kind !== "str") {
    return checker.report("E304", first, "only a string literal can be an axiom", {
      hint: "check other text with `verify(text)`",
    });
  }
  if (name !== "exec" && name !== "run") return callBuiltin(body, node, name, {});
  const result = name === "exec" ? STR : OUTPUT;
  const command = checkValue(body, first, listOf(STR));
  if (first.kind === "str")
    return body.builtin("$shell", [command, constant(name === "run", BOOL, node)], result, node);
  if (command.type.kind !== "str") return body.builtin(name, [body.expect(command, listOf(STR))], result, node);
  return checker.report("E304", first, "only a string literal may go to the shell", {
    label: "this text is made at run time",
    hint: `pass a list of arguments, which no shell sees: \`${name}(["git", "log", name])\``,
  });
}

function callModule(body: Body, node: ast.Call, prefix: string, method: ast.Name, wanted?: Type): Ir {
  const { checker } = body;
  const name = methodNamed(body, prefix, method, `\`${prefix}\``);
  if (!name) return invalid(node);
  if (name === "json.parse") {
    const type = wanted && wanted.kind !== "unit" ? wanted : JSON_TYPE;
    if (!typesWithin(type, checker.definitions).some(isMadeByTheVm)) return callBuiltin(body, node, name, { T: type });
    return checker.report("E202", node, `${checker.show(type)} cannot be read from JSON`, {
      hint: "read the text as a `str`, then `verify` it",
    });
  }
  const { signature } = BUILTINS[name];
  if (!signature.includes(": T")) return callBuiltin(body, node, name, {});
  const count = signature.split(", ").length;
  if (node.args.length !== count) return wrongCount(body, node, count, signature);
  const args = node.args.map((arg) => checkValue(body, arg));
  if (prefix === "json")
    return body.builtin(name, args, signatureOf(name, { T: args[0].type }).result, node, args[0].type);
  const numbers = args.map((arg) => (isNumber(arg.type) ? arg : body.expect(arg, INT)));
  return body.builtin(name, numbers, common(numbers[0].type, numbers[1].type) ?? INT, node);
}

function isMadeByTheVm(type: Type): boolean {
  return type.kind === "named" && type.id < PRELUDE.length && !isNamed(type, STRENGTH) && !isNamed(type, TIER);
}
