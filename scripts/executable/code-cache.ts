import { setFlagsFromString } from "node:v8";
import { Script } from "node:vm";

/** V8's bytecode for every function of a script, so that a run compiles none of it. */
export function codeCache(source: string): Buffer {
  setFlagsFromString("--no-lazy");
  const script = new Script(source);
  // V8 rejects a cache that was written under other flags.
  setFlagsFromString("--lazy");
  return script.createCachedData();
}
