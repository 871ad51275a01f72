import type { Item } from "../syntax/ast.ts";
import { parse } from "../syntax/parse.ts";

export const MODULE_NAME = /^[a-z0-9][a-z0-9_-]{0,63}$/;

export interface GitAddress {
  readonly url: string;
  /** A branch, tag or commit. */
  readonly ref?: string;
}

/** What the string of a `fork` names. */
export type Source =
  | { readonly kind: "path"; readonly path: string }
  | ({ readonly kind: "git" } & GitAddress)
  | { readonly kind: "registry"; readonly name: string; readonly range: string };

export function gitAddress(text: string): GitAddress {
  const [url, ref] = text.replace(/^git\+/, "").split("#");
  return { url, ref: ref || undefined };
}

export function sourceOf(text: string): Source {
  if (/^(git\+|[a-z]+:\/\/|[\w.-]+@[\w.-]+:)|\.git(#|$)/i.test(text)) return { kind: "git", ...gitAddress(text) };
  const [name, range] = text.split("@");
  return range !== undefined && MODULE_NAME.test(name) && !range.endsWith(".tardy")
    ? { kind: "registry", name, range }
    : { kind: "path", path: text };
}

/** The host that a git URL reaches, or undefined if it is on this machine. */
export function hostOf(url: string): string | undefined {
  return /^[\w.-]+@([\w.-]+):/.exec(url)?.[1] ?? (URL.parse(url)?.hostname || undefined);
}

/** The modules and graph files that a source file names. */
export function namedIn(text: string): { forks: string[]; graphs: string[] } {
  const items: Item[] = [...parse({ name: "", text, base: 0 }).items];
  for (const item of items) if (item.kind === "agent") for (const inner of item.items) items.push(inner);
  return {
    forks: items.flatMap((item) => (item.kind === "fork" ? [item.module.text] : [])),
    graphs: items.flatMap((item) => (item.kind === "ontology" ? item.files : [])),
  };
}
