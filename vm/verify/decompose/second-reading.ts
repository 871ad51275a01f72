import { wordOf } from "../english/items.ts";
import { spelledOut, withSpansOpened } from "../english/paraphrase.ts";
import { reworded } from "../english/rewordings.ts";
import type { Choose, Item, Node, Word } from "../english/syntax.ts";
import { negationOn } from "./assertion.ts";
import { withNamesFused } from "./fusing.ts";
import type { Reading } from "./grammar-reader.ts";
import { isHopeless } from "./hopeless.ts";
import { isStranger } from "./obstacles.ts";
import { readByGrammar } from "./rereading.ts";
import type { Scene } from "./scene.ts";
import { withTyposMended } from "./typos.ts";

function itemsIn(node: Node): Item[] {
  return node.mention ? [node.mention] : node.words;
}

/** What a reading leaves unexplained, or explains by something that the graph does not say. */
function troubledIn({ unmet, chosen, items, parse }: Reading): Set<Item> {
  if (!parse.hasVerb) return new Set(items);
  const doubted = chosen.filter(({ expected }) => !expected);
  return new Set([
    ...unmet.flatMap((need) => ("options" in need ? itemsIn(need.dependent) : need)),
    ...(unmet.length > 0 ? items.filter(({ folded }) => folded === "it") : []),
    ...doubted.flatMap(({ route }) => [route.start, route.end, ...route.stops].flatMap(itemsIn)),
  ]);
}

function namesStranger({ unmet }: Reading): boolean {
  return unmet.some((need) => !("options" in need) && isStranger(need));
}

function isBorneOut({ unmet, chosen }: Reading): boolean {
  return unmet.length === 0 && chosen.every(({ expected, route }) => expected && negationOn(route).length === 0);
}

/** Reads a claim by the grammar and, if that falls short, again in plainer words. */
export function bestReading(
  layOutAsWritten: (choose: Choose) => Item[],
  text: string,
  scene: Scene,
  claimStart: number,
): Reading {
  const word = (folded: string, at: Item): Word =>
    wordOf({ ...at, text: folded }, folded, text, scene.glossary.dictionary);
  const layOut = (choose: Choose): Item[] => withSpansOpened(layOutAsWritten(choose), word);
  const first = readByGrammar(layOut, scene, claimStart);
  const troubled = troubledIn(first);
  if (troubled.size === 0) return first;
  // Only a rewording that is certain is worth having where it cannot be borne out.
  if (namesStranger(first) || isHopeless(first, scene)) troubled.clear();
  const spelt = first.unmet.length > 0 ? spelledOut(first.items, word) : undefined;
  if (spelt) {
    const fused = withNamesFused(spelt, new Set(spelt.map((item) => item.start)), scene);
    const second = readByGrammar(() => fused, scene, claimStart);
    return second.unmet.length === 0 ? second : first;
  }
  const starts = new Set([...troubled].map((item) => item.start));
  let certain = true;
  const plainer = (items: readonly Item[]): readonly Item[] => {
    const mended = withTyposMended(items, starts, scene, word);
    const fused = starts.size > 0 ? withNamesFused(mended, starts, scene) : mended;
    const other = reworded(fused, starts, word);
    certain &&= mended === items && (other?.certain ?? true);
    return other?.items ?? fused;
  };
  if (plainer(first.items) === first.items) return first;
  const second = readByGrammar((choose) => plainer(layOut(choose)), scene, claimStart);
  // A rewording that is only possible may support a claim, but never accuse it.
  return (certain ? second.unmet.length === 0 : isBorneOut(second)) ? second : first;
}
