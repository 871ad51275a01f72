import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, dirname, join } from "node:path";
import { ROOT } from "../support/project.ts";
import type { Bundle } from "./bundle.ts";
import { CACHE_ASSET, encodeCodeCache } from "./code-cache.ts";

const require = createRequire(import.meta.url);
const PKG_PLATFORMS: Record<string, string> = { darwin: "macos", win32: "win" };
/** Node 24 would let the young generation alone grow to 128 MB. */
const V8_FLAGS = ["--max-semi-space-size=16"];
const TARGET = {
  nodeRange: `node${process.versions.node}`,
  platform: PKG_PLATFORMS[process.platform] ?? process.platform,
  arch: process.arch,
};

/** Writes the executable, which appears whole: others may be running the one that it replaces. */
export async function pack(bundle: Bundle, files: ReadonlyMap<string, Buffer>, output: string): Promise<void> {
  const work = mkdtempSync(join(ROOT, "build/pack-"));
  try {
    const room = Buffer.alloc(Math.ceil(encodeCodeCache(bundle.lazyChunks).length * 1.05) + 4096);
    randomBytes(32).copy(room, 4);
    const assets: Record<string, string> = {};
    for (const [name, content] of [...files, ...bundle.lazyChunks, [CACHE_ASSET, room] as const]) {
      assets[name] = join(work, name);
      writeFileSync(assets[name], content);
    }
    const entry = join(work, "tardygrada.js");
    writeFileSync(entry, bundle.snapshot);
    const draft = join(work, basename(output));
    await inject(entry, assets, draft);
    await fillCodeCache(draft, room);
    execFileSync(draft, ["--version"]);
    mkdirSync(dirname(output), { recursive: true });
    renameSync(draft, output);
  } finally {
    rmSync(work, { recursive: true, force: true });
  }
}

/** pkg's simple SEA mode is the only one that takes this Node as it is, with no download. */
async function inject(entry: string, assets: Record<string, string>, output: string): Promise<void> {
  require("@yao-pkg/pkg/lib-es5/log.js").log.info = () => {};
  // The snapshot holds bytecode for Node's own modules, which V8 rejects under other flags than it was made with.
  const { NODE_OPTIONS = "" } = process.env;
  process.env.NODE_OPTIONS = V8_FLAGS.join(" ");
  await require("@yao-pkg/pkg/lib-es5/sea.js").default(entry, {
    useLocalNode: true,
    signature: true,
    targets: [{ ...TARGET, output }],
    // Without the last, NODE_OPTIONS could load other code into the process.
    seaConfig: { assets, useSnapshot: true, execArgv: V8_FLAGS, execArgvExtension: "none" },
  });
  process.env.NODE_OPTIONS = NODE_OPTIONS;
}

async function fillCodeCache(draft: string, room: Buffer): Promise<void> {
  execFileSync(draft, { cwd: dirname(draft) });
  const cache = readFileSync(join(dirname(draft), CACHE_ASSET));
  const executable = readFileSync(draft);
  const start = executable.indexOf(room.subarray(4, 36)) - 4;
  if (start < 0 || cache.length > room.length) throw new Error("the executable has no room for its code cache");
  cache.copy(executable, start);
  // macOS remembers the signature of a file that has run, so this must be a new one.
  rmSync(draft);
  writeFileSync(draft, executable, { mode: 0o755 });
  await require("@yao-pkg/pkg/lib-es5/sea.js").signMacOSIfNeeded(draft, TARGET, true, true);
}
