import { BUILTINS, type BuiltinName } from "../bytecode/builtins.ts";
import { BOOL, INT, listOf, optionalOf, type Type, UNIT, UNKNOWN } from "../bytecode/types.ts";
import type * as ast from "../syntax/ast.ts";
import type { Body } from "./body.ts";
import { callFunction, wrongCount } from "./call.ts";
import { checkValue } from "./expression.ts";
import {
  assign,
  block,
  choose,
  constant,
  declare,
  held,
  type Ir,
  int,
  invalid,
  newLocal,
  not,
  nothing,
  op,
  read,
} from "./ir.ts";
import { eachItem } from "./loop.ts";
import { staticOf } from "./names.ts";
import { common, isOrdered, isSettled } from "./types.ts";

/** A lambda's body with its parameters bound to `args`, or a call of the function that is named. */
function applied(body: Body, node: ast.Expression, args: readonly Ir[], wanted?: Type): Ir {
  const named = node.kind === "lambda" ? undefined : staticOf(body, node);
  const params = node.kind === "lambda" ? node.params : named?.kind === "function" ? named.params : undefined;
  if (params?.length !== args.length) {
    const form = args.length === 1 ? "|item| …" : "|total, item| …";
    return body.checker.report(params ? "E203" : "E201", node, `expected a lambda like \`${form}\``, {
      hint: `write \`${form}\`, or name a function that takes the same`,
    });
  }
  if (named?.kind === "function") {
    return callFunction(
      body,
      named,
      args.map((arg, index) => body.expect({ ...arg, at: node }, named.params[index].type)),
      node,
    );
  }
  const lambda = node as ast.Lambda;
  const { loop, inLambda } = body;
  body.loop = undefined;
  body.inLambda = true;
  const result = body.scoped(() => {
    for (const [index, name] of lambda.params.entries()) body.bind(name, args[index]);
    return checkValue(body, lambda.body, wanted);
  });
  body.loop = loop;
  body.inLambda = inLambda;
  return result;
}

/** The methods that take a lambda become loops in the caller, so they cost no calls and may wait. */
export function checkListLambda(body: Body, node: ast.Call, name: BuiltinName, receiver: Ir): Ir {
  const count = name === "list.fold" ? 2 : 1;
  if (node.args.length !== count) return wrongCount(body, node, count, BUILTINS[name].signature);
  const steps: Ir[] = [];
  const list = held(body.keep(receiver), steps);
  const itemType = list.type.kind === "list" ? list.type.of : UNKNOWN;
  const item = newLocal(itemType);
  const current = read(item, node);
  const stop: Ir = { kind: "break", type: UNIT, at: node };
  const test = (): Ir => body.expect(applied(body, node.args[0], [current], BOOL), BOOL);
  const when = (condition: Ir, ...then: Ir[]): Ir => choose(condition, block(then, UNIT, node), nothing(node), UNIT);
  const gather = (start: Ir, step: (result: Ir, set: (value: Ir) => Ir) => Ir): Ir => {
    const result = newLocal(start.type, true);
    const each = step(read(result, node), (value) => assign(result, value));
    steps.push(declare(result, start), eachItem(list, item, each, node));
    return read(result, node);
  };
  const collect = (value: Ir): Ir =>
    gather(op("make", [], listOf(value.type), node), (result) => op("push", [result, body.keep(value)], UNIT, node));

  function lower(): Ir {
    switch (name) {
      case "list.map":
        return collect(applied(body, node.args[0], [current]));
      case "list.filter":
        return gather(op("make", [], list.type, node), (kept) =>
          when(test(), op("push", [kept, body.keep(current)], UNIT, node)),
        );
      case "list.find":
        return gather(constant(null, optionalOf(itemType), node), (_, set) => when(test(), set(current), stop));
      case "list.any":
        return gather(constant(false, BOOL, node), (_, set) => when(test(), set(constant(true, BOOL, node)), stop));
      case "list.all":
        return gather(constant(true, BOOL, node), (_, set) =>
          when(not(test()), set(constant(false, BOOL, node)), stop),
        );
      case "list.count":
        return gather(int(0, node), (total, set) => when(test(), set(op("add_int", [total, int(1, node)], INT, node))));
      case "list.fold": {
        const start = body.keep(checkValue(body, node.args[0]));
        const type = isSettled(start.type) ? start.type : (common(start.type, list.type) ?? start.type);
        return gather({ ...start, type }, (total, set) =>
          set(body.keep(body.expect(applied(body, node.args[1], [total, current], type), type))),
        );
      }
      default: {
        const key = applied(body, node.args[0], [current]);
        if (isOrdered(key.type)) return body.builtin("$order", [list, collect(key)], list.type, node);
        return body.checker.report("E201", key.at, `${body.checker.show(key.type)} has no order`, {
          hint: "sort by a number or a string",
        });
      }
    }
  }
  const result = lower();
  return result.type.kind === "unknown" ? invalid(node) : block([...steps, result], result.type, node);
}
