import { join } from "node:path";
import { isSea } from "node:sea";

/** The absolute command line that starts this program again. */
export function selfCommand(): [string, ...string[]] {
  return isSea() ? [process.execPath] : [process.execPath, join(import.meta.dirname, "../cli/main.ts")];
}
