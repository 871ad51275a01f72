import type { Semantics } from "../../src/bytecode/semantics/index.ts";
import type { Knowledge, Thing } from "../knowledge/contract.ts";
import { Refusal } from "../refusal.ts";
import { sentencesAbout, vocabularyOf } from "./advice.ts";
import { type Calculation, calculate } from "./arithmetic.ts";
import { LAYERS, LIMITS, type Verdict, type Verifier, type VerifyRequest, type VocabularyEntry } from "./contract.ts";
import { Glossary } from "./decompose/glossary.ts";
import { type Decomposition, decompose } from "./decompose/index.ts";
import type { Dictionary } from "./english/dictionary.ts";
import { valuesIn } from "./english/items.ts";
import { tokenise } from "./english/tokens.ts";
import { failure } from "./layer.ts";
import { Memo } from "./memo.ts";
import { runLayers, unsupported } from "./pipeline.ts";
import { checkProtocol } from "./protocol.ts";
import { Report } from "./report.ts";
import { checkWork } from "./work.ts";

export interface VerifierParts {
  /** With none, only arithmetic can be decided. */
  readonly knowledge?: Knowledge;
  readonly dictionary: Dictionary;
}

const SUGGESTIONS = 3;
const SENTENCES_ABOUT = 40;

function checkLimits({ claim, triples = [], context = "", question = "" }: VerifyRequest): void {
  const texts = [
    claim,
    context,
    question,
    ...triples.flatMap(({ subject, predicate, object }) => [subject, predicate, String(object)]),
  ];
  if (texts.some((text) => text.length > LIMITS.characters))
    throw new Refusal(
      `a claim may have at most ${LIMITS.characters} characters: check a longer text with verify --doc`,
    );
  if (triples.length > LIMITS.triples) throw new Refusal(`a claim may have at most ${LIMITS.triples} triples`);
  if (claim.trim() === "" && triples.length === 0) throw new Refusal("the claim is empty");
}

/** A sum speaks to a question only if it has the question's own numbers. */
function sharesNumbers(question: string, claim: string): boolean {
  const numbers = (text: string): string[] => {
    const spaced = text.replace(/[-+*/x×^=()%]/g, " $& ");
    return valuesIn(spaced, tokenise(spaced)).flatMap(({ quantity }) => quantity?.amount.abs().toFraction() ?? []);
  };
  const [asked, given] = [numbers(question), numbers(claim)];
  return asked.length > 0 && asked.every((number) => given.includes(number));
}

async function verifyArithmetic(
  request: VerifyRequest,
  { holds, reason }: Calculation,
  report: Report,
): Promise<Verdict> {
  for (const layer of LAYERS) report.add(layer, { status: "skipped", detail: "arithmetic is exact" });
  if (holds === false) return report.contradicted(reason, 1);
  if (holds === undefined) report.add("ground", failure("silent", reason));
  else if (request.question && !sharesNumbers(request.question, request.claim))
    report.add("cross-check", failure("rejected", `The claim does not answer "${request.question}".`));
  else if (
    (!request.exchange || report.add("protocol", checkProtocol(request.exchange))) &&
    (!request.citations?.length || report.add("work", await checkWork(request)))
  )
    return report.grounded("Proven", reason);
  return report.unknown();
}

export function createVerifier({ knowledge, dictionary }: VerifierParts): Verifier {
  let glossary: Glossary | undefined;
  const suggestionChecks = new WeakMap<Glossary, Map<string, Promise<boolean>>>();

  async function glossaryOf(graph: Knowledge): Promise<Glossary> {
    const vocabulary = await graph.vocabulary();
    if (glossary?.vocabulary !== vocabulary) glossary = new Glossary(vocabulary, dictionary);
    return glossary;
  }

  /** Keeps the sentences that read back, in full and in one way, as things that the graph says. */
  async function passing(sentences: readonly string[], graph: Knowledge, current: Glossary): Promise<string[]> {
    const known = suggestionChecks.get(current) ?? new Memo<string, Promise<boolean>>();
    suggestionChecks.set(current, known);

    const readsBack = ({ obstacle, points }: Decomposition): boolean =>
      !obstacle && points.every(({ assertion }) => assertion.expected);
    for (const claim of sentences)
      if (!known.has(claim))
        known.set(
          claim,
          decompose({ claim }, graph, current).then(readsBack, () => false),
        );
    const results = await Promise.all(sentences.map((claim) => known.get(claim)));
    return sentences.filter((_, index) => results[index]);
  }

  async function verifyAgainst(
    graph: Knowledge,
    request: VerifyRequest,
    semantics: Semantics,
    report: Report,
  ): Promise<Verdict> {
    const current = await glossaryOf(graph);
    const decomposition = await decompose(request, graph, current);
    const verdict = await runLayers(request, decomposition, report, graph, semantics);
    if (verdict.verdict === "grounded" || verdict.unknown === "rejected" || request.advise === false) return verdict;
    const open = decomposition.points.filter(({ assertion }) => !assertion.expected);
    const sentences = sentencesAbout(
      decomposition.named,
      new Set(open.map(({ assertion }) => assertion.triple[1])),
      current,
      SUGGESTIONS,
    );
    return Object.assign(verdict, { suggestions: await passing(sentences, graph, current) });
  }

  return {
    async verify(request: VerifyRequest, semantics: Semantics): Promise<Verdict> {
      checkLimits(request);
      const report = new Report(request);
      if (request.literal && semantics.pipeline.skip_for_literals) {
        for (const layer of LAYERS) report.add(layer, { status: "skipped", detail: "a literal of the program" });
        return report.grounded("Axiomatic", "It is a literal of the program.");
      }
      const calculation =
        semantics.pipeline.skip_for_arithmetic && !request.triples?.length ? calculate(request.claim) : undefined;
      if (calculation) return verifyArithmetic(request, calculation, report);
      if (!knowledge) {
        report.add("ground", failure("silent", "There is no graph to check the claim against. Name one with --graph."));
        return unsupported(request, report, true);
      }
      try {
        return await verifyAgainst(knowledge, request, semantics, report);
      } catch (error) {
        if (!(error instanceof Refusal) || error.exitCode !== 3) throw error;
        report.add("ground", failure("out-of-time", `The graph did not answer: ${error.message}`));
        return report.unknown();
      }
    },

    async vocabulary(): Promise<VocabularyEntry[]> {
      return knowledge ? vocabularyOf(await glossaryOf(knowledge)) : [];
    },

    async about(name: string): Promise<string[]> {
      if (!knowledge) return [];
      const current = await glossaryOf(knowledge);
      const [bearers] = await knowledge.lookUp([name]);
      const terms = (bearers.length > 0 ? bearers : await knowledge.suggest(name)).slice(0, 5).map(({ term }) => term);
      const things = (await knowledge.things(terms)).filter((thing): thing is Thing => thing !== undefined);
      return sentencesAbout(things, new Set(), current, SENTENCES_ABOUT);
    },
  };
}
