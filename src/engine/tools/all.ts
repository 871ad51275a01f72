import { Failure } from "../../../vm/interpreter/failure.ts";
import { Refusal } from "../../../vm/refusal.ts";
import { workLog } from "../../../vm/truth/work-log.ts";
import type { AcceptedFact } from "../../../vm/verify/contract.ts";
import { holdsFacts } from "../../bytecode/types.ts";
import type { Caller, Tool } from "../contract.ts";
import type { Instance } from "../instance.ts";
import { agentTools } from "./agents.ts";
import { coordinationTools } from "./coordination.ts";
import { documentTool } from "./document.ts";
import { functionTools } from "./functions.ts";
import { withTasks } from "./observed.ts";
import { receiptTool } from "./receipt.ts";
import { sessionTools } from "./session.ts";
import { type VerifyServices, verifyTools } from "./verify.ts";

const THE_VM: Caller = { name: "the VM", via: "cli" };

function protocolTools(instance: Instance): Tool[] {
  const { protocols } = instance.loaded.program;
  if (protocols.length === 0) return [];
  return sessionTools({
    protocols,
    transact: (caller) => async (work) => {
      const [{ transactSession }, { newCall }, { raiseErrorAgent }] = await Promise.all([
        import("../../../vm/runtime/sessions.ts"),
        import("../../../vm/runtime/runtime.ts"),
        import("../../../vm/runtime/errors.ts"),
      ]);
      const runtime = await instance.runtime.get();
      const call = newCall(caller, "session");
      return transactSession(runtime, call, work).catch(async (thrown: unknown) => {
        if (!(thrown instanceof Failure)) throw thrown;
        const { error } = (await raiseErrorAgent(runtime, call, thrown)).data as {
          error: { agent: string };
        };
        throw new Refusal(
          `${thrown.message.replace(/\.$/, "")}. Nothing was sent. For more, ask why ${error.agent}.`,
          1,
        );
      });
    },
  });
}

function claimTools(instance: Instance): Tool[] {
  if (!instance.hasGraph && !instance.loaded.isBuiltIn) return [];
  const { grounds, mainAgent, id, store, loaded } = instance;
  const accepted = async (): Promise<AcceptedFact[]> => {
    const [{ acceptedFacts }, { newCall }] = await Promise.all([
      import("../../../vm/truth/grounding.ts"),
      import("../../../vm/runtime/runtime.ts"),
    ]);
    return (await instance.runtime.get()).transact(newCall(THE_VM, "verify"), (context) =>
      acceptedFacts(context, mainAgent, grounds),
    );
  };
  const services: VerifyServices = {
    verifier: async () => (await instance.grounder(grounds)).verifier,
    semantics: instance.semantics(mainAgent),
    store: store.get,
    program: id,
    accepted: loaded.program.slots.some(({ type }) => holdsFacts(type, loaded.program.definitions))
      ? accepted
      : undefined,
    log: (caller) => workLog(store.get, caller),
  };
  return [...verifyTools(services), documentTool({ ...services, hasGraph: instance.hasGraph })];
}

/** A program's own functions come first, and keep their names. */
export function toolsOf(instance: Instance): Tool[] {
  const { program, isBuiltIn } = instance.loaded;
  const { id, store, runtime } = instance;
  const versionOf = async (name: string): Promise<number> =>
    (await import("../../../vm/runtime/questions.ts")).versionOf(await runtime.get(), name, THE_VM);
  const working = [...functionTools(instance), ...agentTools(instance), ...claimTools(instance)];
  const all = [
    ...(isBuiltIn || program.tasks.length > 0 ? withTasks(instance, working) : working),
    receiptTool({ program: id, store: store.get, versionOf }),
    ...protocolTools(instance),
    ...(program.panels.length > 0
      ? coordinationTools({
          program: id,
          store: store.get,
          verifier: async (graph) => (await instance.grounder(JSON.parse(graph))).verifier,
        })
      : []),
  ];
  return [...Map.groupBy(all, ({ name }) => name).values()].map(([first]) => first);
}
