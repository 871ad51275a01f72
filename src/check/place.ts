import { INT, PRELUDE, UNIT } from "../bytecode/types.ts";
import type * as ast from "../syntax/ast.ts";
import type { Span } from "../syntax/source.ts";
import { slotType } from "./binding.ts";
import type { Body } from "./body.ts";
import { checkAs, checkExpression, notIndexable } from "./expression.ts";
import { assign, block, held, type Ir, int, invalid, op } from "./ir.ts";
import { fieldOf, staticOf, unknownName } from "./names.ts";
import { applyOperator } from "./operator.ts";
import type { SlotSymbol } from "./symbols.ts";
import { isVacuous } from "./types.ts";

/** Something that can be assigned to. */
export interface Place {
  readonly value: Ir;
  /** Its collection, unshared all the way from its root, to be changed in place. */
  owned(): Ir;
  set(value: Ir): Ir;
}

function immutable(body: Body, at: Span, name: ast.Name, hint: string): undefined {
  const related = [{ span: { start: name.start, end: name.end }, text: "declared here" }];
  body.checker.report("E301", at, `\`${name.text}\` is immutable`, { label: "cannot be changed", related, hint });
  return undefined;
}

/** Whether this function may change the slot. Reports why not. */
export function mayChange(body: Body, slot: SlotSymbol, at: Span): boolean {
  if (!slot.syntax.mutable) {
    immutable(body, at, slot.name, `to let it change, declare it without \`let\`: \`${slot.name.text}: type = …\``);
    return false;
  }
  body.owner.effect ??= at;
  return true;
}

function slotPlace(body: Body, slot: SlotSymbol, at: Span): Place | undefined {
  if (!mayChange(body, slot, at)) return undefined;
  body.owner.loads.add(slot);
  const type = slotType(body.checker, slot, at);
  const index = int(slot.index, at);
  return {
    value: op("ctx_load", [index], type, at),
    owned: () => op("ctx_edit", [index], type, at),
    set: (value) => op("ctx_store", [index, value], UNIT, at),
  };
}

function localPlace(body: Body, node: ast.Name): Place | undefined {
  const bound = body.find(node.text);
  if (!bound) {
    unknownName(body, node);
    return undefined;
  }
  body.noteUse(node, bound);
  const { value } = bound;
  if (value.kind !== "local" || !value.local.mutable) {
    return immutable(
      body,
      node,
      bound.name,
      `only a local declared as \`name: type = …\` can change: declare it so, or copy it into one`,
    );
  }
  const { local } = value;
  local.changes++;
  return {
    value: { ...value, at: node },
    owned: () => ({ kind: "own", type: local.type, at: node, local }),
    set: (next) => assign(local, next),
  };
}

/** Indexes are worked out once, into `steps`. Undefined after an error. */
export function checkPlace(body: Body, node: ast.Expression, steps: Ir[]): Place | undefined {
  const found = staticOf(body, node);
  if (found?.kind === "reported") return undefined;
  if (found?.kind === "slot") return slotPlace(body, found, node);
  if (!found && node.kind === "name") return localPlace(body, node);
  if (found || (node.kind !== "index" && (node.kind !== "member" || node.optional))) {
    if (!found && isVacuous(checkExpression(body, node).type)) return undefined;
    const hint =
      found?.kind === "family"
        ? "change a child with `.set(name, value)`"
        : "put it in a mutable local first: `name: type = …`";
    body.checker.report("E301", node, "this cannot be changed", { hint });
    return undefined;
  }
  const parent = checkPlace(body, node.object, steps);
  if (!parent) return undefined;
  const { type } = parent.value;
  if (node.kind === "index" && type.kind === "map") {
    const key = held(checkAs(body, node.index, type.key), steps);
    return {
      value: body.builtin("$entry", [parent.value, key], type.of, node),
      owned: () => body.builtin("$own_entry", [parent.owned(), key], type.of, node),
      set: (value) => body.builtin("$set_entry", [parent.owned(), key, value], UNIT, node),
    };
  }
  let step: ReturnType<typeof fieldOf>;
  if (node.kind === "member") step = fieldOf(body, parent.value, node.name);
  else if (type.kind === "list") step = { index: held(checkAs(body, node.index, INT), steps), type: type.of };
  else notIndexable(body, parent.value);
  if (!step) return undefined;
  if (type.kind === "named" && type.id < PRELUDE.length) {
    body.checker.report("E301", node, `the fields of ${body.checker.show(type)} cannot be changed`, {
      hint: "only the VM makes these",
    });
    return undefined;
  }
  const { index, type: part } = step;
  return {
    value: op("item", [parent.value, index], part, node),
    owned: () => op("own_item", [parent.owned(), index], part, node),
    set: (value) => op("set_item", [parent.owned(), index, value], UNIT, node),
  };
}

export function checkAssign(body: Body, node: ast.Assign): Ir {
  const steps: Ir[] = [];
  const place = checkPlace(body, node.target, steps);
  if (!place) return { ...invalid(node), type: UNIT };
  const { type } = place.value;
  const given = checkExpression(body, node.value, type);
  const result = node.operator ? applyOperator(body, node.operator, place.value, given, node) : given;
  const value = body.keep(body.expect(result, type));
  if (node.target.kind === "name") return place.set(value);
  // The value comes first: it may share the very collection that is about to change.
  const stored = place.set(held(value, steps));
  return block([...steps, stored], UNIT, node);
}
