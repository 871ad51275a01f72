import type { AgentState, Entry } from "../../ledger/contract.ts";
import { lengthRules, membership, numberRules, pairRules, type Rule } from "./rules.ts";

/** Quantities of one agent that are compared with one another. The work grows with the square of this. */
const MAX_RELATED = 32;

interface Place {
  readonly entry: number;
  readonly time: string;
  readonly actor: string;
  /** The function that made the change. */
  readonly call?: string;
  readonly program: string;
}

export interface Breach extends Place {
  /** The agent or protocol that the rule was about. */
  readonly scope: string;
  readonly rule: string;
  /** How often it had held. */
  readonly support: number;
  readonly observed: string;
}

export interface Proposal {
  readonly source: string;
  readonly support: number;
}

export function placeOf({ seq, time, actor, program, body }: Entry): Place {
  const provenance = (body as Partial<AgentState> | undefined)?.meta?.provenance as { call?: string } | undefined;
  return { entry: seq, time: new Date(time).toISOString(), actor, call: provenance?.call, program };
}

/** A rule with the count of observations that it has survived. */
class Watch<T> {
  #rule: Rule<T> | undefined;
  #support = 0;

  constructor(rule: Rule<T>) {
    this.#rule = rule;
  }

  proposal(minSupport: number): Proposal | undefined {
    const source = this.#support >= minSupport ? this.#rule?.source() : undefined;
    return source === undefined ? undefined : { source, support: this.#support };
  }

  /** Returns what had been proposed, if this value breaks it. */
  observe(value: T, minSupport: number): Proposal | undefined {
    const before = this.proposal(minSupport);
    const result = this.#rule?.observe(value);
    if (result === "broken") this.#rule = undefined;
    this.#support = result === "held" ? this.#support + 1 : 1;
    return result === "held" ? undefined : before;
  }
}

/** A number, or the length of something, as an expression in the agent's scope. */
interface Quantity {
  readonly expression: string;
  readonly type: string;
  readonly watches: readonly Watch<number>[];
  readonly member?: Watch<string>;
  value: number;
  /** The entry that changed it, until its relations have been looked at. */
  changedBy?: Entry;
}

interface Relation {
  readonly left: Quantity;
  readonly right: Quantity;
  readonly watches: readonly Watch<readonly [number, number]>[];
}

function measure({ type, value }: AgentState): number | undefined {
  if (type === "int" || type === "float") return JSON.parse(value);
  if (type === "str") return [...JSON.parse(value)].length;
  return /^[[{].*[\]}]$/.test(type) ? Object.keys(JSON.parse(value)).length : undefined;
}

/** Learns from the bindings of one agent. */
export class AgentMiner {
  readonly #scope: string;
  readonly #minSupport: number;
  readonly #report: (breach: Breach) => void;
  readonly #quantities = new Map<string, Quantity>();
  #relations: Relation[] = [];

  constructor(scope: string, minSupport: number, report: (breach: Breach) => void) {
    this.#scope = scope;
    this.#minSupport = minSupport;
    this.#report = report;
  }

  #check<T>(watches: readonly Watch<T>[], value: T, entry: Entry, observed: () => string): void {
    for (const watch of watches) {
      const broken = watch.observe(value, this.#minSupport);
      if (!broken) continue;
      this.#report({
        ...placeOf(entry),
        scope: this.#scope,
        rule: broken.source,
        support: broken.support,
        observed: observed(),
      });
    }
  }

  #add(name: string, type: string, value: number): Quantity {
    const numeric = type === "int" || type === "float";
    const expression = numeric ? name : `${name}.len()`;
    const watches = (numeric ? numberRules(name, type) : lengthRules(name, type)).map((rule) => new Watch(rule));
    const member = type === "str" ? new Watch(membership(name)) : undefined;
    const right: Quantity = { expression, type, watches, member, value };
    const kindOf = (quantity: Quantity): string =>
      quantity.type === "float" || quantity.type === "str" ? quantity.type : "int";
    if (this.#quantities.size < MAX_RELATED && type !== "str") {
      for (const left of this.#quantities.values()) {
        if (kindOf(left) !== kindOf(right)) continue;
        const rules = pairRules(left.expression, expression, kindOf(right));
        this.#relations.push({ left, right, watches: rules.map((rule) => new Watch(rule)) });
      }
    }
    this.#quantities.set(name, right);
    return right;
  }

  observe(name: string, entry: Entry<AgentState>): void {
    const state = entry.kind === "death" ? undefined : entry.body;
    const known = this.#quantities.get(name);
    if (known && known.type !== state?.type) {
      this.#quantities.delete(name);
      this.#relations = this.#relations.filter(({ left, right }) => left !== known && right !== known);
    }
    const value = state && measure(state);
    if (!state || value === undefined) return;
    const quantity = this.#quantities.get(name) ?? this.#add(name, state.type, value);
    quantity.value = value;
    quantity.changedBy = entry;
    this.#check(quantity.watches, value, entry, () => `${quantity.expression} = ${value}`);
    if (quantity.member)
      this.#check([quantity.member], JSON.parse(state.value), entry, () => `${name} = ${state.value.slice(0, 200)}`);
  }

  /** Relations hold between requests, so call this only when no commit is half read. */
  settle(): void {
    for (const { left, right, watches } of this.#relations) {
      const entry = (left.changedBy?.seq ?? 0) > (right.changedBy?.seq ?? 0) ? left.changedBy : right.changedBy;
      const observed = (): string => `${left.expression} = ${left.value}, ${right.expression} = ${right.value}`;
      if (entry) this.#check(watches, [left.value, right.value], entry, observed);
    }
    for (const quantity of this.#quantities.values()) quantity.changedBy = undefined;
  }

  proposals(): Proposal[] {
    const all: Pick<Watch<unknown>, "proposal">[] = [];
    for (const { watches, member } of this.#quantities.values()) all.push(...watches, ...(member ? [member] : []));
    for (const { watches } of this.#relations) all.push(...watches);
    return all.flatMap((watch) => watch.proposal(this.#minSupport) ?? []);
  }
}
