import { NAMING_VERBS } from "../english/grammar-words.ts";
import {
  type Arc,
  COMPOUND,
  DESCRIBED,
  type Node,
  OBJECT,
  OWNER,
  type Parse,
  type Role,
  SAME,
  SUBJECT,
} from "../english/syntax.ts";

export interface Step {
  readonly arc: Arc;
  readonly option: number;
  /** The node that the step arrives at. */
  readonly node: Node;
}

/** What joins two neighbours on a route, once "is", "has" and pronouns are folded away. */
export interface Joint {
  readonly role: Role;
  /** The head is the one nearer the route's start. */
  readonly forward: boolean;
}

/** A way through the parse from a mention to another mention, or to a noun or verb that is said of it. */
export interface Route {
  readonly start: Node;
  readonly end: Node;
  readonly steps: readonly Step[];
  /** The nouns and verbs between the ends. There is one more joint than there are of these. */
  readonly stops: readonly Node[];
  readonly joints: readonly Joint[];
  /** The nodes that were folded into joints. */
  readonly folded: readonly Node[];
  readonly weight: number;
}

const MAX_STEPS = 8;
const MAX_STOPS = 3;
const MIN_WEIGHT = 0.15;
export const MAX_ROUTES = 4000;
const IDENTITY: Joint = { role: SAME, forward: true };

function isNaming(node: Node): boolean {
  return (
    node.kind === "verb" &&
    node.words.some((word) => NAMING_VERBS.has(word.verbLemma) || /^(include|comprise)$/.test(word.verbLemma))
  );
}

/** The joint that "is" or "has" makes between what it reaches on each side. */
function through(node: Node, entry: Role, exit: Role): Joint | undefined {
  const roles = [entry, exit].map((role) => (role === "as" && node.kind !== "have" ? OBJECT : role));
  if (!roles.includes(SUBJECT) || roles[0] === roles[1]) return undefined;
  const other = roles[0] === SUBJECT ? roles[1] : roles[0];
  if (node.kind === "have") return other === OBJECT ? { role: OWNER, forward: roles[0] === OBJECT } : undefined;
  if (node.kind === "verb" && other !== OBJECT) return undefined;
  return { role: other === OBJECT ? SAME : other, forward: roles[0] === SUBJECT };
}

function compose(first: Joint, second: Joint): Joint | undefined {
  if (first === IDENTITY) return second;
  return second.role === SAME ? first : first.role === SAME ? second : undefined;
}

function routeOf(start: Node, steps: readonly Step[], weight: number, foldNaming: boolean): Route | undefined {
  const [stops, folded, joints]: [Node[], Node[], Joint[]] = [[], [], []];
  let joint: Joint | undefined = IDENTITY;
  for (let i = 0; i < steps.length && joint; i++) {
    const { arc, option, node } = steps[i];
    const { role } = arc.options[option];
    const forward = arc.dependent === node;
    const next = steps[i + 1];
    if (next && (node.kind === "be" || node.kind === "have" || (foldNaming && isNaming(node)))) {
      const made: Joint | undefined =
        forward || next.arc.dependent === node ? undefined : through(node, role, next.arc.options[next.option].role);
      joint = made && compose(joint, made);
      folded.push(node);
      i++;
    } else if (role === DESCRIBED) joint = compose(joint, { role: COMPOUND, forward: !forward });
    else
      joint =
        node.kind === "pointer" || role !== SAME || joint !== IDENTITY
          ? compose(joint, role === SAME && arc.dependent.kind === "pointer" ? IDENTITY : { role, forward })
          : { role, forward };
    const reached = steps[i].node;
    if (!joint) return undefined;
    if (reached.kind === "pointer") folded.push(reached);
    else {
      joints.push(joint);
      joint = IDENTITY;
      if (i < steps.length - 1) stops.push(reached);
    }
  }
  if (stops.length > MAX_STOPS) return undefined;
  return { start, end: steps[steps.length - 1].node, steps, stops, joints, folded, weight };
}

/** Every route from each mention. A route between two mentions is listed once. */
export function routesOf(parse: Parse): Route[] {
  const exits: Step[][] = parse.nodes.map(() => []);
  for (const arc of parse.arcs) {
    for (const [option, { head }] of arc.options.entries()) {
      exits[head.id].push({ arc, option, node: arc.dependent });
      exits[arc.dependent.id].push({ arc, option, node: head });
    }
  }
  const routes: Route[] = [];
  const steps: Step[] = [];
  let visits = 0;
  const walk = (start: Node, from: Node, weight: number, stops: number, guesses: number): void => {
    for (const step of exits[from.id]) {
      const { node, arc } = step;
      const next = weight * arc.options[step.option].weight;
      // An unsaid owner is a guess, and so is a far antecedent. A route may make one.
      const guessed =
        guesses +
        (arc.options[step.option].role === SAME &&
        (arc.optional || (arc.dependent.kind === "pointer" && step.option > 0))
          ? 1
          : 0);
      if (
        next < MIN_WEIGHT ||
        guessed > 1 ||
        node === start ||
        steps.some((taken) => taken.node === node || taken.arc === arc)
      )
        continue;
      if (++visits > MAX_ROUTES) return;
      steps.push(step);
      const isContent = node.kind === "noun" || node.kind === "verb";
      if (node.mention ? node.id > start.id : isContent && stops <= 1) {
        const taken = [...steps];
        const plain = routeOf(start, taken, next, false);
        if (plain) routes.push(plain);
        const named =
          taken.some((each) => isNaming(each.node)) && !isNaming(node) ? routeOf(start, taken, next, true) : undefined;
        if (named && named.stops.length + (node.mention ? 0 : 1) > 0) routes.push(named);
      }
      if (!node.mention && steps.length < MAX_STEPS && stops <= MAX_STOPS)
        walk(start, node, next, stops + (isContent ? 1 : 0), guessed);
      steps.pop();
    }
  };
  for (const node of parse.nodes) if (node.mention) walk(node, node, 1, 0, 0);
  return routes;
}
