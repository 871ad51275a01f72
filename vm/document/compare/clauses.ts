import { PREPOSITIONS } from "../../verify/english/grammar-words.ts";
import { setOf } from "../../verify/english/tokens.ts";
import { mark, type Term } from "./terms.ts";
import {
  type Clause,
  clauseOf,
  isAdverb,
  isAuxiliary,
  isParticiple,
  OPENERS,
  startsWithVerb,
  verbIn,
} from "./verbs.ts";

const JOINERS = setOf("and but while whereas although though");
const ASIDES = setOf(
  "up down compared versus vs because so thanks due an making bringing giving leaving reflecting representing",
);
const REASONS = setOf("because following after despite thanks");
const FACTIVE = setOf("confirm note find show agree resolve decide");

/** Drops brackets that only repeat or point elsewhere. What others hold is kept, as it may narrow the statement. */
function withoutBrackets(terms: readonly Term[]): Term[] {
  const kept: Term[] = [];
  let open = -1;
  for (const term of terms) {
    if (term.word === "(") open = kept.length;
    else if (term.word !== ")") kept.push(term);
    else if (open >= 0) {
      const inside = kept.slice(open).filter(({ word }) => word !== "the");
      const repeats =
        inside.length === 1 &&
        (inside[0].value?.sort === "amount" ? kept[open - 1]?.value : /^["“]/.test(inside[0].text));
      const isLifetime =
        inside.length === 3 && inside[0].value?.sort === "date" && /^[-–]$/.test(inside[1].word) && open <= 3;
      if (repeats || isLifetime || /^(?:see|up|down)$/.test(inside[0]?.word ?? "")) kept.length = open;
      open = -1;
    }
  }
  return kept;
}

interface Segment {
  readonly terms: Term[];
  /** The conjunction before it. */
  readonly joiner?: string;
}

function hasAmount(terms: readonly Term[]): boolean {
  return terms.some(({ value }) => value?.sort === "amount");
}

/** Cuts at commas, and at each conjunction that starts another clause or another count. */
function segmentsOf(terms: readonly Term[]): Segment[] {
  const pieces: Segment[] = [{ terms: [] }];
  for (const term of terms) {
    if (/^[,—]$/.test(term.word)) pieces.push({ terms: [] });
    else if (term.word === ";") pieces.push({ terms: [], joiner: ";" });
    else if (JOINERS.has(term.word) && !term.proper) pieces.push({ terms: [], joiner: term.word });
    else pieces.at(-1)?.terms.push(term);
  }
  const segments: Segment[] = [];
  for (const piece of pieces.filter((each) => each.terms.length > 0)) {
    const last = segments.at(-1);
    const followsVerb =
      last !== undefined && (verbIn(last.terms) > 0 || startsWithVerb(last.terms) || hasAmount(last.terms.slice(0, 1)));
    const counts =
      last &&
      hasAmount(last.terms) &&
      !last.terms.at(-1)?.value &&
      hasAmount(piece.terms.slice(0, 1)) &&
      piece.terms.length > 1;
    const isClause = followsVerb && (counts || startsWithVerb(piece.terms) || verbIn(piece.terms) > 0);
    if (last && piece.joiner === "and" && !isClause) last.terms.push(mark("and"), ...piece.terms);
    else segments.push(piece);
  }
  return segments;
}

/** "The board confirmed that X" says X. */
function withoutFrame(terms: Term[]): Term[] {
  const at = terms.findIndex(({ word }) => word === "that");
  return at > 1 &&
    at < 7 &&
    FACTIVE.has(terms[at - 1].key) &&
    !terms.slice(0, at).some(({ word, value }) => value || /^(?:not|never|no)$/.test(word))
    ? terms.slice(at + 1)
    : terms;
}

/** Whether a phrase after a comma only adds to what was said, as "up from 12" and "including 3 nurses" do. */
function isAside(terms: readonly Term[]): boolean {
  return (
    ASIDES.has(terms[0].word) ||
    (/^(?:including|with|of)$/.test(terms[0].word) && hasAmount(terms)) ||
    /^(?:all|most|many|some)$/.test(terms[0].word)
  );
}

/** "The budget of $2 million covers …" and "With a budget of $2 million, …" each say what the budget is. */
function givenAmounts(clause: Clause, fronted: readonly Term[]): Clause[] {
  const given = { ...clause, modal: undefined, negated: false, passive: false };
  const { subject } = clause;
  if (fronted[0]?.word === "with" && hasAmount(fronted)) return [{ ...given, verb: "have", rest: fronted.slice(1) }];
  const at = subject.findIndex(({ word }, index) => word === "of" && hasAmount(subject.slice(index + 1, index + 2)));
  const isDefinite = /^(?:the|our)$/.test(subject[0]?.word) && at > 1 && !subject[at - 1].analysis?.plural;
  return isDefinite && !clause.rest.some(({ value }) => value)
    ? [{ ...given, subject: subject.slice(0, at), verb: "be", rest: subject.slice(at + 1) }]
    : [];
}

function nameAtEnd({ rest }: Clause): Term[] {
  return rest.every(({ proper, word }) => proper || word === "the" || word === "by")
    ? rest.filter(({ word }) => word !== "by")
    : [];
}

/** The clauses of a sentence. Phrases that open it are said of each of them. */
export function clausesOf(sentence: readonly Term[]): Clause[] {
  const clauses: Clause[] = [];
  const fronted: Term[] = [];
  const waiting: Term[][] = [];
  let subject: Term[] | undefined;
  let main: Clause | undefined;
  const add = (clause: Clause): void => {
    const reason = clause.rest.findIndex(
      ({ word }, at) => at > 0 && REASONS.has(word) && clause.rest[at - 1].value?.sort === "date",
    );
    if (reason > 0) clause.rest.length = reason;
    const spread = clause.rest.findIndex(
      ({ word }, at) => word === "across" && hasAmount(clause.rest.slice(at + 1, at + 2)),
    );
    if (spread > 0 && spread + 3 === clause.rest.length) clause.rest.length = spread;
    // In "the price is $5 and the tax is $1 in Ohio", the last phrase may be said of both.
    const isBare = main?.verb === clause.verb && main.rest.length === 1 && hasAmount(main.rest);
    if (isBare && hasAmount(clause.rest.slice(0, 1)) && /^(?:in|at|for|on)$/.test(clause.rest[1]?.word ?? ""))
      main?.rest.push(...clause.rest.slice(1));
    clause.rest.push(...fronted);
    clauses.push(...(main ? [] : givenAmounts(clause, fronted)), clause);
    for (const phrase of waiting.splice(0)) clauses.push(clauseOf(clause.subject, phrase, true));
    [main, subject] = [clause, undefined];
  };
  const segments = segmentsOf(withoutFrame(withoutBrackets(sentence)));
  for (const [index, { terms, joiner }] of segments.entries()) {
    const [first] = terms;
    const verb = verbIn(terms);
    const isLast = index === segments.length - 1;
    const isModifier = isParticiple(first) && PREPOSITIONS.has(terms[1]?.word ?? "");
    if (first.word === "which" || first.word === "who") {
      const about = subject ?? (main ? nameAtEnd(main) : []);
      if (about.length > 0 && startsWithVerb(terms.slice(1))) clauses.push(clauseOf(about, terms.slice(1)));
    } else if (!main && isModifier && !isLast && !joiner) {
      if (subject) clauses.push(clauseOf(subject, terms, true));
      else waiting.push(terms);
    } else if (subject && startsWithVerb(terms)) add(clauseOf(subject, terms));
    else if (main && joiner && startsWithVerb(terms)) {
      // "Does not store or share" and "was not built and tested" leave the reach of "not" open.
      if (!main.negated || isAuxiliary(first)) add(clauseOf(main.subject, terms, main.passive && isModifier));
    } else if (PREPOSITIONS.has(first.word) && first.value === undefined && verb > 0 && !main) {
      const start = terms.findIndex((term, at) => at > 1 && at < verb && terms[at - 1].value && !term.value);
      if (start < 0) return clauses;
      fronted.push(...terms.slice(0, start));
      add(clauseOf(terms.slice(start, verb), terms.slice(verb)));
    } else if (verb > 0 && (!main || joiner) && !PREPOSITIONS.has(first.word)) {
      fronted.push(...(subject ?? []));
      add(clauseOf(terms.slice(0, verb), terms.slice(verb)));
    } else if (
      main &&
      hasAmount([first]) &&
      terms[1]?.analysis &&
      hasAmount(main.rest.slice(0, 1)) &&
      main.rest.length > 1
    )
      add({ ...main, rest: [...terms] });
    else if (main) {
      if (nameAtEnd(main).length > 0 && first.word === "the")
        clauses.push(clauseOf(nameAtEnd(main), [mark("is"), ...terms]));
      else if (!isAside(terms) && !(REASONS.has(first.word) && main.rest.at(-1)?.value?.sort === "date"))
        main.rest.push(mark(joiner ?? ","), ...terms);
    } else if (
      subject &&
      (OPENERS.has(first.word) ||
        (OPENERS.has(subject[0].word) && terms.every(({ proper }) => proper)) ||
        terms.some(({ word }) => word === "'s" || word === "of"))
    ) {
      clauses.push(clauseOf(subject, [mark("is"), ...terms]));
      // "The manager, Ada Byron, is 40" is about Ada Byron.
      if (terms.every(({ proper }) => proper)) subject = terms;
    } else if (subject) subject = [...subject, mark(","), ...terms];
    else if (PREPOSITIONS.has(first.word) || terms.every((term) => isAdverb(term) || !(term.analysis ?? term.proper)))
      fronted.push(...terms);
    else subject = terms;
  }
  return main ? clauses : [];
}
