import {
  type Arc,
  type Attachment,
  COMPOUND,
  type Node,
  OBJECT,
  type Parse,
  SAME,
  SUBJECT,
} from "../english/syntax.ts";
import type { Side } from "./phrase.ts";
import type { Route } from "./routes.ts";

const ASIDES = /^(SAME|OBJECT|COMPOUND|WITHIN|in|of|as|for|at|on|with|per)$/;

/** The end of a route that lies on the side of a verb's subject or object. */
function endAt(route: Route, verb: Node, role: string): Node | undefined {
  const step = route.steps.find(
    ({ arc, option }) => arc.options[option].head === verb && arc.options[option].role === role,
  );
  return step && (step.node === verb ? route.start : route.end);
}

function endMeant(route: Route, { head, role }: Attachment): Node | undefined {
  if (role === SAME) return head === route.start || head === route.end ? head : undefined;
  if (role === OBJECT && head.kind === "be") return endAt(route, head, SUBJECT);
  return role === "as" ? (endAt(route, head, OBJECT) ?? endAt(route, head, SUBJECT)) : undefined;
}

function isAside({ dependent }: Arc, { role }: Attachment): boolean {
  return ASIDES.test(role) || (role === "above" && dependent.words.some((word) => word.folded === "sea"));
}

/** The nouns that hang off a route and have no name beside them, and so may help to word its relation. */
export function sidesOf(route: Route, { arcs }: Parse): Side[] {
  const reached = [route.start];
  for (const { node } of route.steps) reached.push(node);
  const sides: Side[] = [];
  for (const arc of arcs) {
    if (arc.optional || arc.dependent.kind !== "noun" || reached.includes(arc.dependent)) continue;
    const side = sideAt(arc, route, reached, arcs);
    if (!side) continue;
    reached.push(side.node);
    sides.push(side);
  }
  return sides;
}

function sideAt(arc: Arc, route: Route, reached: readonly Node[], arcs: readonly Arc[]): Side | undefined {
  const { dependent: node, options } = arc;
  const places = options.filter((option) => reached.includes(option.head) && isAside(arc, option));
  const isNamed = (other: Arc): boolean =>
    other.dependent.mention !== undefined &&
    other.options[0]?.head === node &&
    (other.options[0].role === SAME || other.options[0].role === COMPOUND) &&
    !reached.includes(other.dependent);
  // In "borders Mercia, home to millions", the noun is said of Mercia and helps to word nothing else.
  const isOthers = ({ head, role }: Attachment): boolean =>
    role === SAME && head.mention !== undefined && !reached.includes(head);
  if (places.length === 0 || isOthers(options[0]) || arcs.some(isNamed)) return undefined;
  return { node, ends: places.flatMap((place) => endMeant(route, place) ?? []) };
}

/** Whether a verb on a route has a further name with it: to play for a club from 1990 is not to play from 1990. */
export function isNarrowed({ stops, steps }: Route, { arcs }: Parse): boolean {
  return arcs.some(
    (arc) =>
      arc.dependent.mention &&
      (arc.dependent.mention.candidates.length > 0 || !arc.dependent.mention.quantity) &&
      !arc.dependent.mention.when &&
      !steps.some((step) => step.arc === arc) &&
      arc.options.some(
        ({ head, role }) => head.kind === "verb" && stops.includes(head) && role !== "by" && role !== SUBJECT,
      ),
  );
}
