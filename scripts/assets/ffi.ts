import { copyFileSync, existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";

/** The addon that ffi-rs picks for this platform. */
export default async function copyFfiAddon(folder: string): Promise<void> {
  const require = createRequire(import.meta.url);
  require("ffi-rs");
  const addon = Object.keys(require.cache).find((path) => /ffi-rs\.[\w-]+\.node$/.test(path));
  if (!addon) throw new Error("ffi-rs loaded no addon for this platform");
  const target = join(folder, "ffi-rs.node");
  if (!existsSync(target) || !readFileSync(target).equals(readFileSync(addon))) copyFileSync(addon, target);
}
