import { type DocumentSymbol, SymbolKind } from "vscode-languageserver";
import type { Item, Name } from "../syntax/ast.ts";
import { parse } from "../syntax/parse.ts";
import type { Span } from "../syntax/source.ts";
import type { Analysis } from "./analysis.ts";

const KINDS: Readonly<Record<Extract<Item, { name: Name }>["kind"], SymbolKind>> = {
  agent: SymbolKind.Class,
  binding: SymbolKind.Constant,
  function: SymbolKind.Function,
  record: SymbolKind.Struct,
  enum: SymbolKind.Enum,
  ontology: SymbolKind.File,
  children: SymbolKind.Array,
  fork: SymbolKind.Module,
  participant: SymbolKind.Object,
  protocol: SymbolKind.Interface,
  test: SymbolKind.Method,
  task: SymbolKind.Event,
};

export function outlineOf(analysis: Analysis): DocumentSymbol[] {
  const symbol = (name: Name, kind: SymbolKind, whole: Span = name, children?: DocumentSymbol[]): DocumentSymbol => ({
    // Editors reject a blank name, which a test may have.
    name: name.text.trim() || '""',
    kind,
    range: analysis.range(whole),
    selectionRange: analysis.range(name),
    children,
  });
  const inside = (item: Item): DocumentSymbol[] | undefined => {
    if (item.kind === "record") return item.fields.map(({ name }) => symbol(name, SymbolKind.Field));
    if (item.kind === "enum") return item.variants.map(({ name }) => symbol(name, SymbolKind.EnumMember));
    return item.kind === "agent" ? item.items.flatMap(outline) : undefined;
  };
  const outline = (item: Item): DocumentSymbol[] => {
    if (item.kind === "role")
      return [
        symbol(
          item.role,
          SymbolKind.Namespace,
          item,
          item.handlers.map(({ label }) => symbol(label, SymbolKind.Event)),
        ),
      ];
    if (!("name" in item)) return [];
    const kind = item.kind === "binding" && item.mutable ? SymbolKind.Variable : KINDS[item.kind];
    return [symbol(item.name, kind, item, inside(item))];
  };
  return parse(analysis.checker.files[0]).items.flatMap(outline);
}
