import type { Clause, Field, Invariant, InvariantRule, Item, Name, Setting, TypeNode } from "./ast.ts";
import type { Cursor } from "./cursor.ts";
import { didYouMean } from "./diagnostic.ts";
import type { Token } from "./lexer.ts";
import { parseDuty, parseHandler, parseStep } from "./parse-collaboration.ts";
import { parseExpression } from "./parse-expression.ts";
import { parseLiteral, parsePlainString, parseStrings } from "./parse-literal.ts";
import { parseBlock, parseDeclare, parseTier, startsBinding } from "./parse-statement.ts";
import { parseType } from "./parse-type.ts";

type Unplaced<T> = T extends unknown ? Omit<T, "start" | "end" | "doc"> : never;

/** Each reads what follows the word that starts its declaration. */
const DECLARATIONS: Readonly<Record<string, (cursor: Cursor) => Unplaced<Item>>> = {
  agent(cursor) {
    const name = cursor.name("the agent's name");
    let tier: Name | undefined;
    const settings: Setting[] = [];
    while (cursor.is("annotation")) {
      if (cursor.token.text === "@semantics") settings.push(...parseSettings(cursor));
      else if (tier) cursor.unexpected("`{`", "an agent has one tier");
      else tier = parseTier(cursor) ?? cursor.unexpected("`{`");
    }
    return { kind: "agent", name, tier, settings, items: parseItems(cursor, cursor.expect("{")) };
  },
  fn: (cursor) => parseFunction(cursor, false),
  private(cursor) {
    cursor.expect("fn", "only a function can be private");
    return parseFunction(cursor, true);
  },
  record: (cursor) => ({
    kind: "record",
    name: cursor.name(),
    fields: cursor.list("{", "}", () => parseField(cursor)),
  }),
  enum(cursor) {
    const name = cursor.name();
    const parseVariantField = (): TypeNode => {
      if (cursor.peek().kind === ":" && cursor.take("name")) cursor.advance();
      return parseType(cursor);
    };
    const variants = cursor.list("{", "}", () => ({
      name: cursor.name("a variant"),
      fields: cursor.is("(") ? cursor.list("(", ")", parseVariantField) : [],
    }));
    return { kind: "enum", name, variants };
  },
  ontology(cursor) {
    const name = cursor.name();
    cursor.expect("=");
    return { kind: "ontology", name, files: parseStrings(cursor), clauses: parseClauses(cursor) };
  },
  children(cursor) {
    const name = cursor.name();
    cursor.expect(":", "give the type of each child's value: `children notes: str`");
    return { kind: "children", name, type: parseType(cursor), tier: parseTier(cursor) };
  },
  test: (cursor) => ({ kind: "test", name: parsePlainString(cursor), body: parseBlock(cursor) }),
  task: (cursor) => ({
    kind: "task",
    name: cursor.name(),
    duties: cursor.lines(cursor.expect("{"), () => parseDuty(cursor)),
  }),
  protocol(cursor) {
    const name = cursor.name();
    const opener = cursor.expect("{");
    cursor.expectWord("roles");
    const roles = [cursor.name("a role")];
    while (cursor.take(",")) roles.push(cursor.name("a role"));
    const errors = cursor.diagnostics.length;
    const steps = cursor.lines(opener, () => parseStep(cursor));
    if (cursor.diagnostics.length > errors) cursor.lostNames.add(name.text);
    return { kind: "protocol", name, roles, steps };
  },
  role(cursor) {
    const protocol = cursor.path("a protocol");
    if (protocol.length < 2) cursor.unexpected("`.`", "name the protocol and the role: `role Review.author { … }`");
    const role = protocol.pop() as Name;
    return { kind: "role", protocol, role, handlers: cursor.lines(cursor.expect("{"), () => parseHandler(cursor)) };
  },
  participant(cursor) {
    const name = cursor.name();
    cursor.expect("=");
    if (cursor.takeWord("caller")) return { kind: "participant", name };
    if (!cursor.takeWord("server")) cursor.unexpected("`caller` or `server(…)`");
    cursor.expect("(");
    const reach = cursor.is("[") ? { command: parseStrings(cursor) } : { url: parsePlainString(cursor).text };
    cursor.expect(")");
    return { kind: "participant", name, ...reach };
  },
  fork(cursor) {
    const module = parsePlainString(cursor);
    cursor.expectWord("as");
    return { kind: "fork", module, name: cursor.name(), clauses: parseClauses(cursor) };
  },
};

const FOREIGN_WORDS: ReadonlyMap<string, string> = new Map([
  ["pub", "functions are public unless marked `private`"],
  ["export", "functions are public unless marked `private`"],
  ["function", "a function starts with `fn`"],
  ["def", "a function starts with `fn`"],
  ["struct", "declare a `record`"],
  ["interface", "declare a `record`"],
  ["class", "declare an `agent` for state and functions, or a `record` for data"],
  ["import", 'take a module with `fork "path" as Name`'],
  ["use", 'take a module with `fork "path" as Name`'],
]);

export function parseField(cursor: Cursor): Field {
  const doc = cursor.token.doc.trim();
  const name = cursor.word();
  cursor.expect(":", `give its type: \`${name.text}: str\``);
  const type = parseType(cursor);
  return { name, type, fallback: cursor.take("=") && parseExpression(cursor), doc };
}

export function parseSignature(cursor: Cursor): { params: Field[]; result?: TypeNode } {
  const params = cursor.list("(", ")", () => parseField(cursor));
  if (cursor.is(":")) cursor.unexpected("`->`", "the result's type follows an arrow: `-> int`");
  return { params, result: cursor.take("->") && parseType(cursor) };
}

function parseFunction(cursor: Cursor, isPrivate: boolean): Unplaced<Item> {
  const name = cursor.name("the function's name");
  const signature = parseSignature(cursor);
  const earlier = cursor.assigned.length;
  const body = parseBlock(cursor);
  return { kind: "function", name, private: isPrivate, ...signature, body, assigned: cursor.assigned.splice(earlier) };
}

function parseClauses(cursor: Cursor): Clause[] {
  const clauses: Clause[] = [];
  while (cursor.is("name") && !cursor.token.startsLine) {
    const name = cursor.name();
    clauses.push({ name, values: cursor.is("(") ? cursor.list("(", ")", () => parsePlainString(cursor).text) : [] });
  }
  return clauses;
}

function parseSettings(cursor: Cursor): Setting[] {
  cursor.advance();
  return cursor.list("(", ")", (): Setting => {
    const path = cursor.path("a threshold, such as `truth.min_confidence`");
    const key = { text: path.map((part) => part.text).join("."), start: path[0].start, end: cursor.lastEnd };
    cursor.expect(":");
    const literal = parseLiteral(cursor);
    if (literal) return { key, value: literal.kind === "none" ? { ...literal, value: "none" } : literal };
    const { text, start, end } = cursor.path("a value").at(-1) as Name;
    return { key, value: { value: text, start, end } };
  });
}

function parseRule(cursor: Cursor): InvariantRule {
  const { kind: next } = cursor.peek();
  if (next === ")" && cursor.takeWord("non_empty")) return { form: "non_empty" };
  if (next === ":" && cursor.takeWord("range")) {
    cursor.advance();
    const low = parseExpression(cursor);
    cursor.expect(",", "give both bounds: `range: 0, 100`");
    return { form: "range", low, high: parseExpression(cursor) };
  }
  if (next === ":" && cursor.takeWord("trust_min")) {
    cursor.advance();
    return { form: "trust_min", tier: parseTier(cursor) ?? cursor.unexpected("a tier, such as `@verified`") };
  }
  return { form: "expression", condition: parseExpression(cursor) };
}

function parseInvariant(cursor: Cursor, subject?: Name): Invariant {
  const { start } = cursor.advance();
  cursor.expect("(");
  const rule = cursor.within(true, false, () => parseRule(cursor));
  return { kind: "invariant", rule, subject, start, end: cursor.expect(")").end };
}

function parseItem(cursor: Cursor): Item[] {
  const { text, start } = cursor.token;
  const doc = cursor.token.doc.trim();
  if (startsBinding(cursor)) {
    const declared = parseDeclare(cursor);
    const items: Item[] = [{ ...declared, kind: "binding", doc, tier: parseTier(cursor), end: cursor.lastEnd }];
    while (cursor.continues && cursor.isWord("invariant")) items.push(parseInvariant(cursor, declared.name));
    return items;
  }
  if (cursor.isWord("invariant")) return [parseInvariant(cursor)];
  if (text === "@semantics")
    return [{ kind: "semantics", settings: parseSettings(cursor), start, end: cursor.lastEnd }];
  if (Object.hasOwn(DECLARATIONS, text)) {
    cursor.advance();
    return [{ ...DECLARATIONS[text](cursor), doc, start, end: cursor.lastEnd } as Item];
  }
  const fallback =
    cursor.peek().kind === "="
      ? `write \`let ${text} = …\`, or give a type to make it mutable: \`${text}: int = …\``
      : "only declarations stand here; statements go inside a `fn`";
  const { hint } = didYouMean(text, [...Object.keys(DECLARATIONS), "invariant", "let"], fallback);
  return cursor.unexpected("a declaration", text === "}" ? "remove this brace" : (FOREIGN_WORDS.get(text) ?? hint));
}

export function parseItems(cursor: Cursor, opener?: Token): Item[] {
  return cursor.lines(opener, () => parseItem(cursor)).flat();
}
