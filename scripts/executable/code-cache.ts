// V8 accepts cached bytecode only from a process with the very same snapshot. So the executable is first made with
// blank room for the cache; run in that state, it writes the cache, and the build copies that into the room.
import { setFlagsFromString } from "node:v8";
import { Script } from "node:vm";

export const CACHE_ASSET = "code-cache";

/** The bytecode of every function of every chunk: a length, a JSON index of that length, and the caches. */
export function encodeCodeCache(chunks: Iterable<readonly [name: string, source: string]>): Buffer {
  const index: Record<string, [start: number, end: number]> = {};
  let size = 0;
  const caches = [...chunks].map(([name, source]) => {
    setFlagsFromString("--no-lazy");
    const script = new Script(source, { filename: name });
    // V8 rejects a cache that was written under other flags.
    setFlagsFromString("--lazy");
    const cache = script.createCachedData();
    index[name] = [size, size + cache.length];
    size += cache.length;
    return cache;
  });
  const json = Buffer.from(JSON.stringify(index));
  const length = Buffer.alloc(4);
  length.writeUInt32LE(json.length);
  return Buffer.concat([length, json, ...caches]);
}

export function isBlank(asset: Buffer): boolean {
  return asset.readUInt32LE(0) === 0;
}

export function decodeCodeCache(asset: Buffer): (name: string) => Buffer {
  const indexEnd = 4 + asset.readUInt32LE(0);
  const index: Record<string, [number, number]> = JSON.parse(asset.toString("utf8", 4, indexEnd));
  return (name) => asset.subarray(indexEnd).subarray(...index[name]);
}
