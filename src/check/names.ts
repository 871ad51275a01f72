import { BUILTINS, MODULES } from "../bytecode/builtins.ts";
import { INT, isPlainEnum, optionalOf, type Type, type Variant } from "../bytecode/types.ts";
import type * as ast from "../syntax/ast.ts";
import type { Span } from "../syntax/source.ts";
import { slotType } from "./binding.ts";
import type { Body } from "./body.ts";
import { BUILT_IN_TYPES } from "./checker.ts";
import { checkExpression } from "./expression.ts";
import { block, choose, constant, held, type Ir, int, invalid, isNone, op } from "./ir.ts";
import { lookUp, MEMBER_NOUNS, type Member, namesInScope, type SlotSymbol } from "./symbols.ts";
import { isVacuous, required } from "./types.ts";

/** What a name or dotted path stands for when it is not a local or a field. */
export type Static =
  | Member
  | { readonly kind: "module"; readonly prefix: string }
  | { readonly kind: "prelude"; readonly type: Type }
  | { readonly kind: "variant"; readonly type: Type; readonly tag: number; readonly variant: Variant }
  | { readonly kind: "reported" };

const FOREIGN_NAMES: ReadonlyMap<string, string> = new Map([
  ...["print", "println", "console"].map((name): [string, string] => [name, "programs respond: return the value"]),
  ...["null", "nil", "None", "undefined"].map((name): [string, string] => [name, "the absent value is `none`"]),
  ["this", "the current agent is `self`"],
  ["len", "a length is a method: `items.len()`"],
  ["receive", '`receive` declares a slot of an agent: `let name: Fact = receive("question")`'],
]);

export function unknownName(body: Body, name: ast.Name): Ir {
  body.checker.references?.push({ span: name, scope: { agent: body.agent, locals: body.locals() } });
  const foreign = FOREIGN_NAMES.get(name.text);
  const message = `cannot find \`${name.text}\``;
  if (foreign) return body.checker.report("E101", name, message, { hint: foreign });
  const candidates = (): string[] => [
    ...body.locals().map((local) => local.name.text),
    ...namesInScope(body.agent),
    ...MODULES,
    ...Object.keys(BUILTINS).filter((each) => /^\w+$/.test(each)),
  ];
  const hint = `declare it first: \`let ${name.text} = …\`, or \`${name.text}: int = …\` if it will change`;
  return body.checker.missing("E101", name, message, candidates, hint);
}

export function staticOf(body: Body, node: ast.Expression): Static | undefined {
  if (node.kind === "self") return body.agent;
  if (node.kind === "name") {
    if (body.find(node.text)) return undefined;
    const member = lookUp(body.agent, node.text);
    if (member) {
      body.checker.references?.push({ span: node, member });
      return member;
    }
    if (MODULES.has(node.text)) return { kind: "module", prefix: node.text };
    const type = BUILT_IN_TYPES.get(node.text);
    return type?.kind === "named" ? { kind: "prelude", type } : undefined;
  }
  if (node.kind !== "member" || node.optional) return undefined;
  const holder = staticOf(body, node.object);
  return holder && staticMember(body, holder, node.name);
}

export function staticMember(body: Body, holder: Static, name: ast.Name): Static | undefined {
  const { checker } = body;
  if (holder.kind === "reported") return holder;
  if (holder.kind === "agent") return checker.memberOf(holder, name) ?? { kind: "reported" };
  const definition =
    holder.kind === "type" || holder.kind === "prelude" ? checker.definitionOf(holder.type) : undefined;
  if (definition?.kind !== "enum") return undefined;
  const tag = definition.variants.findIndex((variant) => variant.name === name.text);
  if (tag >= 0)
    return { kind: "variant", type: (holder as { type: Type }).type, tag, variant: definition.variants[tag] };
  const names = definition.variants.map((variant) => variant.name);
  checker.missing(
    "E104",
    name,
    `\`${definition.name}\` has no variant \`${name.text}\``,
    () => names,
    `it has ${names.join(", ")}`,
  );
  return { kind: "reported" };
}

export function makeVariant(body: Body, { type, tag }: Static & { kind: "variant" }, fields: Ir[], at: Span): Ir {
  const definition = body.checker.definitionOf(type);
  return definition && isPlainEnum(definition)
    ? constant(tag, type, at)
    : op("make", [int(tag, at), ...fields], type, at);
}

export function loadSlot(body: Body, slot: SlotSymbol, at: Span): Ir {
  body.owner.loads.add(slot);
  return body.refreshed(op("ctx_load", [int(slot.index, at)], slotType(body.checker, slot, at), at));
}

export function staticValue(body: Body, found: Static, node: ast.Expression): Ir {
  if (found.kind === "slot") return loadSlot(body, found, node);
  if (found.kind === "reported") return invalid(node);
  if (found.kind === "variant" && found.variant.fields.length === 0) return makeVariant(body, found, [], node);
  const source = body.checker.quote(node);
  const noun = { ...MEMBER_NOUNS, module: "a module", prelude: "a type", variant: "a variant with fields" }[found.kind];
  const isCallable = found.kind === "function" || found.kind === "variant";
  const hint = isCallable ? `call it: \`${source}(…)\`` : `name something in it: \`${source}.…\``;
  return body.checker.report("E105", node, `\`${source}\` is ${noun}, not a value`, { hint });
}

export function checkName(body: Body, node: ast.Expression & { kind: "name" }): Ir {
  const bound = body.find(node.text);
  if (bound) {
    body.noteUse(node, bound);
    return { ...bound.value, at: node };
  }
  const found = staticOf(body, node);
  return found ? staticValue(body, found, node) : unknownName(body, node);
}

/** The index and type of a record's field. */
export function fieldOf(body: Body, record: Ir, name: ast.Name): { index: Ir; type: Type } | undefined {
  const { checker } = body;
  checker.references?.push({ span: name, receiver: record.type });
  if (isVacuous(record.type)) return undefined;
  if (record.type.kind === "optional") {
    body.unchecked(record);
    return undefined;
  }
  const definition = checker.definitionOf(record.type);
  const fields = definition?.kind === "record" ? definition.fields : [];
  const index = fields.findIndex((field) => field.name === name.text);
  if (index >= 0) {
    checker.references?.push({ span: name, type: fields[index].type });
    return { index: constant(index, INT, name), type: fields[index].type };
  }
  const names = fields.map((field) => field.name);
  const method = name.text === "length" ? "len" : name.text;
  const hint = names.length > 0 ? `its fields are ${names.join(", ")}` : `a method needs brackets: \`.${method}()\``;
  checker.missing("E104", name, `${checker.show(record.type)} has no field \`${name.text}\``, () => names, hint);
  return undefined;
}

/** `object?.…`: none if the object is none, and otherwise what `access` makes of it. */
export function chained(object: Ir, at: Span, access: (present: Ir) => Ir): Ir {
  const steps: Ir[] = [];
  const subject = held(object, steps);
  const result = access({ ...subject, type: required(subject.type) });
  const type = result.type.kind === "unit" ? result.type : optionalOf(result.type);
  return block([...steps, choose(isNone(subject), constant(null, type, at), result, type)], type, at);
}

export function checkMember(body: Body, node: ast.Member): Ir {
  const holder = node.optional ? undefined : staticOf(body, node.object);
  const found = holder && staticMember(body, holder, node.name);
  if (found) return staticValue(body, found, node);
  if (holder?.kind === "module" || holder?.kind === "family") {
    const hint = `call it: \`${body.checker.quote(node)}()\``;
    return body.checker.report("E105", node, `\`${node.name.text}\` is not a value`, { hint });
  }
  const object = holder ? staticValue(body, holder, node.object) : checkExpression(body, node.object);
  const access = (record: Ir): Ir => {
    const field = fieldOf(body, record, node.name);
    return field ? op("field", [record, field.index], field.type, node) : invalid(node);
  };
  return node.optional ? chained(object, node, access) : access(object);
}
