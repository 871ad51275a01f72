import type { Mention, Word } from "../english/syntax.ts";
import type { Span } from "../english/tokens.ts";
import { cuesFor } from "./anchor.ts";
import type { Said } from "./assertion.ts";

/** The stretch of text from a value to the nearest word for its relation. */
interface Pairing extends Span {
  readonly said: Said;
  readonly holder: Mention;
  readonly value: Mention;
  readonly words: readonly Word[];
}

function pairingOf(said: Said): Pairing | undefined {
  const { wording, route, explained, bearers } = said;
  const [holder, value] = (bearers[0][0] === route.start ? [route.start, route.end] : [route.end, route.start]).map(
    (node) => node.mention,
  );
  if (!wording || !holder || !value || !said.expected) return undefined;
  const words = explained.filter((word) =>
    cuesFor(word, wording, explained).some((cue) => cue.covers & wording.required),
  );
  const [nearest] = words.toSorted((a, b) => Math.abs(a.start - value.start) - Math.abs(b.start - value.start));
  return (
    nearest && {
      said,
      holder,
      value,
      words,
      start: Math.min(nearest.start, value.start),
      end: Math.max(nearest.end, value.end),
    }
  );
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
  const isAside = outer.said.route.stops.some(
    ({ words }) => words[0]?.start > outer.start && words[0].start < inner.start,
  );
  if (within(inner, outer) && (within(outer.holder, outer) || (isAside && inner.said.kind === "edge"))) return false;
  return !within(inner, outer) || first.said.kind === second.said.kind;
}

/** Two values of one thing that were each given to the other's words: "1850 students and a staff of 14200". */
export function crossedValues(chosen: readonly Said[]): [Mention, Mention] | undefined {
  const pairings = chosen.length > 1 ? chosen.flatMap((said) => pairingOf(said) ?? []) : [];
  for (const [index, first] of pairings.entries()) {
    const second = pairings.find((other, at) => at > index && cross(first, other));
    if (second) return [first.value, second.value];
  }
  return undefined;
}
