import { readFileSync } from "node:fs";
import type { Store } from "../../../vm/ledger/contract.ts";
import { messageOf } from "../../../vm/refusal.ts";
import type { WorkEvent } from "../../../vm/work/contract.ts";
import { eventsOf, operationEntry, streamOf } from "../../../vm/work/dashcam.ts";
import { operationOfHook } from "../../../vm/work/formats/hook.ts";
import { describeFindings } from "../../../vm/work/render.ts";
import { type Json, objectOf, stringOf } from "../../../vm/work/tools.ts";
import { EXIT, type Handler, type Options } from "../command.ts";
import { secretsFor, withStore } from "./observer.ts";

const MAX_FINDINGS_SHOWN = 5;

async function logToolUse(event: Json, session: string, options: Options): Promise<void> {
  const operation = operationOfHook(event);
  const observer = {
    actor: stringOf(event.agent_id) ?? "main",
    id: stringOf(event.tool_use_id),
    secrets: secretsFor(options),
  };
  const task = process.env.TARDYGRADA_TASK;
  const streams = [{ session }, ...(task ? [{ task }] : [])];
  await withStore(options, (store) =>
    store.append(streams.map((stream) => operationEntry(operation, { ...observer, ...stream }))),
  );
}

async function checkReport(event: Json, session: string, options: Options): Promise<void> {
  // The agent has been sent back once already, and a second time could go on for ever.
  if (event.stop_hook_active) return;
  const read = (store: Store, last: number): Promise<WorkEvent[]> =>
    eventsOf(store, streamOf({ actor: "", session }), last);
  const { refutedAtStop } = await import("../../host/work/stop.ts");
  const findings = await refutedAtStop(event, (last) => withStore(options, (store) => read(store, last)));
  if (findings.length === 0) return;
  const reason = `Your report does not match the record of what you did.\n${describeFindings(findings.slice(0, MAX_FINDINGS_SHOWN))}`;
  process.stdout.write(`${JSON.stringify({ decision: "block", reason })}\n`);
}

export const hook: Handler = async (_operands, options) => {
  try {
    const event = objectOf(JSON.parse(readFileSync(0, "utf8")));
    const session = stringOf(event.session_id) ?? "";
    const name = String(event.hook_event_name);
    if (/^PostToolUse(?:Failure)?$/.test(name)) await logToolUse(event, session, options);
    else if (/^(?:Subagent)?Stop$/.test(name)) await checkReport(event, session, options);
  } catch (error) {
    // A fault of ours must not get in the agent's way.
    console.error(`tardygrada hook: ${messageOf(error)}`);
  }
  return EXIT.yes;
};
