import { randomUUID } from "node:crypto";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { isSea } from "node:sea";
import { messageOf, Refusal } from "../../vm/refusal.ts";
import { builtAssetPath, readAsset } from "./assets.ts";
import { cacheFolder } from "./places.ts";

const KEEP_OTHER_VERSIONS_MS = 30 * 24 * 3600 * 1000;

/** A path from which an asset can be spawned or opened as a library. Ask again before each use: caches get emptied. */
export function runnablePath(name: string): string {
  if (!isSea()) return builtAssetPath(name);
  const digests: Record<string, string> = JSON.parse(readAsset("digests.json").toString());
  return inFirstUsableFolder("bin", name, (folder) => {
    const path = join(folder, `${digests[name].slice(0, 16)}-${name}`);
    if (writeUnlessThere(path, readAsset(name))) removeOldVersions(folder, name);
    try {
      fs.accessSync(path, fs.constants.X_OK);
    } catch {
      fs.rmSync(path, { force: true });
      throw new Error("files there may not be run");
    }
    return path;
  });
}

/** A folder that holds these files, for a reader that needs paths. `digest` stands for all their names and bytes. */
export function folderHolding(digest: string, names: readonly string[], bytesOf: (index: number) => Buffer): string {
  return inFirstUsableFolder("carried", "the program's graphs", (parent) => {
    const folder = join(parent, digest.slice(0, 32));
    for (const [index, name] of names.entries()) {
      fs.mkdirSync(dirname(join(folder, name)), { recursive: true });
      writeUnlessThere(join(folder, name), bytesOf(index));
    }
    return folder;
  });
}

/** Any of the folders may be missing, read-only or mounted noexec. */
function inFirstUsableFolder(kind: string, name: string, unpack: (folder: string) => string): string {
  const shared = process.platform === "win32" ? [tmpdir()] : [tmpdir(), "/var/tmp", "/dev/shm"];
  const own = `tardygrada-${kind}-${process.getuid?.() ?? "user"}`;
  const faults: string[] = [];
  for (const folder of [resolve(cacheFolder(), kind), ...shared.map((parent) => resolve(parent, own))]) {
    try {
      claimFolder(folder);
      return unpack(folder);
    } catch (error) {
      if (error instanceof Refusal) throw error;
      faults.push(`  ${folder}: ${messageOf(error)}`);
    }
  }
  throw new Refusal(
    `cannot unpack ${name}: set TARDYGRADA_CACHE to a folder where you can write and run files. Tried:\n${faults.join("\n")}`,
  );
}

/** Code is run from this folder, so nobody else may be able to put any in it. */
function claimFolder(folder: string): void {
  fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
  if (!process.getuid) return;
  const status = fs.lstatSync(folder);
  if (!status.isDirectory() || status.uid !== process.getuid() || status.mode & 0o022) {
    throw new Error("others can write to it");
  }
}

function holds(path: string, bytes: Buffer): boolean {
  return fs.statSync(path, { throwIfNoEntry: false })?.size === bytes.length && fs.readFileSync(path).equals(bytes);
}

/** Another first start may be doing the same, so the file appears whole or not at all. */
function writeUnlessThere(path: string, bytes: Buffer): boolean {
  if (holds(path, bytes)) return false;
  const draft = join(dirname(path), `.${randomUUID()}-${basename(path)}`);
  try {
    fs.writeFileSync(draft, bytes, { mode: 0o700 });
    fs.renameSync(draft, path);
  } catch (error) {
    fs.rmSync(draft, { force: true });
    // Windows cannot replace a file that the other start is already running.
    if (!holds(path, bytes)) throw error;
  }
  return true;
}

function removeOldVersions(folder: string, name: string): void {
  for (const file of fs.readdirSync(folder).filter((file) => file.includes(name))) {
    const written = fs.statSync(join(folder, file), { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
    // A version that is still running cannot be removed on Windows; the next upgrade tries again.
    if (Date.now() - written > KEEP_OTHER_VERSIONS_MS) fs.rm(join(folder, file), () => {});
  }
}
