import {
  type Definition,
  FACT,
  isNamed,
  isPlainEnum,
  PRELUDE,
  type Type,
  typeName,
  type Variant,
} from "../../src/bytecode/types.ts";
import { clipped, Failure } from "./failure.ts";
import { Entries, Items, type Key, MAX_TEXT_LENGTH, type Value } from "./values.ts";

export const VALUE_LIMITS = { depth: 200, parts: 20_000_000 } as const;

export function tooDeep(): Failure {
  return new Failure(
    "limit",
    `a value may be nested at most ${VALUE_LIMITS.depth} deep, with ${VALUE_LIMITS.parts} parts`,
    "Use a flat list or child agents.",
  );
}

function tooLong(): Failure {
  const message = `a value that is stored, sent or shown may hold at most ${MAX_TEXT_LENGTH} characters`;
  return new Failure("limit", message, "Work on smaller pieces, or use child agents.");
}

export function variantOf(
  definition: Definition & { kind: "enum" },
  value: Value,
): { variant: Variant; fields: Value[] } {
  const [tag, ...fields] = value instanceof Items ? value.items : [value];
  return { variant: definition.variants[tag as number], fields };
}

/**
 * A record is an object, and a variant is its name or `{"Name": field}` or `{"Name": [fields]}`. Only the store gets a
 * Fact's whole proof.
 */
export function toJson(root: Value, rootType: Type, definitions: readonly Definition[], withProofs = false): unknown {
  let parts = 0;
  let characters = 0;
  // A list may hold one long text many times over at no cost, until it is written out.
  function measure(json: unknown): void {
    if (typeof json === "string") characters += json.length;
    else if (Array.isArray(json)) json.forEach(measure);
    else if (isObject(json)) for (const pair of Object.entries(json)) pair.forEach(measure);
    if (characters > MAX_TEXT_LENGTH) throw tooLong();
    if (++parts > VALUE_LIMITS.parts) throw tooDeep();
  }
  function convert(value: Value, type: Type, depth: number): unknown {
    if (depth > VALUE_LIMITS.depth) throw tooDeep();
    measure(type.kind === "str" || type.kind === "Json" ? value : null);
    if (value === null || type.kind === "unit") return null;
    if (type.kind === "optional") return convert(value, type.of, depth);
    if (type.kind === "list") return (value as Items).items.map((item) => convert(item, type.of, depth + 1));
    if (type.kind === "map") {
      return Object.fromEntries(
        (value as Entries).pairs().map(([key, part]) => {
          characters += String(key).length;
          return [key, convert(part, type.of, depth + 1)];
        }),
      );
    }
    if (type.kind !== "named") return value;
    const definition = definitions[type.id];
    if (definition.kind === "record") {
      const fields = withProofs || !isNamed(type, FACT) ? definition.fields : definition.fields.slice(0, -1);
      return Object.fromEntries(
        fields.map((field, index) => [field.name, convert((value as Items).items[index], field.type, depth + 1)]),
      );
    }
    const { variant, fields } = variantOf(definition, value);
    const converted = fields.map((field, index) => convert(field, variant.fields[index], depth + 1));
    return fields.length === 0 ? variant.name : { [variant.name]: fields.length === 1 ? converted[0] : converted };
  }
  return convert(root, rootType, 0);
}

export interface Decoding {
  /** What the messages call the whole value. */
  readonly name: string;
  /** The JSON was written by the VM, so it may hold Facts and the like. */
  readonly trusted?: boolean;
  /** Members that a record does not have are ignored. Otherwise they are an error, so that nothing is lost unseen. */
  readonly lenient?: boolean;
  /** Makes the Fact that stands for outside text. */
  readonly claim?: (text: string) => Value;
}

function isObject(json: unknown): json is Record<string, unknown> {
  return typeof json === "object" && json !== null && !Array.isArray(json);
}

function isSound(json: unknown, depth: number): boolean {
  if (depth > VALUE_LIMITS.depth) throw tooDeep();
  if (typeof json !== "object" || json === null) return typeof json !== "number" || Number.isFinite(json);
  return Object.values(json).every((part) => isSound(part, depth + 1));
}

export function fromJson(root: unknown, rootType: Type, definitions: readonly Definition[], options: Decoding): Value {
  const path: Key[] = [];
  const misfit = (problem: string): Failure => {
    const where = path.map((step) => (typeof step === "number" ? `[${step}]` : `.${clipped(step, 60)}`)).join("");
    return new Failure("misfit", `${options.name}${where} ${problem}`, "Give a value of the type that is named.");
  };
  const wrong = (json: unknown, wanted: string): Failure => {
    const found = Array.isArray(json)
      ? "a list"
      : isObject(json)
        ? "an object"
        : clipped(typeof json === "string" ? JSON.stringify(json) : String(json), 60);
    return misfit(json === undefined ? `is missing: it should be ${wanted}` : `should be ${wanted}, but is ${found}`);
  };
  const inside = (step: Key, json: unknown, type: Type): Value => {
    if (path.push(step) > VALUE_LIMITS.depth) throw tooDeep();
    const value = convert(json, type);
    path.pop();
    return value;
  };

  function convertVariant(json: unknown, definition: Definition & { kind: "enum" }): Value {
    const [[name, payload] = [], ...others] = isObject(json) ? Object.entries(json) : [[json, undefined] as const];
    const { variants } = definition;
    let tag = variants.findIndex((variant) => variant.name === name);
    if (tag < 0 && typeof name === "string")
      tag = variants.findIndex((variant) => variant.name.toLowerCase() === name.replace(/^@/, "").toLowerCase());
    if (tag < 0 || others.length > 0) throw wrong(json, `one of ${variants.map((variant) => variant.name).join(", ")}`);
    const { fields } = variants[tag];
    const given = payload === undefined ? [] : fields.length === 1 ? [payload] : payload;
    if (!Array.isArray(given) || given.length !== fields.length)
      throw misfit(`should give ${fields.length} values for ${variants[tag].name}`);
    return isPlainEnum(definition)
      ? tag
      : new Items([tag, ...fields.map((field, index) => inside(variants[tag].name, given[index], field))]);
  }

  function convertRecord(json: Record<string, unknown>, { fields }: Definition & { kind: "record" }): Value {
    const stray = options.lenient
      ? undefined
      : Object.keys(json).find((key) => !fields.some(({ name }) => name === key));
    if (stray !== undefined)
      throw misfit(
        `has no place for "${clipped(stray, 60)}": it takes ${fields.map(({ name }) => name).join(", ") || "nothing"}`,
      );
    return new Items(
      fields.map(({ name, type, fallback }) => inside(name, Object.hasOwn(json, name) ? json[name] : fallback, type)),
    );
  }

  function convert(json: unknown, type: Type): Value {
    switch (type.kind) {
      case "unit":
        return null;
      case "optional":
        return json === null || json === undefined ? null : convert(json, type.of);
      case "int":
        if (Number.isSafeInteger(json)) return (json as number) + 0;
        if (Number.isInteger(json)) throw misfit(`is outside the range of an int, ±${Number.MAX_SAFE_INTEGER}`);
        break;
      case "float":
        if (Number.isFinite(json)) return json as number;
        break;
      case "bool":
      case "str":
        if (typeof json === (type.kind === "str" ? "string" : "boolean")) return json as Value;
        break;
      case "Json":
        if (json !== undefined && isSound(json, path.length)) return json as Value;
        break;
      case "list":
        if (Array.isArray(json)) return new Items(json.map((item, index) => inside(index, item, type.of)));
        break;
      case "map": {
        if (!isObject(json)) break;
        const keyOf = (key: string): Key =>
          type.key.kind === "int"
            ? (inside(key, String(Number(key)) === key ? Number(key) : key, type.key) as number)
            : key;
        return Entries.of(Object.entries(json).map(([key, value]) => [keyOf(key), inside(key, value, type.of)]));
      }
      case "named": {
        const definition = definitions[type.id];
        if (definition.kind === "enum") return convertVariant(json, definition);
        if (options.claim && isNamed(type, FACT)) {
          if (typeof json === "string") return options.claim(json);
          throw wrong(json, "the text of a claim");
        }
        if (type.id < PRELUDE.length && !options.trusted)
          throw misfit(`cannot be given: only the VM makes a ${definition.name}`);
        if (isObject(json)) return convertRecord(json, definition);
      }
    }
    throw wrong(json, typeName(type, definitions));
  }
  return convert(root, rootType);
}
