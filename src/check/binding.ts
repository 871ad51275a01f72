import { FACT, isNamed, type Type, UNKNOWN } from "../bytecode/types.ts";
import type * as ast from "../syntax/ast.ts";
import type { Span } from "../syntax/source.ts";
import { Body } from "./body.ts";
import { graphsNamed } from "./call.ts";
import type { Checker } from "./checker.ts";
import { returning } from "./control.ts";
import { checkInitial } from "./statement.ts";
import { type FunctionSymbol, lookUp, type SlotSymbol } from "./symbols.ts";

const MAX_INFERENCE_CHAIN = 100;

function reportCycle(checker: Checker, slot: SlotSymbol, at: Span): Type {
  const hint = "a value is worked out once, at the start: make one in the cycle a function or a literal";
  return checker.report("E106", at, `\`${slot.name.text}\` depends on itself`, { hint }).type;
}

export function slotType(checker: Checker, slot: SlotSymbol, at: Span): Type {
  if (slot.type) return slot.type;
  if (slot.state === "checking") {
    slot.type = reportCycle(checker, slot, at);
  } else if (checker.inferring >= MAX_INFERENCE_CHAIN) {
    const message = `the type of \`${slot.name.text}\` is needed through more than ${MAX_INFERENCE_CHAIN} later values`;
    slot.type = checker.report("E007", at, message, { hint: "declare its type" }).type;
  } else checkBinding(checker, slot);
  return slot.type ?? UNKNOWN;
}

function receiveCall({ syntax: { value }, owner }: SlotSymbol): ast.Call | undefined {
  const isReceive = value.kind === "call" && value.callee.kind === "name" && value.callee.text === "receive";
  return isReceive && !lookUp(owner, "receive") ? value : undefined;
}

function checkReceive(checker: Checker, slot: SlotSymbol, call: ast.Call): void {
  const { syntax } = slot;
  const [question] = call.args;
  if (call.args.length !== 1 || question.kind !== "str") {
    checker.report("E304", call, "`receive` takes its question as a string literal", {
      hint: 'write `receive("Which river is the longest?")`',
    });
  } else slot.question = question.value;
  if (syntax.mutable)
    checker.report("E302", slot.name, "a `receive` slot is filled once", { hint: "declare it with `let`" });
  if (syntax.type && slot.type && slot.type.kind !== "unknown" && !isNamed(slot.type, FACT)) {
    checker.report("E201", syntax.type, `expected \`Fact\`, found ${checker.show(slot.type)}`, {
      hint: "`receive` gives a `Fact`",
      replacement: "Fact",
    });
  }
  slot.type = FACT;
  slot.graphs = call.graphs && graphsNamed(checker, slot.owner, call.graphs);
}

export function checkBinding(checker: Checker, slot: SlotSymbol): void {
  if (slot.state !== "waiting") return;
  slot.state = "checking";
  const receive = receiveCall(slot);
  if (receive) checkReceive(checker, slot, receive);
  else {
    const initialiser = checker.addFunction(slot.owner, slot.name, "initialiser");
    const body = new Body(checker, initialiser);
    checker.inferring++;
    const { value, type } = checkInitial(body, slot.syntax, slot.type);
    checker.inferring--;
    initialiser.body = returning(body, value);
    initialiser.result = type;
    slot.initialiser = initialiser;
    slot.type ??= type;
  }
  slot.state = "checked";
}

/** Orders the slots so that each initialiser finds what it reads, directly or through the functions that it calls. */
export function startOrder(checker: Checker): number[] {
  const order: number[] = [];
  const open = new Set<SlotSymbol>();
  const seen = new Set<SlotSymbol | FunctionSymbol>();
  const reported = new Set<SlotSymbol>();
  const pending: (SlotSymbol | FunctionSymbol | { kind: "done"; slot: SlotSymbol })[] = checker.slots.toReversed();
  for (let next = pending.pop(); next; next = pending.pop()) {
    if (next.kind === "done") {
      open.delete(next.slot);
      order.push(next.slot.index);
    } else if (next.kind === "slot" && open.has(next)) {
      if (next.type?.kind !== "unknown" && !reported.has(next)) reportCycle(checker, next, next.name);
      reported.add(next);
    } else if (!seen.has(next)) {
      seen.add(next);
      if (next.kind === "function") for (const each of [...next.calls, ...next.loads]) pending.push(each);
      else {
        open.add(next);
        pending.push({ kind: "done", slot: next });
        if (next.initialiser) pending.push(next.initialiser);
      }
    }
  }
  return order;
}
