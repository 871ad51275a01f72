import { existsSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import type { Location, Range } from "vscode-languageserver";
import { type Type, typeName } from "../bytecode/types.ts";
import type { Checker, Reference } from "../check/checker.ts";
import type { AgentSymbol } from "../check/symbols.ts";
import type { Compiled } from "../compile.ts";
import { compileSource } from "../engine/load.ts";
import type { Item } from "../syntax/ast.ts";
import type { Diagnostic } from "../syntax/diagnostic.ts";
import { parse } from "../syntax/parse.ts";
import { type Located, locator } from "../syntax/render.ts";
import type { Span } from "../syntax/source.ts";

/** An unsaved document is taken to be in the working folder. */
function pathOf(uri: string): string {
  return uri.startsWith("file:") ? fileURLToPath(uri) : resolve("untitled.tardy");
}

export function holds({ start, end }: Span, offset: number): boolean {
  return start <= offset && offset <= end;
}

function flattened(items: readonly Item[]): Item[] {
  return items.flatMap((item) => (item.kind === "agent" ? [item, ...flattened(item.items)] : [item]));
}

/** What the compiler knows of one version of a document. Its offsets are those of the document. */
export class Analysis {
  readonly uri: string;
  readonly text: string;
  readonly checker: Checker;
  readonly diagnostics: readonly Diagnostic[];
  readonly locate: (span: Span) => Located;
  private parsed: Item[] | undefined;

  private constructor(uri: string, text: string, { checker, diagnostics, files }: Compiled) {
    this.uri = uri;
    this.text = text;
    this.checker = checker;
    this.diagnostics = diagnostics;
    this.locate = locator(files);
  }

  static async of(uri: string, text: string): Promise<Analysis> {
    const path = pathOf(uri);
    return new Analysis(uri, text, await compileSource(path, text, basename(path), { index: true }));
  }

  /** Every declaration, nested ones and those of forks too. */
  get declarations(): readonly Item[] {
    this.parsed ??= this.checker.files.flatMap((file) => flattened(parse(file).items));
    return this.parsed;
  }

  referencesAt(offset: number): Reference[] {
    return (this.checker.references ?? []).filter(({ span }) => holds(span, offset));
  }

  /** The innermost agent whose body holds the offset. */
  agentAt(offset: number): AgentSymbol {
    const { agents } = this.checker;
    const item = this.declarations.findLast(
      (each) => each.kind === "agent" && each.start < offset && offset <= each.end,
    );
    return agents.find(({ name }) => item?.kind === "agent" && name.start === item.name.start) ?? agents[0];
  }

  typeName(type: Type): string {
    return typeName(type, this.checker.definitions);
  }

  /** False for a span in a forked module. */
  isOwn({ start }: Span): boolean {
    return start <= this.text.length;
  }

  range(span: Span): Range {
    const { line, column, endLine, endColumn } = this.locate(span);
    return { start: { line: line - 1, character: column - 1 }, end: { line: endLine - 1, character: endColumn - 1 } };
  }

  /** Undefined for a module that is not a file beside the program. */
  location(span: Span): Location | undefined {
    const range = this.range(span);
    if (this.isOwn(span)) return { uri: this.uri, range };
    const path = resolve(dirname(pathOf(this.uri)), this.locate(span).file);
    return existsSync(path) ? { uri: pathToFileURL(path).href, range } : undefined;
  }
}
