import { isLiteral, literalOf } from "../../knowledge/terms.ts";
import { type Arc, type Item, type Node, OWNER, type Parse, SAME } from "../english/syntax.ts";
import { squash } from "../english/tokens.ts";
import type { Said } from "./assertion.ts";

/** A part of the text that some assertion must account for. */
export type Need = Arc | Item;

export interface Cover {
  readonly chosen: readonly Said[];
  readonly unmet: readonly Need[];
}

interface Offer {
  readonly said: Said;
  readonly meets: readonly number[];
  /** Variables and their values: where each phrase attaches, and which bearer each name has. */
  readonly variables: readonly number[];
  readonly values: readonly (number | string)[];
  readonly cost: number;
  /** Offers are tried from the lowest. */
  readonly rank: number;
}

const UNMET_COST = 4;
const UNSUPPORTED_COST = 1.5;
const MAX_SEARCH = 600;
const FIT_CHANCE = { exact: 1, short: 0.997, adjective: 0.99, loose: 0.98 };

/** Texts that differ only in case or punctuation, as a table's cells may, are one bearer. */
export function identityOf(term: string): string {
  return isLiteral(term) ? squash(literalOf(term)?.text ?? "") : term;
}

export function chanceOfBearer(node: Node, term: string): number {
  return FIT_CHANCE[node.mention?.candidates.find((candidate) => candidate.term === term)?.fit ?? "exact"];
}

function bearerOf(node: Node, { bearers }: Said): string | undefined {
  return bearers.find((bearer) => bearer[0] === node)?.[1];
}

function clashes({ variables, values }: Offer, settled: readonly (number | string | undefined)[]): boolean {
  for (let i = 0; i < variables.length; i++) {
    const value = settled[variables[i]];
    if (value !== undefined && value !== values[i]) return true;
  }
  return false;
}

/** Chooses assertions that agree with each other and together account for as much of a parse as can be. */
export class Coverer {
  readonly #parse: Parse;
  readonly #needs: Need[];
  readonly #index: Map<Need, number>;
  readonly #offers: Offer[][];
  readonly #possessives: Arc[];
  /** Plural nouns with a figure before them. */
  readonly #counted: Node[];

  /** Only sentences from `firstSentence` on are claimed. */
  constructor(parse: Parse, firstSentence: number) {
    this.#parse = parse;
    const isClaimed = (node: Node): boolean => node.sentence >= firstSentence;
    const nodes = parse.nodes.filter(isClaimed);
    const arcs = parse.arcs.filter((arc) => !arc.optional && isClaimed(arc.dependent));
    this.#needs = [...arcs, ...nodes.flatMap((node): Item[] => (node.mention ? [node.mention] : node.words))];
    this.#index = new Map(this.#needs.map((need, i) => [need, i]));
    this.#possessives = arcs.filter(({ dependent, options }) => dependent.pronoun && options[0]?.role === OWNER);
    this.#counted = arcs.flatMap(({ dependent, options }) =>
      dependent.mention?.quantity && options[0]?.head.id > dependent.id && options[0].head.words.at(-1)?.plural
        ? options[0].head
        : [],
    );
    this.#offers = this.#needs.map(() => []);
  }

  offer(said: Said): void {
    const { route, absorbed } = said;
    const { arcs } = this.#parse;
    const aside =
      absorbed.length === 0
        ? []
        : arcs.filter(
            (arc) =>
              absorbed.includes(arc.dependent) ||
              (arc.dependent.pronoun &&
                arcs.some(
                  (own) => own.dependent === arc.dependent && own.options.some(({ head }) => absorbed.includes(head)),
                )),
          );
    const owners = said.wording ? this.#ownersOn(said) : [];
    // That a name has a noun beside it does not show that the sentence around it is true of it.
    const isAside =
      !route.end.mention && said.wording === undefined && !route.folded.some((node) => node.kind === "be");
    const meets: number[] = [];
    for (const { arc } of route.steps) this.#meet(arc, meets);
    for (const [arc] of owners) this.#meet(arc, meets);
    for (const arc of aside) this.#meet(arc, meets);
    for (const word of said.explained) this.#meet(word, meets);
    if (!isAside) {
      this.#meet(route.start.mention, meets);
      this.#meet(route.end.mention, meets);
    }
    const [variables, values]: [number[], (number | string)[]] = [[], []];
    const pick = (variable: number, value: number | string): void => {
      variables.push(variable);
      values.push(value);
    };
    for (const { arc, option } of route.steps) pick(arc.id, option);
    for (const [arc, option] of owners) pick(arc.id, option);
    for (const [node, term] of said.bearers) pick(arcs.length + node.id, identityOf(term));
    // A member of a list attaches where the first does.
    for (const { arc, option } of route.steps) {
      const { beside, head, role } = arc.options[option];
      const same = beside ? beside.options.findIndex((each) => each.head === head && each.role === role) : -1;
      if (beside && same >= 0) pick(beside.id, same);
    }
    // "57 shops in Brazil" is not 57 shops, and shops in Brazil.
    for (const noun of said.wording ? route.stops : []) {
      const isNamed =
        said.kind === "edge" &&
        said.referents.some(
          (pair) =>
            pair[0] === noun && route.joints.some(({ role }) => role === SAME) && pair[1] !== said.bearers[0][0],
        );
      if (this.#counted.includes(noun) && !isNamed)
        pick(arcs.length + noun.id, said.kind === "edge" ? "things" : "figure");
    }
    // A singular noun stands for one thing, whichever assertions pass through it.
    const isListed = (node: Node): boolean =>
      route.steps.some(
        ({ arc, option }) =>
          arc.dependent === node && arc.options[option].beside?.dependent.mention && !arc.options[option].contains,
      );
    for (const node of absorbed) pick(arcs.length + node.id, "aside");
    for (const [noun, mention] of said.referents) {
      if (said.wording && isListed(mention)) continue;
      if (!noun.words.at(-1)?.plural)
        pick(arcs.length + noun.id, identityOf(bearerOf(mention, said) ?? `#${mention.id}`));
    }
    const chance = said.bearers.reduce(
      (product, [node, term]) => product * chanceOfBearer(node, term),
      said.chance * (said.prior ?? 1) * route.weight,
    );
    const cost =
      0.01 - Math.log(chance) + (said.expected ? 0 : UNSUPPORTED_COST) + (said.expected === undefined ? 0.01 : 0);
    const offer = { said, meets, variables, values, cost, rank: cost / meets.length ** 0.25 };
    for (const index of meets) this.#offers[index].push(offer);
  }

  #meet(need: Need | undefined, meets: number[]): void {
    const index = need && this.#index.get(need);
    if (index !== undefined && !meets.includes(index)) meets.push(index);
  }

  /** The "its" of "takes its name from", where that is the holder's own. */
  #ownersOn({ route, bearers }: Said): [Arc, number][] {
    const found: [Arc, number][] = [];
    for (const owned of this.#possessives) {
      if (!route.stops.includes(owned.options[0].head) || route.steps.some(({ arc }) => arc === owned)) continue;
      const antecedents = this.#parse.arcs.find((arc) => arc.dependent === owned.dependent && arc !== owned);
      if (antecedents?.options[0]?.head === bearers[0][0]) found.push([owned, 0], [antecedents, 0]);
    }
    return found;
  }

  /** Branch and bound, starting from the needs with the fewest offers. */
  solve(): Cover {
    const offers = this.#offers;
    for (const list of offers) if (list.length > 1) list.sort((a, b) => a.rank - b.rank);
    const order = offers.map((_, i) => i).sort((a, b) => offers[a].length - offers[b].length);
    const met = new Uint8Array(offers.length);
    const values: (number | string | undefined)[] = new Array(this.#parse.arcs.length + this.#parse.nodes.length);
    const chosen: Offer[] = [];
    const trail: number[] = [];
    let best = { chosen: [] as Offer[], cost: Number.POSITIVE_INFINITY };
    let steps = 0;
    const search = (from: number, cost: number): void => {
      let at = from;
      while (at < order.length && met[order[at]] > 0) at++;
      if (cost >= best.cost || (steps++ > MAX_SEARCH + order.length && best.chosen.length > 0)) return;
      if (at === order.length) {
        best = { chosen: [...chosen], cost };
        return;
      }
      for (const offer of offers[order[at]]) {
        if (clashes(offer, values)) continue;
        const settled = trail.length;
        for (const variable of offer.variables) if (values[variable] === undefined) trail.push(variable);
        for (let i = 0; i < offer.variables.length; i++) values[offer.variables[i]] = offer.values[i];
        for (const index of offer.meets) met[index]++;
        chosen.push(offer);
        search(at + 1, cost + offer.cost);
        chosen.pop();
        for (const index of offer.meets) met[index]--;
        while (trail.length > settled) values[trail.pop() as number] = undefined;
      }
      search(at + 1, cost + UNMET_COST);
    };
    search(0, 0);
    for (const offer of best.chosen) for (const index of offer.meets) met[index] = 1;
    return {
      chosen: best.chosen.map((offer) => offer.said),
      unmet: this.#needs.filter((_, i) => met[i] === 0),
    };
  }
}
