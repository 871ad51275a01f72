/** Shorter texts coincide by chance, as two honest workers may both say "All tests pass". */
export const MIN_WORDS_TO_COMPARE = 20;
const MAX_WORDS = 4000;

/** A text as hashes of its words, so that it can be kept and compared without the words themselves. */
export type Fingerprint = readonly number[];

export function fingerprint(text: string): Fingerprint {
  const words =
    text
      .normalize("NFKC")
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? [];
  return words.slice(0, MAX_WORDS).map((word) => {
    let hash = 0x811c9dc5;
    for (let index = 0; index < word.length; index++) hash = Math.imul(hash ^ word.charCodeAt(index), 0x01000193);
    return hash >>> 8;
  });
}

/** Three neighbouring words as one number. */
function runAt(words: Fingerprint, index: number): number {
  return Math.imul(Math.imul(words[index], 0x9e3779b1) ^ words[index + 1], 0x85ebca6b) ^ words[index + 2];
}

/**
 * The share of `later`'s words that lie in a run of three also found in `earlier`. Counting covered words, not shared
 * runs, means that a changed word costs one word and not three, and that moved sentences cost nothing.
 */
export function copiedShare(later: Fingerprint, earlier: Fingerprint): number {
  if (later.length < MIN_WORDS_TO_COMPARE || earlier.length < MIN_WORDS_TO_COMPARE) return 0;
  const runs = new Set<number>();
  for (let index = 0; index + 2 < earlier.length; index++) runs.add(runAt(earlier, index));
  let covered = 0;
  let coveredTo = 0;
  for (let index = 0; index + 2 < later.length; index++) {
    if (!runs.has(runAt(later, index))) continue;
    covered += index + 3 - Math.max(index, coveredTo);
    coveredTo = index + 3;
  }
  return covered / later.length;
}

/** From 0 to 1: how much of `later` is taken from `earlier`. */
export function similarity(later: string, earlier: string): number {
  return copiedShare(fingerprint(later), fingerprint(earlier));
}
