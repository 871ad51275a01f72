import { isLiteral, literalOf } from "../../knowledge/terms.ts";
import { type Arc, type Item, type Node, OWNER, type Parse } from "../english/syntax.ts";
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
  /** Variables and values: where each phrase attaches, and which bearer each name has. */
  readonly picks: readonly (readonly [number, number | string])[];
  readonly cost: number;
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

/** Chooses assertions that agree with each other and together account for as much of a parse as can be. */
export class Coverer {
  readonly #parse: Parse;
  readonly #needs: Need[];
  readonly #index: Map<Need, number>;
  readonly #offers: Offer[][];
  readonly #possessives: Arc[];

  /** Only sentences from `firstSentence` on are claimed. */
  constructor(parse: Parse, firstSentence: number) {
    this.#parse = parse;
    const isClaimed = (node: Node): boolean => node.sentence >= firstSentence;
    const nodes = parse.nodes.filter(isClaimed);
    const arcs = parse.arcs.filter((arc) => !arc.optional && isClaimed(arc.dependent));
    this.#needs = [...arcs, ...nodes.flatMap((node): Item[] => (node.mention ? [node.mention] : node.words))];
    this.#index = new Map(this.#needs.map((need, i) => [need, i]));
    this.#possessives = arcs.filter(({ dependent, options }) => dependent.pronoun && options[0]?.role === OWNER);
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
    const named = isAside ? [] : [route.start.mention, route.end.mention];
    const meets: number[] = [];
    for (const need of [
      ...route.steps.map((step) => step.arc),
      ...owners.map(([arc]) => arc),
      ...aside,
      ...said.explained,
      ...named,
    ]) {
      const index = need && this.#index.get(need);
      if (index !== undefined && !meets.includes(index)) meets.push(index);
    }
    const picks = [
      ...route.steps.map(({ arc, option }) => [arc.id, option] as const),
      ...owners.map(([arc, option]) => [arc.id, option] as const),
      ...said.bearers.map(([node, term]) => [arcs.length + node.id, identityOf(term)] as const),
    ];
    // A member of a list attaches where the first does.
    for (const { arc, option } of route.steps) {
      const { beside, head, role } = arc.options[option];
      const same = beside ? beside.options.findIndex((each) => each.head === head && each.role === role) : -1;
      if (beside && same >= 0) picks.push([beside.id, same]);
    }
    // A singular noun stands for one thing, whichever assertions pass through it.
    const isListed = (node: Node): boolean =>
      route.steps.some(
        ({ arc, option }) =>
          arc.dependent === node && arc.options[option].beside?.dependent.mention && !arc.options[option].contains,
      );
    for (const node of absorbed) picks.push([arcs.length + node.id, "aside"]);
    for (const [noun, mention] of said.referents) {
      if (said.wording && isListed(mention)) continue;
      if (!noun.words.at(-1)?.plural)
        picks.push([
          arcs.length + noun.id,
          identityOf(said.bearers.find(([node]) => node === mention)?.[1] ?? `#${mention.id}`),
        ]);
    }
    const chance = said.bearers.reduce(
      (product, [node, term]) => product * chanceOfBearer(node, term),
      said.chance * (said.prior ?? 1) * route.weight,
    );
    const cost =
      0.01 - Math.log(chance) + (said.expected ? 0 : UNSUPPORTED_COST) + (said.expected === undefined ? 0.01 : 0);
    for (const index of meets) this.#offers[index].push({ said, meets, picks, cost });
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
    for (const list of offers) list.sort((a, b) => a.cost / a.meets.length ** 0.25 - b.cost / b.meets.length ** 0.25);
    const order = offers.map((_, i) => i).sort((a, b) => offers[a].length - offers[b].length);
    const met = new Uint8Array(offers.length);
    const values: (number | string | undefined)[] = new Array(this.#parse.arcs.length + this.#parse.nodes.length);
    const chosen: Offer[] = [];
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
        if (offer.picks.some(([variable, value]) => values[variable] !== undefined && values[variable] !== value))
          continue;
        const fresh = offer.picks.filter(([variable]) => values[variable] === undefined);
        for (const [variable, value] of fresh) values[variable] = value;
        for (const index of offer.meets) met[index]++;
        chosen.push(offer);
        search(at + 1, cost + offer.cost);
        chosen.pop();
        for (const index of offer.meets) met[index]--;
        for (const [variable] of fresh) values[variable] = undefined;
      }
      search(at + 1, cost + UNMET_COST);
    };
    search(0, 0);
    const reached = new Set(best.chosen.flatMap((offer) => offer.meets));
    return {
      chosen: best.chosen.map((offer) => offer.said),
      unmet: this.#needs.filter((_, i) => !reached.has(i)),
    };
  }
}
