import { randomUUID } from "node:crypto";
import { closeSync, existsSync, fsyncSync, linkSync, mkdirSync, openSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { readKeyFile, type StoreKey } from "./key.ts";

export function flushFolder(folder: string): void {
  if (process.platform === "win32") return;
  const descriptor = openSync(folder, "r");
  fsyncSync(descriptor);
  closeSync(descriptor);
}

/** Saves the key unless the file exists, and returns whichever key the file then holds. */
export function keepKeyFile(path: string, key: StoreKey): StoreKey {
  if (existsSync(path)) return readKeyFile(path);
  const draft = `${path}.${randomUUID()}`;
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  try {
    writeFileSync(draft, key.reveal(), { mode: 0o600, flush: true });
    // Unlike a rename, a link never replaces the key of a process that got there first.
    linkSync(draft, path);
    flushFolder(dirname(path));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
  } finally {
    rmSync(draft, { force: true });
  }
  return readKeyFile(path);
}
