import type { Statement } from "../../knowledge/contract.ts";
import type { Term, Triple } from "../../knowledge/terms.ts";
import type { Node, Word } from "../english/syntax.ts";
import type { Force } from "./cues.ts";
import type { Route } from "./routes.ts";
import type { Wording } from "./wording.ts";

/** One thing that a claim says, in the graph's terms, with the statements that would settle it. */
export interface Assertion {
  /** A description is a noun or qualifier that the graph bears out without a statement of its own. */
  readonly kind: "edge" | "value" | "type" | "comparison" | "count" | "description";
  readonly triple: Triple;
  /** In words, where the triple alone would not say it: "more than 5 million". */
  readonly objectText?: string;
  /** What the graph's edges suggest: `checks` then prove it or its opposite. If undefined, `checks` is the triple. */
  readonly expected: boolean | undefined;
  readonly checks: readonly Statement[];
  readonly force: Force;
  /** The chance that the words mean this relation. */
  readonly chance: number;
}

/** An assertion, with the part of the parse that says it. */
export interface Said extends Assertion {
  readonly route: Route;
  readonly wording?: Wording;
  /** Below 1 if the things named are not known to take part in the relation, which makes it a less likely reading. */
  readonly prior?: number;
  readonly bearers: readonly (readonly [Node, Term])[];
  readonly explained: readonly Word[];
  readonly absorbed: readonly Node[];
  /** The mention that each noun stands for. */
  readonly referents: readonly (readonly [noun: Node, mention: Node])[];
}

export function negationOn(route: Route): Node[] {
  return [...route.stops, ...route.folded, route.end].filter((node) => node.negated);
}

export function valueNode({ route, bearers }: Said): Node {
  return bearers[0][0] === route.start ? route.end : route.start;
}
