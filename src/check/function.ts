import { type FieldInfo, isPlainEnum, type Type } from "../bytecode/types.ts";
import type * as ast from "../syntax/ast.ts";
import { Body } from "./body.ts";
import type { Checker } from "./checker.ts";
import { resultOf, returning } from "./control.ts";
import { checkAs } from "./expression.ts";
import { block, newLocal, nothing } from "./ir.ts";
import { checkBlock } from "./statement.ts";
import type { AgentSymbol } from "./symbols.ts";
import { fits, isCollection, isVacuous, required } from "./types.ts";

/** A default as JSON. It has to be plain, since tool schemas show it and stored data may need it. */
function fallbackJson(checker: Checker, scope: AgentSymbol, name: ast.Name, node: ast.Expression, type: Type): unknown {
  const scratch = checker.addFunction(scope, name, "initialiser");
  checker.functions.pop();
  const isSimple = ["int", "float", "bool", "str", "none", "tier", "member"].includes(node.kind);
  const isEmpty =
    (node.kind === "list" && node.items.length === 0) || (node.kind === "map" && node.entries.length === 0);
  const value = isSimple || isEmpty ? checkAs(new Body(checker, scratch), node, type) : undefined;
  if (isEmpty) return node.kind === "list" ? [] : {};
  if (value?.kind !== "const") {
    checker.report("E304", node, "a default must be a literal", {
      hint: "use a number, string, bool, `none`, `[]`, `{}` or a variant of an enum with no fields",
    });
    return null;
  }
  const definition = checker.definitionOf(required(value.type));
  return definition?.kind === "enum" && isPlainEnum(definition)
    ? definition.variants[value.value as number].name
    : value.value;
}

export function checkFields(checker: Checker, scope: AgentSymbol, fields: readonly ast.Field[]): FieldInfo[] {
  checker.distinct(fields.map(({ name }) => name));
  return fields.map(({ name, type: typeNode, fallback, doc }) => {
    const type = checker.type(scope, typeNode);
    return {
      name: name.text,
      type,
      doc: doc || undefined,
      fallback: fallback && fallbackJson(checker, scope, name, fallback, type),
    };
  });
}

export function checkFunction(
  body: Body,
  params: readonly ast.Field[],
  node: ast.Block,
  assigned: readonly string[] = [],
): void {
  const { checker, owner } = body;
  for (const [index, { name }] of params.entries()) {
    const { type } = owner.params[index];
    // A change to a collection would look as if the caller saw it, and the caller would not.
    const local = newLocal(type, assigned.includes(name.text) && !isCollection(type, checker.definitions));
    owner.locals.push(local);
    if (!body.find(name.text)) body.bindLocal(name, local);
  }
  const gives = owner.result.kind !== "unit";
  const value = checkBlock(body, node, gives, owner.result);
  if (!gives) {
    owner.body = block([value, returning(body, nothing(node))], value.type, node);
    return;
  }
  if (value.type.kind === "unit" && !isVacuous(owner.result)) {
    checker.report("E205", owner.name, `\`${owner.name.text}\` may end without giving ${checker.show(owner.result)}`, {
      related: [{ span: { start: node.end - 1, end: node.end }, text: "it can get here" }],
      hint: 'end every path with `return value` or `fail "why"`',
    });
  } else if (!fits(value.type, owner.result)) body.expect(resultOf(value), owner.result);
  owner.body = returning(body, value);
}
