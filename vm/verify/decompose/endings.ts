// Claims about the present, on things that the graph shows to be over.
import type { Link } from "../../knowledge/contract.ts";
import type { Term } from "../../knowledge/terms.ts";
import { setOf } from "../english/tokens.ts";
import type { Said } from "./assertion.ts";
import type { Reading } from "./grammar-reader.ts";
import type { Scene } from "./scene.ts";

export const NOW = setOf("currently presently now still today");
const ENDINGS =
  /\b(death|died|dissol\w+|extinction|demoli\w+|ceased|defunct|closed|closure|disbanded|decommission\w*|end (date|year))\b/;
const ENDED = /^(retired|defunct|closed|deceased|scrapped|sunk|decommissioned|dissolved)$/i;

export function speaksOfNow({ items }: Reading): boolean {
  return items.some(({ folded }) => NOW.has(folded));
}

/** "Was an engineer at Volta" gives today's title to a past employer. */
export function mixesTimes(said: Said, { chosen }: Reading): boolean {
  const isToday = ({ wording, route }: Said): boolean =>
    /\b(title|role|position|department)$/.test(wording?.name ?? "") &&
    !wording?.past &&
    route.folded.some((node) => node.kind === "be" && said.route.folded.includes(node));
  return Boolean(said.wording?.past) && /employer|company/.test(said.wording?.name ?? "") && chosen.some(isToday);
}

export function hasEnded(term: Term, scene: Scene): boolean {
  const isEnding = ({ property, incoming, values }: Link): boolean => {
    const name = incoming ? "" : (scene.glossary.wordings(property)[0]?.name ?? "");
    return ENDINGS.test(name) || (name === "status" && values.every(({ label }) => ENDED.test(label)));
  };
  return Boolean(scene.things.get(term)?.links.some(isEnding));
}
