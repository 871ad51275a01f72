import { execFileSync } from "node:child_process";
import { copyFileSync, existsSync, mkdirSync, renameSync, statSync } from "node:fs";
import { join, resolve } from "node:path";

const ROOT = resolve(import.meta.dirname, "../..");
const WORKSPACE = join(ROOT, "ontology-bridge");

/** Builds the Rust sidecar. On Linux it is linked statically, so that it needs no newer glibc than Node does. */
export default async function buildSidecar(folder: string): Promise<void> {
  const name = process.platform === "win32" ? "sidecar.exe" : "sidecar";
  const linking = process.platform === "linux" ? ["--", "-C", "target-feature=+crt-static"] : [];
  execFileSync("cargo", ["rustc", "--release", "--quiet", "-p", "sidecar", "--bin", "sidecar", ...linking], {
    cwd: WORKSPACE,
    stdio: ["ignore", 2, 2],
  });
  const built = join(resolve(WORKSPACE, process.env.CARGO_TARGET_DIR ?? "target"), "release", name);
  const asset = join(folder, name);
  if (existsSync(asset) && statSync(asset).mtimeMs >= statSync(built).mtimeMs) return;
  const partial = join(folder, `.${name}.${process.pid}`);
  mkdirSync(folder, { recursive: true });
  copyFileSync(built, partial);
  renameSync(partial, asset);
}

if (import.meta.main) await buildSidecar(join(ROOT, "build/assets"));
