import type { ProtocolInfo } from "../../src/bytecode/program.ts";
import type { SessionTransaction } from "../consensus/contract.ts";
import { fromJson, toJson } from "../interpreter/codec.ts";
import { Failure } from "../interpreter/failure.ts";
import { SESSIONS_PARENT } from "../ledger/contract.ts";
import type { Verdict } from "../verify/contract.ts";
import { admitJson } from "./calls.ts";
import type { Call, Context } from "./context.ts";
import type { Runtime } from "./runtime.ts";

function sessionTransaction(context: Context, saved: Map<string, string>): SessionTransaction {
  const { tx, runtime } = context;
  const { protocols, functions, definitions } = runtime.program;
  const named = (name: string): ProtocolInfo =>
    protocols.find(({ protocol }) => protocol.name === name) as ProtocolInfo;
  return {
    async load(key) {
      const text = saved.get(key) ?? (await tx.get(SESSIONS_PARENT, key))?.text;
      return text === undefined ? undefined : JSON.parse(text);
    },
    save: (key, state) => void saved.set(key, JSON.stringify(state)),
    log: ({ kind, subject, body }) => void tx.record(kind, subject, body),
    async runHandler(protocol, role, { from, label, payload }) {
      const handler = named(protocol).handlers.find(
        (each) => each.role === role && each.label === label && each.from === from,
      );
      if (!handler) throw new Failure("internal", `${role} has no handler for ${label}`, "Build the program again.");
      const args = functions[handler.function].params.map(({ name, type }) =>
        fromJson(payload, type, definitions, { name, trusted: true }),
      );
      context.weaken("Attested");
      await context.run(handler.function, args);
      return context.sends.splice(0);
    },
    async admit(protocol, typeName, json, violations) {
      const { payloads, agent } = named(protocol);
      const { type } = payloads.find(({ name }) => name === typeName) as ProtocolInfo["payloads"][number];
      try {
        const value = await admitJson(context, agent, { json, type, name: "the payload", exchange: { violations } });
        return { payload: toJson(value, type, definitions, true) };
      } catch (thrown) {
        if (!(thrown instanceof Failure)) throw thrown;
        return { objection: thrown.message, verdict: thrown.details as Verdict | undefined };
      }
    },
  };
}

/** A session's state commits with all that its handlers changed. */
export function transactSession<T>(
  runtime: Runtime,
  call: Call,
  work: (transaction: SessionTransaction) => Promise<T>,
): Promise<T> {
  return runtime.transact(call, async (context) => {
    const saved = new Map<string, string>();
    const result = await work(sessionTransaction(context, saved));
    for (const [key, text] of saved)
      await context.tx.put(SESSIONS_PARENT, key, { text, type: "Json", tier: "mutable", strength: "Attested" });
    return result;
  });
}
