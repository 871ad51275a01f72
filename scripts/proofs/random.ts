export interface Random {
  /** A whole number from 0 up to, and not including, the bound. */
  below(bound: number): number;
  chance(probability: number): boolean;
}

/** A linear congruential generator, read from its high bits. One seed gives one run on every machine. */
export function seeded(seed: number): Random {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  const next = (): number => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return state / 2 ** 32;
  };
  return { below: (bound) => Math.floor(next() * bound), chance: (probability) => next() < probability };
}
