import { createHash, hash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { buildAssets } from "./build-assets.ts";
import { type Bundle, bundle } from "./executable/bundle.ts";
import { pack } from "./executable/pack.ts";
import { ASSETS, EXECUTABLE, ROOT } from "./support/project.ts";
import { runScript } from "./support/script.ts";

const STAMP = join(ROOT, "build/executable.stamp");
const LOCK_WAIT_MS = 30 * 60_000;

/** Brings dist/tardygrada up to date. */
export async function build({ keepAssets = false } = {}): Promise<Bundle> {
  mkdirSync(ASSETS, { recursive: true });
  // SQLite's is a lock that works on every platform and that dies with its holder.
  const lock = new DatabaseSync(join(ROOT, "build/executable.lock"), { timeout: LOCK_WAIT_MS });
  lock.exec("BEGIN EXCLUSIVE");
  try {
    if (!keepAssets) await buildAssets();
    const code = await bundle();
    const files = readAssets();
    const stamp = fingerprint(code, files);
    if (existsSync(EXECUTABLE) && existsSync(STAMP) && readFileSync(STAMP, "utf8") === stamp) return code;
    console.error(`Building ${relative(ROOT, EXECUTABLE)}`);
    await pack(code, files, EXECUTABLE);
    writeFileSync(STAMP, stamp);
    return code;
  } finally {
    lock.close();
  }
}

function readAssets(): Map<string, Buffer> {
  const files = new Map<string, Buffer>(
    readdirSync(ASSETS, { withFileTypes: true })
      .filter((entry) => entry.isFile() && !entry.name.startsWith("."))
      .map(({ name }) => [name, readFileSync(join(ASSETS, name))]),
  );
  const digests = Object.fromEntries([...files].map(([name, content]) => [name, hash("sha256", content)]));
  return files.set("digests.json", Buffer.from(JSON.stringify(digests)));
}

function fingerprint(code: Bundle, files: ReadonlyMap<string, Buffer>): string {
  const digest = createHash("sha256").update(process.version).update(code.snapshot);
  for (const source of code.lazyChunks.values()) digest.update(source);
  for (const script of ["pack.ts", "code-cache.ts"])
    digest.update(readFileSync(join(ROOT, "scripts/executable", script)));
  return digest.update(files.get("digests.json") as Buffer).digest("hex");
}

if (import.meta.main) runScript(() => build({ keepAssets: Boolean(process.env.TARDYGRADA_KEEP_ASSETS) }));
