import { hash, timingSafeEqual } from "node:crypto";
import { type SemanticsOverrides, semanticsWith } from "../../../src/bytecode/semantics/index.ts";
import type { Entry } from "../../ledger/contract.ts";
import { Refusal } from "../../refusal.ts";
import type { Verifier } from "../../verify/contract.ts";
import type { Answer, Coordination, Journal, Outcome } from "../contract.ts";
import type { Gathered } from "./gather.ts";
import { type Finding, judge } from "./judge.ts";

export const COORDINATION_KIND = "coordination";
const FORMAT = 1;

/** All that is needed to judge a question again. */
export interface Case {
  readonly question: string;
  /** The runtime's name for the knowledge that answers are checked against. */
  readonly graph: string;
  readonly thresholds: SemanticsOverrides;
  readonly gathered: Gathered;
  /** Each outside caller, with its latest answer if it has given one. */
  readonly callers: readonly { readonly name: string; readonly answer?: Answer }[];
  /** The children that the question or an answer may quote. Forgetting one erases the revision. */
  readonly mentions?: readonly string[];
}

/** The body of a ledger entry. */
export interface Revision extends Case {
  readonly format: number;
  readonly revision: number;
  readonly finding: Finding;
}

export interface Docket {
  readonly journal: Journal;
  readonly program: string;
  readonly id: string;
}

/** Newest first. */
export async function revisionsOf(
  { journal, program, id }: Docket,
  limit: number,
  before?: number,
): Promise<Entry<Revision>[]> {
  const query = { kind: COORDINATION_KIND, subject: id, program, newestFirst: true, limit, before };
  const entries = await journal.entries<Revision>(query);
  if (entries.some(({ body }) => body && body.format > FORMAT)) {
    throw new Refusal(`coordination ${id} was recorded by a newer tardygrada`);
  }
  return entries;
}

/** Handles come from the store's key, so they are kept nowhere and cannot be guessed. */
export function handleOf({ journal, id }: Docket, participant: string): string {
  return `${id}.${Buffer.from(journal.signer.derive(`coordination ${id} ${participant}`)).toString("hex", 0, 16)}`;
}

export function holderOf(docket: Docket, { callers }: Case, handle: string): string | undefined {
  const offered = hash("sha256", handle, "buffer");
  return callers.find(({ name }) => timingSafeEqual(offered, hash("sha256", handleOf(docket, name), "buffer")))?.name;
}

export function outcomeOf(id: string, { question, finding, revision }: Revision): Outcome {
  return { id, question, ...finding, handles: [], revision };
}

function withCallers({ gathered, callers }: Case): Gathered {
  const camps = callers.flatMap(({ name, answer }) => (answer ? [{ answer, participants: [name], count: 1 }] : []));
  const participants = callers.filter(({ answer }) => !answer).map(({ name }) => name);
  const pending = {
    status: "pending",
    reason: "has not yet answered",
    participants,
    count: participants.length,
  } as const;
  return {
    camps: [...gathered.camps, ...camps],
    silences: [...gathered.silences, ...(pending.count > 0 ? [pending] : [])],
  };
}

/** Judges the case that `amend` makes of the latest one, and adds a revision if anything differs. */
export async function revise(
  docket: Docket,
  actor: string,
  verifierOf: (graph: string) => Promise<Verifier>,
  amend: (latest: Case | undefined) => Case,
): Promise<Coordination> {
  const { journal, program, id } = docket;
  const place = { kind: COORDINATION_KIND, subject: id, program };
  for (;;) {
    const [latest] = await revisionsOf(docket, 1);
    const amended = amend(latest?.body);
    const { question, graph, thresholds, gathered, callers, mentions } = amended;
    const { finding, verdict } = await judge(
      question,
      withCallers(amended),
      await verifierOf(graph),
      semanticsWith(thresholds),
    );
    const revision = latest?.body?.revision ?? 0;
    const same: Revision = {
      format: FORMAT,
      revision,
      question,
      graph,
      thresholds,
      gathered,
      callers,
      mentions,
      finding,
    };
    if (JSON.stringify(same) === JSON.stringify(latest?.body)) return { outcome: outcomeOf(id, same), verdict };
    const body = { ...same, revision: revision + 1 };
    const written = await journal.append([{ ...place, actor, body, mentions }], { ...place, after: latest?.seq ?? 0 });
    if (written.length > 0) return { outcome: outcomeOf(id, body), verdict };
  }
}
