import { tierAtLeast } from "../bytecode/levels.ts";
import { BOOL, FLOAT, type Type } from "../bytecode/types.ts";
import type * as ast from "../syntax/ast.ts";
import { slotType } from "./binding.ts";
import { Body } from "./body.ts";
import type { Checker } from "./checker.ts";
import { returning } from "./control.ts";
import { checkAs } from "./expression.ts";
import { allOf, compare, type Ir, not } from "./ir.ts";
import { loadSlot } from "./names.ts";
import type { AgentSymbol, FunctionSymbol, SlotSymbol } from "./symbols.ts";
import { isNumber, isVacuous } from "./types.ts";

function subjectsOf(agent: AgentSymbol, { subject }: ast.Invariant): SlotSymbol[] {
  const members = subject ? [agent.members.get(subject.text)] : [...agent.members.values()];
  return members.filter((member) => member?.kind === "slot");
}

/** Tiers are fixed at compile time, so this form is checked here, and for children when they are made. */
export function checkTrustFloor(checker: Checker, agent: AgentSymbol, node: ast.Invariant, name: ast.Name): void {
  const floor = checker.tier(name) ?? "let";
  if (!node.subject && !tierAtLeast(agent.minTier ?? "mutable", floor)) agent.minTier = floor;
  for (const slot of subjectsOf(agent, node)) {
    if ((slot.syntax.mutable && !node.subject) || tierAtLeast(slot.tier, floor)) continue;
    checker.report("E303", slot.name, `\`${slot.name.text}\` is below \`@${floor}\``, {
      related: [{ span: { start: node.start, end: node.end }, text: "required here" }],
      hint: `make it a \`let\` and end it with \`@${floor}\``,
    });
  }
}

/** A short form gives one invariant for each value that it is about, so that a failure can name the value. */
export function checkInvariant(checker: Checker, agent: AgentSymbol, node: ast.Invariant): void {
  const { rule } = node;
  const add = (about: string, condition: (body: Body) => Ir): void => {
    const invariant = checker.addFunction(
      agent,
      { text: "invariant", start: node.start, end: node.end },
      "invariant",
      checker.quote(node) + about,
    );
    const body = new Body(checker, invariant);
    invariant.result = BOOL;
    invariant.body = returning(body, condition(body));
  };
  if (rule.form === "trust_min") return;
  if (rule.form === "expression") {
    add("", (body) => checkAs(body, rule.condition, BOOL));
    return;
  }
  const applies = (type: Type): boolean =>
    rule.form === "range" ? isNumber(type) : ["str", "list", "map"].includes(type.kind);
  const all = subjectsOf(agent, node);
  const subjects = all.filter((slot) => applies(slotType(checker, slot, node)));
  if (subjects.length === 0 && !all.some(({ type }) => type && isVacuous(type))) {
    const about = rule.form === "range" ? "numbers" : "strings, lists and maps";
    checker.report("W001", node, "this invariant has nothing to check", {
      hint: `it is about this agent's own ${about}, and there are none`,
    });
  }
  const errors = checker.diagnostics.length;
  for (const slot of subjects) {
    if (checker.diagnostics.length > errors) break;
    add(` on ${slot.name.text}`, (body) => {
      const value = loadSlot(body, slot, node);
      if (rule.form === "non_empty")
        return not(body.builtin(`${value.type.kind as "str" | "list" | "map"}.is_empty`, [value], BOOL, node));
      return allOf(
        [compare(">=", value, checkAs(body, rule.low, FLOAT)), compare("<=", value, checkAs(body, rule.high, FLOAT))],
        node,
      );
    });
  }
}

export function checkPurity(checker: Checker): void {
  const pure = new Set<FunctionSymbol>();
  for (const invariant of checker.functions.filter(({ role }) => role === "invariant")) {
    const reached = new Set([invariant]);
    for (const each of reached) for (const callee of each.calls) if (!pure.has(callee)) reached.add(callee);
    const effect = [...reached].find((each) => each.effect)?.effect;
    if (!effect) for (const each of reached) pure.add(each);
    else {
      checker.report("E307", invariant.name, "an invariant may only read", {
        related: [{ span: { start: effect.start, end: effect.end }, text: "this changes something or has an effect" }],
        hint: "move that part into the function that makes the change",
      });
    }
  }
}
