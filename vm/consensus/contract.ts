import type { Strength } from "../../src/bytecode/levels.ts";
import type { CompiledProtocol } from "../../src/bytecode/protocol.ts";
import type { Semantics } from "../../src/bytecode/semantics/index.ts";
import type { NewEntry, Store } from "../ledger/contract.ts";
import type { OfferedTriple, Verdict } from "../verify/contract.ts";

/** The part of the store that votes and verdict histories need. */
export type Journal = Pick<Store, "append" | "entries" | "signer">;

// Sealing

export const CERTIFICATE_VERSION = 1;

/** Plain JSON. Keys, digests and signatures are in hex. */
export interface QuorumCertificate {
  readonly version: number;
  /** The slot is the subject and the attempt together. A later attempt means that an earlier one was left unfinished. */
  readonly subject: string;
  readonly attempt: number;
  readonly digest: string;
  readonly proposer: string;
  /** The replicas' keys. */
  readonly committee: readonly string[];
  readonly quorum: number;
  /** The proposer's signature on all of the above. */
  readonly proposal: string;
  readonly votes: readonly { readonly replica: string; readonly signature: string }[];
}

export interface Certifier {
  /**
   * Seals a SHA-256 digest, and rejects with a `Refusal` if too few replicas vote. If a commit was abandoned after its
   * subject was sealed, the next attempt is used. Votes are kept for good, so salt the digest of erasable content.
   */
  certify(subject: string, digest: string, rules: Semantics["immutability"]): Promise<QuorumCertificate>;
  /** Why this is not a certificate of ours for that subject and digest, or undefined if it is. */
  objectionTo(certificate: unknown, subject: string, digest: string): string | undefined;
  /** False if this run names witnesses and they did not seal it: certify it again before relying on it. */
  isCurrent(certificate: QuorumCertificate): boolean;
  close(): void;
}

// Coordinating

/** What a participant puts forward. Nothing in it is trusted: the claim goes through the pipeline again. */
export interface Answer {
  readonly claim: string;
  readonly triples?: readonly OfferedTriple[];
  /** The answer was given as a Fact, so it is checked even when bare claims are too many to check. */
  readonly fact?: boolean;
  /** Participants whose word it rests on. */
  readonly cites?: readonly string[];
  /** How it was found, in the participant's own words. It serves only to tell copies from separate work. */
  readonly reasoning?: string;
}

export interface Participant {
  readonly name: string;
  /** Absent for an outside caller, who is given a handle to answer with. The signal fires when time is up. */
  readonly ask?: (question: string, signal: AbortSignal) => Answer | Promise<Answer>;
}

export type AnswerStatus = "proved" | "unproved" | "refuted" | "unchecked" | "failed" | "timed-out" | "pending";

/** Participants whose answers were the same, and what came of that answer. */
export interface AnswerReport {
  /** The first few by name; `count` says how many there were. */
  readonly participants: readonly string[];
  readonly count: number;
  readonly claim: string;
  readonly status: AnswerStatus;
  readonly strength: Strength;
  readonly reason: string;
}

export interface Position {
  readonly claim: string;
  readonly strength: Strength;
  /** Independent sources: copies, and participants that rest on one another, count once. */
  readonly support: number;
  readonly participants: readonly string[];
  readonly evidence: readonly string[];
}

/** Plain JSON, with every field always present. */
export interface Outcome {
  /** Names the question and its participants; the same on every run. */
  readonly id: string;
  readonly question: string;
  readonly status: "decided" | "contested" | "undecided";
  /** The winning claim, or null unless decided. */
  readonly answer: string | null;
  readonly strength: Strength;
  readonly reason: string;
  /** Each proved position, strongest first. */
  readonly positions: readonly Position[];
  readonly answers: readonly AnswerReport[];
  /** One for each outside caller, who passes it to the `coordination_answer` tool. */
  readonly handles: readonly { readonly participant: string; readonly handle: string }[];
  /** Counts from 1, and grows whenever an answer or its verdict changes. */
  readonly revision: number;
}

export interface Coordination {
  readonly outcome: Outcome;
  /** The winning claim's verdict, from which a Fact can be made. Absent unless decided. */
  readonly verdict?: Verdict;
}

// Sessions

export interface Send {
  readonly to: string;
  readonly label: string;
  /** As JSON; undefined if the message carries nothing. */
  readonly payload?: unknown;
}

export interface Delivery {
  /** Absent for `on start`. */
  readonly from?: string;
  readonly label: string;
  readonly payload?: unknown;
}

/** One tool call's transaction. The session's state and all that its handlers change commit together or not at all. */
export interface SessionTransaction {
  /** JSON kept under a key of this program, hidden from `ask` and `query`. Undefined if there is none. */
  load(key: string): Promise<unknown>;
  save(key: string, state: unknown): void;
  /** Goes into the ledger with the commit. */
  log(entry: Pick<NewEntry, "kind" | "subject" | "body">): void;
  /** Runs a handler on a payload that `admit` or another handler made. Rejects if it fails. */
  runHandler(protocol: string, role: string, delivery: Delivery): Promise<readonly Send[]>;
  /**
   * Checks an outside caller's JSON against a payload type and returns it as handlers take it. Text given for a `Fact`
   * goes through the pipeline with `exchange: {violations}`, which is empty for a message sent in turn.
   */
  admit(
    protocol: string,
    type: string,
    payload: unknown,
    violations: readonly string[],
  ): Promise<{ readonly payload: unknown } | { readonly objection: string; readonly verdict?: Verdict }>;
}

export interface DeclaredProtocol {
  readonly protocol: CompiledProtocol;
  /** The roles that the program plays. Outside callers play the others. */
  readonly played: readonly string[];
}

/** Runs `work` in a transaction, again if it conflicts, and commits unless it throws. */
export type Transact = <T>(work: (transaction: SessionTransaction) => Promise<T>) => Promise<T>;
