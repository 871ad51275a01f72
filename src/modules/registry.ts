import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import semver from "semver";
import { messageOf, Refusal } from "../../vm/refusal.ts";
import { bytesUpTo } from "../host/bytes.ts";
import { readBytes } from "../host/input.ts";
import { withClone } from "./git.ts";
import { LOCK_FILE, type Pin } from "./lock.ts";
import { digestOf, type Package, tooLarge } from "./package.ts";
import { archivePath, indexPath, MAX_ARCHIVE_BYTES, readIndex, unpackArchive } from "./registry-format.ts";
import { gitAddress, sourceOf } from "./source.ts";

const FETCH_TIMEOUT_MS = 120_000;

/** Undefined if the registry has no such file. */
export type RegistryReader = (path: string) => Promise<Buffer | undefined>;

export function registryKind(registry: string): "http" | "git" | "folder" {
  if (/^https?:\/\//i.test(registry) && !/\.git(#|$)/.test(registry)) return "http";
  return sourceOf(registry).kind === "git" ? "git" : "folder";
}

export function folderReader(folder: string): RegistryReader {
  return async (path) =>
    existsSync(join(folder, path)) ? readBytes(join(folder, path), MAX_ARCHIVE_BYTES) : undefined;
}

async function download(url: URL): Promise<Buffer | undefined> {
  try {
    // A redirect could lead to a host that the user never named.
    const response = await fetch(url, { signal: AbortSignal.timeout(FETCH_TIMEOUT_MS), redirect: "error" });
    if (response.status === 404) return undefined;
    if (!response.ok) throw new Error(`it answered ${response.status}`);
    const bytes = await bytesUpTo(response.body, MAX_ARCHIVE_BYTES);
    if (!bytes) throw tooLarge();
    return bytes;
  } catch (error) {
    throw new Refusal(`cannot read the registry at ${url.host}: ${messageOf((error as Error).cause ?? error)}`);
  }
}

function withRegistry<T>(registry: string, base: string, use: (read: RegistryReader) => Promise<T>): Promise<T> {
  const kind = registryKind(registry);
  if (kind === "git") return withClone(gitAddress(registry), base, (folder) => use(folderReader(folder)));
  return use(
    kind === "http"
      ? (path) => download(new URL(path, registry.replace(/\/?$/, "/")))
      : folderReader(resolve(base, registry)),
  );
}

export interface Wanted {
  readonly name: string;
  readonly range: string;
  readonly registry: string;
  /** What a relative registry starts from. */
  readonly base: string;
  /** The key that earlier pins of this module hold it to. */
  readonly publisher?: string;
  /** The version to take, if not the newest that fits. */
  readonly version?: string;
}

export function fetchFromRegistry({
  name,
  range,
  registry,
  base,
  ...wanted
}: Wanted): Promise<{ files: Package; pin: Pin }> {
  return withRegistry(registry, base, async (read) => {
    const bytes = await read(indexPath(name));
    if (!bytes) throw new Refusal(`the registry has no module called ${name}`);
    const { publisher, versions } = readIndex(bytes, name);
    if (wanted.publisher && wanted.publisher !== publisher) {
      throw new Refusal(
        `${name} is now signed by ${publisher}, but ${LOCK_FILE} pins ${wanted.publisher}. If you trust the new key, remove its pins`,
        1,
      );
    }
    const version = semver.maxSatisfying(Object.keys(versions), wanted.version ?? (range === "latest" ? "*" : range));
    if (!version)
      throw new Refusal(
        `no version of ${name} fits ${wanted.version ?? range}. The registry has ${Object.keys(versions).join(", ")}`,
      );
    const digest = versions[version];
    const archive = await read(archivePath(name, digest));
    if (!archive) throw new Refusal(`the registry lacks ${archivePath(name, digest)}`);
    const files = unpackArchive(archive, `${name}@${version}`);
    if ((await digestOf(files)) !== digest)
      throw new Refusal(`${name}@${version} was altered: its digest is not the one that its publisher signed`, 1);
    // A password in the address stays out of the lock file, which is committed.
    return { files, pin: { digest, version, registry: registry.replace(/(https?:\/\/)[^/@]*@/i, "$1"), publisher } };
  });
}
