import { tierAtLeast } from "../../src/bytecode/levels.ts";
import type { AgentState } from "../ledger/contract.ts";
import { Refusal } from "../refusal.ts";
import { PROGRAM_PARENT } from "./address.ts";
import { isScalar, numberOf, scalarText } from "./agent.ts";
import { metaOf, type Stored } from "./archive.ts";
import type { Value } from "./changes.ts";
import type { AgentFault, Boot, Content } from "./contract.ts";
import { emptySlot, isConstant, PLAIN_NUMBER, routeOf } from "./residents.ts";
import { newValue, Request } from "./transaction.ts";
import { misfit, type View } from "./view.ts";

function refusal(fault: AgentFault): Refusal {
  return new Refusal(`${fault.message}. ${fault.remedy}`);
}

function isSame(state: AgentState, { shape, text, meta }: Value): boolean {
  const stored = metaOf(state);
  const sameMeta = stored.declared && stored.strength === meta.strength && stored.search === meta.search;
  const sameShape = state.type === shape.type && state.tier === shape.tier && !state.unsearchable === shape.searchable;
  return sameMeta === true && sameShape && state.value === text;
}

/** Reads the program's slots, and nothing else, from the store. Returns the rows of the constants. */
export async function loadSlots(view: View): Promise<Stored[]> {
  const { archive, residents } = view;
  const cursor = await archive.store.cursor();
  const rows = await Promise.all(residents.declarations.map(({ address }) => archive.latest(address)));
  const agents = await Promise.all(
    residents.declarations.map((declaration, slot) =>
      isConstant(declaration) ? emptySlot(declaration, rows[slot].version) : view.slotFrom(slot, rows[slot]),
    ),
  );
  const fault = agents.find((agent) => agent.fault?.kind === "misfit")?.fault;
  if (fault) throw refusal(fault);
  residents.install(agents);
  view.cursor = Math.max(view.cursor, cursor);
  return rows;
}

/** The request that gives a program's slots their first values. */
export class BootRequest extends Request implements Boot {
  readonly #rows: readonly Stored[];

  constructor(view: View, attempt: number, rows: readonly Stored[]) {
    super(view, attempt);
    this.#rows = rows;
  }

  needs(slot: number): boolean {
    const { address, receives } = this.view.residents.declarations[slot];
    return !receives && !this.changes.byAddress.has(address) && this.view.residents.slots[slot].life === "Empty";
  }

  define(slot: number, content: Content): void {
    if (!this.needs(slot)) return;
    const declaration = this.view.residents.declarations[slot];
    const { address, type, tier } = declaration;
    const constant = isConstant(declaration);
    // A constant number is kept as eight bytes, so its text is the one that those bytes give back.
    const text = constant && isScalar(type) ? scalarText(type, numberOf(content.text)) : content.text;
    const value = newValue(declaration, tier, { ...content, text }, true);
    if (routeOf(declaration) === PLAIN_NUMBER) this.view.residents.numbers[slot] = numberOf(text);
    const { state, version, damaged } = constant ? this.#rows[slot] : ({ version: 0 } as Stored);
    if (state && !metaOf(state).declared && state.value !== text) {
      throw refusal(misfit(declaration, state, "a constant with another value"));
    }
    if (damaged) this.view.healer.report({ address, tier, damaged: ["store"], majority: false, source: "program" });
    if (state && isSame(state, value)) this.setSlot(slot, { ...value, meta: metaOf(state) }, version);
    else this.setSlot(slot, value);
  }

  defineInitials(): void {
    for (const [slot, { initial, strength, provenance, search }] of this.view.residents.declarations.entries()) {
      if (initial !== undefined) this.define(slot, { text: initial, strength, provenance, search });
    }
  }

  /** Brings stored values up to the protection that this run asks for. */
  async finish(): Promise<void> {
    const { residents, archive } = this.view;
    for (const [slot, { address, tier, receives }] of residents.declarations.entries()) {
      if (this.needs(slot) && routeOf(residents.declarations[slot]) === PLAIN_NUMBER)
        residents.numbers[slot] = Number.NaN;
      const change = this.changes.byAddress.get(address);
      const agent = residents.slots[slot];
      if (change?.value && change.keeps !== undefined && tier === "sovereign") {
        const objection = await archive.objectionTo(address, this.#rows[slot].state as AgentState);
        if (objection || (await archive.needsNewSeal(change.value.meta))) this.setSlot(slot, change.value);
      } else if (!change && agent.meta && receives && !tierAtLeast(agent.shape.tier, tier)) {
        this.setSlot(slot, { shape: { ...agent.shape, tier }, text: this.text(slot) as string, meta: agent.meta });
      } else if (!change && agent.shape.tier === "sovereign") {
        await this.resealIfNeeded(address, PROGRAM_PARENT, this.snapshot.slot(slot));
      }
    }
  }
}
