import { mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Verdict } from "../../src/cli/graph/verdict.ts";
import { connect, filesSpec } from "../../src/host/knowledge/connection.ts";
import type { Taxonomy } from "./taxonomy.ts";

export type Mode = "sketch" | "complete";

/** File names, whose endings give the syntax, and their text. */
export type Files = Readonly<Record<string, string>>;

export interface Reasoner {
  consistency(files: Files, mode?: Mode): Promise<Verdict>;
  /** The conclusion is in the syntax of the first file. */
  entails(files: Files, conclusion: string, mode?: Mode): Promise<Verdict>;
  classify(files: Files, mode?: Mode): Promise<Verdict & Taxonomy>;
}

/** Asks the sidecar what the `graph` commands ask it, without starting a process for each question. */
export function reasonerIn(scratch: string, budgetMs = 10_000): Reasoner {
  async function ask<Value>(
    method: string,
    files: Files,
    mode: Mode = "complete",
    conclusionText?: string,
  ): Promise<Value> {
    const write = (folder: string, name: string, text: string) => {
      writeFileSync(join(folder, name), text);
      return join(folder, name);
    };
    const folder = mkdtempSync(join(scratch, "graph-"));
    const sources = Object.entries(files).map(([name, text]) => write(folder, name, text));
    const conclusion =
      conclusionText && write(mkdtempSync(join(scratch, "conclusion-")), Object.keys(files)[0], conclusionText);
    const graph = { ...filesSpec(sources, {}), cache: join(scratch, "cache"), unreasoned: mode === "complete" };
    const connection = connect(graph, {});
    try {
      return (await connection<Value>(method, { mode, budgetMs, conclusion })).value;
    } finally {
      await connection("close");
    }
  }
  return {
    consistency: (files, mode) => ask("consistency", files, mode),
    entails: (files, conclusion, mode) => ask("entails", files, mode, conclusion),
    classify: (files, mode) => ask("classify", files, mode),
  };
}
