import { type Definition, FACT, type FieldInfo, isNamed, type Type } from "../bytecode/types.ts";
import type { JsonObject } from "./contract.ts";

const SIMPLE = { int: "integer", float: "number", bool: "boolean", str: "string", unit: "null" } as const;

export interface SchemaScope {
  readonly definitions: readonly Definition[];
  /** A caller gives a Fact as text, and gets one back as a record. */
  readonly isInput: boolean;
  /** The named types that are being spelt out. One that holds itself is left open, since clients follow no `$ref`. */
  readonly open: readonly number[];
}

const MAX_NESTED_TYPES = 5;

export function objectSchema(fields: readonly FieldInfo[], scope: SchemaScope): JsonObject {
  const properties = fields.map(({ name, type, doc, fallback }) => {
    const about = {
      ...(doc && { description: doc }),
      ...(scope.isInput && fallback !== undefined && fallback !== null && { default: fallback }),
    };
    // What may be left out needs no null, and a plain type is what clients handle best.
    return [name, { ...schemaOf(scope.isInput && type.kind === "optional" ? type.of : type, scope), ...about }];
  });
  const required = fields
    .filter(({ type, fallback }) => type.kind !== "optional" && fallback === undefined)
    .map(({ name }) => name);
  return { type: "object", properties: Object.fromEntries(properties), required, additionalProperties: false };
}

function namedSchema(definition: Definition, scope: SchemaScope): JsonObject {
  if (definition.kind === "record") return objectSchema(definition.fields, scope);
  const plain = definition.variants.filter(({ fields }) => fields.length === 0).map(({ name }) => name);
  const others = definition.variants
    .filter(({ fields }) => fields.length > 0)
    .map(({ name, fields }) => {
      const items = fields.map((field) => schemaOf(field, scope));
      const payload =
        items.length === 1
          ? items[0]
          : { type: "array", items: { anyOf: items }, minItems: items.length, maxItems: items.length };
      return { type: "object", properties: { [name]: payload }, required: [name], additionalProperties: false };
    });
  const choices = [...(plain.length > 0 ? [{ type: "string", enum: plain }] : []), ...others];
  return choices.length > 1 ? { anyOf: choices } : (choices[0] ?? {});
}

export function schemaOf(type: Type, scope: SchemaScope): JsonObject {
  switch (type.kind) {
    case "list":
      return { type: "array", items: schemaOf(type.of, scope) };
    case "map":
      return { type: "object", additionalProperties: schemaOf(type.of, scope) };
    case "optional":
      return { anyOf: [schemaOf(type.of, scope), { type: "null" }] };
    case "named": {
      const definition = scope.definitions[type.id];
      if (isNamed(type, FACT) && scope.isInput)
        return { type: "string", description: "A claim, which must pass verification." };
      if (scope.open.includes(type.id) || scope.open.length >= MAX_NESTED_TYPES)
        return { description: definition.name };
      const shown =
        isNamed(type, FACT) && definition.kind === "record"
          ? { ...definition, fields: definition.fields.slice(0, -1) }
          : definition;
      return namedSchema(shown, { ...scope, open: [...scope.open, type.id] });
    }
    default:
      return Object.hasOwn(SIMPLE, type.kind) ? { type: SIMPLE[type.kind as keyof typeof SIMPLE] } : {};
  }
}
