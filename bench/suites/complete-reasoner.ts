import { checkCertificate } from "../../vm/certificate/check.ts";
import { disagreements, type Opinion, opinionOf } from "../dl/agreement.ts";
import { forgeries } from "../dl/forgeries.ts";
import { installHermit } from "../dl/hermit.ts";
import { randomProblem } from "../dl/random.ts";
import { type Reasoner, reasonerIn } from "../dl/reasoner.ts";
import { KINDS, runW3c } from "../dl/w3c.ts";
import type { BenchContext, Suite } from "../support/suite.ts";

const PROBLEMS = 800;
const FORGERIES_OF_EACH_SORT = 5;

type Certificates = Opinion["certificates"];

async function conformance(data: string, reasoner: Reasoner, { report }: BenchContext): Promise<Certificates> {
  const outcomes = await runW3c(data, reasoner);
  for (const kind of [...KINDS, undefined]) {
    const own = outcomes.filter((outcome) => !kind || outcome.kind === kind);
    const [right, wrong] = ["right", "wrong"].map((wanted) => own.filter(({ score }) => score === wanted).length);
    const goal = kind ? {} : { target: "none wrong, at least 322 right", met: wrong === 0 && right >= 322 };
    report({
      what: `W3C species DL, ${kind ?? "all"} checks`,
      ours: `${right} of ${own.length} right, ${wrong} wrong`,
      ...goal,
    });
  }
  return outcomes.flatMap(({ certificate }) => certificate ?? []);
}

async function agreement(reasoner: Reasoner, { peers, report }: BenchContext): Promise<Certificates> {
  const problems = Array.from({ length: PROBLEMS }, (_, seed) => randomProblem(seed));
  const judgements = installHermit(peers).judge(problems);
  const certificates = [];
  const counts = { unknown: 0, hermit: 0, sketch: 0, sketchAnswers: 0 };
  for (const [seed, problem] of problems.entries()) {
    const [complete, sketch] = await Promise.all([
      opinionOf(reasoner, problem, "complete"),
      opinionOf(reasoner, problem, "sketch"),
    ]);
    const hermit = {
      consistent: null,
      subsumptions: [],
      entailed: [],
      classified: judgements[seed] !== null,
      ...judgements[seed],
    };
    for (const [name, other] of [
      ["hermit", hermit],
      ["sketch", sketch],
    ] as const) {
      const found = disagreements(complete, other);
      if (found.length > 0) console.error(`Seed ${seed} disagrees with ${name}: ${found.join(", ")}`);
      counts[name] += Number(found.length > 0);
    }
    counts.unknown += Number(
      complete.consistent !== false && (!complete.classified || complete.entailed.includes(null)),
    );
    counts.sketchAnswers += [sketch.consistent, ...sketch.entailed].filter((answer) => answer !== null).length;
    certificates.push(...complete.certificates);
  }
  const what = `${PROBLEMS} random ontologies`;
  const unjudged = judgements.filter((judgement) => judgement === null).length;
  report({ what: `${what}: left unknown`, ours: `${counts.unknown}`, peer: `HermiT ${unjudged}` });
  report({
    what: `${what}: disagreements with HermiT`,
    ours: `${counts.hermit}`,
    target: "0",
    met: counts.hermit === 0,
  });
  const ours = `${counts.sketch}, over ${counts.sketchAnswers} definite answers and every subsumption`;
  report({ what: `${what}: disagreements between sketch and complete`, ours, target: "0", met: counts.sketch === 0 });
  return certificates;
}

export default {
  title: "Answers of the complete reasoner",
  method:
    "Each W3C check has 10 s. Each seeded random ontology is checked for consistency, classified, and asked four conclusions, " +
    "by the complete reasoner, the sketch reasoner and HermiT 1.4.5 (3 s). They have no unions or intersections of data ranges, some of " +
    "which HermiT misjudges. Every refutation is replayed, then again with one step, axiom or premise falsified at a time.",
  async run(context) {
    const { data, scratch, report } = context;
    const reasoner = reasonerIn(scratch);
    const certificates = [
      ...(data ? await conformance(data, reasoner, context) : []),
      ...(await agreement(reasoner, context)),
    ];
    const valid = certificates.filter((certificate) => checkCertificate(certificate).valid).length;
    report({
      what: "Refutations accepted",
      ours: `${valid} of ${certificates.length}`,
      target: "all",
      met: valid === certificates.length,
    });
    const forged = certificates.flatMap((certificate) => forgeries(certificate, FORGERIES_OF_EACH_SORT));
    const rejected = forged.filter(({ accepted }) => !accepted).length;
    report({
      what: "Falsified refutations rejected",
      ours: `${rejected} of ${forged.length}`,
      target: "all",
      met: rejected === forged.length,
    });
  },
} satisfies Suite;
