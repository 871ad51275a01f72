import { createRequire } from "node:module";

/** Loads ffi-rs. The executable's build swaps the call for one that unpacks the addon first. */
export function loadFfi(): typeof import("ffi-rs") {
  return createRequire(import.meta.url)("ffi-rs");
}
