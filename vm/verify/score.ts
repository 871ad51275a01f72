import type { Semantics } from "../../src/bytecode/semantics/index.ts";
import { counted, failure, type Outcome, type Point } from "./layer.ts";

/** A Markov decision process with no cycles. Each action is a list of chances and the later states they lead to. */
export type Process = readonly (readonly (readonly (readonly [chance: number, state: number])[])[])[];

/** The least chance of reaching the last state from the first, over every way of choosing actions. */
export function worstCase(process: Process): number {
  const values = new Array<number>(process.length + 1).fill(0);
  values[process.length] = 1;
  for (let state = process.length - 1; state >= 0; state--) {
    const outcomes = process[state].map((action) =>
      action.reduce((sum, [chance, next]) => sum + chance * values[next], 0),
    );
    values[state] = outcomes.length === 0 ? 0 : Math.min(...outcomes);
  }
  return values[0];
}

/**
 * Each uncertain step is a state, left for the next one if the step was right and for nowhere if it was not. Where the
 * words have several readings, an adversary chooses among them.
 */
export function processOf(points: readonly Point[], reliability: number): Process {
  const choices = points.flatMap(({ steps, alternatives }) => [
    [steps.thing],
    [steps.relation, ...alternatives.map(({ chance }) => chance)],
    [steps.attachment],
  ]);
  return [[reliability], ...choices].map((chances, state) => chances.map((chance) => [[chance, state + 1]]));
}

export function confidenceIn(points: readonly Point[], reliability = 1): number {
  return Math.floor(worstCase(processOf(points, reliability)) * 1000) / 1000;
}

/** Layer 4. */
export function score(
  points: readonly Point[],
  evidence: number,
  reliability: number | undefined,
  { truth }: Semantics,
): Outcome {
  const confidence = confidenceIn(points, reliability);
  if (evidence < truth.min_evidence_triples)
    return failure(
      "below-threshold",
      `The claim rests on ${counted(evidence, "statement")}, and truth.min_evidence_triples is ${truth.min_evidence_triples}.`,
      confidence,
    );
  if (confidence < truth.min_confidence)
    return failure(
      "below-threshold",
      `The confidence is ${confidence}, and truth.min_confidence is ${truth.min_confidence}. Use the graph's own names and fewer clauses.`,
      confidence,
    );
  return { status: "pass", confidence, detail: `worst case over ${counted(points.length * 3 + 1, "step")}` };
}
