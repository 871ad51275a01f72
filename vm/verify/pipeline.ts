import type { Semantics } from "../../src/bytecode/semantics/index.ts";
import type { Knowledge, Evidence as Source } from "../knowledge/contract.ts";
import { certify } from "./certify.ts";
import { acceptedStatements, checkConsistency } from "./consistency.ts";
import type { ClaimTriple, Evidence, Verdict, VerifyRequest } from "./contract.ts";
import { crossCheck, provesWhatWasAsked } from "./cross-check.ts";
import { agreementOf, type Decomposition } from "./decompose/index.ts";
import type { Scene } from "./decompose/scene.ts";
import { type Grounding, ground } from "./ground.ts";
import { counted, failure, type Outcome, type Proof, type Settled } from "./layer.ts";
import { claimTripleOf, nTriples } from "./notation.ts";
import { checkProtocol } from "./protocol.ts";
import type { Report } from "./report.ts";
import { confidenceIn, score } from "./score.ts";
import { checkWork } from "./work.ts";

const SWITCHED_OFF: Outcome = { status: "skipped", detail: "switched off" };

function evidenceOf(sources: readonly Source[], scene: Scene): Evidence[] {
  return [...new Map(sources.map((source) => [source.triple.join(" "), source])).values()].map(
    ({ triple, text, file, line, axiom }) => {
      const [subject, predicate, object] = triple.map(nTriples);
      return {
        subject,
        predicate,
        object,
        text,
        labels: triple.map((term) => scene.label(term)),
        axiom,
        source: line ? `${file}:${line}` : file,
      };
    },
  );
}

function triplesOf(settled: readonly Settled[], scene: Scene): ClaimTriple[] {
  const triples = settled
    .filter(({ point }) => point.assertion.kind !== "description")
    .map((each) => claimTripleOf(each, scene));
  return [...new Map(triples.map((triple) => [triple.text, triple])).values()];
}

function listed(texts: readonly string[]): string {
  return texts.slice(0, 4).join("; ") + (texts.length > 4 ? `; and ${texts.length - 4} more` : "");
}

function whyOpen({ settled, outOfTime }: Grounding, scene: Scene): Outcome {
  if (outOfTime) return failure("out-of-time", "The reasoners ran out of time.");
  const open = settled.find(
    ({ truth, point }) => truth !== (point.denial === undefined) || (point.denial !== undefined && !point.sure),
  );
  if (!open) return failure("silent", "The claim says nothing that the graph could prove.");
  const { text } = claimTripleOf(open, scene);
  const { kind, triple, expected } = open.point.assertion;
  const values = scene.values(triple[0], triple[1]).map(({ label }) => label);
  if (open.proofs.some(({ finding }) => finding.status === "contested"))
    return failure("silent", `The graph contradicts itself on "${text}".`);
  if (kind === "count" && expected === undefined)
    return failure(
      "silent",
      `The graph cannot show that there are no more than it lists, so it does not settle "${text}". Say "at least".`,
    );
  if (kind === "value" && expected === undefined && values.length > 0)
    return failure(
      "silent",
      `The graph gives ${listed(values)}, which does not settle "${text}": it lacks that unit, or the figure is rounded or spelt otherwise.`,
    );
  return failure("silent", `The graph neither proves nor disproves "${text}".`);
}

/** Layers 2 to 8. */
export async function runLayers(
  request: VerifyRequest,
  decomposition: Decomposition,
  report: Report,
  knowledge: Knowledge,
  semantics: Semantics,
): Promise<Verdict> {
  const { scene, offered, offeredObstacle } = decomposition;
  const facts = request.accepted ?? [];
  const accepted = acceptedStatements(facts);

  let obstacle = offeredObstacle ?? decomposition.obstacle;
  let grounding = await ground(decomposition.points, !obstacle, accepted, knowledge, semantics);
  // Text that could not be read leaves the caller's triples, which the cross-check will hold against it.
  if (grounding.verdict === "unknown" && decomposition.obstacle && !offeredObstacle && offered.length > 0) {
    const theirs = await ground(offered, true, accepted, knowledge, semantics);
    if (theirs.verdict === "grounded") [grounding, obstacle] = [theirs, undefined];
  }
  const { deciding, settled, checked, verdict } = grounding;
  const digest = checked?.digest ?? scene.glossary.vocabulary.digest;
  const proofs: Proof[] = deciding.flatMap((each) => each.proofs);
  const points = deciding.map(({ point }) => point);
  const contested = settled.flatMap((each) => each.proofs.flatMap(({ finding }) => finding.conflict ?? []));
  const evidence = evidenceOf(
    verdict === "unknown" ? contested : proofs.flatMap(({ finding }) => finding.evidence),
    scene,
  );
  const triples = triplesOf(verdict === "grounded" ? deciding : settled, scene);
  const notes = [...new Set(checked?.findings.flatMap((finding) => finding.notes))];
  report.details = {
    triples,
    evidence,
    graph_digest: digest,
    ...(checked?.fetched && { fetched: checked.fetched }),
    ...(notes.length > 0 && { notes }),
  };
  const certificates = proofs.flatMap(({ finding }) => finding.certificate ?? []);
  const said = listed(evidence.filter(({ axiom }) => !axiom).map(({ text }) => text));

  if (verdict === "contradicted" && obstacle?.unknown !== "ambiguous") {
    report.add("decompose", { status: "pass", detail: obstacle ? "a part was read" : "read in full" });
    if (
      !report.add(
        "certify",
        provesWhatWasAsked(proofs)
          ? certify(proofs, digest)
          : failure("rejected", "A certificate proves something other than the claim."),
      )
    )
      return report.unknown();
    report.details.certificates = certificates;
    return report.contradicted(
      `The graph disproves "${claimTripleOf(deciding[0], scene).text}": it has ${said}.`,
      confidenceIn(points.slice(0, 1)),
    );
  }
  const agreement = decomposition.obstacle
    ? ({ status: "pass", detail: "the caller's triples" } as const)
    : agreementOf(decomposition, semantics);
  if (
    !report.add(
      "decompose",
      obstacle
        ? { status: "fail", obstacle }
        : verdict === "grounded"
          ? agreement
          : { status: "pass", detail: "read in full" },
    )
  )
    return unsupported(request, report, false);
  const reasoners = [...new Set(proofs.flatMap(({ finding }) => finding.decidedBy))].join(" and ");
  const grounded: Outcome = {
    status: "pass",
    detail: `${counted(triples.length, "triple")} proved by the ${reasoners} reasoner`,
  };
  report.add("ground", verdict === "grounded" ? grounded : whyOpen(grounding, scene));
  if (contested.length > 0 && verdict !== "grounded") return report.unknown("Contested");
  // What the graph is silent on may still be accepted by an agent that asks for less, so it is held against the Facts.
  if (
    verdict !== "grounded" &&
    semantics.truth.min_strength !== "Hypothetical" &&
    semantics.truth.min_strength !== "Attested"
  )
    return unsupported(request, report, true);

  const isPlain =
    verdict === "grounded" &&
    settled.every(({ point }) => point.denial === undefined && point.alternatives.length === 0);
  const { outcome, conflicts } = await checkConsistency(
    triples,
    facts,
    isPlain ? checked?.joint : undefined,
    knowledge,
    semantics,
  );
  if (conflicts.length > 0) report.details.conflicts = conflicts;
  if (outcome.status === "fail" && verdict !== "grounded")
    return report.unknown(conflicts.length > 0 ? "Contested" : "Hypothetical", outcome.obstacle);
  if (verdict !== "grounded") return unsupported(request, report, true);
  if (!report.add("consistency", outcome)) return report.unknown(conflicts.length > 0 ? "Contested" : "Hypothetical");

  const passes =
    report.add("score", score(points, evidence.length, request.source?.reliability, semantics)) &&
    report.add("protocol", checkProtocol(request.exchange)) &&
    report.add("certify", semantics.pipeline.certify ? certify(proofs, digest) : SWITCHED_OFF) &&
    report.add("cross-check", await crossCheck(decomposition, proofs, request.question, knowledge)) &&
    report.add("work", await checkWork(request));
  if (!passes) return report.unknown();
  if (report.passed() < semantics.pipeline.min_passing_layers) {
    const reason = `Only ${report.passed()} layers had anything to check, and pipeline.min_passing_layers is ${semantics.pipeline.min_passing_layers}.`;
    return report.unknown("Hypothetical", { unknown: "below-threshold", reason });
  }
  if (semantics.pipeline.certify) report.details.certificates = certificates;
  return report.grounded(
    request.claim.trim() === "" && report.passed("certify") > 0 ? "Proven" : "Evidenced",
    `The graph has ${said}.`,
  );
}

/** A claim that nothing supports must still have arrived properly, since a lenient agent may accept it. */
export async function unsupported(request: VerifyRequest, report: Report, isSilent: boolean): Promise<Verdict> {
  for (const outcome of [checkProtocol(request.exchange), await checkWork(request)]) {
    if (outcome.status === "fail") return report.unknown("Hypothetical", outcome.obstacle);
  }
  return report.unknown(isSilent && request.source ? "Attested" : "Hypothetical");
}
