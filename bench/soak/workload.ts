import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { COUNTRIES, type Graphs, PEOPLE } from "./graphs.ts";
import type { Reply, Server } from "./server.ts";

const NOTES = 200;
const DEEDS = 100;
const TIERS = ["mutable", "let", "verified", "hardened", "sovereign"];

export interface Stage {
  /** Serves bank.tardy. */
  readonly bank: Server;
  /** Serves the built-in program, on the same store and graphs. */
  readonly memory: Server;
  readonly graphs: Graphs;
  readonly executable: string;
  readonly env: Record<string, string>;
  readonly scratch: string;
  /** A whole number below the bound, from a fixed seed. */
  random(bound: number): number;
}

function answerOf(reply: Reply): unknown {
  assert(!reply.failed, JSON.stringify(reply));
  return reply.value;
}

function assertFails(reply: Reply, cause: RegExp): void {
  assert(reply.failed, JSON.stringify(reply));
  assert.match(reply.error.message, cause);
}

/** Steps whose every answer is known beforehand, from a model of what the servers should hold. */
export class Workload {
  readonly #stage: Stage;
  readonly #balances = [100, 100, 100, 100];
  readonly #notes = new Map<string, { code: string; value: string; tier: string }>();
  readonly #deeds = new Map<string, string>();
  #serial = 0;

  constructor(stage: Stage) {
    this.#stage = stage;
  }

  /** One step, chosen by weight. */
  step(): Promise<void> {
    const weighted = [
      [10, this.#transfer],
      [10, this.#compute],
      [6, this.#fail],
      [1, this.#page],
      [1, this.#effect],
      [6, this.#deed],
      [14, this.#note],
      [4, this.search],
      [12, this.verify],
      [1, this.#receipt],
    ] as const;
    const steps = weighted.flatMap(([weight, step]) => Array<typeof step>(weight).fill(step));
    return steps[this.#stage.random(steps.length)].call(this);
  }

  async verify(): Promise<void> {
    const { bank, memory, graphs, random } = this.#stage;
    const [person, country] = [random(PEOPLE.length), random(COUNTRIES.length)];
    const earns = (edition: number): string => `${PEOPLE[person]} has a salary of ${graphs.salary(person, edition)}`;
    const leads = (edition: number): string =>
      `${graphs.capital(country, edition)} is the capital of ${COUNTRIES[country]}`;
    const [claim, verdict] = [
      [earns(graphs.edition), "grounded"],
      [earns(graphs.edition - 1), "contradicted"],
      [leads(graphs.edition), "grounded"],
      [leads(graphs.edition - 1), "contradicted"],
      [`${graphs.capital(country)} is a capital`, "grounded"],
      [`${graphs.capital(country)} is a river`, "contradicted"],
      [`Zed${++this.#serial} is a city`, "unknown"],
    ][random(7)];
    const replies = await Promise.all([
      bank.call("verify", { claim }),
      memory.call("verify", { claim }),
      bank.call("confirm", { claim }),
    ]);
    const seen = [replies[0].verdict, replies[1].verdict, !replies[2].failed];
    assert.deepEqual(seen, [verdict, verdict, verdict === "grounded"], JSON.stringify(replies));
  }

  /** While a file is broken, no claim may be answered from the edition before. */
  async verifyDamaged(): Promise<void> {
    const { bank, memory, graphs } = this.#stage;
    for (const server of [bank, memory]) {
      assertFails(await server.call("verify", { claim: `${graphs.capital(0)} is a capital` }), /places\.ttl/);
    }
  }

  async search(): Promise<void> {
    const { memory, bank, random } = this.#stage;
    const name = `note ${random(NOTES)}`;
    const note = this.#notes.get(name);
    if (!note)
      return assert.equal((await bank.call("query", { text: "when was it founded" })).results[0].name, "charter");
    const { results } = await memory.call("search", { text: note.code });
    assert.equal(results[0].name, name);
    for (const found of results) assert.equal(found.value, this.#notes.get(found.name)?.value);
  }

  /** Several at once, so that they conflict. Whichever are refused, the rest must add up. */
  async #transfer(): Promise<void> {
    const { bank, random } = this.#stage;
    const transfers = Array.from({ length: 1 + random(3) }, () => ({
      from: random(4),
      to: random(4),
      amount: random(60),
    }));
    const mayOverdraw = (account: number): boolean =>
      transfers.reduce((left, { from, amount }) => left - (from === account ? amount : 0), this.#balances[account]) < 0;
    const risky = transfers.map(({ from }) => mayOverdraw(from));
    const replies = await Promise.all(transfers.map((transfer) => bank.call("transfer", transfer)));
    for (const [index, { from, to, amount }] of transfers.entries()) {
      if (risky[index] && replies[index].failed) {
        assertFails(replies[index], /invariant/);
        continue;
      }
      assert.equal(answerOf(replies[index]), amount);
      this.#balances[from] -= amount;
      this.#balances[to] += amount;
    }
    assert(Math.min(...this.#balances) >= 0, "an account was overdrawn");
    assert.deepEqual(answerOf(await bank.call("ask", { name: "balances" })), this.#balances);
  }

  async #compute(): Promise<void> {
    const { bank, random } = this.#stage;
    const count = 1 + random(5000);
    assert.equal(answerOf(await bank.call("squares", { count })), ((count - 1) * count * (2 * count - 1)) / 6);
    assert.equal(answerOf(await bank.call("ask", { name: "charter" })), "founded in 1901");
  }

  async #fail(): Promise<void> {
    const { bank, random } = this.#stage;
    const dividend = ++this.#serial;
    const reply = await bank.call("divide", { dividend, divisor: 0 });
    assertFails(reply, /zero/);
    assert.deepEqual((await bank.call("why", { name: reply.error.agent })).inputs, { dividend, divisor: 0 });
    if (random(2)) assertFails(await bank.call("Runaway_spin"), /steps/);
    else assertFails(await bank.call("squares", { count: "many" }), /count/);
  }

  async #page(): Promise<void> {
    const { bank, random } = this.#stage;
    const count = 6000 + random(20_000);
    const { handle, pages } = (await bank.call("pad", { count })).truncated;
    let whole = "";
    for (let page = 1; page <= pages; page++) whole += (await bank.call("result_page", { handle, page })).text;
    assert(JSON.parse(whole).value === "0123456789".repeat(count), "the pages do not make up the result");
  }

  async #effect(): Promise<void> {
    const text = `call ${++this.#serial}`;
    assert.equal(answerOf(await this.#stage.bank.call("echo", { text })), text);
  }

  async #deed(): Promise<void> {
    const { bank, random } = this.#stage;
    const name = `deed${++this.#serial}`;
    answerOf(await bank.call("seal", { name, text: `plot ${name}` }));
    this.#deeds.set(name, `plot ${name}`);
    const [other, text] = [...this.#deeds][random(this.#deeds.size)];
    const { value, tier } = await bank.call("ask", { name: `deeds.${other}` });
    assert.deepEqual([value, tier], [text, "sovereign"]);
    if (this.#deeds.size <= DEEDS) return;
    assert.equal(answerOf(await bank.call("void", { name: other })), true);
    this.#deeds.delete(other);
  }

  async #note(): Promise<void> {
    const { memory, random } = this.#stage;
    const name = `note ${random(NOTES)}`;
    const known = this.#notes.get(name);
    const recalled = await memory.call("recall", { name });
    if (known) assert.deepEqual([recalled.value, recalled.tier], [known.value, known.tier]);
    else assert(recalled.failed, `${name} was recalled after it was forgotten`);
    if (known && random(4) === 0) {
      assert.equal(answerOf(await memory.call("forget", { name })), true);
      this.#notes.delete(name);
      return;
    }
    const code = `ZX${100_000 + ++this.#serial}`;
    const note = {
      code,
      value: `Parcel ${code} is for ${PEOPLE[random(PEOPLE.length)]}`,
      tier: TIERS[random(2) * random(5)],
    };
    const reply = await memory.call("remember", { name, value: note.value, tier: note.tier });
    if (known && known.tier !== "mutable") return assertFails(reply, /immutable|frozen|cannot/);
    assert.equal(answerOf(reply), note.value);
    this.#notes.set(name, note);
  }

  async #receipt(): Promise<void> {
    const { bank, graphs, random, executable, env, scratch } = this.#stage;
    const claim = `${graphs.capital(0)} is a capital`;
    const wanted = random(2) ? { name: "charter" } : { entry: (await bank.call("verify", { claim })).entry };
    const { receipt, publicKey } = await bank.call("receipt", wanted);
    const file = join(scratch, "receipt.json");
    writeFileSync(file, JSON.stringify(receipt));
    await promisify(execFile)(executable, ["receipt", "check", file, "--key", publicKey], { env });
  }
}
