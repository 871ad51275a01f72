import type { Cursor } from "./cursor.ts";
import type { Arc, Attachment, Node } from "./syntax.ts";
import type { Tree } from "./tree.ts";

export interface Clause {
  subjects: Node[];
  verb?: Node;
  isRelative?: boolean;
  /** A verb that could have been its own was taken to describe a noun, so another must come. */
  isOwedVerb?: boolean;
  /** The phrase that a relative clause is about, while it still lacks a role there. */
  gap?: { readonly node: Node; readonly role?: string };
  /** The frontier's length when the clause's subject was complete. */
  depth: number;
}

/** What the parser knows at a point in the text. */
export interface ParseState {
  readonly cursor: Cursor;
  readonly tree: Tree;
  readonly unasserted: Map<number, string>;
  clauses: Clause[];
  /** Opening phrases that wait for the subject: "Born in Lyon, she ...". */
  fronted: ((subject: Node) => void)[];
  frontedPlaces: { node: Node; role: string }[];
  /** Phrases moved to the front of a clause, which a noun after its verb may yet claim. */
  readonly floaters: { verb: Node; role: string; options: Attachment[] }[];
  /** What came just before: a comma, "and", or a break between clauses. */
  joint: "" | "," | "and" | "break";
  /** What the last relative clause or participle was about, which one joined to it by "and" may share. */
  lastModified: Node[];
  /** The first of two verbs that share what follows: "founded and led". */
  twin?: Node;
  /** Names after the subject that may turn out to be more subjects. */
  listed: Node[];
  /** The phrase that the last relative clause is about, which a stranded preposition may yet claim. */
  fronting?: Arc;
  /** The frontier's length at an open bracket. */
  bracket?: number;
  denied: boolean;
  hasVerb: boolean;
}

export function stray(state: ParseState, unasserts = false): void {
  const item = state.cursor.items[state.cursor.at++];
  state.tree.strays.push(item);
  if (unasserts) unassert(state, item.folded);
}

export function unassert(state: ParseState, word: string): void {
  if (!state.unasserted.has(state.tree.sentence)) state.unasserted.set(state.tree.sentence, word);
}

export function waitingClause(state: ParseState): Clause | undefined {
  return state.clauses.findLast((clause) => !clause.verb && clause.subjects.length > 0);
}

export function lastVerb(state: ParseState): Node | undefined {
  return state.tree.frontier.findLast((node) => /^(verb|be|have)$/.test(node.kind));
}
