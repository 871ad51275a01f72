// The executable's module system. It runs once, while the snapshot is taken, and its closures live on in it.
import { writeFileSync } from "node:fs";
import { getAssetKeys, getRawAsset } from "node:sea";
import { startupSnapshot } from "node:v8";
import { Script } from "node:vm";
import { CACHE_ASSET, decodeCodeCache, encodeCodeCache, isBlank } from "./code-cache.ts";
import { forbidMachineState } from "./purity.ts";

type Chunk = (module: { exports: unknown }, require: (name: string) => unknown) => void;

declare const RESIDENT_CHUNKS: Record<string, Chunk>;
declare const ENTRY: string;

/** Their native state cannot be serialised, or few commands need them. */
const LOADED_ON_USE = /^(node:)?(sqlite|https?|http2|tls|worker_threads|readline|zlib|inspector|module|perf_hooks)$/;

const loaded = new Map<string, { exports: unknown }>();

function load(name: string): unknown {
  if (!name.startsWith("./")) return builtIn(name);
  let module = loaded.get(name);
  if (!module) {
    module = { exports: {} };
    (RESIDENT_CHUNKS[name] ?? compile(name))(module, load);
    loaded.set(name, module);
  }
  return module.exports;
}

function builtIn(name: string): unknown {
  const real = (): Record<string | symbol, unknown> | undefined => process.getBuiltinModule(name) as never;
  if (startupSnapshot.isBuildingSnapshot() && LOADED_ON_USE.test(name)) {
    return new Proxy({}, { get: (_, key) => real()?.[key] });
  }
  const module = real();
  if (!module) throw Object.assign(new Error(`Cannot find module '${name}'`), { code: "MODULE_NOT_FOUND" });
  return module;
}

function asset(name: string): Buffer {
  return Buffer.from(getRawAsset(name) as ArrayBuffer);
}

let cacheOf: ((name: string) => Buffer) | undefined;

function compile(name: string): Chunk {
  cacheOf ??= decodeCodeCache(asset(CACHE_ASSET));
  return new Script(asset(name).toString("latin1"), { filename: name, cachedData: cacheOf(name) }).runInThisContext();
}

startupSnapshot.addDeserializeCallback(() => {
  if (!isBlank(asset(CACHE_ASSET))) return;
  const names = getAssetKeys().filter((name) => name.startsWith("./"));
  writeFileSync(CACHE_ASSET, encodeCodeCache(names.map((name) => [name, asset(name).toString("latin1")])));
  process.exit();
});

const allow = forbidMachineState();
startupSnapshot.addSerializeCallback(allow);
load(ENTRY);
for (const name of Object.keys(RESIDENT_CHUNKS)) load(name);
