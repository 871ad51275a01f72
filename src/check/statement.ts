import { TIERS, tierAtLeast } from "../bytecode/levels.ts";
import { BOOL, NEVER, STR, TIER, type Type, UNIT, UNKNOWN } from "../bytecode/types.ts";
import type * as ast from "../syntax/ast.ts";
import type { Body } from "./body.ts";
import { checkSend } from "./collaboration.ts";
import { checkIf, checkTry, failing } from "./control.ts";
import { checkAs, checkExpression, checkValue, joined, shown } from "./expression.ts";
import { block, choose, constant, declare, held, type Ir, int, newLocal, nothing } from "./ir.ts";
import { checkFor, checkWhile } from "./loop.ts";
import { checkMatch } from "./match.ts";
import { staticOf } from "./names.ts";
import { applyOperator } from "./operator.ts";
import { checkAssign, mayChange } from "./place.ts";
import { isSettled, isVacuous } from "./types.ts";

const STATEMENT_KINDS: ReadonlySet<string> = new Set(["declare", "assign", "for", "while", "assert", "send", "freeze"]);
const COMPARISONS: ReadonlySet<string> = new Set(["==", "!=", "<", "<=", ">", ">="]);

/** With `asValue`, the last expression is the block's value. */
export function checkBlock(body: Body, node: ast.Block, asValue: boolean, wanted?: Type): Ir {
  return body.scoped(() => {
    let type = UNIT;
    const steps = node.statements.map((statement, index) => {
      const isResult = asValue && index === node.statements.length - 1 && !STATEMENT_KINDS.has(statement.kind);
      const step = isResult
        ? checkExpression(body, statement as ast.Expression, wanted)
        : checkStatement(body, statement);
      if (!isVacuous(type) && (isResult || isVacuous(step.type))) type = step.type;
      return step;
    });
    return block(steps, type, node);
  });
}

function checkStatement(body: Body, node: ast.Statement): Ir {
  switch (node.kind) {
    case "declare":
      return checkDeclare(body, node);
    case "assign":
      return checkAssign(body, node);
    case "for":
      return checkFor(body, node);
    case "while":
      return checkWhile(body, node);
    case "assert":
      return checkAssert(body, node);
    case "send":
      return checkSend(body, node);
    case "freeze":
      return checkFreeze(body, node);
    case "if":
      return checkIf(body, node, false);
    case "match":
      return checkMatch(body, node, false);
    case "try":
      return checkTry(body, node, false);
    default: {
      const value = checkExpression(body, node);
      warnIfWasted(body, node, value);
      return value;
    }
  }
}

function warnIfWasted(body: Body, node: ast.Expression, value: Ir): void {
  if (value.type.kind === "unit" || isVacuous(value.type) || node.kind === "coordinate") return;
  const isPureCall = value.kind === "builtin" && /^(str|list|number|math)\./.test(value.name);
  if (node.kind === "call" && !isPureCall) return;
  const hint =
    node.kind === "binary" && node.operator === "=="
      ? "assign with `=`, or check with `assert`"
      : "nothing changes here: use the result, or remove it";
  if (node.kind !== "binary" || node.operator !== "??")
    body.checker.report("W002", node, "this result is thrown away", { hint });
}

/** The value of a binding, and its declared or inferred type. */
export function checkInitial(body: Body, node: ast.Declare | ast.Binding, declared?: Type): { value: Ir; type: Type } {
  if (declared && node.type) {
    return { value: checkAs(body, node.value, declared, { span: node.type, text: "declared here" }), type: declared };
  }
  const value = checkValue(body, node.value);
  if (isSettled(value.type)) return { value, type: value.type };
  const example = { list: "[str]", map: "{str: int}" }[value.type.kind as "list" | "map"] ?? "str?";
  body.checker.report("E206", node.name, `cannot tell the type of \`${node.name.text}\``, {
    hint: `declare it, as in \`${node.name.text}: ${example}\``,
  });
  return { value, type: UNKNOWN };
}

function checkDeclare(body: Body, node: ast.Declare): Ir {
  const { value, type } = checkInitial(body, node, node.type && body.checker.type(body.agent, node.type));
  const local = newLocal(type, node.mutable, true);
  body.bindLocal(node.name, local);
  return declare(local, body.keep(value));
}

function checkAssert(body: Body, node: ast.Assert): Ir {
  const steps: Ir[] = [];
  const text = (value: string): Ir => constant(value, STR, node);
  const parts = [
    node.message ? checkAs(body, node.message, STR) : text(`assertion failed: ${body.checker.quote(node.condition)}`),
  ];
  let condition: Ir;
  if (node.condition.kind === "binary" && COMPARISONS.has(node.condition.operator)) {
    const left = held(body.keep(checkValue(body, node.condition.left)), steps);
    const right = held(checkValue(body, node.condition.right, left.type), steps);
    condition = applyOperator(body, node.condition.operator, left, right, node.condition);
    parts.push(text(" (left is "), shown(body, left), text(", right is "), shown(body, right), text(")"));
  } else condition = checkAs(body, node.condition, BOOL);
  const failure = failing(body, joined(parts, node), nothing(node), "assertion", node);
  const type = condition.kind === "const" && condition.value === false ? NEVER : UNIT;
  return block([...steps, choose(condition, nothing(node), failure, UNIT)], type, node);
}

function checkFreeze(body: Body, node: ast.Freeze): Ir {
  const { checker } = body;
  const slot = staticOf(body, node.target);
  if (slot?.kind !== "slot") {
    if (slot?.kind === "reported" || (!slot && isVacuous(checkExpression(body, node.target).type)))
      return nothing(node);
    return checker.report("E105", node.target, "only a mutable value of an agent can be frozen", {
      hint: "name one, as in `freeze total @verified`",
    });
  }
  const tier = (node.tier ? checker.tier(node.tier) : slot.owner.tier) ?? "let";
  const floor = slot.owner.minTier ?? "let";
  if (!tierAtLeast(tier, floor))
    checker.report("E303", node, `this must be frozen at \`@${floor}\` or above`, {
      hint: `end it with \`@${floor}\``,
    });
  if (!mayChange(body, slot, node.target)) return nothing(node);
  return body.builtin("$freeze", [int(slot.index, node), constant(TIERS.indexOf(tier), TIER, node)], UNIT, node);
}
