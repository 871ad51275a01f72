/** Weakest first, so that an index compares. */
export const STRENGTHS = [
  "Refuted",
  "Contested",
  "Hypothetical",
  "Attested",
  "Evidenced",
  "Proven",
  "Axiomatic",
] as const;
export type Strength = (typeof STRENGTHS)[number];

/** Least protected first. */
export const TIERS = ["mutable", "let", "verified", "hardened", "sovereign"] as const;
export type Tier = (typeof TIERS)[number];

export function atLeast(strength: Strength, floor: Strength): boolean {
  return STRENGTHS.indexOf(strength) >= STRENGTHS.indexOf(floor);
}

export function weaker(first: Strength, second: Strength): Strength {
  return atLeast(first, second) ? second : first;
}

export function tierAtLeast(tier: Tier, floor: Tier): boolean {
  return TIERS.indexOf(tier) >= TIERS.indexOf(floor);
}
