// A signature shows that the store said something. These checks need not believe the store.
import { z } from "zod";
import { checkCertificate } from "../certificate/check.ts";
import type { Certificate } from "../certificate/format.ts";
import { sameValue } from "../certificate/values.ts";
import { checkQuorumCertificate } from "../consensus/independent.ts";
import { statementOf } from "../verify/notation.ts";
import type { Entry } from "./contract.ts";
import { parseJson } from "./shapes.ts";

export interface Finding {
  readonly check: string;
  readonly status: "pass" | "fail" | "not-applicable";
  readonly detail?: string;
}

interface Checker {
  readonly key: string;
  readonly witnesses: readonly string[] | undefined;
  digestOf(text: string): string;
}

const stateShape = z.object({
  type: z.string(),
  tier: z.string(),
  value: z.string(),
  meta: z.record(z.string(), z.unknown()).optional(),
});

const verdictShape = z.object({
  verdict: z.enum(["grounded", "unknown", "contradicted"]),
  strength: z.string(),
  graph_digest: z.string().optional(),
  certificates: z.array(z.unknown()).default([]),
  triples: z
    .array(
      z.object({
        subject: z.string(),
        predicate: z.string(),
        object: z.string(),
        negated: z.boolean().optional(),
        derived: z.boolean().optional(),
        text: z.string(),
      }),
    )
    .default([]),
});

const factShape = z.object({ proof: z.object({ verdict: z.unknown() }) });

function stateOf({ kind, body }: Entry): z.infer<typeof stateShape> | undefined {
  return kind === "birth" || kind === "change" ? stateShape.safeParse(body).data : undefined;
}

/** The verdict that an entry records, or those of the Facts that it stores. */
function verdictsOf(entry: Entry): unknown[] {
  const state = stateOf(entry);
  if (!state) return entry.kind === "verdict" ? [entry.body] : [];
  const verdicts: unknown[] = [];
  const parts = /\b(Fact|Outcome)\b/.test(state.type) ? [parseJson(state.value)] : [];
  for (const part of parts) {
    const fact = factShape.safeParse(part).data;
    if (fact) verdicts.push(fact.proof.verdict);
    else if (typeof part === "object" && part !== null) for (const inner of Object.values(part)) parts.push(inner);
  }
  return verdicts;
}

async function checkQuorum(entry: Entry, { key, witnesses, digestOf }: Checker): Promise<Finding[]> {
  const check = "quorum";
  const state = stateOf(entry);
  if (state?.tier !== "sovereign") {
    return witnesses
      ? [{ check, status: "fail", detail: "witnesses were named, and this holds no sovereign value" }]
      : [];
  }
  const { certificate, salt, replaces } = state.meta ?? {};
  const objection = await checkQuorumCertificate(certificate, {
    proposer: key,
    subject: `${entry.program}/${entry.subject}#${replaces}`,
    digest: digestOf(JSON.stringify([salt, state.type, state.value])),
    witnesses,
  });
  if (objection) return [{ check, status: "fail", detail: objection }];
  return [
    {
      check,
      status: "pass",
      detail: `sealed by ${witnesses ? "the named witnesses" : "replicas that the store chose"}`,
    },
  ];
}

/** A valid proof of something else must not pass for a proof of the claim. */
function checkCoverage({ verdict, strength, triples, certificates }: z.infer<typeof verdictShape>): Finding[] {
  const check = "coverage";
  const plain = triples.filter(({ derived }) => !derived);
  if (verdict !== "grounded" || plain.length === 0) return [];
  const unproved = plain.find((claimed) => {
    const { triple, negated } = statementOf({ ...claimed, status: "proved" });
    return !(certificates as Certificate[]).some(
      ({ goal }) =>
        (goal.kind === "fails") === Boolean(negated) &&
        goal.triple.every((term, index) => term === triple[index] || sameValue(term, triple[index])),
    );
  });
  if (!unproved) return [{ check, status: "pass", detail: "each triple of the claim is the goal of a proof" }];
  const detail = `no certificate proves ${unproved.text}, so that rests on the signer's word`;
  return [{ check, status: strength === "Proven" ? "fail" : "not-applicable", detail }];
}

function checkProofs(recorded: unknown): Finding[] {
  const check = "proof";
  const verdict = verdictShape.safeParse(recorded).data;
  if (!verdict) return [{ check, status: "fail", detail: "the verdict is malformed" }];
  const { certificates, graph_digest: graph, strength } = verdict;
  if (certificates.length === 0) {
    return strength === "Proven" && graph
      ? [{ check, status: "fail", detail: "the verdict is called Proven, and has no certificate" }]
      : [
          {
            check,
            status: "not-applicable",
            detail: "the verdict has no certificate, so it rests on the signer's word",
          },
        ];
  }
  const proofs = certificates.map((certificate): Finding => {
    const result = checkCertificate(certificate, graph ?? "");
    if (!result.valid) return { check, status: "fail", detail: result.reason };
    const { goal, distinct } = certificate as Certificate;
    if (!goal.triple) return { check, status: "fail", detail: "the certificate is about no statement" };
    const given = distinct.map(([one, other]) => `, if ${one} is not ${other}`).join("");
    return { check, status: "pass", detail: `${goal.kind}: ${goal.triple.join(" ")}, in the graph ${graph}${given}` };
  });
  return proofs.some(({ status }) => status === "fail") ? proofs : [...proofs, ...checkCoverage(verdict)];
}

/** The quorum certificate of a sovereign value, and the proofs of a verdict or Fact. */
export async function checkContent(entry: Entry, checker: Checker): Promise<Finding[]> {
  return [...(await checkQuorum(entry, checker)), ...verdictsOf(entry).flatMap(checkProofs)];
}
