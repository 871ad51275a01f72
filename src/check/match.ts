import { BOOL, INT, isPlainEnum, type Type, UNKNOWN } from "../bytecode/types.ts";
import type * as ast from "../syntax/ast.ts";
import type { Body } from "./body.ts";
import { branchType } from "./control.ts";
import { type Shape, uncovered } from "./coverage.ts";
import { checkAs, checkExpression, checkValue } from "./expression.ts";
import { allOf, anyOf, block, compare, held, type Ir, int, invalid, isNone, not, op } from "./ir.ts";
import { checkBlock } from "./statement.ts";
import { fits, isVacuous } from "./types.ts";

/** What a pattern asks of its subject, and what it names. */
interface Fit {
  readonly tests: Ir[];
  readonly bindings: [ast.Name, Ir][];
}

function checkPattern(body: Body, pattern: ast.Pattern, subject: Ir, fit: Fit): Shape {
  const { checker } = body;
  const { type } = subject;
  const misfit = (hint: string): Shape => {
    if (!isVacuous(type)) checker.report("E210", pattern, `this pattern cannot fit ${checker.show(type)}`, { hint });
    for (const field of (pattern.kind === "path" && pattern.fields) || [])
      checkPattern(body, field, invalid(field), fit);
    return undefined;
  };
  const name = pattern.kind === "path" ? (pattern.path.at(-1) as ast.Name) : undefined;
  const inner = checker.definitionOf(type.kind === "optional" ? type.of : type);
  const variants = inner?.kind === "enum" ? inner.variants : [];
  const tag = variants.findIndex((variant) => variant.name === name?.text);
  // A capital marks a variant, so that a misspelt one does not become a binding that fits everything.
  if (
    name &&
    pattern.kind === "path" &&
    pattern.path.length === 1 &&
    !pattern.fields &&
    tag < 0 &&
    !/^\p{Lu}/u.test(name.text)
  ) {
    fit.bindings.push([name, subject]);
    return undefined;
  }
  if (type.kind === "optional") {
    if (pattern.kind === "literal" && pattern.value.kind === "none") {
      fit.tests.push(isNone(subject));
      return { tag: "none", fields: [] };
    }
    const explicit =
      pattern.kind === "path" && name?.text === "some" && pattern.fields?.length === 1 && pattern.fields[0];
    fit.tests.push(not(isNone(subject)));
    return { tag: "some", fields: [checkPattern(body, explicit || pattern, { ...subject, type: type.of }, fit)] };
  }
  if (pattern.kind === "literal") {
    const literal = checkExpression(body, pattern.value);
    if (!fits(literal.type, type) || literal.kind !== "const") return misfit(`it is ${checker.show(literal.type)}`);
    fit.tests.push(compare("==", subject, literal));
    return { tag: String(literal.value), fields: [] };
  }
  if (!name || !inner || inner.kind !== "enum")
    return misfit("a binding starts with a small letter; an optional's cases are `some(x)` and `none`");
  if (pattern.path.length > 1 && pattern.path.at(-2)?.text !== inner.name)
    return misfit(`name a variant of \`${inner.name}\``);
  if (tag < 0) {
    const names = variants.map((variant) => variant.name);
    checker.missing(
      "E104",
      name,
      `\`${inner.name}\` has no variant \`${name.text}\``,
      () => names,
      `it has ${names.join(", ")}`,
    );
    return checkPattern(body, pattern, invalid(pattern), fit);
  }
  const { fields } = variants[tag];
  const given = pattern.fields ?? [];
  if (given.length !== fields.length)
    return misfit(`write \`${name.text}${fields.length > 0 ? `(${fields.map(() => "_").join(", ")})` : ""}\``);
  const part = (index: number, partType: Type): Ir => op("field", [subject, int(index, pattern)], partType, pattern);
  fit.tests.push(compare("==", isPlainEnum(inner) ? subject : part(0, INT), int(tag, pattern)));
  return {
    tag: name.text,
    fields: given.map((field, index) => checkPattern(body, field, part(index + 1, fields[index]), fit)),
  };
}

export function checkMatch(body: Body, node: ast.Match, asValue: boolean, wanted?: Type): Ir {
  const { checker } = body;
  const steps: Ir[] = [];
  const subject = held(body.keep(checkValue(body, node.subject)), steps);
  const errorsBefore = checker.diagnostics.length;
  const covered: Shape[] = [];
  let closed = false;
  const branches = node.arms.map(({ patterns, guard, body: result }) =>
    body.scoped(() => {
      if (closed)
        checker.report("W003", patterns[0], "this arm is never reached", {
          hint: "an earlier arm fits everything: move this one up",
        });
      const alternatives = patterns.map((pattern) => {
        const fit: Fit = { tests: [], bindings: [] };
        const errors = checker.diagnostics.length;
        const shape = checkPattern(body, pattern, subject, fit);
        if (!guard) covered.push(shape);
        closed ||= !guard && !shape && errors === checker.diagnostics.length && !isVacuous(subject.type);
        for (const [name, value] of fit.bindings) {
          if (patterns.length > 1 && name.text !== "_")
            checker.report("E210", name, "patterns joined by `|` cannot bind names", { hint: "give each its own arm" });
          else body.bind(name, value);
        }
        return allOf(fit.tests, pattern);
      });
      const fitted = anyOf(alternatives, patterns[0]);
      const condition = guard ? allOf([fitted, checkAs(body, guard, BOOL)], guard) : fitted;
      return { condition, body: checkBlock(body, result, asValue, wanted) };
    }),
  );
  const isJudgeable =
    !isVacuous(subject.type) && (checker.diagnostics.length === errorsBefore || !covered.includes(undefined));
  const missed = isJudgeable ? uncovered(covered, subject.type, checker.definitions) : undefined;
  if (missed) {
    checker.report("E207", node.subject, `this match does not cover \`${missed}\``, {
      hint: `add an arm: \`${missed} => …\``,
    });
  }
  const last = branches.at(-1);
  if (!last) return invalid(node);
  const type = missed
    ? UNKNOWN
    : branchType(
        body,
        branches.map((branch) => branch.body),
        asValue,
        wanted,
      );
  // The arms cover everything, so whatever reaches the last one fits it.
  return block(
    [...steps, { kind: "if", type, at: node, branches: branches.slice(0, -1), otherwise: last.body }],
    type,
    node,
  );
}
