import { realpathSync } from "node:fs";
import { basename, dirname, extname, resolve } from "node:path";
import { Refusal } from "../../vm/refusal.ts";
import { decodeBytecode, isBytecode, MAX_BYTECODE_BYTES } from "../bytecode/file.ts";
import type { Program } from "../bytecode/program.ts";
import type { Compiled, CompileOptions } from "../compile.ts";
import { readAsset } from "../host/assets.ts";
import { decodeText, readBytes } from "../host/input.ts";
import { isUrl } from "../host/places.ts";
import type { Pin } from "../modules/lock.ts";
import type { Fetching } from "../modules/resolve.ts";
import type { Report } from "../syntax/render.ts";
import type { Launch } from "./launch.ts";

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

/** Where one of the program's graphs is. */
export function graphLocation({ folder, graphFiles }: Pick<Loaded, "folder" | "graphFiles">, file: string): string {
  return graphFiles?.[file] ?? (isUrl(file) ? file : resolve(folder, file));
}

/** Every graph that the program declares, and then those of the flags. */
export function graphSourcesOf(loaded: Loaded, { graphs = [] }: Launch): string[] {
  return [...loaded.program.graphs.flatMap(({ files }) => files.map((file) => graphLocation(loaded, file))), ...graphs];
}

export interface CompiledFile extends Compiled {
  /** Verifies the program's forks, and then pins them. Rejects with a `Refusal` that names the one at fault. */
  acceptForks(launch: Launch): Promise<ReadonlyMap<string, Pin>>;
}

/** Compiles the text of the file at `path`, with the modules that it forks. By default it fetches none. */
export async function compileSource(
  path: string,
  text: string,
  name = path,
  { fetching = { mode: "cached" }, ...options }: CompileOptions & { fetching?: Fetching } = {},
): Promise<CompiledFile> {
  const { compile } = await import("../compile.ts");
  const [source, folder] = [{ name, text }, dirname(path)];
  const forks = /\bfork\s*["`]/.test(text)
    ? await (await import("../modules/resolve.ts")).resolveForks(source, folder, fetching)
    : undefined;
  const compiled = compile(source, { ...options, resolveFork: forks?.resolveFork });
  const acceptForks = async (launch: Launch): Promise<ReadonlyMap<string, Pin>> => {
    const { program } = compiled;
    if (!program || !forks?.pins.size) return new Map();
    await (await import("./forks.ts")).acceptForks({ program, folder, id: path }, launch, forks.pins);
    return forks.pins;
  };
  return { ...compiled, acceptForks };
}

export function fetchingOf({ registry, permissions }: Launch, mode: Fetching["mode"] = "fetch"): Fetching {
  return { mode, registry, hosts: permissions?.net };
}

export async function requireProgram({ program, diagnostics, files }: Compiled): Promise<Program> {
  if (program) return program;
  const { renderDiagnostics, reportsOf } = await import("../syntax/render.ts");
  throw new CompileErrors(renderDiagnostics(diagnostics, files), reportsOf(diagnostics, files));
}

/** With no launch the program is only looked at, so its forks are neither verified nor pinned. */
async function programOf(path: string, bytes: Uint8Array, name: string, launch?: Launch): Promise<Program> {
  if (isBytecode(bytes)) {
    const decoded = await decodeBytecode(bytes);
    if ("fault" in decoded) throw new Refusal(`cannot load ${name}: ${decoded.fault}. Build it again from its source.`);
    return decoded;
  }
  const compiled = await compileSource(path, decodeText(bytes, name), name, { fetching: fetchingOf(launch ?? {}) });
  if (launch) await compiled.acceptForks(launch);
  return requireProgram(compiled);
}

/** Source or bytecode, from a file or from standard input. With no path, the built-in program. Give `launch` to run it. */
export async function loadProgram(path: string | undefined, launch?: Launch): Promise<Loaded> {
  if (path === undefined) {
    return {
      program: JSON.parse(readAsset("builtin.json").toString()),
      id: "memory",
      folder: process.cwd(),
      isBuiltIn: true,
    };
  }
  const bytes = await readBytes(path, MAX_BYTECODE_BYTES);
  const real = path === "-" ? resolve(path) : realpathSync(path);
  const program = await programOf(real, bytes, path === "-" ? "<stdin>" : basename(real), launch);
  return { program, id: real.slice(0, real.length - extname(real).length), folder: dirname(real) };
}
