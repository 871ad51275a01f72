import type { Verdict } from "../../src/cli/graph/verdict.ts";
import type { Problem } from "./random.ts";
import type { Mode, Reasoner } from "./reasoner.ts";
import { subsumptions } from "./taxonomy.ts";

/** All that a reasoner says of a random problem. Null is "unknown". */
export interface Opinion {
  readonly consistent: boolean | null;
  /** Each is entailed. They are all there are only if `classified` is set. */
  readonly subsumptions: readonly string[];
  readonly classified: boolean;
  readonly entailed: readonly (boolean | null)[];
  readonly certificates: readonly NonNullable<Verdict["certificate"]>[];
}

export async function opinionOf(reasoner: Reasoner, { ontology, conclusions }: Problem, mode: Mode): Promise<Opinion> {
  const files = { "random.ofn": ontology };
  const check = await reasoner.consistency(files, mode);
  const taxonomy = check.answer === false ? undefined : await reasoner.classify(files, mode);
  const verdicts = taxonomy
    ? await Promise.all(conclusions.map((conclusion) => reasoner.entails(files, conclusion, mode)))
    : [];
  return {
    consistent: check.answer,
    subsumptions: taxonomy ? subsumptions(taxonomy) : [],
    classified: taxonomy?.answer === true,
    entailed: verdicts.map(({ answer }) => answer),
    certificates: [check, ...verdicts].flatMap(({ certificate }) => certificate ?? []),
  };
}

/** Where one says yes and the other no. An unknown disagrees with nothing. */
export function disagreements(one: Omit<Opinion, "certificates">, other: Omit<Opinion, "certificates">): string[] {
  const clash = (first: boolean | null = null, second: boolean | null = null) =>
    first !== null && second !== null && first !== second;
  if (clash(one.consistent, other.consistent)) return ["consistency"];
  if (one.consistent === false || other.consistent === false) return [];
  const missing = (from: typeof one, within: typeof one) => {
    const follows = (pair: string) =>
      within.subsumptions.includes(pair) || within.subsumptions.includes(`${pair.split(" ")[0]} unsatisfiable`);
    return within.classified ? from.subsumptions.filter((pair) => !follows(pair)) : [];
  };
  const conclusions = one.entailed.flatMap((answer, index) =>
    clash(answer, other.entailed[index]) ? `conclusion ${index}` : [],
  );
  return [...missing(one, other), ...missing(other, one), ...conclusions];
}
