import { BE, DO, HAVE, PREPOSITIONS, UNCHANGING_VERBS } from "../../verify/english/grammar-words.ts";
import { setOf } from "../../verify/english/tokens.ts";
import { mark, type Term } from "./terms.ts";

/** A subject, one verb, and all that is said with it. No word that could narrow it is left out. */
export interface Clause {
  subject: readonly Term[];
  /** The main verb's key, or `be`. */
  readonly verb: string;
  readonly tense: "past" | "present" | "future";
  readonly modal?: "can" | "may" | "must";
  readonly negated: boolean;
  readonly passive: boolean;
  readonly rest: Term[];
}

const MODALS = setOf("will shall must can may");
export const OPENERS = setOf("the a an our its their his her this these no all we it he she they there");
const PLANNING = setOf("schedule plan due set slate");

export function isAuxiliary(term: Term | undefined): boolean {
  return term !== undefined && !term.proper && [BE, HAVE, DO, MODALS].some((words) => words.has(term.word));
}

export function isAdverb({ word, analysis }: Term): boolean {
  if (!analysis) return /^(?:also|currently|still|actually|officially|only|all|each|both)$/.test(word);
  return analysis.adverb > analysis.adjective + analysis.noun + analysis.verb || word === "first" || word === "last";
}

export function isParticiple(term: Term | undefined): boolean {
  return term?.analysis?.form === "ed" || (term?.analysis !== undefined && UNCHANGING_VERBS.has(term.word));
}

function opensPhrase(term: Term | undefined): boolean {
  return term !== undefined && (OPENERS.has(term.word) || term.proper === true || term.value !== undefined);
}

/** Where the verb of a run of terms starts, if it has a subject and a verb. */
export function verbIn(terms: readonly Term[]): number {
  let weak = -1;
  for (let at = 1; at < terms.length; at++) {
    const [before, term, after] = [terms[at - 1], terms[at], terms[at + 1] as Term | undefined];
    if (/^(?:that|which|who|where)$/.test(term.word)) break;
    if (isAuxiliary(term) && before.word !== "to") return at;
    const { form, verb, noun } = term.analysis ?? {};
    const isPlural = before.analysis?.plural || /^(?:we|they)$/.test(before.word);
    const endsSubject =
      before.proper ||
      before.value?.sort === "date" ||
      isPlural ||
      /^(?:it|he|she|never)$/.test(before.word) ||
      isAdverb(before) ||
      (before.analysis && (before.analysis.noun > 0 || !before.analysis.known));
    const agrees =
      form === "ed" ||
      form === "s" ||
      (form === "base" && (isPlural || before.proper || UNCHANGING_VERBS.has(term.word)));
    if (!endsSubject || !agrees || isAuxiliary(after) || (after?.word === "of" && (verb ?? 0) <= (noun ?? 0))) continue;
    if (opensPhrase(after) && (form !== "base" || !before.proper)) return at;
    if (weak < 0 || (form === "ed" && terms[weak].analysis?.form !== "ed" && weak === at - 1)) weak = at;
  }
  return weak;
}

export function startsWithVerb(terms: readonly Term[]): boolean {
  const at = terms.findIndex((term) => !isAdverb(term));
  const form = terms[at]?.analysis?.form;
  const next = terms[at + 1] as Term | undefined;
  if (isAuxiliary(terms[at])) return true;
  if (form !== "s" && !isParticiple(terms[at])) return false;
  const { verb, noun } = terms[at].analysis as NonNullable<Term["analysis"]>;
  if (next && next.word !== "of" && PREPOSITIONS.has(next.word) && terms[at + 2]?.value && verbIn(terms) < 0)
    return true;
  return opensPhrase(next) || (next !== undefined && verb > noun && verbIn(terms) < 0);
}

export function clauseOf(named: readonly Term[], predicate: readonly Term[], isReduced = false): Clause {
  const subject = [...named];
  const rest: Term[] = [];
  let [at, last, negated] = [0, "", false];
  let tense: Clause["tense"] = "present";
  let modal: Clause["modal"];
  while (subject.length > 1 && (isAdverb(subject.at(-1) as Term) || subject.at(-1)?.word === "never")) {
    const adverb = subject.pop() as Term;
    if (adverb.word === "never") negated = !negated;
    else rest.push(adverb);
  }
  for (; at < predicate.length; at++) {
    const term = predicate[at];
    if (term.word === "not" || term.word === "never") negated = !negated;
    else if (isAdverb(term)) rest.push(term);
    else if (last === "be" && PLANNING.has(term.key) && predicate[at + 1]?.word === "to") {
      if (tense === "past") rest.push(mark("originally"));
      [tense, last] = ["future", "will"];
      at++;
    } else if (!isAuxiliary(term)) break;
    else {
      if (/^(?:was|were|had|did)$/.test(term.word)) tense = "past";
      else if (term.word === "will") tense = "future";
      else if (MODALS.has(term.word)) modal = term.word === "shall" ? "must" : (term.word as Clause["modal"]);
      last = BE.has(term.word) ? "be" : HAVE.has(term.word) ? "have" : "do";
    }
  }
  const main = predicate[at] as Term | undefined;
  const isMain =
    last === "be" ? isParticiple(main) : last === "have" ? main?.analysis?.form === "ed" : main?.analysis !== undefined;
  if (!main || !isMain) {
    const verb = last === "have" ? "have" : "be";
    return {
      subject,
      verb,
      tense,
      modal,
      negated,
      passive: false,
      rest: [...predicate.slice(at), ...rest],
    };
  }
  const isPast =
    main.analysis?.form === "ed" || (last === "" && main.word === "cost" && !subject.at(-1)?.analysis?.plural);
  if (
    isPast &&
    last !== "be" &&
    tense === "present" &&
    !(isReduced && /^(?:lead|own|manage|base|locate|headquarter|cost)$/.test(main.key))
  )
    tense = "past";
  if (last === "be" && PLANNING.has(main.key) && main.key !== "set") {
    if (tense === "past") rest.push(mark("originally"));
    tense = "future";
  }
  const passive = last === "be" || isReduced;
  return {
    subject,
    verb: main.key,
    tense,
    modal,
    negated,
    passive,
    rest: [...predicate.slice(at + 1), ...rest],
  };
}
