import { atLeast } from "../../../src/bytecode/levels.ts";
import type { Semantics } from "../../../src/bytecode/semantics/index.ts";
import { Refusal } from "../../refusal.ts";
import { objectionToFact } from "../../verify/admission.ts";
import type { Verdict, Verifier } from "../../verify/contract.ts";
import type { AnswerReport, Outcome, Position } from "../contract.ts";
import type { Camp, Gathered, Group } from "./gather.ts";
import { ballotsOf, type ProvedCamp } from "./positions.ts";
import { type Ballot, type Decision, decide } from "./rule.ts";

const NAMES_SHOWN = 20;
const REPORTS_SHOWN = 50;
const CHECKED_AT_ONCE = 64;

export type Finding = Pick<Outcome, "status" | "answer" | "strength" | "reason" | "positions" | "answers">;

export interface Judgement {
  readonly finding: Finding;
  readonly verdict?: Verdict;
}

type Result = Pick<AnswerReport, "status" | "strength" | "reason">;

function reportOf({ participants, count }: Group, claim: string, { status, strength, reason }: Result): AnswerReport {
  return { participants: participants.slice(0, NAMES_SHOWN), count, claim, status, strength, reason };
}

/** "Lyon is not the capital" is true, and does not say what the capital is. It would let anyone force a tie. */
function objectionToDenial(question: string, { triples }: Verdict): string | undefined {
  const asksWhich =
    /\b(what|which|who|whom|whose|where|when|how)\b/i.test(question) && !/\b(not|no|never)\b|n['’]t\b/i.test(question);
  const onlyDenies = triples.length > 0 && triples.every((triple) => triple.negated);
  return asksWhich && onlyDenies ? "The claim is true, but says only what the answer is not." : undefined;
}

function resultOf(question: string, verdict: Verdict, semantics: Semantics): Result {
  const { strength, reason } = verdict;
  if (verdict.verdict !== "grounded" || !atLeast(strength, "Evidenced")) {
    return { status: verdict.verdict === "contradicted" ? "refuted" : "unproved", strength, reason };
  }
  const objection = objectionToFact(verdict, semantics) ?? objectionToDenial(question, verdict);
  return { status: objection ? "unproved" : "proved", strength, reason: objection ?? reason };
}

interface Side {
  readonly side: number;
  readonly verdict: Verdict;
  readonly position: Position;
}

/** Each side with its best answer, strongest first. */
function sidesFrom(camps: readonly ProvedCamp[], ballots: readonly Ballot[]): Side[] {
  const ranked = camps
    .map((camp, index) => ({ ...camp, ...ballots[index] }))
    .sort((a, b) => b.rank - a.rank || a.verdict.triples.length - b.verdict.triples.length);
  return [...Map.groupBy(ranked, ({ side }) => side)].map(([side, members]) => {
    const [{ verdict }] = members;
    const position = {
      claim: verdict.claim || verdict.triples.map((triple) => triple.text).join("; "),
      strength: verdict.strength,
      support: new Set(members.map((member) => member.source)).size,
      participants: members
        .flatMap((member) => member.participants)
        .sort()
        .slice(0, NAMES_SHOWN),
      evidence: verdict.evidence.map((statement) => statement.text),
    };
    return { side, verdict, position };
  });
}

function conclude(
  decision: Decision,
  sides: readonly Side[],
  { truth }: Semantics,
): Omit<Finding, "positions" | "answers"> {
  const undecided = { status: "undecided", answer: null, strength: "Hypothetical" } as const;
  if (decision.kind === "unproved") return { ...undecided, reason: "No answer has a proof that holds." };
  const { claim, strength, support } = sides[0].position;
  if (decision.kind === "contested") {
    const claims = sides.slice(0, decision.sides.length).map(({ position }) => `"${position.claim}"`);
    const reason = `Different answers are equally ${strength}: ${claims.join(" and ")}.`;
    return { status: "contested", answer: null, strength: "Contested", reason };
  }
  if (decision.kind === "decided") {
    return { status: "decided", answer: claim, strength, reason: `"${claim}" has the strongest proof: ${strength}.` };
  }
  const all = sides.reduce((sum, side) => sum + side.position.support, 0);
  const demand =
    support < truth.min_consensus_agents
      ? `truth.min_consensus_agents is ${truth.min_consensus_agents}`
      : `truth.min_agreement_ratio is ${truth.min_agreement_ratio}`;
  const reason = `"${claim}" has the strongest proof and ${support} of ${all} independent sources, but ${demand}.`;
  return { ...undecided, reason };
}

/** Checks every answer's proof, and applies the rule. The order in which answers came makes no difference. */
export async function judge(
  question: string,
  gathered: Gathered,
  verifier: Verifier,
  semantics: Semantics,
): Promise<Judgement> {
  const keyed = gathered.camps.map((camp) => ({ camp, key: JSON.stringify(camp) }));
  const proved: ProvedCamp[] = [];
  const answers: AnswerReport[] = [];
  const camps = keyed.sort((a, b) => (a.key < b.key ? -1 : 1)).map(({ camp }) => camp);
  const check = async ({ answer: { claim, triples } }: Camp): Promise<Result & { verdict?: Verdict }> => {
    try {
      const verdict = await verifier.verify({ claim, triples, question }, semantics);
      return { ...resultOf(question, verdict, semantics), verdict };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return { status: "failed", strength: "Hypothetical", reason: error.message };
    }
  };
  for (let from = 0; from < camps.length; from += CHECKED_AT_ONCE) {
    const batch = camps.slice(from, from + CHECKED_AT_ONCE);
    for (const [at, { verdict, ...result }] of (await Promise.all(batch.map(check))).entries()) {
      if (verdict && result.status === "proved") proved.push({ ...batch[at], verdict });
      answers.push(reportOf(batch[at], batch[at].answer.claim, result));
    }
  }
  answers.sort((a, b) => Number(b.status === "proved") - Number(a.status === "proved"));
  const rest = answers.splice(REPORTS_SHOWN);
  for (const [status, reports] of Map.groupBy(rest, (report) => report.status)) {
    const summary = { status, strength: reports[0].strength, reason: `${reports.length} more answers` };
    const count = reports.reduce((sum, report) => sum + report.count, 0);
    answers.push(reportOf({ participants: reports.flatMap((report) => report.participants), count }, "", summary));
  }
  const unchecked = gathered.silences.find(({ status }) => status === "unchecked");
  const silences = gathered.silences
    .toSorted((a, b) => Number(b === unchecked) - Number(a === unchecked) || (a.reason < b.reason ? -1 : 1))
    .slice(0, REPORTS_SHOWN);
  answers.push(...silences.map((silence) => reportOf(silence, "", { ...silence, strength: "Hypothetical" })));

  const ballots = ballotsOf(proved, semantics.laziness.max_work_similarity);
  const { min_consensus_agents, min_agreement_ratio } = semantics.truth;
  const decision = decide(ballots, {
    minSources: min_consensus_agents,
    minShare: Math.round(min_agreement_ratio * 1000),
  });
  const sides = sidesFrom(proved, ballots);
  const conclusion = conclude(decision, sides, semantics);
  const refusal = unchecked && `Of the answers, ${unchecked.count} were set aside: ${unchecked.reason}.`;
  const found =
    refusal && decision.kind === "unproved" ? "Give the answer as a Fact or with triples." : conclusion.reason;
  const reason = refusal ? `${refusal} ${found}` : found;
  const finding = { ...conclusion, reason, positions: sides.map((side) => side.position), answers };
  return { finding, verdict: decision.kind === "decided" ? sides[0].verdict : undefined };
}
