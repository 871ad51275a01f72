import { BUILTINS, type Builtin, MODULES } from "../../src/bytecode/builtins.ts";
import { type Definition, PRELUDE, typeName } from "../../src/bytecode/types.ts";
import { code, page, table } from "./markdown.ts";

/** By the prefix of a built-in's name: its section's title and first words. */
const SECTIONS: Readonly<Record<string, readonly [title: string, about: string]>> = {
  "": ["Functions", "Commands, files and the network need a [permission flag](language.md#effects-and-permissions)."],
  str: ["Strings", "Methods of a `str`. Positions count code points."],
  number: ["Numbers", "Methods of an `int` or a `float`, which is `T`."],
  list: ["Lists", "Methods of a `[T]`."],
  map: ["Maps", "Methods of a `{K: V}`."],
  math: ["math", "`T` is `int` or `float`."],
  json: ["json", "The [language page](language.md#types) shows each type as JSON."],
  Json: ["Json values", "Methods of a `Json`."],
  time: ["time", "A time is an `int`."],
  children: ["Children", "Methods of `children name: T`."],
  agent: ["Agents", "Methods of `self`, or of an agent's name."],
};

function prefixOf(name: string): string {
  return name.includes(".") ? name.split(".")[0] : "";
}

function row([name, { signature, doc, traits }]: [string, Builtin]): string[] {
  const prefix = prefixOf(name);
  const shown = MODULES.has(prefix) ? name : name.slice(prefix.length);
  return [code(shown + signature), traits.includes("mutates") ? `${doc} Its receiver must be mutable.` : doc];
}

function partsOf(definition: Definition): string {
  const parts =
    definition.kind === "record"
      ? definition.fields.map(({ name, type }) => `${name}: ${typeName(type, PRELUDE)}`)
      : definition.variants.map(({ name }) => name);
  return parts.map(code).join(", ");
}

export function libraryPage(): string {
  const named = Object.entries<Builtin>(BUILTINS).filter(([name]) => !name.startsWith("$"));
  const sections = [...Map.groupBy(named, ([name]) => prefixOf(name))].flatMap(([prefix, builtins]) => {
    const [title, ...about] = SECTIONS[prefix] ?? [prefix];
    return [`## ${title}`, ...about, table(["Built-in", "Does or gives"], builtins.map(row))];
  });
  return page("The library", "src/bytecode/builtins.ts and types.ts", [
    "All of this is in scope in every program. [language.md](language.md) has the rest of the language.",
    ...sections,
    "## Types",
    "Only the VM makes or changes the records among these. Variants are listed least first.",
    table(
      ["Type", "Is", "Fields or variants"],
      PRELUDE.map((each) => [code(each.name), each.doc ?? "", partsOf(each)]),
    ),
  ]);
}
