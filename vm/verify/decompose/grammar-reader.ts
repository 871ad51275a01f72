import type { Item, Parse } from "../english/syntax.ts";
import type { Said } from "./assertion.ts";
import { comparisonsOn, countsOn } from "./comparisons.ts";
import { type Cover, Coverer } from "./cover.ts";
import { descriptionsOn, namingsOn } from "./descriptions.ts";
import { distribute } from "./distribution.ts";
import { RelationFinder } from "./relations.ts";
import { type Route, routesOf } from "./routes.ts";
import type { Scene } from "./scene.ts";

/** One parse of a claim, and the assertions that best account for it. */
export interface Reading extends Cover {
  readonly items: readonly Item[];
  readonly parse: Parse;
  /** Every assertion that was considered. */
  readonly offered: readonly Said[];
  readonly firstSentence: number;
  /** It takes the less likely side of a question of reading. */
  readonly unusual: boolean;
  /** How many parts of the text are left over by what the graph bears out. */
  readonly shortfall: number;
}

/** The context may supply a name, but no other word. */
function isClaimed({ steps, stops, folded }: Route, firstSentence: number): boolean {
  return (
    steps.some(({ arc }) => arc.dependent.sentence >= firstSentence) &&
    [...stops, ...folded].every((node) => node.sentence >= firstSentence)
  );
}

/** Finds the assertions that best account for one parse. */
export function readOnce(
  items: readonly Item[],
  parsed: Parse,
  scene: Scene,
  claimStart: number,
  unusual: boolean,
): Reading {
  const inContext = parsed.nodes.filter((node) => ((node.mention ?? node.words[0])?.start ?? claimStart) < claimStart);
  const firstSentence = (inContext.at(-1)?.sentence ?? -1) + 1;
  const routes = routesOf(parsed).filter((route) => firstSentence === 0 || isClaimed(route, firstSentence));
  const finder = new RelationFinder(parsed, scene);
  const coverer = new Coverer(parsed, firstSentence);
  const offered: Said[] = [];
  let told = 0;
  const solve = (): [Cover, ReturnType<typeof distribute>] => {
    while (told < offered.length) coverer.offer(offered[told++]);
    const solved = coverer.solve();
    return [solved, distribute(solved.chosen, offered, items)];
  };
  for (const route of routes) {
    if (route.end.mention) {
      finder.supported(route, offered);
      offered.push(...namingsOn(route, scene), ...comparisonsOn(route, scene), ...countsOn(route, scene));
    } else {
      finder.flags(route, offered);
      offered.push(...descriptionsOn(route, parsed, scene));
    }
  }
  let [cover, spread] = solve();
  const wanting = new Set([...cover.unmet, ...spread.missing]);
  // An unusual reading is worth having only if the graph bears it out.
  if (wanting.size > 0 && !unusual) {
    const touches = ({ start, end, steps }: Route): boolean =>
      [start, end].some((node) => wanting.has(node.mention as Item)) ||
      steps.some((step) => wanting.has(step.arc) || step.node.words.some((word) => wanting.has(word)));
    for (const route of routes)
      if (route.end.mention && route.weight > 0.45 && touches(route)) finder.unsupported(route, offered);
    if (told < offered.length) [cover, spread] = solve();
  }
  const strays = parsed.strays.filter((item) => item.start >= claimStart);
  const unmet = [...cover.unmet, ...spread.missing, ...strays];
  return {
    chosen: spread.all,
    unmet,
    items,
    parse: parsed,
    offered,
    firstSentence,
    unusual,
    shortfall: wanting.size + strays.length,
  };
}
