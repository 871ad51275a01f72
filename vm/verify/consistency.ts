import type { Semantics } from "../../src/bytecode/semantics/index.ts";
import type { Joint, Knowledge, Statement } from "../knowledge/contract.ts";
import type { AcceptedFact, ClaimTriple } from "./contract.ts";
import { counted, failure, type Outcome } from "./layer.ts";
import { statementOf } from "./notation.ts";

export interface Consistency {
  readonly outcome: Outcome;
  /** The names of the accepted Facts that the claim conflicts with. */
  readonly conflicts: readonly string[];
}

/** The statements of some Facts, each with its Fact's name. */
export function acceptedStatements(facts: readonly AcceptedFact[]): (Statement & { readonly name: string })[] {
  return facts.flatMap(({ name, triples }) =>
    triples.filter((triple) => !triple.derived).map((triple) => ({ ...statementOf(triple), name })),
  );
}

/** Layer 3. `known` is the reasoner's answer for these same triples and Facts, if the layer before already has it. */
export async function checkConsistency(
  triples: readonly ClaimTriple[],
  facts: readonly AcceptedFact[],
  known: Joint | undefined,
  knowledge: Knowledge,
  semantics: Semantics,
): Promise<Consistency> {
  const statements = triples.filter((triple) => !triple.derived).map(statementOf);
  if (statements.length === 0)
    return { outcome: { status: "not-applicable", detail: "the claim adds no triple" }, conflicts: [] };
  const conflicts: string[] = [];
  const options = { uniqueNames: semantics.hallucination.unique_names, certificates: false };
  let accepted = acceptedStatements(facts);
  for (let joint = known; ; joint = undefined) {
    joint ??= (await knowledge.check(statements, { ...options, accepted })).joint;
    if (joint.status === "unknown")
      return {
        outcome: failure("out-of-time", "Ran out of time while checking the claim against the accepted Facts."),
        conflicts,
      };
    if (joint.status === "consistent") break;
    const names = [...new Set(joint.accepted.map((index) => accepted[index].name))];
    if (names.length === 0)
      return { outcome: failure("rejected", "The parts of the claim cannot all be true together."), conflicts };
    // Facts that clash only with each other are not this claim's doing.
    if (joint.statements.length > 0) conflicts.push(...names);
    if (conflicts.length > semantics.truth.max_contradictions)
      return {
        outcome: failure("rejected", `The claim conflicts with what was accepted as ${conflicts.join(", ")}.`),
        conflicts,
      };
    accepted = accepted.filter(({ name }) => !names.includes(name));
  }
  const tolerated = conflicts.length > 0 ? `, but for ${conflicts.join(", ")}` : "";
  return {
    outcome: {
      status: "pass",
      detail: `consistent with the graph and ${counted(facts.length, "accepted Fact")}${tolerated}`,
    },
    conflicts,
  };
}
