import type { Item, Mention, Word } from "../english/syntax.ts";
import type { Span } from "../english/tokens.ts";
import { cuesFor } from "./anchor.ts";
import { type Said, valueNode } from "./assertion.ts";
import type { Reading } from "./grammar-reader.ts";

/** The run of items from a value to the nearest word for its relation. */
interface Pairing extends Span {
  readonly said: Said;
  /** The phrase for its holder lies inside it, and may have values of its own. */
  readonly hasAside: boolean;
  readonly value: Mention;
  readonly words: readonly Word[];
}

function pairingOf(said: Said, items: readonly Item[]): Pairing | undefined {
  const { wording, route, explained, bearers } = said;
  const [holder, value] = [bearers[0][0].mention, valueNode(said).mention];
  if (!wording || !holder || !value || !said.expected) return undefined;
  const words = explained.filter((word) =>
    cuesFor(word, wording, explained).some((cue) => cue.covers & wording.required),
  );
  const at = items.indexOf(value);
  const [nearest] = words
    .map((word) => items.indexOf(word))
    .filter((index) => index >= 0)
    .sort((a, b) => Math.abs(a - at) - Math.abs(b - at));
  if (nearest === undefined) return undefined;
  const [start, end] = [Math.min(nearest, at), Math.max(nearest, at) + 1];
  const isInside = (item: Item | undefined): boolean => items.slice(start, end).includes(item as Item);
  const hasAside =
    isInside(holder) ||
    route.stops.some((node) => !node.words.some((word) => words.includes(word)) && isInside(node.words[0]));
  return { said, value, words, start, end, hasAside };
}

function within(inner: Span, outer: Span): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

function cross(first: Pairing, second: Pairing): boolean {
  const [a, b] = [first.said.triple, second.said.triple];
  if (a[0] !== b[0] || a[1] === b[1] || first.value === second.value) return false;
  if (first.end <= second.start || second.end <= first.start) return false;
  if (first.words.some((word) => second.words.includes(word))) return false;
  // In "the length of the 12-floor tower is 50", one pair lies in the phrase for the other's holder.
  const [inner, outer] = within(first, second) ? [first, second] : [second, first];
  if (within(inner, outer) && outer.hasAside) return false;
  return !within(inner, outer) || first.said.kind === second.said.kind;
}

/** Two values of one thing that were each given to the other's words: "1850 students and a staff of 14200". */
export function crossedValues({ chosen, items }: Reading): [Mention, Mention] | undefined {
  const pairings = chosen.length > 1 ? chosen.flatMap((said) => pairingOf(said, items) ?? []) : [];
  for (const [index, first] of pairings.entries()) {
    const second = pairings.find((other, at) => at > index && cross(first, other));
    if (second) return [first.value, second.value];
  }
  return undefined;
}
