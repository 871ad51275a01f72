import { existsSync, readFileSync } from "node:fs";
import { dirname, isAbsolute, posix, resolve } from "node:path";
import { Refusal } from "../../vm/refusal.ts";
import { type ForkResolver, MAX_FORKS, type Module } from "../check/declare.ts";
import { decodeText } from "../host/input.ts";
import { copyFolder, copyState, keepCopy, removeCopy } from "./cache.ts";
import { LOCK_FILE, type Pin, readLock } from "./lock.ts";
import { digestOf, mainFileOf, nameBelow, type Package, readPackage } from "./package.ts";
import { hostOf, namedIn, type Source, sourceOf } from "./source.ts";

export interface Fetching {
  /** `cached` fetches nothing, `repair` also replaces an altered copy, and `update` also moves the pins. */
  readonly mode: "cached" | "fetch" | "repair" | "update";
  readonly registry?: string;
  /** From `--allow-net`. A module's own git forks name hosts that the user did not. */
  readonly hosts?: readonly string[];
}

export interface Resolution {
  readonly resolveFork: ForkResolver;
  /** What the lock file should hold, once the forks are verified. */
  readonly pins: ReadonlyMap<string, Pin>;
}

/** A source file of a module's copy. */
interface Copied extends Module {
  readonly path: string;
  readonly root: string;
  /** What the copy's folder is called in messages. */
  readonly label: string;
}

const HINT = "`tardygrada fork PROGRAM` fetches and verifies forks, and with --update accepts new content";

class Resolver {
  readonly pins = new Map<string, Pin>();
  readonly modules = new Map<string, Copied>();
  private readonly locked: ReadonlyMap<string, Pin>;
  private readonly folder: string;
  private readonly fetching: Fetching;

  constructor(folder: string, fetching: Fetching) {
    this.folder = folder;
    this.fetching = fetching;
    this.locked = readLock(folder);
  }

  async find(written: string, forker: Copied | undefined): Promise<Copied> {
    const source = sourceOf(written);
    if (forker && source.kind === "path")
      return this.moduleAt(mainFileOf(resolve(dirname(forker.path), source.path)), forker.root, forker.label);
    if (forker && source.kind === "git") this.requireReachable(source.url);
    const pin = this.pins.get(written) ?? (await this.copy(written, source));
    this.pins.set(written, pin);
    const root = copyFolder(pin.digest);
    // Whoever made the copy, what it names must stay inside it.
    readPackage(root);
    const isFile =
      source.kind === "path" &&
      mainFileOf(resolve(this.folder, written)).startsWith(`${resolve(this.folder, written)}.`);
    return this.moduleAt(
      mainFileOf(root),
      root,
      isFile || written.endsWith(".tardy") ? posix.dirname(written) : written,
    );
  }

  private requireReachable(url: string): void {
    const host = hostOf(url);
    const { hosts } = this.fetching;
    if (!host) throw new Refusal("a repository on this machine escapes the package that names it");
    const isKnown = [...this.locked.keys()].some((written) => hostOf(written.replace(/^git\+/, "")) === host);
    if (!isKnown && !(hosts?.length === 0 || hosts?.includes(host)))
      throw new Refusal(`a module may reach ${host} only with --allow-net=${host}`);
  }

  private moduleAt(path: string, root: string, label: string): Copied {
    const name = posix.join(label.replace(/^.*:\/\//, ""), nameBelow(root, path));
    if (this.modules.size >= MAX_FORKS) throw new Refusal(`a program may have at most ${MAX_FORKS} forks`);
    const locate = (file: string): string => resolve(dirname(path), file);
    const module = this.modules.get(path) ?? {
      name,
      text: decodeText(readFileSync(path), name),
      path,
      root,
      label,
      locate,
    };
    this.modules.set(path, module);
    return module;
  }

  /** Makes sure that the cache has a whole copy, and that it is the pinned one. */
  private async copy(written: string, source: Source): Promise<Pin> {
    const { mode } = this.fetching;
    const pinned = mode === "update" ? undefined : this.locked.get(written);
    // A module that is at hand is compared with its pin. One that has gone is served by its copy.
    const isAtHand = source.kind === "path" && existsSync(mainFileOf(resolve(this.folder, source.path)));
    if (pinned && !isAtHand && (await this.isCopied(pinned.digest))) return pinned;
    if (mode === "cached" && source.kind !== "path") throw new Refusal("it has not been fetched yet");
    const { files, pin } = await this.fetch(written, source, pinned);
    if (pinned && pin.digest !== pinned.digest) {
      throw new Refusal(
        `it was altered: its digest is ${pin.digest.slice(0, 16)}…, and ${LOCK_FILE} pins ${pinned.digest.slice(0, 16)}…`,
      );
    }
    if (!(await this.isCopied(pin.digest))) keepCopy(files, pin.digest);
    return pin;
  }

  private async isCopied(digest: string): Promise<boolean> {
    const state = await copyState(digest);
    if (state !== "altered") return state === "whole";
    if (this.fetching.mode === "cached" || this.fetching.mode === "fetch")
      throw new Refusal(`its cache entry was altered: ${copyFolder(digest)}`);
    removeCopy(digest);
    return false;
  }

  private async fetch(written: string, source: Source, pinned: Pin | undefined): Promise<{ files: Package; pin: Pin }> {
    const read = async (path: string, commit?: string): Promise<{ files: Package; pin: Pin }> => {
      const files = readPackage(path);
      return { files, pin: { digest: await digestOf(files), commit } };
    };
    if (source.kind === "path") return read(resolve(this.folder, source.path));
    if (source.kind === "git") {
      const { git, withClone } = await import("./git.ts");
      return withClone({ url: source.url, ref: pinned?.commit ?? source.ref }, this.folder, async (clone) =>
        read(clone, await git(clone, "rev-parse", "HEAD")),
      );
    }
    const earlier =
      this.locked.get(written) ?? [...this.locked].find(([other]) => other.startsWith(`${source.name}@`))?.[1];
    const registry =
      this.fetching.registry ?? earlier?.registry ?? [...this.locked.values()].find((pin) => pin.registry)?.registry;
    if (!registry) throw new Refusal("no registry is named: give --registry, or set TARDYGRADA_REGISTRY");
    const { fetchFromRegistry } = await import("./registry.ts");
    const portable = isAbsolute(registry) ? nameBelow(this.folder, registry) || "." : registry;
    return fetchFromRegistry({
      ...source,
      registry: portable,
      base: this.folder,
      publisher: earlier?.publisher,
      version: pinned?.version,
    });
  }
}

/** Copies every module that the program forks, so that the compiler can have them with no I/O. */
export async function resolveForks(program: Module, folder: string, fetching: Fetching): Promise<Resolution> {
  const resolver = new Resolver(folder, fetching);
  const found = new Map<Module, Map<string, ReturnType<ForkResolver>>>([[program, new Map()]]);
  for (const [forker, forks] of found) {
    for (const written of new Set(namedIn(forker.text).forks)) {
      try {
        const module = await resolver.find(written, forker === program ? undefined : (forker as Copied));
        forks.set(written, module);
        if (!found.has(module)) found.set(module, new Map());
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        forks.set(written, { refused: error.message, hint: HINT });
      }
    }
  }
  return {
    pins: resolver.pins,
    resolveFork: (written, forker) => found.get(forker)?.get(written) as ReturnType<ForkResolver>,
  };
}
