import { PROGRAM_PARENT } from "../../agents/address.ts";
import { type AgentState, type Entry, STATE_KINDS } from "../../ledger/contract.ts";
import { MESSAGE_KIND, type MessageRecord } from "../session/session.ts";
import { OrderMiner } from "./orders.ts";
import { AgentMiner, type Breach } from "./values.ts";

export const MINED_KINDS: readonly string[] = [...STATE_KINDS, MESSAGE_KIND];

export interface ProgramMiners {
  /** By address; "" is the root agent. */
  readonly agents: Map<string, AgentMiner>;
  readonly protocols: Map<string, OrderMiner>;
}

/** Takes ledger entries in order, and reports each event that breaks a rule which had held `minSupport` times. */
export class Miner {
  readonly programs = new Map<string, ProgramMiners>();
  readonly #minSupport: number;
  readonly #report: (breach: Breach) => void;
  readonly #unsettled = new Set<AgentMiner>();
  #time = 0;

  constructor(minSupport: number, report: (breach: Breach) => void) {
    this.#minSupport = minSupport;
    this.#report = report;
  }

  observe(entry: Entry): void {
    // The entries of a commit share one time, so a change of time is the end of a commit.
    if (entry.time !== this.#time) this.settle();
    this.#time = entry.time;
    const program = this.programs.get(entry.program) ?? { agents: new Map(), protocols: new Map() };
    this.programs.set(entry.program, program);
    if (entry.kind !== MESSAGE_KIND) this.#observeValue(program, entry as Entry<AgentState>);
    else if (entry.body) {
      const message = entry.body as MessageRecord;
      const miner = program.protocols.get(message.protocol) ?? new OrderMiner(this.#minSupport, this.#report);
      program.protocols.set(message.protocol, miner);
      miner.observe(entry, message);
    }
  }

  #observeValue({ agents }: ProgramMiners, entry: Entry<AgentState>): void {
    const dot = entry.subject.lastIndexOf(".");
    const scope = entry.subject.slice(0, Math.max(dot, 0));
    // Children made at run time have no invariants.
    if (entry.kind === "death" ? !agents.has(scope) : entry.body?.parent !== PROGRAM_PARENT) return;
    const miner = agents.get(scope) ?? new AgentMiner(scope, this.#minSupport, this.#report);
    agents.set(scope, miner);
    miner.observe(entry.subject.slice(dot + 1), entry);
    this.#unsettled.add(miner);
  }

  /** Call on reaching the end of the ledger. */
  settle(): void {
    for (const miner of this.#unsettled) miner.settle();
    this.#unsettled.clear();
  }
}
