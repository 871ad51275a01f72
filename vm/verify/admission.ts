import { atLeast } from "../../src/bytecode/levels.ts";
import type { Semantics } from "../../src/bytecode/semantics/index.ts";
import type { Verdict } from "./contract.ts";

/** Why a verdict may not become a Fact under these thresholds, or undefined if it may. */
export function objectionToFact(verdict: Verdict, semantics: Semantics): string | undefined {
  const { min_strength, min_confidence } = semantics.truth;
  if (verdict.verdict === "grounded") {
    if (!atLeast(verdict.strength, min_strength))
      return `the claim is ${verdict.strength}, and truth.min_strength is ${min_strength}`;
    if (verdict.confidence < min_confidence)
      return `its confidence is ${verdict.confidence}, and truth.min_confidence is ${min_confidence}`;
    return undefined;
  }
  // An agent may accept what the graph is silent on, but never what a later layer turned away.
  const merelyUnsupported = verdict.verdict === "unknown" && verdict.unknown !== "rejected";
  return merelyUnsupported && atLeast(verdict.strength, min_strength) ? undefined : verdict.reason;
}
