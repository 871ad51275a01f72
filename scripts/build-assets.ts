import { mkdirSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import { ASSETS, ROOT } from "./support/project.ts";
import { runScript } from "./support/script.ts";

type AssetStep = (folder: string) => Promise<void>;

/** Runs the named steps of scripts/assets, or all of them. Each is quick when its output is up to date. */
export async function buildAssets(names: readonly string[] = []): Promise<void> {
  const folder = join(ROOT, "scripts/assets");
  const known = readdirSync(folder)
    .filter((file) => file.endsWith(".ts"))
    .map((file) => basename(file, ".ts"));
  const unknown = names.find((name) => !known.includes(name));
  if (unknown) throw new Error(`There is no asset step "${unknown}". The steps are: ${known.join(", ")}.`);
  mkdirSync(ASSETS, { recursive: true });
  for (const name of names.length > 0 ? names : known) {
    const step: AssetStep = (await import(pathToFileURL(join(folder, `${name}.ts`)).href)).default;
    await step(ASSETS);
  }
}

if (import.meta.main) runScript(() => buildAssets(process.argv.slice(2)));
