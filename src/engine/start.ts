import { randomUUID } from "node:crypto";
import type { Certifier } from "../../vm/consensus/contract.ts";
import { Runtime } from "../../vm/runtime/runtime.ts";
import { openAgentSpace } from "../host/agents.ts";
import { hostGauges } from "../host/gauges.ts";
import type { Instance } from "./instance.ts";

export async function startRuntime(instance: Instance): Promise<Runtime> {
  const { launch, place, id } = instance;
  const store = await instance.store.get();
  const certifier = async (): Promise<Certifier> =>
    (await import("../host/consensus/open.ts")).openCertifier(store, launch.witnesses);
  return Runtime.start(instance.loaded.program, {
    id,
    store,
    gauges: hostGauges,
    settings: launch.settings,
    translate: !launch.interpret,
    hasLaunchGraphs: (launch.graphs ?? []).length > 0,
    openSpace: (options) => openAgentSpace(store, { ...options, place, certifier }),
    grounder: instance.grounder,
    effects: instance.effects.get,
    randomId: randomUUID,
  });
}
