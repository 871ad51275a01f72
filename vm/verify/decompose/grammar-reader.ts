import { parse } from "../english/parser.ts";
import type { Arc, Choose, Item, Parse } from "../english/syntax.ts";
import type { Said } from "./assertion.ts";
import { comparisonsOn, countsOn } from "./comparisons.ts";
import { type Cover, Coverer, type Need } from "./cover.ts";
import { descriptionsOn, namingsOn } from "./descriptions.ts";
import { RelationFinder } from "./relations.ts";
import { type Route, routesOf } from "./routes.ts";
import type { Scene } from "./scene.ts";

/** One parse of a claim, and the assertions that best account for it. */
export interface Reading extends Cover {
  readonly items: readonly Item[];
  readonly parse: Parse;
  readonly routes: readonly Route[];
  /** Every assertion that was considered. */
  readonly offered: readonly Said[];
  readonly finder: RelationFinder;
  readonly firstSentence: number;
  /** It takes the less likely side of one question of reading. */
  readonly unusual: boolean;
}

const MAX_REREADINGS = 6;
const UNUSUAL_COST = 0.3;

function usesArc(said: Said, arc: Arc): boolean {
  return said.route.steps.some((step) => step.arc === arc);
}

/** "A and B border C and D" says four things. Adds the pairs that the cover could do without. */
function distribute(chosen: readonly Said[], offered: readonly Said[]): { all: Said[]; missing: Need[] } {
  const groups = new Map<Arc, Set<Arc>>();
  for (const { arc, option } of chosen.flatMap((said) => said.route.steps)) {
    const first = arc.options[option].beside;
    const firstRole = first && chosen.flatMap((said) => said.route.steps).find((step) => step.arc === first);
    if (!first || (firstRole && first.options[firstRole.option].head !== arc.options[option].head)) continue;
    const group = (groups.get(first) ?? new Set([first])).add(arc);
    for (const member of group) groups.set(member, group);
  }
  const all = [...chosen];
  const missing: Need[] = [];
  for (const said of groups.size > 0 ? all : []) {
    for (const [index, { arc, option }] of said.route.steps.entries()) {
      const isEdge = arc.dependent === said.route.start || arc.dependent === said.route.end;
      if (!isEdge || !said.route.end.mention || said.kind === "description") continue;
      const rest = said.route.steps.filter((_, i) => i !== index);
      for (const sibling of groups.get(arc) ?? []) {
        const head = arc.options[option].head;
        const pairs = (other: Said): boolean =>
          other.route.steps.some((step) => step.arc === sibling && sibling.options[step.option].head === head) &&
          rest.every((step) => usesArc(other, step.arc));
        const bearerFits = (other: Said): boolean =>
          other.bearers.every(([node, term]) =>
            all.every((each) => each.bearers.every(([n, t]) => n !== node || t === term)),
          );
        if (sibling === arc || !sibling.dependent.mention || all.some(pairs)) continue;
        const options = offered.filter((other) => pairs(other) && bearerFits(other));
        const found = options.find((other) => other.expected) ?? options[0];
        if (found) all.push(found);
        else missing.push(sibling);
      }
    }
  }
  return { all, missing };
}

function readOnce(items: readonly Item[], choose: Choose, scene: Scene, claimStart: number, unusual: boolean): Reading {
  const parsed = parse(items, choose);
  const inContext = parsed.nodes.filter((node) => ((node.mention ?? node.words[0])?.start ?? claimStart) < claimStart);
  const firstSentence = (inContext.at(-1)?.sentence ?? -1) + 1;
  const routes = routesOf(parsed).filter(
    (route) =>
      route.steps.some((step) => step.arc.dependent.sentence >= firstSentence) &&
      route.folded.concat(route.stops).every((node) => node.sentence >= firstSentence),
  );
  const finder = new RelationFinder(parsed, scene);
  const coverer = new Coverer(parsed, firstSentence);
  const offered: Said[] = [];
  const offer = (list: readonly Said[]): void => {
    for (const said of list) coverer.offer(said);
    offered.push(...list);
  };
  for (const route of routes) {
    if (route.end.mention)
      offer([
        ...finder.supported(route),
        ...namingsOn(route, scene),
        ...comparisonsOn(route, scene),
        ...countsOn(route, scene),
      ]);
    else offer([...descriptionsOn(route, parsed, scene), ...finder.flags(route)]);
  }
  let cover = coverer.solve();
  let spread = distribute(cover.chosen, offered);
  const wanting = new Set([...cover.unmet, ...spread.missing]);
  if (wanting.size > 0) {
    const touches = (route: Route): boolean =>
      [route.start, route.end].some((node) => node.mention && wanting.has(node.mention)) ||
      route.steps.some((step) => wanting.has(step.arc) || step.node.words.some((word) => wanting.has(word)));
    for (const route of routes)
      if (route.end.mention && route.weight > 0.45 && touches(route)) offer(finder.unsupported(route));
    cover = coverer.solve();
    spread = distribute(cover.chosen, offered);
  }
  const strays = parsed.strays.filter((item) => item.start >= claimStart);
  const unmet = [...cover.unmet, ...spread.missing, ...strays];
  const cost = cover.cost + 4 * (unmet.length - cover.unmet.length) + (unusual ? UNUSUAL_COST : 0);
  return { chosen: spread.all, unmet, cost, items, parse: parsed, routes, offered, finder, firstSentence, unusual };
}

/** Every word is accounted for, and the graph has an answer to every part. */
function isSettled({ unmet, chosen }: Reading): boolean {
  return unmet.length === 0 && chosen.every(({ expected }) => expected !== undefined);
}

/** Reads a claim by the clause grammar. If a part is left over, each doubtful choice is tried the other way. */
export function readByGrammar(layOut: (choose: Choose) => Item[], scene: Scene, claimStart: number): Reading {
  let asked = 0;
  const attempt = (flipped: number): Reading => {
    asked = 0;
    const choose: Choose = (likelier) => likelier !== (asked++ === flipped);
    return readOnce(layOut(choose), choose, scene, claimStart, flipped >= 0);
  };
  const first = attempt(-1);
  const choices = isSettled(first) ? 0 : Math.min(asked, MAX_REREADINGS);
  let best = first;
  for (let flipped = 0; flipped < choices && !isSettled(best); flipped++) {
    const other = attempt(flipped);
    // A sentence that hedges on its natural reading is not rescued by an unnatural one.
    const keepsHedges =
      [...first.parse.unasserted.values()].every((word) => !/^(\?|not|that|false)$/.test(word)) ||
      other.parse.unasserted.size > 0;
    if (
      other.unmet.length === 0 &&
      other.cost < best.cost &&
      keepsHedges &&
      (best.unmet.length > 0 || isSettled(other))
    )
      best = other;
  }
  return best;
}
