import { describePlace, type Program, sourceOffset } from "../../src/bytecode/program.ts";
import { clipped, type Failure } from "../interpreter/failure.ts";
import { mask } from "../work/secrets.ts";
import type { Call } from "./context.ts";
import type { Outcome } from "./contract.ts";
import type { Runtime } from "./runtime.ts";
import { abridged } from "./stored.ts";

const ERROR_KIND = "error";
const ERROR_NAME = /^errors\.(\d{1,15})$/;
const MESSAGE_CHARACTERS = 4000;

export function framesOf(program: Program, { trace }: Failure): { function: string; at: string }[] {
  return trace.map(([index, offset]) => {
    const owner = program.functions[index];
    return { function: owner.name ?? owner.address, at: describePlace(program.files, sourceOffset(owner, offset)) };
  });
}

/** An error agent lives in the ledger, so that any process can question it later. Its number is its place there. */
export async function raiseErrorAgent({ program, services }: Runtime, call: Call, failure: Failure): Promise<Outcome> {
  const trace = framesOf(program, failure);
  const { kind, remedy, details } = failure;
  const message = clipped(failure.message, MESSAGE_CHARACTERS);
  const summary = { message, kind, at: trace[0]?.at, remedy: clipped(remedy, MESSAGE_CHARACTERS) };
  const inputs = Object.entries(abridged(call.inputs)).map(([name, value]) => [
    name,
    typeof value === "string" ? mask(value) : value,
  ]);
  const body = {
    ...summary,
    cause: message,
    call: clipped(call.name),
    inputs: Object.fromEntries(inputs),
    via: call.caller.via,
    trace,
    ...details,
  };
  const mentions = [...call.mentions];
  const [{ seq }] = await services.store.append([
    { kind: ERROR_KIND, subject: "errors", program: services.id, actor: call.caller.name, body, mentions },
  ]);
  return { ok: false, data: { error: { agent: `errors.${seq}`, ...summary }, ...details } };
}

/** Why it arose, where, with which inputs, and what would mend it. Undefined if there is no such error agent. */
export async function questionErrorAgent(
  { services }: Runtime,
  name: string,
): Promise<Record<string, unknown> | undefined> {
  const seq = Number(ERROR_NAME.exec(name)?.[1]);
  if (!seq) return undefined;
  const [entry] = await services.store.entries<object>({
    kind: ERROR_KIND,
    program: services.id,
    after: seq - 1,
    before: seq + 1,
  });
  const body = entry?.body ?? { message: "it was erased with an agent that was forgotten" };
  return entry && { agent: name, by: entry.actor, time: new Date(entry.time).toISOString(), ...body };
}
