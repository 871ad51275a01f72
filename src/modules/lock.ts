import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { Refusal } from "../../vm/refusal.ts";
import { parseJson } from "./package.ts";

export const LOCK_FILE = "tardygrada.lock";
export const LOCK_VERSION = 1;
export const HEX_256 = z.string().regex(/^[0-9a-f]{64}$/);

const PIN = z.object({
  digest: HEX_256,
  commit: z
    .string()
    .regex(/^[0-9a-f]{40,64}$/)
    .optional(),
  version: z.string().optional(),
  registry: z.string().optional(),
  /** An Ed25519 public key. */
  publisher: HEX_256.optional(),
});
export type Pin = z.infer<typeof PIN>;

/** By the string of each `fork`. The programs of one folder share a lock file. */
export function readLock(folder: string): Map<string, Pin> {
  const path = join(folder, LOCK_FILE);
  if (!existsSync(path)) return new Map();
  const bytes = readFileSync(path);
  const { version } = parseJson(bytes, z.object({ version: z.int() }), path);
  if (version !== LOCK_VERSION)
    throw new Refusal(`${path} is in format ${version}, and this release reads format ${LOCK_VERSION}`);
  return new Map(Object.entries(parseJson(bytes, z.object({ forks: z.record(z.string(), PIN) }), path).forks));
}

/** Adds to the lock file, and leaves it alone if it has these pins already. */
export async function writePins(folder: string, pins: ReadonlyMap<string, Pin>): Promise<void> {
  const text = (all: Iterable<[string, Pin]>): string => {
    const forks = [...new Map(all)]
      .sort(([first], [second]) => (first < second ? -1 : 1))
      .map(([module, pin]) => [module, PIN.parse(pin)]);
    return `${JSON.stringify({ version: LOCK_VERSION, forks: Object.fromEntries(forks) }, null, 2)}\n`;
  };
  const locked = readLock(folder);
  const next = text([...locked, ...pins]);
  if (next !== text(locked)) await (await import("write-file-atomic")).default(join(folder, LOCK_FILE), next);
}
