import type { Arm, Block, Declare, Expression, If, Match, Name, Pattern, Statement, Try } from "./ast.ts";
import type { Cursor } from "./cursor.ts";
import { parseCondition, parseExpression } from "./parse-expression.ts";
import { parseLiteral } from "./parse-literal.ts";
import { parseType } from "./parse-type.ts";

const ASSIGNING: ReadonlySet<string> = new Set(["=", "+=", "-=", "*=", "/=", "%="]);
const FOREIGN_BINDERS: ReadonlySet<string> = new Set(["const", "var", "mut"]);

export function parseBlock(cursor: Cursor): Block {
  const opener = cursor.expect("{", cursor.is("=") ? "compare with `==`" : undefined);
  const statements = cursor.lines<Statement>(
    opener,
    () => parseStatement(cursor),
    () => startsDeclaration(cursor) && cursor.token.indent <= opener.indent,
    (span) => ({ kind: "broken", ...span }),
  );
  return { kind: "block", statements, start: opener.start, end: cursor.lastEnd };
}

/** A declaration inside a block means that the block's closing brace is missing. */
function startsDeclaration(cursor: Cursor): boolean {
  if (!cursor.token.startsLine) return false;
  const next = cursor.peek();
  if (cursor.is("fn") || (cursor.isWord("private") && next.kind === "fn")) return true;
  if (next.startsLine) return false;
  return (cursor.isWord("agent") && next.kind === "name") || (cursor.isWord("test") && next.kind === "quote");
}

export function startsBinding(cursor: Cursor): boolean {
  if (cursor.is("let")) return true;
  const next = cursor.peek();
  return cursor.is("name") && (next.kind === ":" || (next.kind === "name" && FOREIGN_BINDERS.has(cursor.token.text)));
}

/** `let name = value`, `let name: type = value` or, to be mutable, `name: type = value`. */
export function parseDeclare(cursor: Cursor): Declare {
  const { start } = cursor.token;
  const mutable = !cursor.take("let");
  if (FOREIGN_BINDERS.has(cursor.token.text) && cursor.peek().kind === "name") {
    cursor.abandon("E005", cursor.token, `there is no \`${cursor.token.text}\``, {
      hint: "write `let x = 0` for a value that never changes, and `x: int = 0` for one that may",
    });
  }
  const name = cursor.name();
  const type = cursor.take(":") ? parseType(cursor) : undefined;
  cursor.expect("=", `every binding starts with a value: \`${name.text}${type ? ": …" : ""} = …\``);
  const value = parseExpression(cursor);
  return { kind: "declare", name, mutable, type, value, start, end: value.end };
}

export function parseTier(cursor: Cursor): Name | undefined {
  if (!cursor.is("annotation") || cursor.token.startsLine || cursor.token.text === "@semantics") return undefined;
  const { text, start, end } = cursor.advance();
  return { text: text.slice(1), start, end };
}

function parseStatement(cursor: Cursor): Statement {
  const { start } = cursor.token;
  if (startsBinding(cursor)) {
    const declared = parseDeclare(cursor);
    const tier = parseTier(cursor);
    if (tier) {
      const hint = "a local lives in a register; declare it in the agent to give it a tier";
      cursor.report("E303", tier, "a local cannot have a tier", { hint });
    }
    return declared;
  }
  if (cursor.take("while")) {
    const condition = parseCondition(cursor);
    return { kind: "while", condition, body: parseBlock(cursor), start, end: cursor.lastEnd };
  }
  if (cursor.take("for")) {
    const hint = "write `for item in list { … }` or `for i in 0..n { … }`";
    if (!cursor.is("name")) cursor.unexpected("a name", hint);
    const names = [cursor.name()];
    if (cursor.take(",")) names.push(cursor.name());
    cursor.expect("in", hint);
    const from = parseCondition(cursor);
    const to = cursor.take("..") ? parseCondition(cursor) : undefined;
    return { kind: "for", names, from, to, body: parseBlock(cursor), start, end: cursor.lastEnd };
  }
  if (cursor.take("assert")) {
    const condition = parseExpression(cursor);
    const message = cursor.take(",") ? parseExpression(cursor) : undefined;
    return { kind: "assert", condition, message, start, end: cursor.lastEnd };
  }
  if (cursor.is("fn")) cursor.unexpected("a statement", "functions are declared in an agent, not inside one another");
  const nameFollows = (cursor.peek().kind === "name" || cursor.peek().kind === "self") && !cursor.peek().startsLine;
  if (nameFollows && cursor.takeWord("freeze")) {
    const target = parseExpression(cursor);
    return { kind: "freeze", target, tier: parseTier(cursor), start, end: cursor.lastEnd };
  }
  if (nameFollows && cursor.takeWord("send")) {
    const label = cursor.name();
    cursor.expect("(");
    const payload = cursor.is(")") ? undefined : cursor.within(true, false, () => parseExpression(cursor));
    cursor.expect(")");
    cursor.expectWord("to");
    return { kind: "send", label, payload, to: cursor.name("a role"), start, end: cursor.lastEnd };
  }
  return parseAssignment(cursor);
}

function parseAssignment(cursor: Cursor): Statement {
  const target = parseExpression(cursor);
  if (!ASSIGNING.has(cursor.token.kind) || !cursor.continues) return target;
  if (target.kind === "name") cursor.assigned.push(target.text);
  const operator = cursor.advance().text.slice(0, -1) || undefined;
  const value = parseExpression(cursor);
  return { kind: "assign", target, operator, value, start: target.start, end: value.end };
}

export function parseIf(cursor: Cursor): If {
  const level = cursor.enter();
  const { start } = cursor.advance();
  const binding = cursor.take("let") ? cursor.name() : undefined;
  if (binding) cursor.expect("=", "write `if let value = optional { … }`");
  const condition = parseCondition(cursor);
  const yes = parseBlock(cursor);
  const no = cursor.take("else") && (cursor.is("if") ? parseIf(cursor) : parseBlock(cursor));
  cursor.leave(level);
  return { kind: "if", binding, condition, yes, no, start, end: cursor.lastEnd };
}

export function parseTry(cursor: Cursor): Try {
  const { start } = cursor.advance();
  const body = parseBlock(cursor);
  cursor.expect("catch");
  if (cursor.is("(")) cursor.unexpected("a name", "write `catch error { … }`, with no brackets");
  const error = cursor.is("name") ? cursor.name() : undefined;
  return { kind: "try", body, error, handler: parseBlock(cursor), start, end: cursor.lastEnd };
}

export function parseMatch(cursor: Cursor): Match {
  const { start } = cursor.advance();
  const subject = parseCondition(cursor);
  const arms = cursor.list("{", "}", (): Arm => {
    const patterns = [parsePattern(cursor)];
    while (cursor.take("|")) patterns.push(parsePattern(cursor));
    const guard: Expression | undefined = cursor.take("if") && parseExpression(cursor);
    cursor.expect("=>");
    if (cursor.is("{")) return { patterns, guard, body: parseBlock(cursor) };
    const only = parseAssignment(cursor);
    return { patterns, guard, body: { kind: "block", statements: [only], start: only.start, end: only.end } };
  });
  return { kind: "match", subject, arms, start, end: cursor.lastEnd };
}

function parsePattern(cursor: Cursor): Pattern {
  const { start } = cursor.token;
  const value = parseLiteral(cursor);
  if (value) return { kind: "literal", value, start, end: value.end };
  const level = cursor.enter();
  const path = cursor.path("a pattern");
  const fields = cursor.is("(") ? cursor.list("(", ")", () => parsePattern(cursor)) : undefined;
  cursor.leave(level);
  return { kind: "path", path, fields, start, end: cursor.lastEnd };
}
