import { hash } from "node:crypto";
import type { Meta } from "./agent.ts";
import { metaOf } from "./archive.ts";
import type { Change } from "./changes.ts";
import type { AgentStatus, Soon } from "./contract.ts";
import type { Seen, Snapshot } from "./snapshot.ts";
import type { View } from "./view.ts";

/** Describes an agent as one request sees it, with that request's own change if it made one. */
export function statusOf(view: View, snapshot: Snapshot, seen: Seen, change?: Change): Soon<AgentStatus | undefined> {
  const { agent, version, life } = seen;
  const { type, tier, strength } = change?.value?.shape ?? agent.shape;
  const text = change ? change.value?.text : seen.text;
  const describe = (meta: Partial<Meta> | undefined): AgentStatus => ({
    address: agent.address,
    type,
    tier,
    strength,
    state: !change ? life : change.value ? "Born" : "Tombstone",
    version,
    digest: text === undefined ? undefined : hash("sha256", text),
    provenance: meta?.provenance,
    certificate: meta?.certificate,
    entry: change || version === 0 || life === "Empty" ? undefined : version,
  });
  if (change) return describe(change.value?.meta ?? change);
  if (life === "Tombstone") {
    if (version === 0) return undefined;
    return view.archive.latest(agent.address).then(({ actor }) => describe({ provenance: { actor } }));
  }
  return text === undefined || agent.meta ? describe(agent.meta) : fetchMeta(view, snapshot, seen, text).then(describe);
}

/** Fetches the provenance that demotion dropped. */
async function fetchMeta(view: View, snapshot: Snapshot, seen: Seen, text: string): Promise<Meta | undefined> {
  const { agent, version } = seen;
  const stored = await view.archive.at(agent.address, version);
  if (stored.damaged && stored.current) {
    snapshot.requireSound();
    view.healer.rewriteFromMemory(agent, text);
  }
  agent.meta = stored.state && metaOf(stored.state);
  return agent.meta;
}
