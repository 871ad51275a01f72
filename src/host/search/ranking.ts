import { run, type Work } from "../store/driver.ts";
import type { Space } from "./indexing.ts";
import { keywordsOf } from "./keywords.ts";
import { type Doc, SEARCH_DIALECTS } from "./tables.ts";

/** A word in more agents than this is common, and its matches are not all read. */
const COMMON = 200;
const MOST_WORDS = 24;
const KEYWORD_SHARE = 0.3;
/** The model tells numbers and codes apart poorly, so the words that hold a digit count for more. */
const CODE_WEIGHT = 3;

export interface KeywordMatch {
  /** How much each of the query's terms counts. They add up to 1. */
  readonly weights: ReadonlyMap<string, number>;
  readonly docs: readonly Doc[];
  /** The largest share of the words that an agent outside `docs` can hold. */
  readonly ceiling: number;
}

/** The agents that hold every word of the text or its rarest ones, at a cost that common words do not raise. */
export function* matchKeywords(
  space: Space,
  text: string,
  scope: string | undefined,
  limit: number,
): Work<KeywordMatch> {
  const { matching } = SEARCH_DIALECTS[space.dialect];
  const within = scope ? [space.terms.scope(scope)] : [];
  const weights = new Map<string, number>();
  const tally = new Map<number, number>();
  let commonWeight = 0;
  for (const word of keywordsOf(text).slice(0, MOST_WORDS)) {
    const term = space.terms.word(word);
    const found = yield* matching([term, ...within], COMMON);
    const weight = Math.log(2 + (5 * COMMON) / (1 + found.length)) * (/\p{N}/u.test(word) ? CODE_WEIGHT : 1);
    weights.set(term, weight);
    if (found.length >= COMMON) commonWeight += weight;
    for (const { id } of found) tally.set(id, (tally.get(id) ?? 0) + weight);
  }
  if (tally.size === 0) return { weights: new Map(), docs: [], ceiling: 0 };
  const complete = weights.size > 1 ? yield* matching([...weights.keys(), ...within], limit) : [];
  const partial = [...tally].sort((first, second) => second[1] - first[1]);
  const ids = [...complete.map(({ id }) => id), ...partial.slice(0, limit).map(([id]) => id)];
  const total = weights.values().reduce((sum, weight) => sum + weight);
  return {
    weights: new Map(Array.from(weights, ([term, weight]) => [term, weight / total])),
    docs: yield* run<Doc>("SELECT id, address, version, terms FROM search_docs WHERE id IN (?...)", ids),
    ceiling: Math.min(1, (commonWeight + (partial[limit]?.[1] ?? 0)) / total),
  };
}

export function* docsAt(space: Space, addresses: readonly string[]): Work<Doc[]> {
  const sql = "SELECT id, address, version, terms FROM search_docs WHERE address IN (?...) AND space = ?";
  return yield* run<Doc>(sql, addresses, space.id);
}

/** The share of words is cubed, so that one stray word in common does not outrank meaning, while a full match does. */
export function scoreOf(doc: Doc, weights: KeywordMatch["weights"], cosine: number | undefined): number {
  let share = 0;
  for (const [term, weight] of weights) if (doc.terms.includes(term)) share += weight;
  // Until an agent has a vector, its words stand in for its meaning.
  return blend(cosine ?? share ** 2, share);
}

function blend(cosine: number, share: number): number {
  return (1 - KEYWORD_SHARE) * Math.min(Math.max(cosine, 0), 1) + KEYWORD_SHARE * share ** 3;
}

/** The agents found by meaning alone that could still be among the best `count`, whatever words they hold. */
export function contenders(cosines: ReadonlyMap<string, number>, keywords: KeywordMatch, count: number): string[] {
  const known = new Set(keywords.docs.map(({ address }) => address));
  const others = [...cosines].filter(([address]) => !known.has(address));
  const floors = [
    ...keywords.docs.map((doc) => scoreOf(doc, keywords.weights, cosines.get(doc.address))),
    ...others.map(([, cosine]) => blend(cosine, 0)),
  ];
  const bar = floors.sort((first, second) => second - first)[count - 1] ?? 0;
  return others.filter(([, cosine]) => blend(cosine, keywords.ceiling) >= bar).map(([address]) => address);
}
