import { forksAround } from "../../src/bytecode/program.ts";
import { holdsFacts, type Type } from "../../src/bytecode/types.ts";
import { clipped, Failure } from "../interpreter/failure.ts";
import type { Value } from "../interpreter/values.ts";
import type { Context } from "../runtime/context.ts";
import type { Grounds } from "../runtime/contract.ts";
import { logOperation } from "../runtime/effects.ts";
import type { Runtime } from "../runtime/runtime.ts";
import { objectionToFact } from "../verify/admission.ts";
import type { AcceptedFact, Verdict, VerifyRequest } from "../verify/contract.ts";
import { verdictEntry } from "../verify/presentation.ts";
import { type Fact, factOf, factsIn, mapFacts, proofOf, statementOf, strengthOf } from "./fact.ts";
import { workLog } from "./work-log.ts";

const REGROUNDED_KEPT = 10_000;

/**
 * With no `grounded_in`: every ontology in the agent's scope, and those of the launch flags. A fork is held to its
 * forker's graphs instead, if the forker has any.
 */
export function groundsOf(
  { program, services }: Runtime,
  agent: number,
  named: readonly number[] | undefined,
): Grounds {
  const namesOf = (graphs: readonly number[]): string[] => graphs.map((index) => program.graphs[index].name);
  const forks = forksAround(program, agent);
  for (const { parent, fork } of forks) {
    const { graphs } = program.agents[parent];
    if (!fork?.trustsGraphs && (graphs.length > 0 || services.hasLaunchGraphs))
      return { graphs: namesOf(graphs), launch: true };
  }
  const chosen = forks.length > 0 ? undefined : named;
  return { graphs: namesOf(chosen ?? program.agents[agent].graphs), launch: !chosen };
}

async function record(context: Context, verdict: Verdict): Promise<void> {
  const { runtime, call, tx } = context;
  const { store, id } = runtime.services;
  tx.checkReads();
  await store.append([{ ...verdictEntry(verdict, call.caller.name, id), mentions: [...call.mentions] }]);
}

async function groundAgain(context: Context, agent: number, fact: Fact): Promise<Fact> {
  const { runtime } = context;
  const proof = proofOf(fact);
  // Arithmetic and literals rest on no graph.
  if (proof.verdict.verdict === "grounded" && proof.verdict.graph_digest === undefined) return fact;
  const { verifier, digest } = await runtime.services.grounder(proof.grounds);
  const present = await digest();
  if (present === proof.verdict.graph_digest) return fact;
  const key = JSON.stringify([proof.grounds, agent, proof.verdict.claim, proof.triples, proof.source]);
  let current = runtime.regrounded.get(key);
  if (!current || proofOf(current).verdict.graph_digest !== present) {
    const source = proof.source === undefined ? undefined : { name: proof.source };
    const verdict = await verifier.verify(
      { claim: proof.verdict.claim, triples: proof.triples, source },
      runtime.semantics(agent),
    );
    if (verdict.unknown === "out-of-time")
      throw new Failure(
        "refused",
        `"${clipped(statementOf(fact))}" could not be checked against its changed graph: ${verdict.reason}`,
        "Call again.",
      );
    await record(context, verdict);
    current = factOf({ ...proof, verdict });
    if (runtime.regrounded.size >= REGROUNDED_KEPT) runtime.regrounded.clear();
    runtime.regrounded.set(key, current);
  }
  return current;
}

async function currentFacts(context: Context, agent: number, facts: readonly Fact[]): Promise<Map<Fact, Fact>> {
  return new Map(
    await Promise.all(facts.map(async (fact) => [fact, await groundAgain(context, agent, fact)] as const)),
  );
}

/** A stored value whose Facts are as the graphs now stand. One that has lost its support has lost its strength. */
export async function refreshFacts(context: Context, agent: number, value: Value, type: Type): Promise<Value> {
  const { definitions } = context.runtime.program;
  const current = await currentFacts(context, agent, factsIn(value, type, definitions));
  for (const fact of current.values()) context.weaken(strengthOf(fact));
  return mapFacts(value, type, definitions, (fact) => current.get(fact) ?? fact);
}

/** The program's Facts that a new claim must agree with. Those that these same graphs prove add nothing, so they are left out. */
export async function acceptedFacts(context: Context, agent: number, grounds: Grounds): Promise<AcceptedFact[]> {
  const { program, slots } = context.runtime;
  const held = program.slots.flatMap(({ type }, slot) => {
    if (!holdsFacts(type, program.definitions) || (slots.isConstant(slot) && !slots.constantStrengths[slot])) return [];
    const value = context.held[slot] ?? slots.peek(context.tx, slot);
    return value === undefined ? [] : factsIn(value, type, program.definitions);
  });
  const current = await currentFacts(context, agent, [...new Set([...held, ...context.facts])]);
  const here = JSON.stringify(grounds);
  return [...current.values()].flatMap((fact) => {
    const proof = proofOf(fact);
    const { verdict, triples } = proof.verdict;
    const addsNothing =
      verdict === "contradicted" ||
      triples.length === 0 ||
      (verdict === "grounded" && JSON.stringify(proof.grounds) === here);
    return addsNothing ? [] : [{ name: statementOf(fact), triples }];
  });
}

/** The only way from text to a Fact. Fails if the verdict is below the agent's thresholds. */
export async function admitClaim(
  context: Context,
  agent: number,
  graphs: readonly number[] | undefined,
  request: VerifyRequest,
): Promise<Fact> {
  const { runtime, call } = context;
  const grounds = groundsOf(runtime, agent, graphs);
  const semantics = runtime.semantics(agent);
  const source = Object.keys(call.inputs).length > 0 ? call.caller.name : undefined;
  const { verifier } = await runtime.services.grounder(grounds);
  const accepted = await acceptedFacts(context, agent, grounds);
  const log = workLog(async () => runtime.services.store, call.caller, request.claim);
  const check = (literal?: boolean): Promise<Verdict> =>
    verifier.verify(
      { ...request, literal, accepted, log, source: source === undefined ? undefined : { name: source } },
      semantics,
    );
  // A module's axiom does not stand against its forker's graphs.
  const challenge = request.literal && forksAround(runtime.program, agent).length > 0 ? await check() : undefined;
  const verdict = challenge?.verdict === "contradicted" ? challenge : await check(request.literal);
  await record(context, verdict);
  if (call.caller.task)
    await logOperation(context, {
      kind: "verify",
      tool: "verify",
      target: request.claim,
      outcome: "ok",
      output: `${verdict.verdict}: ${verdict.reason}`,
    });
  const objection = objectionToFact(verdict, semantics);
  if (objection) {
    const [supported] = verdict.suggestions ?? [];
    const remedy = supported
      ? `Claim only what the graph supports, such as: ${supported}`
      : "Mend the claim, or add what supports it to the graph.";
    const message = `"${clipped(request.claim)}" is ${verdict.verdict === "grounded" ? "too weakly grounded" : verdict.verdict}: ${objection}`;
    throw new Failure("unverified", message, remedy, { ...verdict, certificates: undefined });
  }
  context.weaken(verdict.strength);
  const fact = factOf({ verdict, grounds, triples: request.triples, source });
  context.facts.push(fact);
  return fact;
}
