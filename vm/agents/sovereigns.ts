import type { Agent } from "./agent.ts";
import type { View } from "./view.ts";

/** Bounds the time that one sweep takes from requests. */
const DUMPS_PER_SWEEP = 256;

/** Checks each idle sovereign in memory and in the store, and writes it to a second place on disk. */
export async function dumpIdleSovereigns(view: View): Promise<void> {
  const { residents, archive, healer } = view;
  const now = view.now();
  const isDue = ({ shape, hasValue, dumped, touched }: Agent): boolean =>
    shape.tier === "sovereign" &&
    hasValue &&
    !dumped &&
    now - touched >= shape.semantics.lifecycle.sovereign_dump_idle_ms;
  const due = [
    ...residents.slots.filter(isDue),
    ...residents.children.sovereigns.values().filter(isDue).take(DUMPS_PER_SWEEP),
  ];
  for (const agent of due.slice(0, DUMPS_PER_SWEEP)) {
    const { address, version } = agent;
    const stored = await archive.at(address, version);
    if (residents.peek(address) !== agent) continue;
    const text = residents.textOf(agent) as string;
    residents.vault.check();
    // Copies and digest that were all altered to agree pass the check, but differ from what was certified.
    if (stored.state && stored.state.value !== text) residents.vault.condemn(agent.cell);
    if (residents.vault.failed.has(agent.cell)) continue;
    if (stored.damaged && stored.current) {
      if (await healer.isCertified(agent, text)) healer.rewriteFromMemory(agent, text);
      else residents.vault.condemn(agent.cell);
      continue;
    }
    if (stored.state && stored.current) await archive.dump(address, version, stored.state);
    agent.dumped = true;
  }
}
