import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Verdict } from "../../src/cli/graph/verdict.ts";
import type { Reasoner } from "./reasoner.ts";

export const KINDS = ["consistency", "inconsistency", "positive-entailment", "negative-entailment"] as const;

interface Check {
  readonly id: string;
  readonly kind: (typeof KINDS)[number];
  readonly species: readonly string[];
  readonly premise: string;
  readonly conclusion: string | null;
  readonly imports: readonly { readonly rdfxml: string }[];
}

export interface Outcome extends Pick<Check, "id" | "kind"> {
  readonly score: "right" | "wrong" | "unknown";
  readonly certificate: Verdict["certificate"];
}

/** Runs the complete reasoner on the W3C checks of species DL. */
export async function runW3c(data: string, reasoner: Reasoner): Promise<Outcome[]> {
  const lines = readFileSync(join(data, "graphs/w3c-owl2.jsonl"), "utf8").trim().split("\n");
  const checks = lines.map((line): Check => JSON.parse(line)).filter(({ species }) => species.includes("DL"));
  const outcomes: Outcome[] = [];
  for (const { id, kind, premise, conclusion, imports } of checks) {
    const texts = [premise, ...imports.map(({ rdfxml }) => rdfxml)];
    const files = Object.fromEntries(texts.map((text, index) => [`part-${index}.rdf`, text]));
    const { answer, certificate } = await (kind.endsWith("entailment")
      ? reasoner.entails(files, conclusion ?? "")
      : reasoner.consistency(files));
    const expected = kind === "consistency" || kind === "positive-entailment";
    outcomes.push({
      id,
      kind,
      score: answer === null ? "unknown" : answer === expected ? "right" : "wrong",
      certificate,
    });
  }
  return outcomes;
}
