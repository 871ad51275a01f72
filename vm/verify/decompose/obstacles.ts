import type { Item, Mention } from "../english/syntax.ts";
import type { Obstacle } from "../layer.ts";
import { rivalAntecedent } from "./antecedents.ts";
import { negationOn } from "./assertion.ts";
import { crossedValues } from "./crossing.ts";
import { misplaced, rivalBearers, tellApart } from "./doubts.ts";
import type { Reading } from "./grammar-reader.ts";
import { overreachIn } from "./overreach.ts";
import type { Scene } from "./scene.ts";

const MAX_QUOTED = 4;

/** Neighbouring items as the text has them, in quotes. */
function quote(items: readonly Item[], text: string): string {
  const spans: { start: number; end: number }[] = [];
  for (const { start, end } of items.toSorted((a, b) => a.start - b.start)) {
    const last = spans.at(-1);
    if (last && /^(?:[\s,-]|\b(?:of|the|a|an|in|to|by)\b)*$/.test(text.slice(last.end, start)))
      last.end = Math.max(end, last.end);
    else spans.push({ start, end });
  }
  return spans
    .slice(0, MAX_QUOTED)
    .map(({ start, end }) => `"${text.slice(start, end)}"`)
    .join(", ");
}

export function isStranger(item: Item): item is Mention {
  return item.kind === "mention" && item.candidates.length === 0 && !item.quantity && !item.when;
}

/** Why a reading does not account for the whole claim in one way, if it does not. */
export function obstacleIn(reading: Reading, scene: Scene, text: string): Obstacle | undefined {
  const hedge = [...reading.parse.unasserted].find(([sentence]) => sentence >= reading.firstSentence)?.[1];
  if (hedge === "?")
    return { unknown: "not-an-assertion", reason: "A question claims nothing. State the answer instead." };
  if (hedge && reading.parse.strays.some((stray) => stray.folded === hedge))
    return {
      unknown: "not-an-assertion",
      reason: `"${hedge}" makes this something other than a plain statement. State only what is so.`,
    };

  const items = reading.unmet.flatMap((need): Item[] => ("options" in need ? [] : [need]));
  const strangers = items.filter(isStranger);
  if (strangers.length > 0)
    return { unknown: "no-such-thing", reason: `The graph has nothing named ${quote(strangers, text)}.` };
  const words = items.filter((item) => item.kind !== "mention");
  if (words.length > 0)
    return {
      unknown: "unreadable",
      reason: `Could not match ${quote(words, text)} to anything that the graph says of the things named.`,
    };
  if (reading.unmet.length > 0 || hedge) {
    const loose = reading.unmet.flatMap((need): Item[] =>
      "options" in need ? (need.dependent.mention ? [need.dependent.mention] : need.dependent.words) : [need],
    );
    return {
      unknown: "unreadable",
      reason: `Could not tell how ${quote(loose, text) || "a part of the claim"} relates to the rest. Use one short sentence for each fact.`,
    };
  }
  const hasLoneNegation = reading.parse.nodes.some(
    (node) =>
      node.negated &&
      node.sentence >= reading.firstSentence &&
      !reading.chosen.some(({ route }) => negationOn(route).includes(node)),
  );
  if (!reading.parse.hasVerb || hasLoneNegation || reading.chosen.length === 0)
    return { unknown: "unreadable", reason: "Could not find a statement about anything in the graph." };

  const crossed = crossedValues(reading);
  if (crossed)
    return {
      unknown: "ambiguous",
      reason: `Could not tell which words ${quote(crossed, text)} go with. Put each next to its relation.`,
    };
  const overreach = overreachIn(reading, scene);
  if (overreach) return { unknown: "silent", reason: overreach };
  const place = misplaced(reading, scene);
  if (place)
    return {
      unknown: "silent",
      reason: `The graph does not put ${scene.label(place.inner)} in ${scene.label(place.outer)}.`,
    };
  const bearers = rivalBearers(reading, scene);
  if (bearers) {
    const readings = bearers.terms.map((term) => tellApart(term, scene));
    return {
      unknown: "ambiguous",
      reason: `"${bearers.node.mention?.text}" names ${readings.length} things, and the claim is not true of them all. Say which is meant.`,
      readings,
    };
  }
  const antecedent = rivalAntecedent(reading, scene);
  if (!antecedent) return undefined;
  const [subject, property] = antecedent.said.triple;
  const readings = [antecedent.rival, subject].map((term) => scene.label(term));
  return {
    unknown: "ambiguous",
    reason: `The words about ${scene.glossary.label(property)} are most naturally about ${readings[0]}, and are not true of it. Repeat the name.`,
    readings,
  };
}
