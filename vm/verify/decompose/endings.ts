// Claims about the present, on things that the graph shows to be over.
import type { Link } from "../../knowledge/contract.ts";
import type { Term } from "../../knowledge/terms.ts";
import type { Item } from "../english/syntax.ts";
import { setOf } from "../english/tokens.ts";
import { type Said, valueNode } from "./assertion.ts";
import type { Reading } from "./grammar-reader.ts";
import type { Scene } from "./scene.ts";

const NOW = setOf("current currently presently now still today");
const ENDINGS =
  /\b(death|died|dissol\w+|extinction|demoli\w+|ceased|defunct|closed|closure|disbanded|decommission\w*|end (date|year)|term end)\b/;
const ENDED =
  /^(retired|defunct|closed|deceased|scrapped|sunk|decommissioned|dissolved|terminated|resigned|left|former)$/i;
/** What a person holds for a time. */
const POSTS = /\b(office|title|position|role)$/;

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

/** The names of the relations by which the graph shows a thing to be over. */
function endingsOf(term: Term, scene: Scene): string[] {
  const nameOf = ({ property }: Link): string => scene.glossary.wordings(property)[0]?.name ?? "";
  const isEnding = (link: Link): boolean =>
    ENDINGS.test(nameOf(link)) || (nameOf(link) === "status" && link.values.every(({ label }) => ENDED.test(label)));
  return (scene.things.get(term)?.links ?? []).filter((link) => !link.incoming && isEnding(link)).map(nameOf);
}

export function hasEnded(term: Term, scene: Scene): boolean {
  return endingsOf(term, scene).length > 0;
}

/** The thing that is over, though the words say that it still goes on. */
export function endedIn(said: Said, { items }: Reading, scene: Scene): Term | undefined {
  const { route, triple, wording } = said;
  if (route.joints.some(({ role }) => role === "since")) return hasEnded(triple[0], scene) ? triple[0] : undefined;
  const verb = [...route.stops, ...route.folded].find(({ kind }) => kind !== "noun" && kind !== "pointer");
  if (verb?.past || wording?.head.words[0] === "status") return undefined;
  const { mention } = valueNode(said);
  const isNow = ({ folded, end }: Item): boolean =>
    NOW.has(folded) && mention !== undefined && end < mention.start && mention.start - end < 40;
  if (items.some(isNow)) return [triple[0], triple[2]].find((term) => hasEnded(term, scene));
  const isHeld = verb?.kind === "be" && POSTS.test(wording?.name ?? "");
  return isHeld && endingsOf(triple[0], scene).some((name) => /^(term end|status)/.test(name)) ? triple[0] : undefined;
}
