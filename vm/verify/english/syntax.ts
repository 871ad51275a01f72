import type { When } from "./dates.ts";
import type { Analysis } from "./dictionary.ts";
import type { Quantity } from "./quantities.ts";
import type { Span } from "./tokens.ts";

export interface Word extends Analysis, Span {
  readonly kind: "word";
  readonly text: string;
  readonly folded: string;
  /** A hyphen joins it to what comes before. */
  readonly hyphenated: boolean;
  /** It is several words that spell out this name of a relation, and stands for nothing else. */
  readonly spells?: string;
}

export interface Mark extends Span {
  readonly kind: "mark";
  /** Punctuation; or `'s` for a possessive. A full stop is kept only where it ends a sentence. */
  readonly folded: string;
}

/** How closely the words of a mention fit a name. */
export type Fit = "exact" | "short" | "loose" | "adjective";

export interface Candidate {
  readonly term: string;
  readonly label: string;
  readonly fit: Fit;
}

/** Words that stand for a thing or a value. With no candidate, quantity or date, it is a name that the graph lacks. */
export interface Mention extends Span {
  readonly kind: "mention";
  readonly folded: "";
  readonly text: string;
  readonly candidates: readonly Candidate[];
  readonly quantity?: Quantity;
  readonly when?: When;
  /** The two ends of a range of dates. */
  readonly span?: readonly [from: Mention, to: Mention];
  /** It can describe a noun, as "French" can. */
  readonly adjectival?: boolean;
  /** The name has more bearers than are listed. */
  readonly crowded?: boolean;
}

export type Item = Word | Mark | Mention;

export interface Node {
  readonly id: number;
  /** A pointer is a pronoun, or a subject or owner that was left unsaid. `be` and `have` are verbs with no words. */
  readonly kind: "mention" | "noun" | "verb" | "be" | "have" | "pointer";
  readonly sentence: number;
  readonly words: Word[];
  readonly mention?: Mention;
  definite?: boolean;
  /** A name that follows "a". */
  indefinite?: boolean;
  negated?: boolean;
  passive?: boolean;
  past?: boolean;
  /** It follows "can": what is so can be so, but what is not so may yet be possible. */
  possible?: boolean;
  /** "Is writing", "is being written". */
  isOngoing?: boolean;
  /** A verb that has a named direct object, so that "in 1990" is no longer about its subject. */
  transitive?: boolean;
  /** A relative pronoun whose verb is plural: "which are". */
  isPlural?: boolean;
  /** A pronoun's own word. */
  pronoun?: string;
}

/** A preposition in lower case, or one of the roles below. */
export type Role = string;
export const SUBJECT = "SUBJECT";
export const OBJECT = "OBJECT";
export const SAME = "SAME";
export const OWNER = "OWNER";
/** A name in front of a noun or another name: "Kestrel 3 flight", "French writer". */
export const COMPOUND = "COMPOUND";
/** A name after a name and a comma: "Lyon, France". */
export const WITHIN = "WITHIN";
/** The reverse of a compound: the head is a name that describes the dependent. */
export const DESCRIBED = "DESCRIBED";

export interface Attachment {
  readonly head: Node;
  readonly role: Role;
  /** How natural this attachment is, from 0 to 1. */
  readonly weight: number;
  /** The earlier member of the list that this attachment makes its dependent a part of. */
  readonly beside?: Arc;
  /** The name before it, which the text puts inside this one: "Vienna" in "flows through Vienna, Austria". */
  readonly contains?: Node;
  /** It reaches back past a verb, as a relative clause seldom does. */
  remote?: boolean;
}

/** A phrase, with each place where the grammar allows it to attach. */
export interface Arc {
  readonly id: number;
  readonly dependent: Node;
  readonly options: Attachment[];
  /** The text does not need it: the unsaid owner of "the capital". */
  readonly optional?: boolean;
}

export interface Parse {
  readonly nodes: readonly Node[];
  readonly arcs: readonly Arc[];
  /** Words that have no place in any phrase. */
  readonly strays: readonly Item[];
  /** Sentences that ask, suppose, hedge or report, with the word that shows it. */
  readonly unasserted: ReadonlyMap<number, string>;
  readonly hasVerb: boolean;
}

/** Answers a two-way question of reading, given the likelier answer and where in the text it arises. A later attempt may answer otherwise. */
export type Choose = (likelier: boolean, offset: number) => boolean;
