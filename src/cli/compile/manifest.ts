import { join } from "node:path";
import type { Launch } from "../../engine/launch.ts";
import { folderHolding } from "../../host/unpack.ts";

/** The graph files inside a compiled program. */
export interface Carried {
  /** Their paths below the folder that they shared. */
  readonly names: readonly string[];
  readonly digest: string;
  /** For each local source, as the program or `--graph` named it, its path below that folder. */
  readonly sources: Readonly<Record<string, string>>;
}

/** What a compiled program knows of itself. Its parts are the bytecode, then each graph file. */
export interface Manifest {
  readonly name: string;
  /** Where its relative paths start, if not beside the executable. */
  readonly folder?: string;
  readonly launch: Pick<Launch, "graphs" | "table" | "permissions" | "settings"> & { readonly id: string };
  readonly carried: Carried;
}

/** Puts the graph files on disk, and says where each source now is. */
export function unpackGraphs(
  { names, digest, sources }: Carried,
  bytesOf: (index: number) => Buffer,
): Record<string, string> {
  if (names.length === 0) return {};
  const folder = folderHolding(digest, names, bytesOf);
  return Object.fromEntries(Object.entries(sources).map(([source, name]) => [source, join(folder, name)]));
}
