import type { Strength } from "../../src/bytecode/levels.ts";
import type { Program } from "../../src/bytecode/program.ts";
import { holdsFacts, PRELUDE, type Type, typeName, typesWithin } from "../../src/bytecode/types.ts";
import type { Content } from "../agents/contract.ts";
import { fromJson, toJson } from "../interpreter/codec.ts";
import { clipped } from "../interpreter/failure.ts";
import { show } from "../interpreter/show.ts";
import { share, type Value } from "../interpreter/values.ts";
import { strengthAsFacts } from "../truth/fact.ts";

const SEARCHED_CHARACTERS = 20_000;
export const QUOTED_CHARACTERS = 1000;

/** A value as it is stored. `strength` is that of what it came from; Facts have their own. */
export function contentOf(
  { definitions }: Program,
  { type, doc }: { type: Type; doc: string },
  value: Value,
  strength: Strength,
): Content {
  const text = JSON.stringify(toJson(value, type, definitions, true));
  const isLong = text.length > SEARCHED_CHARACTERS && !holdsFacts(type, definitions);
  const words =
    typeof value === "string" ? value : clipped(isLong ? text : show(value, type, definitions), SEARCHED_CHARACTERS);
  return { text, strength: strengthAsFacts(value, type) ?? strength, search: doc ? `${doc} ${words}` : words };
}

/**
 * The type's name in the store. It says whether the value holds Facts, so that no edit of the program can turn a
 * caller's look-alike JSON into one.
 */
export function storedTypeName({ definitions }: Program, type: Type): string {
  const name = typeName(type, definitions);
  const within = typesWithin(type, definitions);
  const shapes = within.flatMap((each) =>
    each.kind === "named" && each.id >= PRELUDE.length ? [definitions[each.id]] : [],
  );
  const facts = shapes.flatMap((shape) =>
    shape.kind === "record"
      ? shape.fields.filter((field) => holdsFacts(field.type, definitions)).map((field) => field.name)
      : shape.variants
          .filter(({ fields }) => fields.some((field) => holdsFacts(field, definitions)))
          .map((variant) => variant.name),
  );
  return facts.length > 0 ? `${name} with Fact in ${facts.sort().join(", ")}` : name;
}

function factsIn(storedType: string): string {
  return storedType.split(" with ")[1] ?? (/\b(Fact|Outcome)\b/.test(storedType) ? storedType.replaceAll("?", "") : "");
}

/** Throws a `misfit` failure unless the text is of the type, with nothing left over. */
export function decodeStored(program: Program, type: Type, storedType: string, text: string, name: string): Value {
  const trusted =
    !holdsFacts(type, program.definitions) || factsIn(storedType) === factsIn(storedTypeName(program, type));
  return share(fromJson(JSON.parse(text), type, program.definitions, { name, trusted }));
}

/** JSON that is short enough to quote, or else the start of its text. */
export function abridgedValue(json: unknown): unknown {
  if (typeof json === "string") return clipped(json, QUOTED_CHARACTERS);
  try {
    const text = JSON.stringify(json) ?? "";
    return text.length > QUOTED_CHARACTERS ? clipped(text, QUOTED_CHARACTERS) : json;
  } catch {
    return "(nested too deeply to show)";
  }
}

export function abridged(inputs: Readonly<Record<string, unknown>>): Record<string, unknown> {
  return Object.fromEntries(
    Object.entries(inputs)
      .slice(0, 64)
      .map(([name, value]) => [clipped(name), abridgedValue(value)]),
  );
}
