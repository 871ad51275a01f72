import { describePlace } from "../../src/bytecode/program.ts";
import { type Definition, FACT, isNamed, MATCH, READING, type Type, typeName } from "../../src/bytecode/types.ts";
import { fromJson, toJson } from "../interpreter/codec.ts";
import { Failure } from "../interpreter/failure.ts";
import { Items, type Value } from "../interpreter/values.ts";
import type { Forgetting } from "../ledger/contract.ts";
import { strengthAsFacts } from "../truth/fact.ts";
import { admitClaim } from "../truth/grounding.ts";
import type { Exchange } from "../verify/contract.ts";
import { type Call, type Context, mention } from "./context.ts";
import type { Caller, Outcome } from "./contract.ts";
import { newCall, type Runtime } from "./runtime.ts";

const MAX_CLAIMS = 1000;
const ENTRIES_NAMED = 20;

/** A caller's JSON as a value. Text given for a Fact goes through the pipeline. */
export async function admitJson(
  context: Context,
  agent: number,
  given: { json: unknown; type: Type; name: string; definitions?: readonly Definition[]; exchange?: Exchange },
): Promise<Value> {
  const claims: [string, Items][] = [];
  const value = fromJson(given.json, given.type, given.definitions ?? context.runtime.program.definitions, {
    name: given.name,
    claim(text) {
      if (claims.length >= MAX_CLAIMS)
        throw new Failure("limit", `one call may bring at most ${MAX_CLAIMS} claims`, "Send them in several calls.");
      claims.push([text, new Items([])]);
      return claims[claims.length - 1][1];
    },
  });
  for (const [claim, fact] of claims)
    fact.items = (await admitClaim(context, agent, undefined, { claim, exchange: given.exchange })).items;
  return value;
}

/** A function's parameters, as the fields of one more record. */
const signatures = new WeakMap<object, readonly Definition[]>();

async function admitArguments(context: Context, index: number, json: Record<string, unknown>): Promise<Value[]> {
  const { definitions: declared, functions } = context.runtime.program;
  const info = functions[index];
  const definitions = signatures.get(info) ?? [
    ...declared,
    { kind: "record", name: "arguments", fields: info.params } as const,
  ];
  signatures.set(info, definitions);
  const type: Type = { kind: "named", id: declared.length };
  return ((await admitJson(context, info.agent, { json, type, name: "arguments", definitions })) as Items).items;
}

function replyOf(context: Context, index: number, result: Value): Record<string, unknown> {
  const { program, flow } = context.runtime;
  const info = program.functions[index];
  const value = toJson(result, info.result, program.definitions);
  if (isNamed(info.result, READING)) return value as Record<string, unknown>;
  const { caller } = context.call;
  const changed = context.written.map((slot) => program.slots[slot].name ?? program.slots[slot].address);
  const isMatches = info.result.kind === "list" && isNamed(info.result.of, MATCH);
  return {
    [isMatches ? "results" : "value"]: value,
    type: typeName(info.result, program.definitions),
    tier: "let",
    strength: strengthAsFacts(result, info.result) ?? flow.ofResult(context, index),
    provenance: {
      by: caller.name,
      call: info.name,
      at: describePlace(program.files, info.at),
      read: context.agentsRead(),
      changed,
    },
    ...(context.notes.length > 0 && { notes: context.notes }),
    ...(isNamed(info.result, FACT) && { verdict: (value as { verdict: string }).verdict }),
  };
}

/** For each function that uses children, the parameter that most likely names one. */
const namingParameters = new WeakMap<object, string | undefined>();

/**
 * A call can leave its arguments in the ledger before it reaches the child that they are for: in a verdict, an effect
 * or an error. Only one argument is taken for the name, as mentions are kept in the clear.
 */
function mentionIntendedChild({ program, image }: Runtime, index: number, call: Call): void {
  const info = program.functions[index];
  if (!namingParameters.has(info)) {
    const usesChildren = image.reach(image.routines[index]).some((routine) => routine.usesChildren);
    const texts = info.params.filter(({ type }) => usesChildren && type.kind === "str").map(({ name }) => name);
    namingParameters.set(info, texts.find((name) => /^(name|key|id)$/.test(name)) ?? texts[0]);
  }
  const parameter = namingParameters.get(info);
  const name = parameter && call.inputs[parameter];
  if (typeof name === "string") for (const family of program.families) mention(call, family, name);
}

function notesOn({ quoted, left }: Forgetting): string[] {
  const named = (entries: readonly number[]): string =>
    entries.slice(0, ENTRIES_NAMED).join(", ") +
    (entries.length > ENTRIES_NAMED ? ` and ${entries.length - ENTRIES_NAMED} more` : "");
  return [
    quoted.length > 0 && `Also erased, as they had the same words: ledger entries ${named(quoted)}.`,
    left.length > 0 &&
      `Not erased, as they are evidence of work or share only common words: ledger entries ${named(left)}.`,
    "Forgetting does not reach the name, other values with the same words, other wordings, what other callers and programs recorded, or earlier receipts and backups.",
  ].filter((note) => note !== false);
}

/** Calls a function as one request. */
export function callFunction(
  runtime: Runtime,
  index: number,
  args: Record<string, unknown>,
  caller: Caller,
): Promise<Outcome> {
  const { name, address } = runtime.program.functions[index];
  const call = newCall(caller, name ?? address, args, runtime.flow.needsOnlyConstants(index));
  if (runtime.program.families.length > 0) mentionIntendedChild(runtime, index, call);
  const work = async (context: Context): Promise<Value> =>
    context.run(index, await admitArguments(context, index, args));
  if (runtime.program.families.length === 0)
    return runtime.settle(
      call,
      runtime.transact(call, work, (context, result) => replyOf(context, index, result)),
    );
  const committed = runtime.transact(call, work, (context, result) => ({
    context,
    reply: replyOf(context, index, result),
  }));
  return runtime.settle(
    call,
    committed.then(({ context: { tx, notes }, reply }) =>
      tx.forgetting ? { ...reply, notes: [...notes, ...notesOn(tx.forgetting)] } : reply,
    ),
  );
}
