import { COUNTS } from "./measures/counts.ts";
import { MONEY } from "./measures/money.ts";
import { PHYSICAL } from "./measures/physical.ts";
import { PREMISES } from "./measures/premises.ts";
import { RESULTS } from "./measures/results.ts";
import { SIZES } from "./measures/sizes.ts";
import type { Sense } from "./notation.ts";

/** Relations whose values are numbers. No order of words can make such a value the holder, so verbs need no links. */
export const MEASURES: readonly Sense[] = [...SIZES, ...COUNTS, ...MONEY, ...PHYSICAL, ...PREMISES, ...RESULTS];
