import { realpathSync } from "node:fs";
import { basename, dirname, extname, resolve } from "node:path";
import { Refusal } from "../../vm/refusal.ts";
import { decodeBytecode, isBytecode, MAX_BYTECODE_BYTES } from "../bytecode/file.ts";
import type { Program } from "../bytecode/program.ts";
import type { Compiled, CompileOptions } from "../compile.ts";
import { readAsset } from "../host/assets.ts";
import { decodeText, readBytes } from "../host/input.ts";
import type { Report } from "../syntax/render.ts";

export interface Loaded {
  readonly program: Program;
  /** Its default namespace in the store. */
  readonly id: string;
  /** Where its relative paths start. */
  readonly folder: string;
  /** Where a graph that the program names really is, if not where it says. */
  readonly graphFiles?: Readonly<Record<string, string>>;
  readonly isBuiltIn?: boolean;
}

/** The source has errors. The message is all of them, rendered. */
export class CompileErrors extends Refusal {
  readonly diagnostics: readonly Report[];

  constructor(rendered: string, diagnostics: readonly Report[]) {
    super(rendered, 1);
    this.diagnostics = diagnostics;
  }
}

export function isUrl(source: string): boolean {
  return /^https?:\/\//i.test(source);
}

/** Where one of the program's graphs is. */
export function graphLocation({ folder, graphFiles }: Pick<Loaded, "folder" | "graphFiles">, file: string): string {
  return graphFiles?.[file] ?? (isUrl(file) ? file : resolve(folder, file));
}

/** Compiles the text of the file at `path`, with the modules that it forks. */
export async function compileSource(
  path: string,
  text: string,
  name = path,
  options?: CompileOptions,
): Promise<Compiled> {
  const { compile } = await import("../compile.ts");
  return compile({ name, text }, options);
}

async function programOf(path: string, bytes: Uint8Array, name: string): Promise<Program> {
  if (isBytecode(bytes)) {
    const decoded = await decodeBytecode(bytes);
    if ("fault" in decoded) throw new Refusal(`cannot load ${name}: ${decoded.fault}. Build it again from its source.`);
    return decoded;
  }
  const { program, diagnostics, files } = await compileSource(path, decodeText(bytes, name), name);
  if (program) return program;
  const { renderDiagnostics, reportsOf } = await import("../syntax/render.ts");
  throw new CompileErrors(renderDiagnostics(diagnostics, files), reportsOf(diagnostics, files));
}

/** Source or bytecode, from a file or from standard input. With no path, the built-in program. */
export async function loadProgram(path: string | undefined): Promise<Loaded> {
  if (path === undefined) {
    return {
      program: JSON.parse(readAsset("builtin.json").toString()),
      id: "memory",
      folder: process.cwd(),
      isBuiltIn: true,
    };
  }
  const bytes = await readBytes(path, MAX_BYTECODE_BYTES);
  if (path === "-")
    return { program: await programOf(resolve("stdin"), bytes, "<stdin>"), id: resolve("-"), folder: process.cwd() };
  const real = realpathSync(path);
  return {
    program: await programOf(real, bytes, basename(real)),
    id: real.slice(0, real.length - extname(real).length),
    folder: dirname(real),
  };
}
