import { OWL, type Term, type Triple } from "../knowledge/terms.ts";
import { checkRefutation } from "./dl/check.ts";
import {
  CERTIFICATE_VERSION,
  type Certificate,
  type CertificateCheck,
  type Goal,
  type GraphGoal,
  type Premise,
  type Step,
} from "./format.ts";
import { rootOf } from "./inclusion.ts";
import { follows } from "./step.ts";
import { sameValue } from "./values.ts";

type AnyCertificate = Certificate<Goal | GraphGoal>;

/** Stands for any object at all in the proof that one object is the only one. No graph may mention it. */
const OTHER = "_:other";

interface Line {
  readonly triple: Triple | undefined;
  /** It rests on the assumption. */
  readonly supposed: boolean;
}

const invalid = (reason: string): CertificateCheck => ({ valid: false, reason });

/**
 * Replays a certificate with no graph at hand. If it is valid, its goal follows from statements of the graph whose
 * digest it names, given that each pair in `distinct` names two things. The caller compares the goal with the claim.
 */
export function checkCertificate(certificate: unknown, digest?: string): CertificateCheck {
  const version = (certificate as { version?: unknown } | null)?.version;
  if (typeof version === "number" && version > CERTIFICATE_VERSION) {
    return invalid(`the certificate has format ${version}, which needs a newer Tardygrada`);
  }
  if (!isCertificate(certificate)) return invalid("the certificate is malformed");
  if (digest !== undefined && certificate.digest !== digest) return invalid("the certificate is about another graph");
  const stray = certificate.premises.findIndex((premise) => rootOf(premise, certificate.size) !== certificate.digest);
  if (stray >= 0) return invalid(`premise ${stray} is not a statement of the graph`);
  const { goal, distinct, steps, refutation } = certificate;
  if (steps) return checkDerivation(certificate, steps);
  const premises = certificate.premises.map(({ triple }) => triple);
  return checkRefutation({ premises, goal, distinct, refutation });
}

function checkDerivation({ goal, premises, distinct }: AnyCertificate, steps: readonly Step[]): CertificateCheck {
  const lines: Line[] = premises.map(({ triple }) => ({ triple, supposed: false }));
  if (goal.kind === "fails") lines.push({ triple: goal.triple, supposed: true });
  if (goal.kind === "sole") {
    const mentioned = [...lines.map(({ triple }) => triple), goal.triple, ...distinct];
    if (mentioned.some((terms) => terms?.includes(OTHER))) return invalid(`${OTHER} is not a new name`);
    lines.push({ triple: [goal.triple[0], goal.triple[1], OTHER], supposed: true });
  }
  const context = {
    areDistinct: (one: Term, other: Term) => distinct.some((pair) => pair.includes(one) && pair.includes(other)),
    strict: goal.kind === "inconsistent" || goal.kind === "entails",
  };
  for (const [number, { rule, from, triple }] of steps.entries()) {
    const used = from.map((line) => lines[line]?.triple);
    if (!used.every((premise) => premise !== undefined) || !follows(rule, used, triple, context)) {
      return invalid(`step ${number} does not follow by rule ${rule}`);
    }
    lines.push({ triple, supposed: from.some((line) => lines[line].supposed) });
  }
  return reaches(goal, lines) ? { valid: true } : invalid("the steps do not reach the goal");
}

function reaches(goal: Goal | GraphGoal, lines: readonly Line[]): boolean {
  const isProved = (wanted: Triple) =>
    lines.some(({ triple, supposed }) => !supposed && triple?.every((term, at) => term === wanted[at]));
  switch (goal.kind) {
    case "holds":
      return isProved(goal.triple);
    case "entails":
      return goal.triples.every(isProved);
    // A contradiction that does not use the assumption would refute every claim alike.
    case "fails":
      return lines.some(({ triple, supposed }) => supposed && !triple);
    case "inconsistent":
      return lines.some(({ triple }) => !triple);
    case "sole": {
      const isOnly = ({ triple }: Line) =>
        triple?.[0] === OTHER && triple[1] === `${OWL}sameAs` && sameValue(triple[2], goal.triple[2]);
      return isProved(goal.triple) && lines.some(isOnly);
    }
  }
}

const isListOf = (value: unknown, isItem: (item: never) => boolean): boolean =>
  Array.isArray(value) && (value as never[]).every(isItem);
const isTerms = (value: unknown, length: number): boolean =>
  isListOf(value, (term) => typeof term === "string") && (value as unknown[]).length === length;
const isTriple = (value: unknown) => isTerms(value, 3);

function isCertificate(value: unknown): value is AnyCertificate {
  const { version, digest, goal, premises, distinct, steps, refutation } = (value ?? {}) as AnyCertificate;
  const isGoal =
    goal?.kind === "inconsistent" ||
    (goal?.kind === "entails"
      ? isListOf(goal.triples, isTriple)
      : ["holds", "fails", "sole"].includes(goal?.kind) && isTriple(goal.triple));
  const isStep = (step?: Step) =>
    typeof step?.rule === "string" &&
    isListOf(step.from, Number.isInteger) &&
    (step.triple === undefined || isTriple(step.triple));
  return (
    version === CERTIFICATE_VERSION &&
    typeof digest === "string" &&
    isGoal &&
    isListOf(premises, (premise?: Premise) => isTriple(premise?.triple) && typeof premise?.path === "string") &&
    isListOf(distinct, (pair) => isTerms(pair, 2)) &&
    (steps === undefined ? refutation !== undefined : refutation === undefined && isListOf(steps, isStep))
  );
}
