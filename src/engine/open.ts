import type { Engine } from "./contract.ts";
import { Instance } from "./instance.ts";
import type { Launch } from "./launch.ts";
import { type Loaded, loadProgram } from "./load.ts";
import { askInstance } from "./tools/agents.ts";
import { toolsOf } from "./tools/all.ts";

const HOW_TO_READ =
  "Each answer has a strength: Axiomatic, Proven and Evidenced are backed up; Attested is only someone's word. A failed call names an error agent, which the why tool explains.";

/** Rejects with a `Refusal` if the program cannot be read or compiled. `loaded` stands in for `launch.program`. */
export async function openEngine(launch: Launch, loaded?: Loaded): Promise<Engine> {
  const instance = new Instance(loaded ?? (await loadProgram(launch.program, launch)), launch);
  instance.requireGraphFiles();
  const { name, agents, slots } = instance.loaded.program;
  return {
    name,
    instructions: [agents[instance.mainAgent].doc, HOW_TO_READ].filter(Boolean).join("\n\n"),
    tools: toolsOf(instance),
    values: slots.flatMap((slot) =>
      slot.name === undefined ? [] : [{ name: slot.name, description: slot.doc || (slot.question ?? "") }],
    ),
    ask: (asked, args, caller) => askInstance(instance, asked, args, caller),
    async ready() {
      await instance.runtime.get();
      if (instance.hasGraph) await (await instance.grounder(instance.grounds)).digest();
    },
    close: () => instance.close(),
  };
}
