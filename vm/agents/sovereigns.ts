import type { Agent } from "./agent.ts";
import type { View } from "./view.ts";

/** Bounds the time that one sweep takes from requests. */
const DUMPS_PER_SWEEP = 256;

/** Checks a sovereign in memory and in the store, and writes it to a second place on disk. */
async function dump({ residents, archive, healer }: View, agent: Agent): Promise<void> {
  const { address, version } = agent;
  const stored = await archive.at(address, version);
  if (residents.peek(address) !== agent) return;
  const text = residents.textOf(agent) as string;
  residents.vault.check();
  // Copies and digest that were all altered to agree pass the check, but differ from what was certified.
  if (stored.state && stored.state.value !== text) residents.vault.condemn(agent.cell);
  if (residents.vault.failed.has(agent.cell)) return;
  if (stored.damaged && stored.current) {
    if (await healer.isCertified(agent, text)) healer.rewriteFromMemory(agent, text);
    else if (residents.peek(address) === agent) residents.vault.condemn(agent.cell);
    return;
  }
  if (stored.state && stored.current) await archive.dump(address, version, stored.state);
  agent.dumped = true;
}

/** Dumps the idle sovereigns. Those that memory has no room for are dumped too, and then left to the disk. */
export async function dumpSovereigns(view: View, isClosing: () => boolean): Promise<void> {
  const { slots, children } = view.residents;
  const now = view.now();
  const isDue = ({ shape, hasValue, dumped, touched }: Agent): boolean =>
    shape.tier === "sovereign" &&
    hasValue &&
    !dumped &&
    now - touched >= shape.semantics.lifecycle.sovereign_dump_idle_ms;
  const due = [...slots.filter(isDue), ...children.sovereigns.values().filter(isDue).take(DUMPS_PER_SWEEP)];
  for (const agent of due.slice(0, DUMPS_PER_SWEEP)) await dump(view, agent);
  for (const agent of children.surplusSovereigns()) {
    if (isClosing()) return;
    if (agent.hasValue && !agent.dumped) await dump(view, agent);
    if ((agent.dumped || !agent.hasValue) && children.peek(agent.address) === agent) children.drop(agent.address);
  }
}
