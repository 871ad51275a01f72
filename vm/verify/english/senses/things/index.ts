import type { Sense } from "../notation.ts";

export const THINGS: readonly Sense[] = [];
