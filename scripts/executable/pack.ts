import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, dirname, join } from "node:path";
import { ROOT } from "../support/project.ts";
import type { Bundle } from "./bundle.ts";
import { codeCache } from "./code-cache.ts";

const PKG_PLATFORMS: Record<string, string> = { darwin: "macos", win32: "win" };

/** Writes the executable, which appears whole: others may be running the one that it replaces. */
export async function pack(bundle: Bundle, files: ReadonlyMap<string, Buffer>, output: string): Promise<void> {
  const work = mkdtempSync(join(ROOT, "build/pack-"));
  try {
    const assets: Record<string, string> = {};
    const carry = (name: string, content: string | Buffer): void => {
      assets[name] = join(work, name);
      writeFileSync(assets[name], content);
    };
    for (const [name, content] of files) carry(name, content);
    for (const [name, source] of bundle.lazyChunks) {
      carry(name, source);
      carry(`${name}.cache`, codeCache(source));
    }
    const entry = join(work, "tardygrada.js");
    writeFileSync(entry, bundle.snapshot);
    const draft = join(work, basename(output));
    await inject(entry, assets, draft);
    execFileSync(draft, ["--version"]);
    mkdirSync(dirname(output), { recursive: true });
    renameSync(draft, output);
  } finally {
    rmSync(work, { recursive: true, force: true });
  }
}

/** pkg's simple SEA mode is the only one that takes this Node as it is, with no download. */
async function inject(entry: string, assets: Record<string, string>, output: string): Promise<void> {
  const require = createRequire(import.meta.url);
  require("@yao-pkg/pkg/lib-es5/log.js").log.info = () => {};
  const platform = PKG_PLATFORMS[process.platform] ?? process.platform;
  await require("@yao-pkg/pkg/lib-es5/sea.js").default(entry, {
    useLocalNode: true,
    signature: true,
    targets: [{ nodeRange: `node${process.versions.node}`, platform, arch: process.arch, output }],
    // Without the last, NODE_OPTIONS could load other code into the process.
    seaConfig: { assets, useSnapshot: true, execArgvExtension: "none" },
  });
}
