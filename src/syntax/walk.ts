import type { Expression, Item, Statement, TypeNode } from "./ast.ts";

export type AnyNode = Item | Statement | Expression | TypeNode;

/** Visits everything in the tree that has a `kind` and a place, parents first. */
export function walk(tree: unknown, visit: (node: AnyNode) => void): void {
  if (typeof tree !== "object" || tree === null) return;
  if ("kind" in tree && "start" in tree) visit(tree as AnyNode);
  for (const part of Object.values(tree)) walk(part, visit);
}
