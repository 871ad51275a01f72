import { randomUUID } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { messageOf, Refusal } from "../../vm/refusal.ts";
import { cacheFolder } from "../host/places.ts";
import { digestOf, nameBelow, type Package } from "./package.ts";

/** Where the copy of the module with this digest is. */
export function copyFolder(digest: string): string {
  return join(cacheFolder(), "forks", digest);
}

/** The copy is hashed again on every use. */
export async function copyState(digest: string): Promise<"absent" | "whole" | "altered"> {
  const folder = copyFolder(digest);
  if (!existsSync(folder)) return "absent";
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => !entry.isDirectory());
  if (entries.some((entry) => !entry.isFile())) return "altered";
  const paths = entries.map(({ parentPath, name }) => join(parentPath, name));
  return (await digestOf(new Map(paths.map((path) => [nameBelow(folder, path), readFileSync(path)])))) === digest
    ? "whole"
    : "altered";
}

export function removeCopy(digest: string): void {
  rmSync(copyFolder(digest), { recursive: true, force: true });
}

/** The copy appears whole. If another process makes it first, that one stands. */
export function keepCopy(files: Package, digest: string): void {
  const folder = copyFolder(digest);
  const draft = `${folder}.${randomUUID()}`;
  try {
    for (const [name, bytes] of files) {
      mkdirSync(dirname(join(draft, name)), { recursive: true, mode: 0o700 });
      writeFileSync(join(draft, name), bytes);
    }
    renameSync(draft, folder);
  } catch (error) {
    if (!existsSync(folder))
      throw new Refusal(
        `it cannot be copied into the cache: ${messageOf(error)}. Set TARDYGRADA_CACHE to a folder that can be written`,
      );
  } finally {
    if (existsSync(draft)) rmSync(draft, { recursive: true });
  }
}
