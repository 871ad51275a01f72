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
/** From each mention. A route that is missed leaves its words unexplained, and so the claim unknown. */
const MAX_VISITS = 600;
const MAX_ROUTES = 800;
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

/** Walks a parse depth first, folding as it goes, so that a way which says nothing is left at once. */
class Walker {
  readonly routes: Route[] = [];
  readonly #exits: Step[][];
  readonly #onRoute: Uint8Array;
  readonly #steps: Step[] = [];
  readonly #stops: Node[] = [];
  readonly #joints: Joint[] = [];
  readonly #folded: Node[] = [];
  #start!: Node;
  #visits = 0;

  constructor({ nodes, arcs }: Parse) {
    this.#exits = nodes.map(() => []);
    this.#onRoute = new Uint8Array(nodes.length);
    for (const arc of arcs) {
      for (let option = 0; option < arc.options.length; option++) {
        const { head } = arc.options[option];
        this.#exits[head.id].push({ arc, option, node: arc.dependent });
        this.#exits[arc.dependent.id].push({ arc, option, node: head });
      }
    }
  }

  walkFrom(start: Node): void {
    this.#start = start;
    this.#visits = 0;
    this.#leave(start, IDENTITY, undefined, 1, false);
  }

  /** `joint` is what has gathered since the last stop. `entry` is the role by which a folded verb was reached. */
  #leave(from: Node, joint: Joint, entry: Role | undefined, weight: number, guessed: boolean): void {
    const steps = this.#steps;
    if (steps.length >= MAX_STEPS) return;
    this.#onRoute[from.id] = 1;
    for (const step of this.#exits[from.id]) {
      const { arc, node, option } = step;
      const { role, weight: factor } = arc.options[option];
      // An unsaid owner is a guess, and so is a far antecedent. A route may make one.
      const guesses = role === SAME && (arc.optional === true || (option > 0 && arc.dependent.kind === "pointer"));
      if (
        this.#onRoute[node.id] ||
        arc === steps[steps.length - 1]?.arc ||
        weight * factor < MIN_WEIGHT ||
        (guesses && guessed)
      )
        continue;
      if (++this.#visits > MAX_VISITS) break;
      const forward = arc.dependent === node;
      steps.push(step);
      if (entry !== undefined) {
        const made = forward ? through(from, entry, role) : undefined;
        this.#arrive(node, made && compose(joint, made), weight * factor, guessed);
      } else {
        const isLight = node.kind === "be" || node.kind === "have";
        if (!forward && (isLight || isNaming(node))) {
          this.#folded.push(node);
          this.#leave(node, joint, role, weight * factor, guessed || guesses);
          this.#folded.pop();
        }
        if (!isLight)
          this.#arrive(node, compose(joint, jointOf(arc, role, forward)), weight * factor, guessed || guesses);
      }
      steps.pop();
    }
    this.#onRoute[from.id] = 0;
  }

  #arrive(node: Node, joint: Joint | undefined, weight: number, guessed: boolean): void {
    if (!joint) return;
    if (node.kind === "pointer") {
      this.#folded.push(node);
      this.#leave(node, joint, undefined, weight, guessed);
      this.#folded.pop();
      return;
    }
    const [start, stops, folded] = [this.#start, this.#stops, this.#folded];
    // A verb of naming is only folded away where a noun is left to say the relation.
    const isWanted = node.mention
      ? node.id > start.id && (stops.length > 0 || !folded.some(isNaming))
      : stops.length === 0 || (stops.length === 1 && joint.role === SAME && this.#joints[0].role === SAME);
    this.#joints.push(joint);
    if (isWanted)
      this.routes.push({
        start,
        end: node,
        steps: this.#steps.slice(),
        stops: stops.slice(),
        joints: this.#joints.slice(),
        folded: folded.slice(),
        weight,
      });
    if (!node.mention && stops.length < MAX_STOPS) {
      stops.push(node);
      this.#leave(node, IDENTITY, undefined, weight, guessed);
      stops.pop();
    }
    this.#joints.pop();
  }
}

function jointOf(arc: Arc, role: Role, forward: boolean): Joint {
  if (role === DESCRIBED) return { role: COMPOUND, forward: !forward };
  return role === SAME && arc.dependent.kind === "pointer" ? IDENTITY : { role, forward };
}

/** Every route from each mention. A route between two mentions is listed once. */
export function routesOf(parse: Parse): Route[] {
  const walker = new Walker(parse);
  for (const node of parse.nodes) if (node.mention && walker.routes.length < MAX_ROUTES) walker.walkFrom(node);
  return walker.routes;
}
