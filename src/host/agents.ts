import { randomBytes } from "node:crypto";
import { mkdir, readFile, rm } from "node:fs/promises";
import { join, resolve } from "node:path";
import type { Dumps } from "../../vm/agents/archive.ts";
import type { AgentSpace, SpaceOptions } from "../../vm/agents/contract.ts";
import { Space, type SpaceParts } from "../../vm/agents/space.ts";
import type { Certifier } from "../../vm/consensus/contract.ts";
import type { Store } from "../../vm/ledger/contract.ts";
import { messageOf } from "../../vm/refusal.ts";
import { nativePages } from "./native/pages.ts";

export interface HostSpaceOptions extends SpaceOptions {
  /** Seals sovereigns. The default is replicas in this process. */
  readonly certifier?: Certifier | (() => Promise<Certifier>);
  /** Where the store was opened. If that is a folder, idle sovereigns are dumped into it. */
  readonly place?: string;
}

export function dumpFolder(folder: string): Dumps {
  return {
    async save(key, text) {
      await mkdir(folder, { recursive: true, mode: 0o700 });
      const { default: writeWhole } = await import("write-file-atomic");
      await writeWhole(join(folder, key), text, { mode: 0o600 });
    },
    // A dump that cannot be read is as good as none: the caller reports the damage that it was wanted for.
    load: (key) => readFile(join(folder, key), "utf8").catch(() => undefined),
    remove: (key) => rm(join(folder, key), { force: true }),
  };
}

/** What a space needs of this machine. */
export function hostParts(store: Store, options: Pick<HostSpaceOptions, "certifier" | "place">): SpaceParts {
  const { certifier: given, place } = options;
  const isFolder = place !== undefined && place !== ":memory:" && !place.includes("://");
  const open = async (): Promise<Certifier> => {
    if (given) return typeof given === "function" ? given() : given;
    return (await import("../../vm/consensus/certifier.ts")).createCertifier(store);
  };
  let certifier: Promise<Certifier> | undefined;
  return {
    store,
    pages: nativePages,
    now: () => performance.now(),
    randomHex: () => randomBytes(16).toString("hex"),
    certifier: () => {
      certifier ??= open();
      return certifier;
    },
    dumps: isFolder ? dumpFolder(resolve(place, "sovereigns")) : undefined,
  };
}

/** A space that sweeps itself on a timer, which does not keep the process alive. */
class SweptSpace extends Space {
  readonly #timer: NodeJS.Timeout;

  constructor(parts: SpaceParts, options: SpaceOptions) {
    super(parts, options);
    const interval = options.declarations.reduce(
      (shortest, { semantics }) => Math.min(shortest, semantics.lifecycle.gc_interval_ms),
      options.semantics.lifecycle.gc_interval_ms,
    );
    const warn = (error: unknown): void => console.error(`tardygrada: a lifecycle sweep failed: ${messageOf(error)}`);
    this.#timer = setInterval(() => this.sweep().catch(warn), interval).unref();
  }

  override close(): Promise<void> {
    clearInterval(this.#timer);
    return super.close();
  }
}

/** Close the space before its store. */
export function openAgentSpace(store: Store, options: HostSpaceOptions): AgentSpace {
  return new SweptSpace(hostParts(store, options), options);
}
