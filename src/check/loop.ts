import { BOOL, INT, listOf, NEVER, UNIT, UNKNOWN } from "../bytecode/types.ts";
import type * as ast from "../syntax/ast.ts";
import type { Span } from "../syntax/source.ts";
import type { Body } from "./body.ts";
import { checkAs, checkValue } from "./expression.ts";
import { block, compare, declare, held, type Ir, int, type Local, newLocal, op, read } from "./ir.ts";
import { checkBlock } from "./statement.ts";
import { isVacuous } from "./types.ts";

function counted(counter: Local, from: Ir, to: Ir, each: Ir, at: Span): Ir {
  const steps = [declare(counter, from)];
  const end = held(to, steps);
  const condition = compare("<", read(counter, at), end);
  return block(
    [...steps, { kind: "loop", type: UNIT, at, condition, counter: { local: counter, end }, body: each }],
    UNIT,
    at,
  );
}

/** `list` must be safe to use twice, and must not change meanwhile. */
export function eachItem(list: Ir, item: Local, each: Ir, at: Span, index: Local = newLocal(INT)): Ir {
  const step = block([declare(item, op("field", [list, read(index, at)], item.type, at)), each], UNIT, at);
  return counted(index, int(0, at), op("length", [list], INT, at), step, at);
}

function checkLoopBody(
  body: Body,
  node: ast.Block,
  names: readonly ast.Name[],
  locals: readonly Local[],
): { each: Ir; breaks: boolean } {
  const outer = body.loop;
  const loop = { breaks: false };
  body.loop = loop;
  const each = body.scoped(() => {
    for (const [index, name] of names.entries()) body.bindLocal(name, locals[index] ?? newLocal(UNKNOWN));
    return checkBlock(body, node, false);
  });
  body.loop = outer;
  return { each, breaks: loop.breaks };
}

export function checkWhile(body: Body, node: ast.Statement & { kind: "while" }): Ir {
  const outer = body.loop;
  body.loop = undefined;
  const condition = checkAs(body, node.condition, BOOL);
  body.loop = outer;
  const { each, breaks } = checkLoopBody(body, node.body, [], []);
  const endless = condition.kind === "const" && condition.value === true && !breaks;
  return { kind: "loop", type: endless ? NEVER : UNIT, at: node, condition, body: each };
}

function rootLocal(value: Ir): Local | undefined {
  if (value.kind === "op" && (value.op === "field" || value.op === "item")) return rootLocal(value.args[0]);
  return value.kind === "local" ? value.local : undefined;
}

export function checkFor(body: Body, node: ast.For): Ir {
  const { names } = node;
  const index = newLocal(INT);
  if (node.to) {
    if (names.length > 1)
      body.checker.report("E203", names[1], "a range gives one value at a time", { hint: "remove the second name" });
    const [from, to] = [checkAs(body, node.from, INT), checkAs(body, node.to, INT)];
    return counted(index, from, to, checkLoopBody(body, node.body, names, [index]).each, node);
  }
  const source = checkValue(body, node.from);
  const { type } = source;
  const steps: Ir[] = [];
  if (type.kind === "map") {
    const map = held(body.keep(source), steps);
    const keys = held(body.builtin("map.keys", [map], listOf(type.key), node.from), steps);
    const [key, value] = [newLocal(type.key), newLocal(type.of)];
    const { each } = checkLoopBody(body, node.body, names, [key, value]);
    const entry = declare(value, body.builtin("$entry", [map, read(key, node)], type.of, node));
    return block([...steps, eachItem(keys, key, block([entry, each], UNIT, node), node)], UNIT, node);
  }
  if (type.kind === "optional") body.unchecked(source);
  else if (type.kind !== "list" && !isVacuous(type)) {
    const hint =
      type.kind === "str"
        ? "use `.chars()`, `.words()` or `.lines()`"
        : "give a list, a map, or a range such as `0..n`";
    body.checker.report("E201", node.from, `cannot loop over ${body.checker.show(type)}`, { hint });
  }
  const item = newLocal(type.kind === "list" ? type.of : UNKNOWN);
  const root = rootLocal(source);
  const changesBefore = root?.changes;
  const { each } = checkLoopBody(body, node.body, names, names.length > 1 ? [index, item] : [item]);
  // The loop sees the list as it was. Sharing it would cost the next change a copy, so that is spared where it is safe.
  const list = held(root && root.changes === changesBefore ? source : body.keep(source), steps);
  return block([...steps, eachItem(list, item, each, node, index)], UNIT, node);
}
