import { type Definition, ERROR, FACT, isNamed, type Type } from "../../src/bytecode/types.ts";
import { tooDeep, VALUE_LIMITS, variantOf } from "./codec.ts";
import { type Entries, type Items, MAX_TEXT_LENGTH, type Value } from "./values.ts";

/** A value as interpolation shows it. Text is quoted only inside a collection. A Fact is its statement. */
export function show(root: Value, rootType: Type, definitions: readonly Definition[]): string {
  let length = 0;
  function render(value: Value, type: Type, depth: number): string {
    length += typeof value === "string" ? value.length : 1;
    if (depth > VALUE_LIMITS.depth || length > MAX_TEXT_LENGTH) throw tooDeep();
    if (type.kind === "Json" && typeof value === "object") return JSON.stringify(value);
    if (value === null) return "none";
    if (typeof value === "string") return depth > 0 ? JSON.stringify(value) : value;
    if (type.kind === "optional") return render(value, type.of, depth);
    if (type.kind === "list")
      return `[${(value as Items).items.map((item) => render(item, type.of, depth + 1)).join(", ")}]`;
    if (type.kind === "map") {
      const pairs = (value as Entries)
        .pairs()
        .map(([key, part]) => `${JSON.stringify(key)}: ${render(part, type.of, depth + 1)}`);
      return `{${pairs.join(", ")}}`;
    }
    if (type.kind !== "named") return String(value);
    const definition = definitions[type.id];
    if (definition.kind === "enum") {
      const { variant, fields } = variantOf(definition, value);
      const shown = fields.map((field, index) => render(field, variant.fields[index], depth + 1));
      return shown.length > 0 ? `${variant.name}(${shown.join(", ")})` : variant.name;
    }
    const { items } = value as Items;
    if (isNamed(type, FACT) || isNamed(type, ERROR)) return render(items[0], definition.fields[0].type, depth);
    return `${definition.name} { ${definition.fields.map((field, index) => `${field.name}: ${render(items[index], field.type, depth + 1)}`).join(", ")} }`;
  }
  return render(root, rootType, 0);
}
