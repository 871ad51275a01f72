import type { Verdict } from "../verify/contract.ts";
import type { Span } from "../verify/english/tokens.ts";

export const DOCUMENT_LIMITS = {
  bytes: 8 * 2 ** 20,
  statements: 100_000,
  nesting: 32,
  /** Blank ones are not counted. */
  lines: 500_000,
  /** A line counts once for each quote that it could continue. */
  quotedLines: 2_000_000,
  /** Line ends and characters that may be markup or end a sentence, in one paragraph. */
  marks: 500_000,
} as const;

export type Format = "markdown" | "text";

/** One heading, paragraph, table row or piece of code, with its markup removed. Code spans keep their backticks. */
export interface Block {
  readonly kind: "heading" | "paragraph" | "header" | "row" | "code";
  readonly line: number;
  /** A row's cells are joined by tabs. A newline stands where a line of the source ended. */
  readonly text: string;
  /** Where in `text` each later line of the source starts. */
  readonly lines: readonly { readonly offset: number; readonly line: number }[];
  /** A heading's level, or how many lists a block is in. */
  readonly depth: number;
  /** The bullet or number, if the block opens a list item. */
  readonly marker?: string;
  /** The first line of the block quote that holds it. */
  readonly quote?: number;
}

/** Where a statement stands. `start` and `end` are offsets in its block's text. */
export interface Place extends Span {
  readonly block: number;
  readonly line: number;
  readonly end_line: number;
}

export interface Conflict {
  readonly kind: "date" | "amount" | "holder" | "denial";
  /** Indexes into the statements, the earlier first. */
  readonly statements: readonly [number, number];
  readonly lines: readonly [number, number];
  /** What each of them says, in its own words. */
  readonly values: readonly [string, string];
  /** The words that they share. */
  readonly about: string;
  readonly reason: string;
}

export interface CheckedStatement extends Place {
  readonly text: string;
  /** `skipped`: the document does not assert it, or it is too long to read. */
  readonly verdict: Verdict["verdict"] | "skipped";
  readonly reason: string;
  readonly too_long?: boolean;
  /** Indexes into the conflicts. */
  readonly conflicts: readonly number[];
  /** What the graph, or arithmetic, says of it. */
  readonly check?: Verdict;
}

export interface DocumentReport {
  readonly file: string;
  /** Of the text, as UTF-8 with no byte-order mark. */
  readonly sha256: string;
  /** Grounded only if there are statements and every one is. */
  readonly verdict: Verdict["verdict"];
  readonly has_graph: boolean;
  readonly summary: Readonly<Record<CheckedStatement["verdict"] | "statements" | "conflicts", number>>;
  readonly statements: readonly CheckedStatement[];
  readonly conflicts: readonly Conflict[];
  readonly blocks: readonly Block[];
}
