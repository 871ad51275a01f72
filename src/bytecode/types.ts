import { STRENGTHS, TIERS } from "./levels.ts";

/** `never` has no values: it is the type of `fail` and of the items of `[]`. `unknown` follows a compile error. */
export const PLAIN_KINDS = ["int", "float", "bool", "str", "Json", "unit", "never", "unknown"] as const;

export type Type =
  | { readonly kind: (typeof PLAIN_KINDS)[number] }
  | { readonly kind: "list" | "optional"; readonly of: Type }
  | { readonly kind: "map"; readonly key: Type; readonly of: Type }
  | { readonly kind: "named"; readonly id: number };

export interface FieldInfo {
  readonly name: string;
  readonly type: Type;
  readonly doc?: string;
  /** As JSON. */
  readonly fallback?: unknown;
}

export interface Variant {
  readonly name: string;
  readonly fields: readonly Type[];
}

export type Definition = { readonly name: string; readonly doc?: string } & (
  | { readonly kind: "record"; readonly fields: readonly FieldInfo[] }
  | { readonly kind: "enum"; readonly variants: readonly Variant[] }
);

export const INT: Type = { kind: "int" };
export const FLOAT: Type = { kind: "float" };
export const BOOL: Type = { kind: "bool" };
export const STR: Type = { kind: "str" };
export const JSON_TYPE: Type = { kind: "Json" };
export const UNIT: Type = { kind: "unit" };
export const NEVER: Type = { kind: "never" };
export const UNKNOWN: Type = { kind: "unknown" };
export const NONE: Type = { kind: "optional", of: NEVER };

export function listOf(of: Type): Type {
  return { kind: "list", of };
}

export function optionalOf(of: Type): Type {
  return of.kind === "optional" || of.kind === "unknown" ? of : { kind: "optional", of };
}

const definitions: Definition[] = [];

function define(definition: Definition): Type {
  return { kind: "named", id: definitions.push(definition) - 1 };
}

function levels(name: string, doc: string, names: readonly string[]): Type {
  return define({ kind: "enum", name, doc, variants: names.map((variant) => ({ name: variant, fields: [] })) });
}

function record(name: string, doc: string, fields: Record<string, Type>): Type {
  return define({
    kind: "record",
    name,
    doc,
    fields: Object.entries(fields).map(([key, type]) => ({ name: key, type })),
  });
}

export const STRENGTH = levels("Strength", "How well a value is backed. Strengths compare with `<`.", STRENGTHS);
export const TIER = levels("Tier", "How well a value is protected, written as in `@verified`.", TIERS);
export const FACT = record("Fact", "A statement that has been through the pipeline.", {
  statement: STR,
  strength: STRENGTH,
  confidence: FLOAT,
  verdict: STR,
  reason: STR,
  evidence: listOf(STR),
  proof: JSON_TYPE,
});
export const ERROR = record("Error", "A failure that was caught.", { message: STR, kind: STR, at: STR, remedy: STR });
export const OUTPUT = record("Output", "What a command did.", { code: INT, stdout: STR, stderr: STR });
export const RESPONSE = record("Response", "An HTTP reply.", { status: INT, body: STR });
export const MATCH = record("Match", "An agent that a search found.", { name: STR, value: JSON_TYPE, score: FLOAT });
export const READING = record("Reading", "A child agent's answer to `ask`.", {
  name: STR,
  value: JSON_TYPE,
  type: STR,
  tier: TIER,
  strength: STRENGTH,
  provenance: JSON_TYPE,
});
export const OUTCOME = record("Outcome", "The result of `coordinate`.", {
  id: STR,
  status: STR,
  answer: optionalOf(STR),
  fact: optionalOf(FACT),
  strength: STRENGTH,
  reason: STR,
  positions: JSON_TYPE,
  answers: JSON_TYPE,
  handles: JSON_TYPE,
  revision: INT,
});

/** Every program's definitions start with these. Only the VM makes values of the records among them. */
export const PRELUDE: readonly Definition[] = definitions;

export function isNamed(type: Type, named: Type): boolean {
  return type.kind === "named" && named.kind === "named" && type.id === named.id;
}

/** An enum with no fields at all is held as the index of its variant. */
export function isPlainEnum(definition: Definition): boolean {
  return definition.kind === "enum" && definition.variants.every((variant) => variant.fields.length === 0);
}

export function typeName(type: Type, known: readonly Definition[]): string {
  switch (type.kind) {
    case "list":
      return `[${typeName(type.of, known)}]`;
    case "map":
      return `{${typeName(type.key, known)}: ${typeName(type.of, known)}}`;
    case "optional":
      return type.of.kind === "never" ? "none" : `${typeName(type.of, known)}?`;
    case "named":
      return known[type.id].name;
    case "never":
    case "unknown":
      return "_";
    case "unit":
      return "nothing";
    default:
      return type.kind;
  }
}

/** The type and every type inside it, each named one once. */
export function typesWithin(type: Type, known: readonly Definition[]): Type[] {
  const found = [type];
  const seen = new Set<number>();
  for (const each of found) {
    if ("of" in each) found.push(each.of);
    if (each.kind !== "named" || seen.has(each.id)) continue;
    seen.add(each.id);
    const definition = known[each.id];
    if (definition.kind === "record") for (const field of definition.fields) found.push(field.type);
    else for (const variant of definition.variants) found.push(...variant.fields);
  }
  return found;
}

export function holdsFacts(type: Type, known: readonly Definition[]): boolean {
  return (type.kind === "named" || "of" in type) && typesWithin(type, known).some((each) => isNamed(each, FACT));
}
