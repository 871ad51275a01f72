import type { Item, Mention } from "../english/syntax.ts";
import { isCapitalised } from "../english/tokens.ts";
import { type Said, valueNode } from "./assertion.ts";
import type { Reading } from "./grammar-reader.ts";
import type { Scene } from "./scene.ts";
import { knownOf, valueHolds } from "./values.ts";

function isAnyonesValue(mention: Mention, scene: Scene): boolean {
  for (const { links } of scene.things.values()) {
    for (const { property, values, incoming } of links) {
      for (const { term } of incoming ? [] : values) {
        const known = knownOf(term);
        if (known && valueHolds(mention, known, scene.glossary.wordings(property)[0]?.unit)) return true;
      }
    }
  }
  return false;
}

function isLinked({ candidates }: Mention, scene: Scene): boolean {
  for (const other of scene.things.keys()) if (candidates.some(({ term }) => scene.joined(term, other))) return true;
  return false;
}

function isSpareFigure(mention: Mention, chosen: readonly Said[]): boolean {
  const isUsed = ({ expected, route }: Said): boolean =>
    expected === true && (route.start.mention === mention || route.end.mention === mention);
  return (mention.quantity ?? mention.when) !== undefined && !chosen.some(isUsed);
}

/**
 * Whether the claim relates something to a name or figure that the graph ties to nothing else in it. No other way to
 * read the words will be borne out then, so none need be tried.
 */
export function isHopeless({ chosen, items }: Reading, scene: Scene): boolean {
  return chosen.some((said) => {
    const { kind, expected } = said;
    const { mention } = valueNode(said);
    if (expected || !mention || (kind !== "edge" && kind !== "value")) return false;
    if (isLinked(mention, scene)) return false;
    if (mention.quantity ?? mention.when) return !isAnyonesValue(mention, scene);
    // A common word may turn out to be no name, and a name may be compared, or hold a text or figure.
    const mayGoWith = (item: Item): boolean =>
      item.kind === "mention"
        ? isSpareFigure(item, chosen) ||
          item.candidates.some(({ term }) => mention.candidates.some((each) => scene.joined(each.term, term)))
        : item.folded === "than";
    return isCapitalised(mention.text) && !items.some(mayGoWith);
  });
}
