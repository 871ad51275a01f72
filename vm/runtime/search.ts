import { type FamilyInfo, forksAround } from "../../src/bytecode/program.ts";
import { childName, parentOf } from "../agents/address.ts";
import { toJson } from "../interpreter/codec.ts";
import { Failure } from "../interpreter/failure.ts";
import { readChild } from "./children.ts";
import type { Context } from "./context.ts";
import { logOperation } from "./effects.ts";
import { currentValue } from "./reading.ts";

export const MAX_MATCHES = 100;

export type Match = { readonly name: string; readonly value: unknown; readonly score: number };

/** The index only points at agents. Each is then read as usual, so that what is returned has passed its tier's check. */
export async function search(
  context: Context,
  scope: { agent: number; family?: FamilyInfo },
  text: string,
  limit: number,
): Promise<Match[]> {
  const { program, services, slots } = context.runtime;
  if (limit < 1 || limit > MAX_MATCHES)
    throw new Failure("argument", `cannot give ${limit} matches`, `Ask for 1 to ${MAX_MATCHES}.`);
  const address = scope.family?.address ?? program.agents[scope.agent].address;
  const { hits, notes } = await services.store.search({
    program: services.id,
    text,
    scope: address || undefined,
    limit,
  });
  context.notes.push(...notes);
  // Which agents match is a model's opinion.
  context.weaken("Attested");
  const matches: Match[] = [];
  for (const { record, score } of hits) {
    const family = program.families.find((each) => each.address === parentOf(record.address));
    const slot = family ? -1 : program.slots.findIndex((each) => each.address === record.address);
    const member = family ?? program.slots[slot];
    // What a fork holds is its own, unless the search is inside it.
    if (!member || (member.name === undefined && forksAround(program, scope.agent).length === 0)) continue;
    const child = family && childName(family.address, record.address);
    if (!family && slots.peek(context.tx, slot) === undefined) continue;
    const found = family ? await readChild(context, family, child as string) : await currentValue(context, slot);
    const name = [...(scope.family ? [] : [member.name ?? member.address]), ...(family ? [child] : [])].join(".");
    if (found) matches.push({ name, value: toJson(found.value, member.type, program.definitions), score });
  }
  if (context.call.caller.task) {
    await logOperation(context, {
      kind: "query",
      tool: "query",
      target: text,
      outcome: "ok",
      output: JSON.stringify(matches),
    });
  }
  return matches;
}
