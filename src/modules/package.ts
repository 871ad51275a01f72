import { existsSync, globSync, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { sha256 } from "hash-wasm";
import { z } from "zod";
import { Refusal } from "../../vm/refusal.ts";
import { decodeText } from "../host/input.ts";
import { MODULE_NAME, namedIn, sourceOf } from "./source.ts";

export const MANIFEST = "tardygrada.json";
export const PACKAGE_LIMITS = { bytes: 256 * 2 ** 20, files: 10_000 } as const;

const MANIFEST_SHAPE = z.object({
  name: z.string().regex(MODULE_NAME, "use small letters, digits, - and _").optional(),
  version: z.string().optional(),
  main: z.string().default("main.tardy"),
  /** Globs of more files to carry, such as what a graph imports. */
  files: z.array(z.string()).default([]),
});
export type Manifest = z.infer<typeof MANIFEST_SHAPE>;

/** A module's files, by their paths below its folder. It always has a manifest. */
export type Package = ReadonlyMap<string, Buffer>;

export function parseJson<Shape extends z.ZodType>(bytes: Uint8Array, shape: Shape, name: string): z.infer<Shape> {
  let json: unknown;
  try {
    json = JSON.parse(decodeText(bytes, name));
  } catch (error) {
    throw new Refusal(`${name} is not JSON: ${(error as Error).message}`);
  }
  const parsed = shape.safeParse(json);
  if (!parsed.success) throw new Refusal(`${name} is not valid: ${z.prettifyError(parsed.error).replace(/\s+/g, " ")}`);
  return parsed.data;
}

export function manifestIn(folder: string): Manifest {
  const path = join(folder, MANIFEST);
  return parseJson(existsSync(path) ? readFileSync(path) : Buffer.from("{}"), MANIFEST_SHAPE, path);
}

/** The source file that a path to a module stands for, whether or not it exists. */
export function mainFileOf(path: string): string {
  const found = statSync(path, { throwIfNoEntry: false });
  if (found?.isDirectory()) return resolve(path, manifestIn(path).main);
  return found || path.endsWith(".tardy") ? path : `${path}.tardy`;
}

export function escapes(name: string): boolean {
  return isAbsolute(name) || name.split(/[\\/]/).includes("..");
}

export function nameBelow(folder: string, path: string): string {
  return relative(folder, path).replaceAll(sep, "/");
}

/** Reads a module from its folder or its one file: its source, what that names by path, and its manifest's `files`. */
export function readPackage(path: string): Package {
  if (!existsSync(path) && !existsSync(mainFileOf(path))) throw new Refusal(`there is no ${path}`);
  const isFolder = existsSync(path) && statSync(path).isDirectory();
  const root = realpathSync(isFolder ? path : dirname(path));
  const files = new Map<string, Buffer>();
  const sources = new Set<string>();
  let size = 0;

  function inside(file: string, written: string, by: string): void {
    const real = existsSync(file) ? realpathSync(file) : undefined;
    if (isAbsolute(written) || escapes(nameBelow(root, file)) || (real && escapes(nameBelow(root, real)))) {
      throw new Refusal(`"${written}" in ${by} escapes its package`);
    }
  }
  function add(file: string, written: string, by: string, ancestors: readonly string[] = []): void {
    inside(file, written, by);
    const found = statSync(file, { throwIfNoEntry: false });
    if (!found?.isFile() && !found?.isDirectory()) throw new Refusal(`"${written}" in ${by} names no file`);
    if (found.isDirectory()) {
      const real = realpathSync(file);
      const entries = ancestors.includes(real) ? [] : readdirSync(file).filter((entry) => !entry.startsWith("."));
      for (const entry of entries) add(join(file, entry), `${written}/${entry}`, by, [...ancestors, real]);
    } else if (!files.has(nameBelow(root, file))) {
      size += found.size;
      if (size > PACKAGE_LIMITS.bytes || files.size >= PACKAGE_LIMITS.files) throw tooLarge();
      files.set(nameBelow(root, file), readFileSync(file));
    }
  }
  function addModule(location: string, written: string, by: string): void {
    inside(location, written, by);
    if (existsSync(join(location, MANIFEST))) add(join(location, MANIFEST), written, by);
    const main = mainFileOf(location);
    add(main, isAbsolute(written) ? written : nameBelow(root, main), by);
    sources.add(main);
  }

  if (isFolder) {
    addModule(root, ".", "the module");
    for (const pattern of manifestIn(root).files) {
      inside(resolve(root, pattern), pattern, MANIFEST);
      for (const match of globSync(pattern, { cwd: root })) add(resolve(root, match), match, MANIFEST);
    }
  } else addModule(join(root, basename(mainFileOf(path))), basename(path), "the module");
  const [main] = sources;
  for (const source of sources) {
    const name = nameBelow(root, source);
    const { forks, graphs } = namedIn(decodeText(files.get(name) ?? Buffer.alloc(0), name));
    for (const graph of graphs) {
      if (URL.canParse(graph) && graph.includes("://"))
        throw new Refusal(`"${graph}" in ${name} escapes its package: a module's graphs are its own files`);
      add(resolve(dirname(source), graph), graph, name);
    }
    for (const fork of forks) if (sourceOf(fork).kind === "path") addModule(resolve(dirname(source), fork), fork, name);
  }
  if (!isFolder || !files.has(MANIFEST))
    files.set(MANIFEST, Buffer.from(JSON.stringify({ main: nameBelow(root, main) })));
  return files;
}

export function tooLarge(): Refusal {
  return new Refusal(
    `a module may have at most ${PACKAGE_LIMITS.files} files and ${PACKAGE_LIMITS.bytes / 2 ** 20} MB`,
  );
}

/** SHA-256 of the list of each file's path and SHA-256, in hex. */
export async function digestOf(files: Package): Promise<string> {
  const listing: [string, string][] = [];
  for (const name of [...files.keys()].sort()) listing.push([name, await sha256(files.get(name) as Buffer)]);
  return sha256(JSON.stringify(listing));
}
