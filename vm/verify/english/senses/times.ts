import type { Sense } from "./notation.ts";
import { HISTORIES } from "./times/histories.ts";
import { LIVES } from "./times/lives.ts";
import { RECORDS } from "./times/records.ts";

/** Relations whose values are dates. */
export const TIMES: readonly Sense[] = [...LIVES, ...HISTORIES, ...RECORDS];
