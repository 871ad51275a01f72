import type { Semantics } from "../../src/bytecode/semantics/index.ts";
import type { Checked, Knowledge, Statement } from "../knowledge/contract.ts";
import type { Assertion } from "./decompose/assertion.ts";
import type { Point, Proof, Settled } from "./layer.ts";

export interface Grounding {
  readonly settled: readonly Settled[];
  /** The points that prove the claim or, if it is contradicted, that disprove it. Empty if it is neither. */
  readonly deciding: readonly Settled[];
  readonly verdict: "grounded" | "contradicted" | "unknown";
  /** Absent if nothing had to be asked. */
  readonly checked?: Checked;
  /** It was not settled, or disproved, in time. */
  readonly outOfTime: boolean;
}

function truthOf(assertion: Assertion, proofs: readonly Proof[]): boolean | undefined {
  const statuses = proofs.map(({ finding }) => finding.status);
  if (assertion.expected !== undefined)
    return statuses.every((status) => status === "entailed") ? assertion.expected : undefined;
  return statuses[0] === "entailed" ? true : statuses[0] === "refuted" ? false : undefined;
}

/** "Not (a and b)" is disproved by a and b. It is proved by the disproof of all that it says but nouns. */
function denialOf(members: readonly Settled[]): { truth: boolean | undefined; by: readonly Settled[] } {
  if (members.every(({ truth, point }) => truth === true && point.sure)) return { truth: false, by: members };
  const relations = members.filter(
    ({ point }) => point.assertion.kind !== "type" && point.assertion.kind !== "description",
  );
  const denied = relations.length > 0 ? relations : members;
  return { truth: denied.every(({ truth, point }) => truth === false && point.sure) ? true : undefined, by: denied };
}

/** Layer 2. Puts each assertion to the reasoners. `whole` says that the points account for all of the claim. */
export async function ground(
  points: readonly Point[],
  whole: boolean,
  accepted: readonly Statement[],
  knowledge: Knowledge,
  { hallucination }: Semantics,
): Promise<Grounding> {
  // What the graph's edges support needs no proof in a claim that cannot be grounded anyway.
  const isHopeless =
    !whole ||
    points.some(
      ({ assertion, denial }) =>
        denial === undefined &&
        (assertion.expected === false || (!assertion.expected && assertion.checks.length === 0)),
    );
  const asked = isHopeless ? points.filter((point) => point.sure) : points;
  const statements: Statement[] = [];
  const place = (assertion: Assertion): number => statements.push(...assertion.checks) - assertion.checks.length;
  const places = new Map(
    asked
      .flatMap((point) => [point.assertion, ...point.alternatives])
      .map((assertion) => [assertion, place(assertion)]),
  );
  const reasoners = hallucination.require_dual_ontology ? "both" : "either";
  const checked =
    statements.length === 0
      ? undefined
      : await knowledge.check(statements, { uniqueNames: hallucination.unique_names, reasoners, accepted });
  const proofsOf = (assertion: Assertion): Proof[] => {
    const start = places.get(assertion);
    return start === undefined || !checked
      ? []
      : assertion.checks.map((statement, i) => ({ statement, finding: checked.findings[start + i] }));
  };
  const settled = points.map((point): Settled => {
    const proofs = proofsOf(point.assertion);
    if (!places.has(point.assertion)) return { point, truth: point.assertion.expected || undefined, proofs };
    const truth = truthOf(point.assertion, proofs);
    const isShared = point.alternatives.every(
      (other) =>
        truthOf(other, proofsOf(other)) === truth ||
        (truth === true && point.denial === undefined) ||
        (truth === true && other.triple[0] === point.assertion.triple[0]),
    );
    return { point, truth: isShared ? truth : undefined, proofs };
  });

  const affirmed = settled.filter(({ point }) => point.denial === undefined);
  const denials = [
    ...Map.groupBy(
      settled.filter(({ point }) => point.denial !== undefined),
      ({ point }) => point.denial,
    ).values(),
  ].map(denialOf);
  const against = [
    ...affirmed.filter(({ truth, point }) => truth === false && point.sure),
    ...denials.flatMap(({ truth, by }) => (truth === false ? by : [])),
  ];
  const outOfTime = Boolean(checked?.findings.some((finding) => finding.why === "timeout"));
  if (against.some(({ proofs }) => proofs.length > 0))
    return { settled, deciding: against, verdict: "contradicted", checked, outOfTime };
  const deciding = [...affirmed, ...denials.flatMap(({ by }) => by)];
  const isProved =
    !isHopeless &&
    affirmed.every(({ truth }) => truth) &&
    denials.every(({ truth }) => truth) &&
    deciding.some(({ proofs }) => proofs.length > 0);
  return {
    settled,
    deciding: isProved ? deciding : [],
    verdict: isProved ? "grounded" : "unknown",
    checked,
    outOfTime,
  };
}
