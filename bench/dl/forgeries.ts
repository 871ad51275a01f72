import { checkCertificate } from "../../vm/certificate/check.ts";
import { checkRefutation } from "../../vm/certificate/dl/check.ts";
import type { Case, Refutation, StepEntry } from "../../vm/certificate/dl/format.ts";
import type { Certificate, Goal, GraphGoal } from "../../vm/certificate/format.ts";
import type { Triple } from "../../vm/knowledge/terms.ts";

export interface Forgery {
  readonly what: string;
  readonly accepted: boolean;
}

const STRANGER = "urn:example:stranger";

/** At most `limit` of the items, evenly spread, with their positions. */
function sample<T>(items: readonly T[], limit: number): [number, T][] {
  return [...items.entries()].filter(([index]) => index % Math.ceil(items.length / limit) === 0);
}

/** Each claims the opposite of what the step did, or a contradiction from nothing. */
function falsified([rule, clause, cited]: StepEntry): StepEntry {
  return (clause.length > 0 ? [rule, clause.map((literal) => -literal), cited] : ["boolean", []]) as StepEntry;
}

/** Falsifies steps and premises of a refutation, one at a time, and reports whether the checker still accepts it. */
export function forgeries(certificate: Certificate<Goal | GraphGoal>, limit: number): Forgery[] {
  const refutation = certificate.refutation as Refutation;
  const triples = certificate.premises.map(({ triple }) => triple);
  const replays = (premises: readonly Triple[], cases: readonly Case[]) =>
    checkRefutation({ ...certificate, premises, refutation: { ...refutation, cases } }).valid;
  const inCases = sample(refutation.cases, limit).flatMap(([number, one]) => {
    const mains = one.axioms.filter((premise) => premise !== null);
    const steps = sample(one.steps, limit).map(([index, step]) => ({
      what: `step ${index} of case ${number}`,
      accepted: replays(
        triples,
        refutation.cases.with(number, { ...one, steps: one.steps.with(index, falsified(step)) }),
      ),
    }));
    // These are not held against the digest, so the logic alone must catch them.
    const axioms = sample(mains, limit).map(([, premise]) => ({
      what: `axiom ${triples[premise].join(" ")}`,
      accepted: replays(triples.with(premise, [triples[premise][0], STRANGER, triples[premise][2]]), refutation.cases),
    }));
    return [...steps, ...axioms];
  });
  const premises = sample(certificate.premises, limit).map(([index, premise]) => {
    const triple = [premise.triple[0], premise.triple[1], STRANGER];
    const forged = {
      ...certificate,
      premises: certificate.premises.map((other) => (other === premise ? { ...premise, triple } : other)),
    };
    return { what: `premise ${index}`, accepted: checkCertificate(forged).valid };
  });
  return [...inCases, ...premises];
}
