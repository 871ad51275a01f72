import type { Semantics } from "../../../src/bytecode/semantics/index.ts";
import type { Knowledge, Survey, Thing } from "../../knowledge/contract.ts";
import type { Term, Triple } from "../../knowledge/terms.ts";
import { LIMITS, type VerifyRequest } from "../contract.ts";
import { DENIALS } from "../english/grammar-words.ts";
import type { Item } from "../english/syntax.ts";
import { tokenise } from "../english/tokens.ts";
import { failure, type Obstacle, type Outcome, type Point } from "../layer.ts";
import { negationOn, type Said } from "./assertion.ts";
import { chanceOfBearer } from "./cover.ts";
import { readByEdges } from "./edge-reader.ts";
import type { Glossary } from "./glossary.ts";
import type { Reading } from "./grammar-reader.ts";
import { layOut } from "./mentions.ts";
import { findNames } from "./names.ts";
import { obstacleIn } from "./obstacles.ts";
import { type Offered, resolveOffered } from "./offered.ts";
import { withReferent } from "./referents.ts";
import { Scene } from "./scene.ts";
import { bestReading } from "./second-reading.ts";
import { isSureReading } from "./sureness.ts";

export interface Decomposition {
  readonly scene: Scene;
  /** The things that the claim names. */
  readonly named: readonly Thing[];
  /** What the text says, or with no text that could be read, what the caller's triples say. */
  readonly points: readonly Point[];
  /** Why the text, as a whole, cannot be grounded. A part of it may still be disproved. */
  readonly obstacle?: Obstacle;
  /** The caller's triples. */
  readonly offered: readonly Point[];
  readonly offeredObstacle?: Obstacle;
  /** For each reader that ran, whether it found what the points say. */
  readonly readers: Readonly<Record<string, boolean>>;
}

const MAX_ALTERNATIVES = 12;

function pointOfOffered({ assertion, negated }: Offered, index: number): Point {
  return {
    assertion,
    denial: negated ? -1 - index : undefined,
    sure: true,
    alternatives: [],
    steps: { thing: 1, relation: 1, attachment: 1 },
  };
}

function pointOf(said: Said, reading: Reading, scene: Scene, disowned: boolean): Point {
  const negations = negationOn(said.route);
  const settled = new Map(
    reading.chosen
      .filter((other) => other.expected && other !== said && other.kind !== "description")
      .flatMap((other) => other.bearers),
  );
  const isRival = (other: Said): boolean =>
    other !== said &&
    other.route === said.route &&
    other.kind !== "description" &&
    other.force !== "implied" &&
    (other.prior ?? 1) >= (said.prior ?? 1) &&
    (other.triple[0] !== said.triple[0] || other.chance >= said.chance) &&
    !(other.kind === "value" && other.expected === undefined && other.triple[0] === said.triple[0]) &&
    other.bearers.every(([node, term]) => (settled.get(node) ?? term) === term);
  const alternatives = said.expected && negations.length === 0 ? [] : reading.offered.filter(isRival);
  const sentence = said.route.steps.at(-1)?.arc.dependent.sentence ?? 0;
  const isAsserted =
    !disowned &&
    ![said.route.start.sentence, said.route.end.sentence, sentence].some(
      (each) => each >= reading.firstSentence && reading.parse.unasserted.has(each),
    );
  const needsSureness = !said.expected || negations.length > 0;
  return {
    assertion: said,
    denial: negations[0]?.id,
    sure:
      needsSureness &&
      isAsserted &&
      negations.length < 2 &&
      alternatives.length <= MAX_ALTERNATIVES &&
      isSureReading(said, reading, scene),
    alternatives: alternatives.slice(0, MAX_ALTERNATIVES),
    steps: {
      thing: said.bearers.reduce((chance, [node, term]) => chance * chanceOfBearer(node, term), 1),
      relation: said.chance,
      attachment: (1 - (1 - said.route.weight) / 16) * (reading.unusual ? 0.99 : 0.999),
    },
  };
}

export function sameTriple(first: Triple, second: Triple, glossary: Glossary): boolean {
  if (first[0] === second[0] && first[2] === second[2] && first[1] === second[1]) return true;
  const property = glossary.property(first[1]);
  const mirrors =
    first[1] === second[1] ? property?.characteristics.includes("symmetric") : property?.inverses.includes(second[1]);
  return Boolean(mirrors) && first[0] === second[2] && first[2] === second[0];
}

function mostMentions(items: readonly Item[]): number {
  let [most, count] = [0, 0];
  for (const item of items) {
    count = item.folded === "." ? 0 : count + (item.kind === "mention" ? 1 : 0);
    most = Math.max(most, count);
  }
  return most;
}

interface Read {
  readonly text: string;
  readonly scene: Scene;
  /** Undefined if a sentence names too many things. */
  readonly reading?: Reading;
}

/** `meant` holds bearers that are known to be meant, where a name has several. */
async function read(
  text: string,
  claimStart: number,
  survey: Survey,
  scene: Scene,
  meant: ReadonlySet<Term>,
  knowledge: Knowledge,
): Promise<Read> {
  const tokens = tokenise(text);
  const sightings = (await findNames(text, tokens, survey, scene, knowledge)).map((sighting) =>
    sighting.candidates.some(({ term }) => meant.has(term) && scene.things.has(term))
      ? {
          ...sighting,
          candidates: sighting.candidates.filter(({ term }) => meant.has(term) || !scene.things.has(term)),
        }
      : sighting,
  );
  const lay = layOut(text, tokens, sightings, scene);
  if (tokens.length > LIMITS.namesInSentence && mostMentions(lay((likelier) => likelier)) > LIMITS.namesInSentence)
    return { text, scene };
  return { text, scene, reading: bestReading(lay, text, scene, claimStart) };
}

/** Layer 1. Reads a claim into assertions in the graph's own terms. */
export async function decompose(
  request: VerifyRequest,
  knowledge: Knowledge,
  glossary: Glossary,
): Promise<Decomposition> {
  const before = request.context?.trim() ? `${request.context.trim().replace(/[.!?:;]*$/, ".")} ` : "";
  const written = before + request.claim.replace(/\s/g, " ").trim();
  const survey = await knowledge.survey(written);
  const first = new Scene(glossary, survey.things, survey.edges);
  const resolved = await Promise.all((request.triples ?? []).map((triple) => resolveOffered(triple, knowledge, first)));
  const offeredObstacle = resolved.find((each) => "unknown" in each);
  const offered = resolved.filter((each) => "assertion" in each).map(pointOfOffered);
  if (written === before)
    return {
      scene: first,
      named: [...first.things.values()],
      points: offered,
      offered,
      offeredObstacle,
      readers: { caller: true },
    };

  const meant = new Set(offered.flatMap(({ assertion }) => assertion.triple));
  let best = await read(written, before.length, survey, first, meant, knowledge);
  const longer = best.reading && withReferent(written, best.reading, first);
  if (longer) {
    const more = await knowledge.survey(longer.text);
    const scene = new Scene(glossary, new Map([...first.things, ...more.things]), more.edges);
    const other = await read(longer.text, before.length, more, scene, meant.add(longer.term), knowledge);
    if (other.reading?.unmet.length === 0) best = other;
  }
  const { text, scene, reading } = best;
  if (!reading) {
    const reason = `A sentence may have at most ${LIMITS.namesInSentence} names and figures. Split it.`;
    return {
      scene,
      named: [],
      points: [],
      obstacle: { unknown: "unreadable", reason },
      offered,
      offeredObstacle,
      readers: { grammar: false },
    };
  }
  const disowned = reading.parse.strays.some(({ start, folded }) => start >= before.length && DENIALS.has(folded));
  const points = reading.chosen.map((said) => pointOf(said, reading, scene, disowned));
  const obstacle = obstacleIn(reading, scene, text);
  const readers: Record<string, boolean> = { grammar: !obstacle };
  const edges = points.flatMap(({ assertion }) =>
    assertion.expected && /edge|value/.test(assertion.kind) ? [assertion.triple] : [],
  );
  if (!obstacle && edges.length > 0) {
    const found = readByEdges(reading.items, scene);
    readers.edges = edges.every((triple) => found.some((other) => sameTriple(triple, other, glossary)));
  }
  if (offered.length > 0)
    readers.caller = edges.every((triple) =>
      offered.some(({ assertion }) => sameTriple(triple, assertion.triple, glossary)),
    );
  const named = reading.items.flatMap((item) =>
    item.kind === "mention" ? item.candidates.flatMap(({ term }) => scene.things.get(term) ?? []) : [],
  );
  return { scene, named: [...new Set(named)], points, obstacle, offered, offeredObstacle, readers };
}

/** Whether enough readers agree. */
export function agreementOf({ readers }: Decomposition, { hallucination }: Semantics): Outcome {
  const names = Object.keys(readers);
  const agreeing = names.filter((name) => readers[name]);
  const detail = `${agreeing.length} of ${names.length} readers agree (${agreeing.join(", ")})`;
  if (agreeing.length < hallucination.min_decomposers)
    return failure(
      "below-threshold",
      `Only ${detail}, and hallucination.min_decomposers is ${hallucination.min_decomposers}. Send the claim's triples with it.`,
    );
  if (agreeing.length / names.length < hallucination.min_decomposition_agreement)
    return failure(
      "below-threshold",
      `Only ${detail}, which is below hallucination.min_decomposition_agreement. Say it more plainly.`,
    );
  return { status: "pass", confidence: agreeing.length === names.length ? 1 : 0.95, detail };
}
