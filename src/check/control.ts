import { BOOL, ERROR, NEVER, STR, type Type, UNIT, UNKNOWN } from "../bytecode/types.ts";
import type * as ast from "../syntax/ast.ts";
import type { Body } from "./body.ts";
import { checkAs, checkValue } from "./expression.ts";
import { block, choose, constant, declare, held, type Ir, isNone, newLocal, not, nothing, read } from "./ir.ts";
import { provenPresent } from "./operator.ts";
import { checkBlock } from "./statement.ts";
import { common, fits, isVacuous, required } from "./types.ts";

/** The type of a choice among branches. As a statement it has none, but may still be one that never ends. */
export function branchType(body: Body, branches: readonly Ir[], asValue: boolean, wanted?: Type): Type {
  if (branches.every(({ type }) => type.kind === "never")) return NEVER;
  if (branches.some(({ type }) => type.kind === "unknown")) return UNKNOWN;
  if (!asValue || branches.some(({ type }) => type.kind === "unit")) return UNIT;
  if (wanted && branches.every(({ type }) => fits(type, wanted))) return wanted;
  let joined = NEVER;
  for (const branch of branches) {
    const next = common(joined, branch.type);
    if (!next) {
      const odd = branches.find(({ type }) => wanted && !fits(type, wanted));
      return body.expect(resultOf(odd ?? branch), odd && wanted ? wanted : joined).type;
    }
    joined = next;
  }
  return joined;
}

/** The step that gives a block its value, for pointing at. */
export function resultOf(value: Ir): Ir {
  const last = value.kind === "block" ? value.steps.at(-1) : undefined;
  return last && last.at.start >= value.at.start ? { ...resultOf(last), type: value.type } : value;
}

export function checkIf(body: Body, node: ast.If, asValue: boolean, wanted?: Type): Ir {
  const steps: Ir[] = [];
  let condition: Ir;
  let subject: Ir | undefined;
  if (node.binding) {
    subject = held(body.keep(checkValue(body, node.condition)), steps);
    condition = not(isNone(subject));
    if (subject.type.kind !== "optional" && !isVacuous(subject.type)) {
      const advice = { label: `this is ${body.checker.show(subject.type)}`, hint: "bind it with a plain `let`" };
      body.checker.report("E201", node.condition, "`if let` needs an optional", advice);
    }
  } else condition = checkAs(body, node.condition, BOOL);
  const whenFalse = node.binding ? [] : provenPresent(body, node.condition, false);
  const yes = body.scoped(() => {
    if (node.binding && subject) body.bind(node.binding, { ...subject, type: required(subject.type) });
    else body.narrow(provenPresent(body, node.condition, true));
    return checkBlock(body, node.yes, asValue && node.no !== undefined, wanted);
  });
  const no = body.scoped(() => {
    body.narrow(whenFalse);
    if (!node.no) return nothing(node);
    return node.no.kind === "if" ? checkIf(body, node.no, asValue, wanted) : checkBlock(body, node.no, asValue, wanted);
  });
  if (!asValue && yes.type.kind === "never") body.narrow(whenFalse);
  const type = branchType(body, [yes, no], asValue, wanted);
  const chosen = choose(condition, yes, no, type, node);
  return steps.length > 0 ? block([...steps, chosen], type, node) : chosen;
}

export function checkTry(body: Body, node: ast.Try, asValue: boolean, wanted?: Type): Ir {
  const steps: Ir[] = [];
  const savepoint = held(body.builtin("$savepoint", [], UNIT, node), steps);
  const attempt = checkBlock(body, node.body, asValue, wanted);
  const [failure, error] = [newLocal(UNIT), newLocal(ERROR)];
  const recovery = body.scoped(() => {
    if (node.error) body.bindLocal(node.error, error);
    return checkBlock(body, node.handler, asValue, wanted);
  });
  const type = branchType(body, [attempt, recovery], asValue, wanted);
  const recovered = declare(error, body.builtin("$recover", [savepoint, read(failure, node)], ERROR, node));
  const handler = block([recovered, recovery], type, node.handler);
  return block([...steps, { kind: "try", type, at: node, body: attempt, failure, handler }], type, node);
}

export function failing(body: Body, message: Ir, remedy: Ir, kind: string, at: ast.Statement): Ir {
  return body.builtin("$fail", [message, remedy, constant(kind, STR, at)], NEVER, at);
}

/** A result leaves its function, so it is marked as shared unless it is a local's own. */
export function returning(body: Body, value: Ir): Ir {
  const isOwn = value.kind === "local" && value.local.owns;
  return { kind: "return", type: NEVER, at: value.at, value: isOwn ? value : body.keep(value) };
}

export function checkJump(body: Body, node: ast.Expression & { kind: "return" | "fail" | "break" | "continue" }): Ir {
  const { checker, owner } = body;
  if (node.kind === "fail") {
    const remedy = node.remedy ? checkAs(body, node.remedy, STR) : nothing(node);
    return failing(body, checkAs(body, node.message, STR), remedy, "fail", node);
  }
  if (node.kind !== "return") {
    if (!body.loop)
      return checker.report("E302", node, `\`${node.kind}\` is not inside a loop`, {
        hint: "leave a function with `return`",
      });
    body.loop.breaks ||= node.kind === "break";
    return { kind: node.kind, type: NEVER, at: node };
  }
  if (body.inLambda || owner.role === "initialiser" || owner.role === "invariant") {
    return checker.report("E302", node, "`return` is only for functions", {
      hint: "here, the last expression is the result",
    });
  }
  const value = node.value ? checkValue(body, node.value, owner.result) : nothing(node);
  if (owner.result.kind === "unit" && node.value && !isVacuous(value.type)) {
    const hint = `declare the result after the parameters: \`-> ${checker.show(value.type).slice(1)}`;
    return checker.report("E201", node.value, `\`${owner.name.text}\` declares no result`, { hint });
  }
  return { ...returning(body, body.expect(value, owner.result)), at: node };
}
