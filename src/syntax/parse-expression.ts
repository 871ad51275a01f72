import type { Call, Coordinate, Expression, Name, RecordLiteral } from "./ast.ts";
import type { Cursor } from "./cursor.ts";
import { parseLiteral, parseNumber, parseString } from "./parse-literal.ts";
import { parseBlock, parseIf, parseMatch, parseTry } from "./parse-statement.ts";

const PRECEDENCE: ReadonlyMap<string, number> = new Map(
  ["||", "&&", "== != < <= > >=", "??", "+ -", "* / %"].flatMap((operators, level) =>
    operators.split(" ").map((operator): [string, number] => [operator, level + 1]),
  ),
);
/** No statement starts with these, so at the start of a line they go on from the line above. */
const CONTINUING: ReadonlySet<string> = new Set(["||", "&&", "??", ".", "?."]);
const ENDS_VALUE: ReadonlySet<string> = new Set([";", "}", ",", ")", "]"]);

export function parseExpression(cursor: Cursor, above = 0): Expression {
  const level = cursor.enter();
  let left = parseUnary(cursor);
  for (;;) {
    const operator = cursor.token.kind;
    const precedence = PRECEDENCE.get(operator);
    if (!precedence || precedence <= above || !(cursor.continues || CONTINUING.has(operator))) break;
    cursor.advance();
    if (cursor.is("=") && operator.endsWith("=")) cursor.unexpected("a value", `compare with \`${operator}\``);
    const right = parseExpression(cursor, operator === "??" ? precedence - 1 : precedence);
    left = { kind: "binary", operator, left, right, start: left.start, end: right.end };
    cursor.enter();
  }
  cursor.leave(level);
  return left;
}

export function parseCondition(cursor: Cursor): Expression {
  return cursor.within(false, true, () => parseExpression(cursor));
}

function parseUnary(cursor: Cursor): Expression {
  const { kind: operator, start } = cursor.token;
  if (operator !== "-" && operator !== "!") return parsePostfix(cursor);
  const { kind: next } = cursor.peek();
  if (operator === "-" && (next === "int" || next === "float") && cursor.peek(2).kind !== ".") {
    return parseNumber(cursor);
  }
  cursor.advance();
  const operand = parseExpression(cursor, Number.POSITIVE_INFINITY);
  return { kind: "unary", operator, operand, start, end: operand.end };
}

function parsePostfix(cursor: Cursor): Expression {
  let object = parsePrimary(cursor);
  const { start } = object;
  while (cursor.continues || CONTINUING.has(cursor.token.kind)) {
    const { kind } = cursor.token;
    if (kind === "." || kind === "?.") {
      cursor.advance();
      const name = cursor.word();
      object = { kind: "member", object, name, optional: kind === "?.", start, end: name.end };
    } else if (kind === "(") {
      object = parseCall(cursor, object);
    } else if (kind === "[") {
      cursor.advance();
      const index = cursor.within(true, false, () => parseExpression(cursor));
      object = { kind: "index", object, index, start, end: cursor.expect("]").end };
    } else {
      const path = kind === "{" && !cursor.inCondition ? pathOf(object) : undefined;
      if (!path) break;
      object = parseRecord(cursor, path);
    }
    cursor.enter();
  }
  return object;
}

/** The names of `a.b.c`, if that is all that the expression is. */
export function pathOf(expression: Expression): Name[] | undefined {
  if (expression.kind === "name") return [expression];
  if (expression.kind !== "member" || expression.optional) return undefined;
  const path = pathOf(expression.object);
  path?.push(expression.name);
  return path;
}

function parseCall(cursor: Cursor, callee: Expression): Call {
  const args = cursor.list("(", ")", () => parseExpression(cursor));
  const graphs =
    cursor.peek().kind === "(" && cursor.takeWord("grounded_in")
      ? cursor.list("(", ")", () => cursor.name("an ontology's name"))
      : undefined;
  return { kind: "call", callee, args, graphs, start: callee.start, end: cursor.lastEnd };
}

function parseRecord(cursor: Cursor, path: Name[]): RecordLiteral {
  const fields = cursor.list("{", "}", (): RecordLiteral["fields"][number] => {
    const name = cursor.word();
    return { name, value: cursor.take(":") ? parseExpression(cursor) : { kind: "name", ...name } };
  });
  return { kind: "record", path, fields, start: path[0].start, end: cursor.lastEnd };
}

function parseCoordinate(cursor: Cursor): Coordinate {
  const { start } = cursor.advance();
  const participants = cursor.list("{", "}", () => cursor.path("a participant"));
  cursor.expectWord("on");
  cursor.expect("(");
  const question = cursor.within(true, false, () => parseExpression(cursor));
  cursor.expect(")");
  let rule: Name | undefined;
  if (cursor.peek().kind === "(" && cursor.takeWord("consensus")) {
    cursor.advance();
    rule = cursor.name("a rule");
    cursor.expect(")");
  }
  return { kind: "coordinate", participants, question, rule, start, end: cursor.lastEnd };
}

function parseNameOrCoordinate(cursor: Cursor): Expression {
  if (cursor.isWord("coordinate") && cursor.peek().kind === "{") return parseCoordinate(cursor);
  const { text, start, end } = cursor.word();
  if (cursor.is("=>") && cursor.bracketed) {
    cursor.abandon("E005", cursor.token, "a lambda is not written with `=>`", { hint: `write \`|${text}| …\`` });
  }
  return { kind: "name", text, start, end };
}

function parsePrimary(cursor: Cursor): Expression {
  const { kind, text, start, end } = cursor.token;
  switch (kind) {
    case "name":
      return parseNameOrCoordinate(cursor);
    case "quote":
      return parseString(cursor, () => parseExpression(cursor));
    case "self":
    case "break":
    case "continue":
      cursor.advance();
      return { kind, start, end };
    case "annotation":
      cursor.advance();
      return { kind: "tier", text: text.slice(1), start, end };
    case "(": {
      cursor.advance();
      const inner = cursor.within(true, false, () => parseExpression(cursor));
      return { ...inner, start, end: cursor.expect(")").end };
    }
    case "[":
      return { kind: "list", items: cursor.list("[", "]", () => parseExpression(cursor)), start, end: cursor.lastEnd };
    case "{": {
      if (cursor.inCondition) break;
      const entries = cursor.list("{", "}", (): [Expression, Expression] => {
        const key = parseExpression(cursor);
        cursor.expect(":", 'a map is written `{"key": value}`');
        return [key, parseExpression(cursor)];
      });
      return { kind: "map", entries, start, end: cursor.lastEnd };
    }
    case "|": {
      const params = cursor.list("|", "|", () => cursor.name("a parameter"));
      const body = cursor.is("{") ? parseBlock(cursor) : parseExpression(cursor);
      return { kind: "lambda", params, body, start, end: body.end };
    }
    case "if":
      return parseIf(cursor);
    case "match":
      return parseMatch(cursor);
    case "try":
      return parseTry(cursor);
    case "return": {
      cursor.advance();
      const value = cursor.token.startsLine || ENDS_VALUE.has(cursor.token.kind) ? undefined : parseExpression(cursor);
      return { kind, value, start, end: cursor.lastEnd };
    }
    case "fail": {
      cursor.advance();
      if (!cursor.continues || ENDS_VALUE.has(cursor.token.kind)) cursor.unexpected("a message");
      const message = parseExpression(cursor);
      const remedy = cursor.continues && cursor.takeWord("remedy") ? parseExpression(cursor) : undefined;
      return { kind, message, remedy, start, end: cursor.lastEnd };
    }
  }
  return parseLiteral(cursor) ?? cursor.unexpected("a value");
}
