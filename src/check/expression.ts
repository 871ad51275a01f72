import { TIERS } from "../bytecode/levels.ts";
import { BOOL, FLOAT, INT, listOf, NEVER, NONE, PRELUDE, STR, TIER, type Type, UNKNOWN } from "../bytecode/types.ts";
import type * as ast from "../syntax/ast.ts";
import type { Body } from "./body.ts";
import { checkCall, fallbackOf } from "./call.ts";
import { BUILT_IN_TYPES } from "./checker.ts";
import { checkCoordinate } from "./collaboration.ts";
import { checkIf, checkJump, checkTry } from "./control.ts";
import { assign, block, constant, declare, held, type Ir, int, invalid, newLocal, op, read } from "./ir.ts";
import { checkMatch } from "./match.ts";
import { checkMember, checkName, staticOf, staticValue } from "./names.ts";
import { checkBinary, checkUnary } from "./operator.ts";
import { checkBlock } from "./statement.ts";
import { lookUp } from "./symbols.ts";
import { common, isVacuous, required } from "./types.ts";

const LITERAL_TYPES = { int: INT, float: FLOAT, bool: BOOL, str: STR } as const;

/** `wanted` only guides: it settles `[]`, `json.parse` and the branches of an `if`. */
export function checkExpression(body: Body, node: ast.Expression, wanted?: Type): Ir {
  switch (node.kind) {
    case "int":
    case "float":
    case "bool":
    case "str":
      return constant(node.value, LITERAL_TYPES[node.kind], node);
    case "none":
      return constant(null, NONE, node);
    case "name":
      return checkName(body, node);
    case "self":
      return staticValue(body, body.agent, node);
    case "tier":
      return constant(TIERS.indexOf(body.checker.tier(node) ?? "let"), TIER, node);
    case "template":
      return joined(
        node.parts.map((part) => shown(body, checkValue(body, part))),
        node,
      );
    case "list": {
      const guide = wanted && required(wanted);
      const { items, type } = checkAlike(body, node.items, guide?.kind === "list" ? guide.of : undefined);
      return op("make", items, listOf(type), node);
    }
    case "map":
      return checkMap(body, node, wanted && required(wanted));
    case "record":
      return checkRecord(body, node);
    case "unary":
      return checkUnary(body, node);
    case "binary":
      return checkBinary(body, node, wanted);
    case "member":
      return checkMember(body, node);
    case "index":
      return checkIndex(body, node);
    case "call":
      return checkCall(body, node, wanted);
    case "block":
      return checkBlock(body, node, true, wanted);
    case "if":
      return checkIf(body, node, true, wanted);
    case "match":
      return checkMatch(body, node, true, wanted);
    case "try":
      return checkTry(body, node, true, wanted);
    case "coordinate":
      return checkCoordinate(body, node);
    case "lambda":
      return body.checker.report("E302", node, "a lambda can only be given to a list's method, such as `map`", {
        hint: "declare a `private fn` to reuse code",
      });
    case "broken":
      return invalid(node);
    default:
      return checkJump(body, node);
  }
}

export function checkAs(body: Body, node: ast.Expression, wanted: Type, why?: Parameters<Body["expect"]>[2]): Ir {
  return body.expect(checkExpression(body, node, wanted), wanted, why);
}

/** An expression of any type that is a value. */
export function checkValue(body: Body, node: ast.Expression, wanted?: Type): Ir {
  const value = checkExpression(body, node, wanted);
  if (value.type.kind !== "unit") return value;
  const hint = node.kind === "if" ? "add an `else`" : "a function's result is declared with `-> type`";
  return body.checker.report("E201", node, "expected a value, but this gives none", { hint });
}

export function shown(body: Body, value: Ir): Ir {
  return value.type.kind === "str" ? value : body.builtin("$show", [value], STR, value.at, value.type);
}

export function joined([first, ...rest]: readonly Ir[], at: ast.Statement): Ir {
  if (rest.length === 0) return { ...first, at };
  const text = newLocal(STR, true);
  const appended = rest.map((part) => assign(text, op("concat", [read(text, at), part], STR, at)));
  return block([declare(text, first), ...appended, read(text, at)], STR, at);
}

/** Values of one type: the wanted one, or else the narrowest that they all fit. */
function checkAlike(body: Body, nodes: readonly ast.Expression[], wanted?: Type): { items: Ir[]; type: Type } {
  if (wanted && wanted.kind !== "never")
    return { items: nodes.map((node) => body.keep(checkAs(body, node, wanted))), type: wanted };
  let type = NEVER;
  const items = nodes.map((node) => {
    const item = checkValue(body, node);
    type =
      common(type, item.type) ?? body.expect(item, type, { span: nodes[0], text: "the first one sets the type" }).type;
    return body.keep(item);
  });
  return { items, type };
}

function checkMap(body: Body, node: ast.Expression & { kind: "map" }, wanted?: Type): Ir {
  const guide = wanted?.kind === "map" ? wanted : undefined;
  const keys = checkAlike(
    body,
    node.entries.map(([key]) => key),
    guide?.key,
  );
  const values = checkAlike(
    body,
    node.entries.map(([, value]) => value),
    guide?.of,
  );
  const pairs = op(
    "make",
    keys.items.flatMap((key, index) => [key, values.items[index]]),
    listOf(NEVER),
    node,
  );
  return body.builtin(
    "$map",
    [pairs],
    { kind: "map", key: body.checker.keyType(keys.type, node), of: values.type },
    node,
  );
}

function checkRecord(body: Body, node: ast.RecordLiteral): Ir {
  const { checker } = body;
  const [first] = node.path;
  const builtIn = lookUp(body.agent, first.text) ? undefined : BUILT_IN_TYPES.get(first.text);
  const type = builtIn ?? checker.resolve(body.agent, node.path, "type")?.type ?? UNKNOWN;
  if (type.kind === "unknown") return invalid(node);
  const definition = checker.definitionOf(type);
  if (definition?.kind !== "record" || PRELUDE.includes(definition)) {
    const isFact = definition?.name === "Fact";
    return checker.report(isFact ? "E202" : "E105", node, `${checker.show(type)} cannot be made like this`, {
      hint: isFact
        ? "text becomes a Fact only through the pipeline: write `verify(text)`"
        : "only a record of the program can",
    });
  }
  checker.distinct(node.fields.map(({ name }) => name));
  const steps: Ir[] = [];
  const given = new Map<string, Ir>();
  const inOrder = node.fields.every(({ name }, index) => definition.fields[index]?.name === name.text);
  let misspelt = false;
  for (const { name, value } of node.fields) {
    const field = definition.fields.find((each) => each.name === name.text);
    if (field) {
      const checked = body.keep(checkAs(body, value, field.type));
      given.set(name.text, inOrder ? checked : held(checked, steps));
      continue;
    }
    const names = definition.fields.map((each) => each.name);
    checker.missing(
      "E104",
      name,
      `\`${definition.name}\` has no field \`${name.text}\``,
      () => names,
      `it has ${names.join(", ")}`,
    );
    misspelt = true;
  }
  const fields = definition.fields.map((field) => given.get(field.name) ?? fallbackOf(body, field, node));
  const absent = definition.fields.filter((_, index) => !fields[index]).map(({ name }) => `\`${name}\``);
  if (misspelt) return invalid(node);
  if (absent.length > 0) {
    return checker.report("E208", node, `this \`${definition.name}\` lacks ${absent.join(", ")}`, {
      hint: "give every field that has no default",
    });
  }
  const made = op("make", fields as Ir[], type, node);
  return inOrder ? made : block([...steps, made], type, node);
}

function checkIndex(body: Body, node: ast.Index): Ir {
  const found = staticOf(body, node.object);
  if (found?.kind === "family") {
    const name = checkAs(body, node.index, STR);
    return body.builtin("$child", [int(found.index, node), name], found.type, node);
  }
  const object = found ? staticValue(body, found, node.object) : checkExpression(body, node.object);
  const { type } = object;
  if (type.kind === "list") return op("item", [object, checkAs(body, node.index, INT)], type.of, node);
  if (type.kind === "map") return body.builtin("$entry", [object, checkAs(body, node.index, type.key)], type.of, node);
  return notIndexable(body, object);
}

export function notIndexable(body: Body, object: Ir): Ir {
  const { type } = object;
  if (isVacuous(type)) return invalid(object.at);
  if (type.kind === "optional") return body.unchecked(object);
  const hints: Partial<Record<Type["kind"], string>> = {
    str: "use `.chars()` or `.slice(start, end)`",
    Json: "use `.get(key)` or `.at(index)`",
  };
  return body.checker.report("E204", object.at, `${body.checker.show(type)} cannot be indexed`, {
    hint: hints[type.kind] ?? "only lists, maps and children can",
  });
}
