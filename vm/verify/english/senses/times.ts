import type { Sense } from "./notation.ts";

/** Relations whose values are dates. */
export const TIMES: readonly Sense[] = [];
