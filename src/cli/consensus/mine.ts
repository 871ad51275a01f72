import { statSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { MINED_KINDS, Miner } from "../../../vm/consensus/miner/miner.ts";
import type { Breach, Proposal } from "../../../vm/consensus/miner/values.ts";
import type { Store } from "../../../vm/ledger/contract.ts";
import { Refusal } from "../../../vm/refusal.ts";
import { storePlace } from "../../host/places.ts";
import { openStore } from "../../host/store/open.ts";
import { EXIT, type Options } from "../command.ts";
import { inferProtocol } from "./infer-protocol.ts";

const DEFAULT_MIN_SUPPORT = 10;
const PAGE = 2000;
const POLL_MS = 200;

interface Section {
  readonly program: string;
  readonly scope: string;
  readonly kind: "agent" | "protocol";
  readonly rules: readonly Proposal[];
}

function sectionsOf(miner: Miner, minSupport: number): Section[] {
  const sections: Section[] = [];
  for (const [program, { agents, protocols }] of miner.programs) {
    for (const [scope, agent] of agents) sections.push({ program, scope, kind: "agent", rules: agent.proposals() });
    for (const [scope, orders] of protocols) {
      const source = orders.sessions >= minSupport ? inferProtocol(scope, orders.start) : undefined;
      const rules = source ? [{ source, support: orders.sessions }] : orders.proposals();
      sections.push({ program, scope, kind: "protocol", rules });
    }
  }
  return sections.filter(({ rules }) => rules.length > 0);
}

function sectionText({ program, scope, kind, rules }: Section): string {
  const place = kind === "protocol" ? `Sessions of ${scope}` : scope === "" ? "Outside any agent" : `In agent ${scope}`;
  return [
    `// ${place} (program ${program})`,
    ...rules.map(({ source, support }) => `${source}  // held ${support} times`),
    "",
  ].join("\n");
}

function breachText({ entry, time, actor, call, scope, rule, support, observed }: Breach): string {
  const cause = call ? `${actor} called ${call}` : `by ${actor}`;
  const where = scope === "" ? "" : ` in ${scope}`;
  return `// Broken at entry ${entry} (${time}, ${cause})${where}: ${rule.replace("// ", "")} had held ${support} times, then ${observed}`;
}

/** Feeds the miner up to the end of the ledger, and returns where to go on from. */
async function catchUp(store: Store, miner: Miner, program: string | undefined, from: number): Promise<number> {
  let after = from;
  for (;;) {
    const page = await store.entries({ kind: MINED_KINDS, program, after, limit: PAGE });
    for (const entry of page) miner.observe(entry);
    after = page.at(-1)?.seq ?? after;
    if (page.length < PAGE) break;
  }
  miner.settle();
  return after;
}

/** A program is named by its file, or by its id in the store. */
async function programId(name: string | undefined, store: Store): Promise<string | undefined> {
  if (name === undefined) return undefined;
  if (statSync(name, { throwIfNoEntry: false })?.isFile()) {
    return (await (await import("../../engine/load.ts")).loadProgram(name)).id;
  }
  if ((await store.entries({ kind: MINED_KINDS, program: name, limit: 1 })).length > 0) return name;
  throw new Refusal(`${name} is neither a file nor the id of a program in this store`);
}

export async function mine([name]: string[], options: Options): Promise<number> {
  const minSupport = Number(options.minSupport ?? DEFAULT_MIN_SUPPORT);
  if (!Number.isSafeInteger(minSupport) || minSupport < 1) {
    throw new Refusal(`--min-support must be a whole number from 1, not ${options.minSupport}`);
  }
  const breaches: Breach[] = [];
  const miner = new Miner(minSupport, (breach) => breaches.push(breach));
  const stop = new AbortController();
  if (options.follow) for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => stop.abort());
  const store = await openStore(storePlace(options.store as string | undefined));
  try {
    const program = await programId(name, store);
    let cursor = await catchUp(store, miner, program, 0);
    const proposals = sectionsOf(miner, minSupport);
    breaches.sort((a, b) => a.entry - b.entry);
    if (options.json) console.log(JSON.stringify({ proposals, breaches }));
    else if (proposals.length + breaches.length > 0)
      console.log([...proposals.map(sectionText), ...breaches.map(breachText)].join("\n"));
    else console.error(`No rule has held ${minSupport} times yet. Run the program more, or lower --min-support.`);
    for (let shown = breaches.length; options.follow && !stop.signal.aborted; shown = breaches.length) {
      await setTimeout(POLL_MS);
      cursor = await catchUp(store, miner, program, cursor);
      for (const breach of breaches.slice(shown))
        console.log(options.json ? JSON.stringify({ breach }) : breachText(breach));
    }
    return breaches.length > 0 ? EXIT.no : EXIT.yes;
  } finally {
    await store.close();
  }
}
