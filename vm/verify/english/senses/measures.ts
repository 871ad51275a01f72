import type { Sense } from "./notation.ts";

/** Relations whose values are numbers. No order of words can make such a value the holder. */
export const MEASURES: readonly Sense[] = [];
