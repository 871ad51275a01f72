import type { Dictionary } from "../../verify/english/dictionary.ts";
import { BE, PREPOSITIONS } from "../../verify/english/grammar-words.ts";
import { setOf } from "../../verify/english/tokens.ts";
import type { Statement } from "../statements.ts";
import { sentenceOf } from "../tables.ts";
import { clausesOf } from "./clauses.ts";
import { Descriptions } from "./descriptions.ts";
import { factsOf } from "./facts.ts";
import { type Fact, headOf } from "./gaps.ts";
import { Names, nameOf } from "./names.ts";
import { capitalisedIn, mark, type Term, termsOf } from "./terms.ts";
import type { Clause } from "./verbs.ts";
import { ATTRIBUTES, CHANGES, CHANGING, IDLE, MOVING_ON, PLACEHOLDERS, UNASSERTING, WHOLES } from "./words.ts";

/** How far a fact's words identify their thing: by name, as "the warehouse", as "the price", or as "this option". */
export type Reach = "named" | "described" | "bare" | "local";

/** A fact, with what the text before it may add to it. */
export interface Placed extends Fact {
  readonly index: number;
  readonly statement: Statement;
  readonly reach: Reach;
  /** The subject as written, where a name was put in its place. */
  readonly described?: readonly Term[];
  /** The last name, and the last thing of any kind, that its paragraph was about. */
  readonly named?: string;
  readonly topic?: readonly Term[];
  /** The last date in its paragraph. */
  readonly date?: string;
  /** The statement of its paragraph that set a condition. */
  readonly condition?: number;
  /** The one that gave an instruction, or turned to "the second". */
  readonly episode?: number;
}

interface Change {
  readonly index: number;
  readonly keys: ReadonlySet<string>;
}

export interface Discourse {
  readonly facts: readonly Placed[];
  readonly names: Names;
  /** For each word and value, those that are said with it in a sentence about a change. */
  readonly changes: ReadonlyMap<string, readonly Change[]>;
  /** Nouns of which the document has more than one bearer. */
  readonly plural: ReadonlySet<string>;
}

const PRONOUNS = setOf("it he she they");
const POSSESSIVES = setOf("its his her their");
/** These hold to the end of their paragraph, and the next set only for a sentence. */
const SUPPOSITIONS = setOf("suppose supposing assume assuming imagine alternatively example instance scenario mode");
const CONDITIONS = setOf("if unless when whenever otherwise would");
const OTHERS = setOf("another second other third each both two three several old new");
const SPEAKING = setOf("present report explain note confirm thank ask open welcome give add review");
const MAX_TERMS = 120;
const MAX_CHANGES = 16;

function reachOf({ about, words, clause }: Fact): Reach {
  const content = about.filter(({ word, analysis, proper }) => (analysis ?? proper) && !IDLE.has(word));
  const isDeictic = /^(?:this|these|that|those)$/.test(about[0]?.word ?? "");
  if (isDeictic) return content.length === 1 && WHOLES.has(content[0].word) ? "described" : "local";
  if (content.some(({ proper, key }) => proper && !ATTRIBUTES.has(key) && !/^c[eft]o$/.test(key))) return "named";
  if (
    content.some(({ key }) => PLACEHOLDERS.has(key)) &&
    content.every(({ key }) => PLACEHOLDERS.has(key) || ATTRIBUTES.has(key))
  )
    return "local";
  const isBare =
    clause.subject[0].word !== "we" &&
    (content.length > 0 ? content.map(({ key }) => key) : words).every((key) => ATTRIBUTES.has(key));
  if (!isBare) return "described";
  return words.every((key) => ATTRIBUTES.has(key)) ? "bare" : "described";
}

/** What a pronoun in the next clause stands for, if only one thing here could be meant. */
function antecedentIn({ subject, verb, rest }: Clause, pronoun: string): readonly Term[] | undefined {
  const isPerson = /^(?:he|she|his|her)$/.test(pronoun);
  const hasRival = rest.some((term, at) => {
    const before = rest[at - 1] as Term | undefined;
    // "A Norwegian chemist" and "14:05 UTC" name nothing.
    if (term.proper && (rest[at + 1]?.analysis?.noun || before?.value)) return false;
    if (isPerson)
      return (
        term.proper && !before?.proper && !/^(?:of|in|at|the|from)$/.test(before?.word ?? (verb === "be" ? "" : "the"))
      );
    if (term.proper) return !before?.proper && !/^(?:in|by)$/.test(before?.word ?? "") && !(verb === "be" && before);
    return (
      /^(?:a|an|the)$/.test(term.word) &&
      verb !== "be" &&
      !PREPOSITIONS.has(before?.word ?? "") &&
      !rest.some(({ value }) => value)
    );
  });
  const isOwned = subject.some(({ word }) => word === "'s" || word === "of");
  const fits = isPerson
    ? nameOf(subject) !== undefined
    : /^the[iy]/.test(pronoun) === Boolean(headOf(subject)?.analysis?.plural);
  return hasRival || isOwned || !fits || /^(?:there|we|a|an)$/.test(subject[0].word) ? undefined : subject;
}

function isInstruction([first]: readonly Term[]): boolean {
  return first !== undefined && first.analysis?.form === "base" && first.analysis.verb > 0;
}

/** Reads statements in order, and remembers what each leaves for the next. */
class Reader {
  readonly facts: Placed[] = [];
  readonly #dictionary: Dictionary;
  readonly #descriptions = new Descriptions();
  readonly #seen = new Set<string>();
  #block = -1;
  #followsCondition = false;
  #last: Clause | undefined;
  #around: Pick<Placed, "named" | "topic" | "date" | "condition" | "episode"> = {};

  constructor(dictionary: Dictionary) {
    this.#dictionary = dictionary;
  }

  read(statement: Statement, index: number, terms: readonly Term[]): void {
    if (statement.block !== this.#block) {
      [this.#block, this.#last, this.#around, this.#followsCondition] = [statement.block, undefined, {}, false];
      this.#seen.clear();
    }
    const isAsserted = !terms.some(
      ({ word, analysis, proper }) =>
        !proper &&
        (UNASSERTING.has(word) || (CHANGING.has(word) && (word !== "longer" || analysis)) || /^["“”:?=]$/.test(word)),
    );
    const date = terms.findLast(({ value }) => value && value.sort !== "amount")?.key;
    if (date && !statement.entry) this.#around = { ...this.#around, date };
    const clauses = clausesOf(terms);
    if (clauses.length === 0) this.#last = undefined;
    for (const clause of clauses) {
      // "Its collection" is "the collection" too, beside its owner.
      const described = POSSESSIVES.has(clause.subject[0].word) ? clause.subject.with(0, mark("the")) : undefined;
      const isResolved = this.#resolve(clause);
      if (isResolved && isAsserted && described) this.#place({ ...clause, subject: described }, statement, index);
      if (isResolved && isAsserted && !statement.partial) this.#place(clause, statement, index);
      if (isResolved) this.#descriptions.learn(clause);
      for (const [at, { proper, key }] of [...clause.subject, ...clause.rest].entries())
        if (proper && !/^(?:in|by)$/.test(clause.rest[at - clause.subject.length - 1]?.word ?? "")) this.#seen.add(key);
      if (isResolved && !statement.entry) this.#noteTopic(clause);
    }
    const has = (words: ReadonlySet<string>): boolean => terms.some(({ word, proper }) => !proper && words.has(word));
    this.#followsCondition = has(CONDITIONS);
    // After an instruction, things are as it leaves them.
    const isOneOfSeveral = terms
      .slice(0, 2)
      .some(({ word }) => /^(?:first|second|third|other|another|latter)$/.test(word));
    if (isOneOfSeveral || (clauses.length === 0 && isInstruction(terms)))
      this.#around = { ...this.#around, episode: index };
    if (has(SUPPOSITIONS)) this.#around = { ...this.#around, condition: index };
    if (has(CHANGING) || has(MOVING_ON) || (PREPOSITIONS.has(terms[0]?.word ?? "") && !date) || terms[0]?.word === "by")
      this.#around = { ...this.#around, date: `after ${index}` };
  }

  #place(clause: Clause, statement: Statement, index: number): void {
    const named = this.#descriptions.named(clause.subject, this.#seen);
    const isOurs = /^(?:our|we)$/.test(clause.subject[0].word);
    for (const each of named ? [clause, { ...clause, subject: named }] : [clause]) {
      for (const fact of factsOf(each, this.#dictionary)) {
        const isLeaning = this.#followsCondition && clause.subject.length <= 2 && !nameOf(clause.subject);
        const own = { index, statement, reach: reachOf(fact), described: each === clause ? undefined : clause.subject };
        this.facts.push(
          Object.assign(
            fact,
            this.#around,
            own,
            isLeaning && { condition: index },
            isOurs && { named: undefined, topic: undefined },
          ),
        );
      }
    }
  }

  #noteTopic({ subject, verb }: Clause): void {
    if (SPEAKING.has(verb) && nameOf(subject) && verb !== "open") return;
    const content = subject.filter(({ analysis, proper, key }) => (analysis ?? proper) && key !== "the");
    const name = content.filter(({ proper }) => proper).map(({ key }) => key);
    const isHolder = this.facts.at(-1)?.name?.[0] === content[0];
    if (name.length > 0 && !isHolder) this.#around = { ...this.#around, named: name.join(" ") };
    if (content.some(({ key }) => !ATTRIBUTES.has(key))) this.#around = { ...this.#around, topic: content };
  }

  /** Puts its antecedent in place of a pronoun. False if there is none that is sure. */
  #resolve(clause: Clause): boolean {
    const [first, ...others] = clause.subject;
    const isPossessive = POSSESSIVES.has(first.word);
    if (!isPossessive && !PRONOUNS.has(first.word)) {
      this.#last = clause;
      const isVague = others.length === 0 && /^(?:this|that|these|those|which|what)$/.test(first.word);
      return (
        !isVague &&
        !clause.rest.some(
          ({ word }) => /^(?:it|them|him|this|these|those|here|there)$/.test(word) && clause.rest.at(-1)?.word === word,
        )
      );
    }
    const isEmpty =
      first.word === "it" && clause.verb === "be" && clause.rest.some(({ word }) => word === "to" || word === "that");
    const antecedent = this.#last && !isEmpty ? antecedentIn(this.#last, first.word) : undefined;
    if (!antecedent) {
      this.#last = undefined;
      return false;
    }
    clause.subject = isPossessive ? [...antecedent, mark("'s"), ...others] : [...antecedent, ...others];
    this.#last = {
      ...clause,
      subject: antecedent,
      rest: isPossessive ? [mark("its"), ...clause.rest.filter(({ proper }) => proper)] : clause.rest,
    };
    return true;
  }
}

/** Nouns that come with two different specifiers: "the Leeds depot" and "a second depot". */
function pluralNouns(sentences: readonly (readonly Term[])[]): Set<string> {
  const specifiers = new Map<string, string>();
  const plural = new Set<string>();
  for (const [index, terms] of sentences.entries()) {
    for (const [at, { key, analysis }] of terms.entries()) {
      const before = terms[at - 1] as Term | undefined;
      if (!analysis?.noun || !before || ATTRIBUTES.has(key)) continue;
      if (OTHERS.has(before.word) && before.word !== "new") plural.add(key);
      const isIndefinite =
        /^an?$/.test(before.word) && !BE.has(terms[at - 2]?.word ?? "") && !terms[at + 1]?.analysis?.noun;
      const isSpecified =
        (before.proper || before.analysis) && terms[at - 2]?.word === "the" && !terms[at + 1]?.analysis?.noun;
      const specifier = isIndefinite ? `${index}` : isSpecified ? before.key : undefined;
      if (specifier === undefined) continue;
      if ((specifiers.get(key) ?? specifier) !== specifier) plural.add(key);
      specifiers.set(key, specifier);
    }
  }
  return plural;
}

function changesIn(sentences: readonly (readonly Term[])[]): Map<string, Change[]> {
  const changes = new Map<string, Change[]>();
  for (const [index, terms] of sentences.entries()) {
    const isChange = ({ word, key, analysis }: Term): boolean =>
      CHANGING.has(word) || (analysis?.form === "ed" && CHANGES.has(key)) || word === "took";
    if (!terms.some(isChange)) continue;
    const keys = new Set(
      terms.filter(({ analysis, proper, value }) => analysis ?? proper ?? value).map(({ key }) => key),
    );
    for (const key of keys) {
      const known = changes.get(key) ?? [];
      if (known.length < MAX_CHANGES) changes.set(key, [...known, { index, keys }]);
    }
  }
  return changes;
}

export function readDiscourse(statements: readonly Statement[], dictionary: Dictionary): Discourse {
  const capitalised = new Set(
    statements.flatMap(({ text, entry, skipped }) => (entry || skipped ? [] : capitalisedIn(text))),
  );
  const names = new Names(dictionary);
  const sentences = statements.map(({ claim, entry, skipped }) => {
    // The heading that owns a labelled line is weighed as its section, as it is for a sentence.
    const terms = skipped
      ? []
      : termsOf(entry?.isTopic ? sentenceOf({ ...entry, owner: undefined }) : claim, dictionary, capitalised);
    return terms.length > MAX_TERMS ? [] : terms;
  });
  for (const terms of sentences) names.learn(terms);
  const reader = new Reader(dictionary);
  for (const [index, terms] of sentences.entries()) reader.read(statements[index], index, names.inFull(terms));
  return { facts: reader.facts, names, changes: changesIn(sentences), plural: pluralNouns(sentences) };
}
