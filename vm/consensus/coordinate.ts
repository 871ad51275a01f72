import { hash } from "node:crypto";
import { type Semantics, type SemanticsOverrides, THRESHOLD_BY_NAME } from "../../src/bytecode/semantics/index.ts";
import { Refusal } from "../refusal.ts";
import type { Verifier } from "../verify/contract.ts";
import type { Answer, Coordination, Journal, Participant } from "./contract.ts";
import { gather, MAX_ANSWER_CHARACTERS, realTimer, type Timer } from "./coordination/gather.ts";
import { type Docket, handleOf, holderOf, revise } from "./coordination/history.ts";

export const MAX_QUESTION_CHARACTERS = 4000;

export interface CoordinationRequest {
  readonly program: string;
  readonly actor: string;
  readonly question: string;
  readonly participants: readonly Participant[];
  readonly semantics: Semantics;
  /** The runtime's name for the knowledge behind `verifier`, by which a later answer finds it again. */
  readonly graph: string;
  /** The children that the request has touched. It is read once the participants have answered. */
  readonly mentions?: Iterable<string>;
}

export interface CoordinationServices {
  readonly journal: Journal;
  readonly verifier: Verifier;
  readonly timer?: Timer;
}

function overridesIn(semantics: Semantics): SemanticsOverrides {
  const settings = Object.entries(semantics).flatMap(([group, keys]) =>
    Object.entries(keys).map(([key, value]) => [`${group}.${key}`, value] as const),
  );
  return Object.fromEntries(settings.filter(([name, value]) => THRESHOLD_BY_NAME.get(name)?.default !== value));
}

/** Asks the participants, checks their proofs and decides. Outside callers' earlier answers are checked again too. */
export async function coordinate(request: CoordinationRequest, services: CoordinationServices): Promise<Coordination> {
  const { program, actor, question, participants, semantics, graph } = request;
  const { journal, verifier, timer = realTimer } = services;
  if (question.trim() === "") throw new Refusal("coordinate needs a question", 1);
  if (question.length > MAX_QUESTION_CHARACTERS) {
    throw new Refusal(`the question is longer than ${MAX_QUESTION_CHARACTERS} characters`, 1);
  }
  const names = participants.map(({ name }) => name);
  const docket = {
    journal,
    program,
    id: hash("sha256", `${JSON.stringify([program, graph, question])}${names}`).slice(0, 16),
  };
  const outsiders = participants.filter(({ ask }) => !ask).map(({ name }) => name);
  const gathered = await gather(question, participants, semantics.truth.answer_timeout_ms, timer);
  const { outcome, verdict } = await revise(
    docket,
    actor,
    async () => verifier,
    (latest) => ({
      question,
      graph,
      thresholds: overridesIn(semantics),
      gathered,
      callers: outsiders.map((name) => latest?.callers.find((caller) => caller.name === name) ?? { name }),
      mentions: [...new Set([...(latest?.mentions ?? []), ...(request.mentions ?? [])])],
    }),
  );
  const handles = outsiders.map((participant) => ({ participant, handle: handleOf(docket, participant) }));
  return { outcome: { ...outcome, handles }, verdict };
}

/** Puts an outside caller's answer in place of its last one, and decides again. */
export async function answerCoordination(
  place: Omit<Docket, "id">,
  offer: { readonly handle: string; readonly actor: string; readonly answer: Answer },
  verifierOf: (graph: string) => Promise<Verifier>,
): Promise<Coordination> {
  const { handle, actor, answer } = offer;
  if (JSON.stringify(answer).length > MAX_ANSWER_CHARACTERS) {
    throw new Refusal(`the answer is longer than ${MAX_ANSWER_CHARACTERS} characters`, 1);
  }
  const docket = { ...place, id: handle.slice(0, 16) };
  return revise(docket, actor, verifierOf, (latest) => {
    const holder = latest && holderOf(docket, latest, handle);
    if (!latest || !holder) throw new Refusal("no participant has this handle: use one from an outcome's `handles`", 1);
    return {
      ...latest,
      callers: latest.callers.map((caller) => (caller.name === holder ? { name: holder, answer } : caller)),
    };
  });
}
