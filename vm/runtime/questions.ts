import { distance } from "fastest-levenshtein";
import { describePlace, type Program } from "../../src/bytecode/program.ts";
import { type Type, typeName } from "../../src/bytecode/types.ts";
import type { AgentRef, PastVersion } from "../agents/contract.ts";
import { clipped, Failure } from "../interpreter/failure.ts";
import type { Value } from "../interpreter/values.ts";
import { factsIn, proofOf } from "../truth/fact.ts";
import { callFunction } from "./calls.ts";
import { noSuchChild, readChild } from "./children.ts";
import type { Context } from "./context.ts";
import type { Caller, Outcome } from "./contract.ts";
import { questionErrorAgent } from "./errors.ts";
import { findTarget, publicNames, type Target } from "./names.ts";
import { childReading, currentValue, familyReading, type Reading, slotReading } from "./reading.ts";
import { newCall, type Runtime } from "./runtime.ts";
import { search } from "./search.ts";
import { abridgedValue } from "./stored.ts";

const NAMES_OFFERED = 20;
const PROOFS_SHOWN = 20;

export function unknownName(program: Program, name: string): Failure {
  const start = name.slice(0, 100);
  const names = publicNames(program).sort((first, second) => distance(start, first) - distance(start, second));
  const offer =
    names.length > 0
      ? `Use one of: ${names.slice(0, NAMES_OFFERED).join(", ")}.`
      : "The program declares no values or functions.";
  return new Failure("missing", `nothing is called "${clipped(name)}"`, offer);
}

function readingOf(context: Context, target: Target): Promise<Reading> {
  if (target.kind === "child") return childReading(context, target.family, target.name);
  return target.kind === "family" ? familyReading(context, target.family) : slotReading(context, target.index);
}

/** Reads a value or an error agent. It never calls a function, so it changes nothing. */
export async function read(
  runtime: Runtime,
  name: string,
  caller: Caller,
  args: Record<string, unknown> = {},
): Promise<Outcome> {
  const error = await questionErrorAgent(runtime, name);
  if (error)
    return {
      ok: true,
      data: { value: error.message, type: "Error", tier: "let", strength: "Attested", provenance: error },
    };
  const { program } = runtime;
  const target = findTarget(program, name);
  const call = newCall(caller, "ask", { name });
  const work = (context: Context): Promise<Reading> => {
    if (!target) throw unknownName(program, name);
    if (target.kind === "function")
      throw new Failure("misfit", `${name} is a function`, `Call the tool ${program.functions[target.index].tool}.`);
    if (Object.keys(args).length > 0)
      throw new Failure("misfit", `${name} is a value, and takes no arguments`, "Ask for it by name alone.");
    return readingOf(context, target);
  };
  return runtime.settle(call, runtime.transact(call, work));
}

/** Calls a function, or reads a value. */
export function ask(runtime: Runtime, name: string, args: Record<string, unknown>, caller: Caller): Promise<Outcome> {
  const target = findTarget(runtime.program, name);
  return target?.kind === "function"
    ? callFunction(runtime, target.index, args, caller)
    : read(runtime, name, caller, args);
}

export function query(runtime: Runtime, text: string, limit: number, caller: Caller): Promise<Outcome> {
  const call = newCall(caller, "query", { text });
  const work = async (context: Context): Promise<Record<string, unknown>> => ({
    results: await search(context, { agent: 0 }, text, limit),
    notes: context.notes,
  });
  return runtime.settle(call, runtime.transact(call, work));
}

async function describeVersion({ runtime }: Context, { text, provenance, ...version }: PastVersion): Promise<unknown> {
  const { store, id } = runtime.services;
  const origin = provenance as { request?: string } | undefined;
  const [call] = origin?.request
    ? await store.entries<object>({ kind: "call", subject: origin.request, program: id })
    : [];
  const stored = text === undefined ? undefined : JSON.parse(text);
  return {
    ...version,
    value: abridgedValue(stored?.proof ? stored.statement : stored),
    provenance: origin && { ...origin, ...call?.body },
  };
}

async function explain(context: Context, target: Target, limit: number): Promise<Record<string, unknown>> {
  const { program, slots } = context.runtime;
  if (target.kind === "function") {
    const { at, doc, result } = program.functions[target.index];
    return {
      kind: "function",
      doc,
      type: typeName(result, program.definitions),
      at: describePlace(program.files, at),
      history: [],
    };
  }
  if (target.kind === "family") return { ...(await familyReading(context, target.family)), history: [] };
  const agent: AgentRef = target.kind === "child" ? { parent: target.family.address, name: target.name } : target.index;
  const status = await context.tx.status(agent);
  if (target.kind === "child" && !status) throw noSuchChild(target.family, target.name);
  let held: { value: Value } | undefined;
  let type: Type;
  let pending: object | undefined;
  if (target.kind === "child") {
    type = target.family.type;
    if (status?.state !== "Broken") held = await readChild(context, target.family, target.name);
  } else {
    const { question, type: declared } = program.slots[target.index];
    type = declared;
    pending = { question, cause: slots.broken.get(target.index)?.message };
    if (status?.state !== "Broken" && slots.peek(context.tx, target.index) !== undefined)
      held = await currentValue(context, target.index);
  }
  const history = await Promise.all(
    (await context.tx.history(agent, limit)).map((version) => describeVersion(context, version)),
  );
  const facts = held ? factsIn(held.value, type, program.definitions).slice(0, PROOFS_SHOWN) : [];
  const proofs = facts.map((fact) => ({ ...proofOf(fact).verdict, certificates: undefined }));
  const reading = held && (await readingOf(context, target));
  return {
    ...pending,
    ...reading,
    state: status?.state,
    history,
    ...(proofs.length > 0 && { proofs }),
    certificate: status?.certificate,
  };
}

/** A value's history and proof, or an error agent's cause, inputs and remedy. */
export async function why(runtime: Runtime, name: string, caller: Caller, limit = 20): Promise<Outcome> {
  const error = await questionErrorAgent(runtime, name);
  if (error) return { ok: true, data: error };
  const call = newCall(caller, "why", { name });
  const work = async (context: Context): Promise<Record<string, unknown>> => {
    const target = findTarget(runtime.program, name);
    if (!target) throw unknownName(runtime.program, name);
    return { name, ...(await explain(context, target, limit)) };
  };
  return runtime.settle(call, runtime.transact(call, work));
}

/** The ledger entry that holds a value's present version, or 0 if it holds none. */
export function versionOf(runtime: Runtime, name: string, caller: Caller): Promise<number> {
  const target = findTarget(runtime.program, name);
  return runtime.transact(newCall(caller, "receipt"), async ({ tx }) => {
    if (target?.kind !== "slot" && target?.kind !== "child") return 0;
    return (
      (await tx.status(target.kind === "child" ? { parent: target.family.address, name: target.name } : target.index))
        ?.version ?? 0
    );
  });
}
