import { BOOL, FLOAT, INT, STR, type Type } from "../bytecode/types.ts";
import type * as ast from "../syntax/ast.ts";
import type { Span } from "../syntax/source.ts";
import type { Body, Bound } from "./body.ts";
import { checkAs, checkValue } from "./expression.ts";
import { block, type Comparison, choose, compare, constant, held, type Ir, invalid, isNone, not, op } from "./ir.ts";
import { common, isCollection, isNumber, isOrdered, isVacuous, required } from "./types.ts";

const ARITHMETIC = { "+": "add", "-": "sub", "*": "mul", "/": "div", "%": "rem" } as const;

/** The immutable locals that cannot be none when the condition comes out this way. */
export function provenPresent(body: Body, condition: ast.Expression, outcome: boolean): Bound[] {
  if (condition.kind === "unary" && condition.operator === "!") return provenPresent(body, condition.operand, !outcome);
  if (condition.kind !== "binary") return [];
  const { operator, left, right } = condition;
  if (operator === (outcome ? "&&" : "||"))
    return [...provenPresent(body, left, outcome), ...provenPresent(body, right, outcome)];
  if (operator !== (outcome ? "!=" : "==") || right.kind !== "none" || left.kind !== "name") return [];
  const bound = body.find(left.text);
  return bound && !(bound.value.kind === "local" && bound.value.local.mutable) ? [bound] : [];
}

export function checkUnary(body: Body, node: ast.Expression & { kind: "unary" }): Ir {
  if (node.operator === "!") return not(checkAs(body, node.operand, BOOL), node);
  const operand = checkValue(body, node.operand);
  if (isNumber(operand.type) || isVacuous(operand.type))
    return applyOperator(body, "-", constant(0, INT, node), operand, node);
  return body.checker.report("E204", node, `${body.checker.show(operand.type)} cannot be negated`, {
    hint: "`-` takes a number",
  });
}

export function checkBinary(body: Body, node: ast.Binary, wanted?: Type): Ir {
  const { operator } = node;
  if (operator === "&&" || operator === "||") {
    const isAnd = operator === "&&";
    const left = checkAs(body, node.left, BOOL);
    const right = body.scoped(() => {
      body.narrow(provenPresent(body, node.left, isAnd));
      return checkAs(body, node.right, BOOL);
    });
    const decided = constant(!isAnd, BOOL, node);
    return choose(left, isAnd ? right : decided, isAnd ? decided : right, BOOL, node);
  }
  const left = checkValue(body, node.left, operator === "+" ? wanted : undefined);
  const right = checkValue(body, node.right, left.type.kind === "list" ? undefined : required(left.type));
  return operator === "??" ? withFallback(body, left, right, node) : applyOperator(body, operator, left, right, node);
}

function withFallback(body: Body, left: Ir, right: Ir, at: Span): Ir {
  if (left.type.kind !== "optional" && left.type.kind !== "Json" && !isVacuous(left.type)) {
    const advice = { label: `this is ${body.checker.show(left.type)}`, hint: "remove `??` and the fallback" };
    return body.checker.report("E204", left.at, "this is never `none`", advice);
  }
  const present = required(left.type);
  const type = common(present, right.type) ?? body.expect(right, present).type;
  const steps: Ir[] = [];
  const subject = held(left, steps);
  return block([...steps, choose(isNone(subject), right, subject, type)], type, at);
}

export function applyOperator(body: Body, operator: string, left: Ir, right: Ir, at: Span): Ir {
  const { checker } = body;
  if (left.type.kind === "unknown" || right.type.kind === "unknown") return invalid(at);
  const type = common(left.type, right.type);
  if (type && (operator === "==" || operator === "!=")) {
    const isDeep = isCollection(type, checker.definitions) || required(type).kind === "Json";
    if (!isDeep || left.kind === "const" || right.kind === "const") return compare(operator, left, right, at);
    const equal = body.builtin("$equal", [left, right], BOOL, at);
    return operator === "==" ? equal : not(equal, at);
  }
  if (type && Object.hasOwn(ARITHMETIC, operator)) {
    const name = ARITHMETIC[operator as keyof typeof ARITHMETIC];
    if (type.kind === "int" || type.kind === "never") return op(`${name}_int`, [left, right], type, at);
    if (type.kind === "float") return op(`${name}_float`, [left, right], FLOAT, at);
    if (operator === "+" && type.kind === "str") return op("concat", [left, right], STR, at);
    if (operator === "+" && type.kind === "list") return body.builtin("$append", [left, right], type, at);
  } else if (type && isOrdered(type)) return compare(operator as Comparison, left, right, at);
  const optional = [left, right].find((side) => side.type.kind === "optional" && side.type.of.kind !== "never");
  if (optional && type) return body.unchecked(optional);
  const hasText = left.type.kind === "str" || right.type.kind === "str";
  return checker.report(
    "E204",
    at,
    `\`${operator}\` cannot take ${checker.show(left.type)} and ${checker.show(right.type)}`,
    {
      related: [left, right].map(({ at: { start, end }, type: own }) => ({
        span: { start, end },
        text: checker.show(own),
      })),
      hint:
        hasText && operator === "+"
          ? 'to build text, interpolate: "total: {n}"'
          : "convert one side, so that both have a type that the operator takes",
    },
  );
}
