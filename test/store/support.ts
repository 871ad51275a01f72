import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { run } from "../../src/host/store/driver.ts";
import { openStore } from "../../src/host/store/open.ts";

export const PROGRAM = "test";

/** A store that is closed after the test. */
export async function open(place, options = {}) {
  const store = await openStore(place, options);
  onTestFinished(() => store.close());
  return store;
}

export function write(address, value, more = {}) {
  const parent = address.slice(0, Math.max(0, address.lastIndexOf(".")));
  return { address, state: { parent, type: "str", tier: "mutable", value: JSON.stringify(value), ...more } };
}

export function commit(store, writes, more = {}) {
  return store.commit({ program: PROGRAM, actor: "tester", writes, ...more });
}

export function put(store, values) {
  const writes = Object.entries(values).map(([address, value]) => write(address, value));
  return commit(store, writes);
}

export async function storedValue(store, address) {
  const state = (await store.get(PROGRAM, address))?.state;
  return state && JSON.parse(state.value);
}

export function entry(kind, subject, body = null, more = {}) {
  return { kind, subject, actor: "tester", body, ...more };
}

/** Changes the database behind the store's back. */
export function sql(store, text, ...params) {
  return store.driver.write(run(text, ...params));
}

export async function found(store, text, more = {}) {
  return (await store.search({ program: PROGRAM, text, ...more })).hits.map(({ record }) => record.address);
}

/** Every byte in a folder, with the write-ahead log and free pages. */
export function bytesIn(folder) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((file) => file.isFile());
  return Buffer.concat(files.map((file) => readFileSync(join(file.parentPath, file.name))));
}
