import { hash } from "node:crypto";
import { readFileSync, statSync } from "node:fs";
import { dirname, relative, sep } from "node:path";
import type { GraphSummary, TableOptions } from "../../../vm/knowledge/contract.ts";
import { Refusal } from "../../../vm/refusal.ts";
import type { Launch } from "../../engine/launch.ts";
import { graphLocation, type Loaded } from "../../engine/load.ts";
import { openKnowledge } from "../../host/knowledge/open.ts";
import { isUrl } from "../../host/places.ts";
import { type Carried, unpackGraphs } from "./manifest.ts";

export const MAX_CARRIED_BYTES = 2 ** 30;

interface Graph {
  /** Each source's name in the manifest, and where it is now. */
  readonly sources: readonly (readonly [name: string, location: string])[];
  readonly table: TableOptions;
}

/** A `--graph` goes by its position, so that no path of this machine is carried. */
export function launchSourceName(source: string, index: number): string {
  return isUrl(source) ? source : `--graph ${index}`;
}

/** Collects every file of the program's graphs, imports included, and checks that the copies give the same graphs. */
export async function carryGraphs(
  loaded: Loaded,
  launch: Launch,
): Promise<{ carried: Carried; contents: Buffer[]; paths: string[] }> {
  const graphs = localGraphs(loaded, launch);
  const summaries: GraphSummary[] = [];
  for (const { sources, table } of graphs)
    summaries.push(
      await summaryOf(
        sources.map(([, location]) => location),
        table,
      ),
    );
  const paths = [...new Set(summaries.flatMap((summary) => summary.paths ?? []))].sort();
  if (paths.reduce((total, path) => total + statSync(path).size, 0) > MAX_CARRIED_BYTES) {
    throw new Refusal(
      `the graphs are larger than the limit of ${MAX_CARRIED_BYTES / 2 ** 30} GB: gzip them, or use an endpoint`,
    );
  }
  const sources = graphs.flatMap((graph) => graph.sources);
  const root = commonFolder([...paths, ...sources.map(([, location]) => location)]);
  const names = paths.map((path) => relative(root, path));
  const contents = paths.map((path) => readFileSync(path));
  const carried: Carried = {
    names,
    digest: hash("sha256", JSON.stringify([names, contents.map((bytes) => hash("sha256", bytes))])),
    sources: Object.fromEntries(sources.map(([name, location]) => [name, relative(root, location)])),
  };
  const copies = unpackGraphs(carried, (index) => contents[index]);
  for (const [index, { sources, table }] of graphs.entries()) {
    const { digest } = await summaryOf(
      sources.map(([name]) => copies[name]),
      table,
    );
    if (digest === summaries[index].digest) continue;
    throw new Refusal(
      `a copy of ${sources[0][1]} reads differently: keep what it imports beside it, and compile again`,
    );
  }
  return { carried, contents, paths };
}

function localGraphs(loaded: Loaded, { graphs = [], table = {} }: Launch): Graph[] {
  const all: Graph[] = [
    ...loaded.program.graphs.map((graph) => ({
      sources: graph.files.map((file) => [file, graphLocation(loaded, file)] as const),
      table: graph.table,
    })),
    { sources: graphs.map((source, index) => [launchSourceName(source, index), source] as const), table },
  ];
  for (const [, location] of all.flatMap((graph) => graph.sources)) {
    const url = isUrl(location) ? URL.parse(location) : null;
    if (url?.password)
      throw new Refusal(`the address of ${url.host} holds a password, which anyone could read from the executable`);
  }
  return all
    .map((graph) => ({ ...graph, sources: graph.sources.filter(([, location]) => !isUrl(location)) }))
    .filter(({ sources }) => sources.length > 0);
}

async function summaryOf(sources: readonly string[], table: TableOptions): Promise<GraphSummary> {
  const knowledge = openKnowledge(sources, table);
  try {
    return await knowledge.summary();
  } finally {
    await knowledge.close();
  }
}

function commonFolder(paths: readonly string[]): string {
  let folder = dirname(paths[0] ?? ".");
  const holdsAll = (): boolean => paths.every((path) => path.startsWith(folder.endsWith(sep) ? folder : folder + sep));
  while (!holdsAll()) {
    if (folder === dirname(folder)) throw new Refusal("the graphs must all be on one drive");
    folder = dirname(folder);
  }
  return folder;
}
