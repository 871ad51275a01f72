import { sameValue } from "../certificate/values.ts";
import type { Knowledge } from "../knowledge/contract.ts";
import { RDF_TYPE } from "../knowledge/terms.ts";
import { type Decomposition, sameTriple } from "./decompose/index.ts";
import type { Scene } from "./decompose/scene.ts";
import { isGrammarWord } from "./english/grammar-words.ts";
import { isCapitalised, tokenise } from "./english/tokens.ts";
import { failure, type Outcome, type Point, type Proof } from "./layer.ts";
import { inWords } from "./notation.ts";

/** Whether each certificate proves the very statement that it was asked for. */
export function provesWhatWasAsked(proofs: readonly Proof[]): boolean {
  return proofs.every(({ statement, finding: { certificate, status } }) => {
    if (!certificate) return true;
    const kind = (status === "refuted") !== Boolean(statement.negated) ? "fails" : statement.sole ? "sole" : "holds";
    return (
      certificate.goal.kind === kind &&
      certificate.goal.triple.every((term, i) => term === statement.triple[i] || sameValue(term, statement.triple[i]))
    );
  });
}

function isSaidBy(point: Point, others: readonly Point[], scene: Scene): boolean {
  const { triple } = point.assertion;
  const implies = (other: Point["assertion"]["triple"]): boolean =>
    sameTriple(triple, other, scene.glossary) ||
    (triple[0] === other[0] &&
      triple[2] === other[2] &&
      Boolean(
        scene.glossary.property(other[1])?.parents.includes(triple[1]) ||
          scene.glossary.property(triple[1])?.parents.includes(other[1]),
      ));
  return others.some(
    (other) => (other.denial === undefined) === (point.denial === undefined) && implies(other.assertion.triple),
  );
}

/** Why some points do not speak to a question, if they do not. */
export async function objectionToAnswer(
  question: string,
  points: readonly Point[],
  scene: Scene,
  knowledge: Knowledge,
): Promise<string | undefined> {
  const asksYesOrNo =
    /^\W*(is|are|was|were|do|does|did|has|have|had)\b/i.test(question) || /\bnot\b|n['’]t\b/i.test(question);
  if (!asksYesOrNo && points.every(({ denial }) => denial !== undefined)) return "it says only what is not so";
  const survey = await knowledge.survey(question);
  const { glossary } = scene;
  const terms = new Set(
    points.flatMap(({ assertion }) => [assertion.triple, ...assertion.checks.map((check) => check.triple)].flat()),
  );
  const mentions = survey.mentions.filter(
    (mention) =>
      !survey.mentions.some((other) => other !== mention && other.start <= mention.start && other.end >= mention.end),
  );
  const names = mentions.filter(({ start }) => start > 0 && isCapitalised(question.slice(start)));
  const absent = names.find(({ bearers }) => !bearers.some(({ term }) => terms.has(term)));
  if (absent) return `it says nothing of ${question.slice(absent.start, absent.end)}`;

  const words = tokenise(question).filter(
    ({ folded, start }) =>
      folded && !isGrammarWord(folded) && !names.some((name) => name.start <= start && start < name.end),
  );
  const lemmasOf = (word: string): string[] => [
    ...glossary.dictionary.analyse(word).lemmas,
    word.replace(/(.)\1?e?st$/, "$1"),
  ];
  const wordsFor = (iri: string): string[] =>
    words
      .filter(({ folded }) =>
        glossary.wordings(iri).some(({ cues }) => lemmasOf(folded).some((lemma) => cues.has(lemma))),
      )
      .map(({ folded }) => folded);
  const classes = [...terms].flatMap((term) => scene.things.get(term)?.types ?? []);
  const answered = new Set(
    [...terms].flatMap((term) => (term !== RDF_TYPE && glossary.property(term) ? wordsFor(term) : [])),
  );
  const nearby = [...survey.things.values(), ...scene.things.values()].flatMap((thing) =>
    thing.links.map((link) => link.property),
  );
  const classWords = words
    .filter(({ folded }) => glossary.classesNamed([folded]).length > 0)
    .map(({ folded }) => folded);
  const relationWords = [...new Set(nearby)].flatMap(wordsFor).filter((word) => !classWords.includes(word));
  if (relationWords.length > 0 && !relationWords.some((word) => answered.has(word)))
    return `it says nothing about "${relationWords[0]}"`;
  const missing = classWords.find(
    (word) => !answered.has(word) && !glossary.classesNamed([word]).some(({ iri }) => classes.includes(iri)),
  );
  return missing && `it names no ${missing}`;
}

/** Layer 7. The text, the caller's triples, the certificates and the question must all be about the same thing. */
export async function crossCheck(
  decomposition: Decomposition,
  proofs: readonly Proof[],
  question: string | undefined,
  knowledge: Knowledge,
): Promise<Outcome> {
  const { points, offered, obstacle, scene } = decomposition;
  if (!provesWhatWasAsked(proofs)) return failure("rejected", "A certificate proves something other than the claim.");
  if (obstacle)
    return {
      status: "fail",
      obstacle: { ...obstacle, reason: `The triples hold, but do not account for the text. ${obstacle.reason}` },
    };
  if (offered.length > 0 && offered !== points) {
    const extra = offered.find((point) => !isSaidBy(point, points, scene));
    const left = points.find((point) => /edge|value/.test(point.assertion.kind) && !isSaidBy(point, offered, scene));
    const odd = extra ?? left;
    if (odd)
      return failure(
        "rejected",
        `The ${extra ? "text does" : "triples do"} not say "${inWords(odd.assertion, odd.denial !== undefined, scene)}", which the ${extra ? "triples do" : "text does"}.`,
      );
  }
  const objection = question
    ? await objectionToAnswer(question, offered.length > 0 ? offered : points, scene, knowledge)
    : undefined;
  if (objection) return failure("rejected", `The claim does not answer "${question}": ${objection}.`);
  return { status: "pass", detail: "the text, the triples and the certificates say the same" };
}
