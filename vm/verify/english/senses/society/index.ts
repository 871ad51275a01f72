import type { Sense } from "../notation.ts";

export const SOCIETY: readonly Sense[] = [];
