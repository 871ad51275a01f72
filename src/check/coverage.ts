import type { Definition, Type } from "../bytecode/types.ts";

/** A pattern without its bindings. Undefined fits anything. */
export type Shape = { readonly tag: string; readonly fields: readonly Shape[] } | undefined;

interface Case {
  readonly name: string;
  readonly fields: readonly Type[];
}

/** Past this, a match must end with `_`. */
const MAX_STEPS = 20_000;

/** Undefined where the values are too many to list. */
function casesOf(type: Type, definitions: readonly Definition[]): readonly Case[] | undefined {
  if (type.kind === "bool") return ["true", "false"].map((name) => ({ name, fields: [] }));
  if (type.kind === "optional")
    return [
      { name: "none", fields: [] },
      { name: "some", fields: [type.of] },
    ];
  const definition = type.kind === "named" ? definitions[type.id] : undefined;
  return definition?.kind === "enum" ? definition.variants : undefined;
}

/** A value that no row fits, written as a pattern; undefined if the rows cover the type. */
export function uncovered(
  shapes: readonly Shape[],
  subject: Type,
  definitions: readonly Definition[],
): string | undefined {
  let steps = 0;
  function search(
    rows: readonly (readonly Shape[])[],
    [type, ...others]: readonly Type[],
    depth: number,
  ): string[] | undefined {
    if (rows.some((row) => row.every((shape) => !shape))) return undefined;
    if (!type) return [];
    if (++steps > MAX_STEPS || depth > 1000) return [type, ...others].map(() => "_");
    const cases = rows.some(([first]) => first) ? casesOf(type, definitions) : undefined;
    if (!cases) {
      const rest = search(
        rows.filter(([first]) => !first).map((row) => row.slice(1)),
        others,
        depth + 1,
      );
      return rest && ["_", ...rest];
    }
    const byTag = Map.groupBy(rows, ([first]) => first?.tag);
    for (const { name, fields } of cases) {
      const fitting = [...(byTag.get(name) ?? []), ...(byTag.get(undefined) ?? [])];
      const opened = fitting.map(([first, ...rest]) => [...(first?.fields ?? fields.map(() => undefined)), ...rest]);
      const found = search(opened, [...fields, ...others], depth + 1);
      if (found) return [fields.length > 0 ? `${name}(${found.splice(0, fields.length).join(", ")})` : name, ...found];
    }
    return undefined;
  }
  return search(
    shapes.map((shape) => [shape]),
    [subject],
    0,
  )?.[0];
}
