import { join, resolve } from "node:path";

export const ROOT = resolve(import.meta.dirname, "../..");
export const ASSETS = join(ROOT, "build/assets");
export const EXECUTABLE = join(ROOT, "dist", process.platform === "win32" ? "tardygrada.exe" : "tardygrada");
