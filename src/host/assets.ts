import { readFileSync } from "node:fs";
import { join } from "node:path";
import { getRawAsset, isSea } from "node:sea";

/** Where the build steps put an asset. Only a run from source has this folder. */
export function builtAssetPath(name: string): string {
  return join(import.meta.dirname, "../../build/assets", name);
}

/** A file that the executable carries. Do not write to the result. */
export function readAsset(name: string): Buffer {
  return isSea() ? Buffer.from(getRawAsset(name) as ArrayBuffer) : readFileSync(builtAssetPath(name));
}
