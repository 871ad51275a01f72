import type { Dictionary } from "../../verify/english/dictionary.ts";
import { PREPOSITIONS } from "../../verify/english/grammar-words.ts";
import { setOf } from "../../verify/english/tokens.ts";
import type { Clause } from "./clauses.ts";
import { nameOf, squashed } from "./names.ts";
import { mark, type Term, textOf } from "./terms.ts";
import { dimensionOf, type Value } from "./values.ts";
import {
  ADDING,
  AMOUNT_LINKS,
  DATE_LINKS,
  FOR_GOOD,
  HOLDING,
  IDLE,
  MAKING,
  MEASURING,
  ONCE,
  OPPOSITES,
  ORIGINS,
  ROLES,
  SHARED_ROLES,
  SINGLING,
} from "./words.ts";

/** A clause with one part taken out. Two facts with one key fill the same gap. */
export interface Fact {
  readonly kind: "date" | "amount" | "holder" | "denial";
  readonly key: string;
  /** The keys of all the words outside the gap. */
  readonly words: readonly string[];
  /** What fills the gap, as written and in a form that is the same for equal fillers. */
  readonly text: string;
  readonly identity: string;
  readonly value?: Value;
  readonly name?: readonly Term[];
  readonly isPlace?: boolean;
  /** The thing that has the date, amount or holder. */
  readonly about: readonly Term[];
  readonly clause: Clause;
}

const VAGUE = setOf("some many most few several other others another one certain various both either more such");
const DIRECTED = setOf("from to into than before after above below over under without");
const PLACING = setOf("be base locate situate headquarter born die found hold take incorporate register");
const PLACE_LINKS = setOf("base locate situate hold take place");
const IMPLIED_BY_UNIT: Readonly<Record<string, readonly string[]>> = { time: ["long", "period"], length2: ["area"] };
const GATHERINGS = setOf("conference festival exhibition fair season");
const INTAKES = setOf("registration application submission entry nomination booking enrol");
const NONE: ReadonlySet<string> = new Set();

/** The keys of some terms in one order, so that "the team's size" meets "the size of the team". */
function bagOf(terms: readonly Term[], links: ReadonlySet<string> = NONE): string[] {
  const keys = terms.flatMap(({ key, word, proper, analysis }, at) => {
    if (proper ? key === "the" : IDLE.has(word) || IDLE.has(key) || word === ",") return [];
    if (analysis && links.has(key) && !(/^(?:member|people|person)$/.test(key) && terms[at + 1]?.analysis)) return [];
    // "From London to Paris" is not "from Paris to London".
    const before = terms[terms[at - 1]?.word === "the" ? at - 2 : at - 1]?.word ?? "";
    return DIRECTED.has(before) ? `${before}:${key}` : key;
  });
  return [...new Set(keys)].sort();
}

function verbOf({ verb }: Clause, links: ReadonlySet<string> = NONE): Term[] {
  return links.has(verb) ? [] : [mark(verb)];
}

/** The noun that a phrase is about: "owner" in "the owner of the mill". */
export function headOf(phrase: readonly Term[]): Term | undefined {
  const end = phrase.findIndex(({ word }, at) => at > 0 && PREPOSITIONS.has(word));
  return phrase[(end < 0 ? phrase.length : end) - 1];
}

function isListed(terms: readonly Term[], at: number): boolean {
  const joins = (term: Term | undefined): boolean => /^(?:and|or|to|through|[-–,/×x+])$/.test(term?.word ?? "");
  const sort = terms[at].value?.sort;
  return [-1, 1].some((side) => joins(terms[at + side]) && terms[at + 2 * side]?.value?.sort === sort);
}

function gap(kind: Fact["kind"], sort: string, words: string[], filler: Term, clause: Clause): Fact {
  const { text, key: identity, value } = filler;
  return { kind, key: `${sort}|${words.join(" ")}`, words, text, identity, value, about: clause.subject, clause };
}

/** A fair that opens starts, and entries that close are due. */
function eventOf({ subject, verb }: Clause): string {
  const head = headOf(subject);
  const noun = head?.analysis?.nounLemma ?? "";
  if (GATHERINGS.has(noun)) return verb === "open" ? "start" : verb === "close" ? "end" : verb;
  return verb === "close" && INTAKES.has(noun) ? "due" : verb;
}

function dateFacts(clause: Clause): Fact[] {
  const { subject, verb, rest } = clause;
  const dates = rest.filter(({ value }) => value?.sort === "date");
  const from = rest.findIndex(({ word }) => word === "from");
  if (
    dates.length === 2 &&
    from >= 0 &&
    rest[from + 1] === dates[0] &&
    rest[from + 3] === dates[1] &&
    /^(?:run|last|be)$/.test(verb)
  ) {
    const others = [...subject, ...rest.toSpliced(from, 4)];
    return ["start", "end"].map((end, index) =>
      gap("date", "date", bagOf([...others, mark(end)], DATE_LINKS.nouns), dates[index], clause),
    );
  }
  const isOnce =
    ONCE.has(verb) ||
    ((verb === "be" || DATE_LINKS.verbs.has(verb)) && [...subject, ...rest].some(({ key }) => ONCE.has(key)));
  const isEvent = (verb === "be" || DATE_LINKS.verbs.has(verb)) && !headOf(subject)?.analysis?.plural;
  if (!isOnce && !isEvent) return [];
  return rest.flatMap((term, at): Fact[] => {
    const sort = term.value?.sort;
    if ((sort !== "date" && sort !== "time") || isListed(rest, at) || (sort === "date" && dates.length > 1)) return [];
    const link = rest[at - 1]?.word ?? "on";
    if (
      !/^(?:on|in|at|for|by|from|due)$/.test(link) &&
      !(at > 0 && term.value?.sort === "date" && /^(?:before|after)/.test(term.text))
    )
      return [];
    let others = rest.filter(
      (each, index) =>
        each !== term &&
        each.value?.sort !== "time" &&
        !(index === at - 1 && (link === "from" || (link === "by" && rest[at - 2]?.key === "due"))),
    );
    // "The office was closed on 1 May" and "Ada was in Rome in May" tell of states, which recur.
    if (
      !isOnce &&
      bagOf(others, DATE_LINKS.nouns).some((key) => !/^\d|^~/.test(key)) &&
      (verb === "be" || !/^(?:place|at|in|on|for)$/.test(rest[0].word))
    )
      return [];
    if (clause.passive && verb === "close") return [];
    if (ORIGINS.has(verb) && (clause.passive || verb === "die")) others = [];
    const object = clause.passive ? [] : (nameOf(others.slice(0, 1)) ?? []).map(({ key }) => mark(`>${key}`));
    const agent = others.findIndex(({ word }) => word === "by");
    if (clause.passive && agent >= 0 && others[agent + 1]?.proper && subject[0].proper)
      object.push(mark(`>${subject[0].key}`));
    if (clause.passive && agent >= 0 && link !== "by") others = others.toSpliced(agent, 1);
    const words = bagOf(
      [...subject, ...verbOf({ ...clause, verb: eventOf(clause) }, DATE_LINKS.verbs), ...others, ...object],
      DATE_LINKS.nouns,
    );
    return [gap("date", sort, words, term, clause)];
  });
}

function amountFacts(clause: Clause): Fact[] {
  const { subject, verb, tense, modal, rest } = clause;
  const counted = subject.findIndex(({ word }) => word !== "total");
  const leads = subject[counted]?.value?.sort === "amount";
  if (
    leads &&
    !(/^(?:attend|enrol|participate|respond|work|live|employee|survey|affect)$/.test(verb) && subject[counted + 1])
  )
    return [];
  const terms = leads ? subject : rest;
  const at = terms.findIndex(({ value }) => value?.sort === "amount");
  const term = terms[at] as Term | undefined;
  if (term?.value?.sort !== "amount" || isListed(terms, at)) return [];
  const { quantity } = term.value;
  const isDated = [...subject, ...rest].some(({ value }) => value?.sort === "date");
  if (
    tense === "past" &&
    !leads &&
    !MEASURING.has(verb) &&
    !(isDated && !ADDING.has(verb)) &&
    !/^(?:approve|set)$/.test(verb)
  )
    return [];
  // "Takes 2 GB cards" names a kind, and "on 3 servers" a circumstance.
  if (quantity.unit && terms[at + 1]?.analysis?.plural) return [];
  if (!quantity.unit && at > 0 && /^(?:on|in|from|the|these|its|their)$/.test(terms[at - 1].word)) return [];
  const isLinked = (each: Term, index: number): boolean =>
    index === at - 1 &&
    ((each.word === "to" && /^(?:amount|come|set|maximum|receive|default)$/.test(verb)) ||
      (each.word === "by" && /^(?:rise|fall|attend)$/.test(verb)));
  const others = terms.filter((each, index) => each !== term && !isLinked(each, index));
  const agent = leads && clause.passive ? rest.filter(({ word }) => word !== "by") : rest;
  const beside = leads ? [...others, ...agent] : [...subject, ...others];
  if (
    ADDING.has(verb) &&
    bagOf(others).filter((key) => !nameOf(others.filter((each) => each.key === key))).length === 0
  )
    return [];
  const sort = `${dimensionOf(quantity)} ${tense}`;
  const implied = IMPLIED_BY_UNIT[dimensionOf(quantity)] ?? [];
  const bag = (more: Term[]): string[] =>
    bagOf([...beside, ...verbOf(clause, AMOUNT_LINKS.verbs), ...more], AMOUNT_LINKS.nouns).filter(
      (key) => !implied.includes(key),
    );
  const words = bag([]);
  if (words.length < (subject[0].word === "there" || leads ? 2 : 1)) return [];
  const isPermitted = (modal === "can" || modal === "may") && !/^(?:hold|capacity|carry)$/.test(verb);
  const facts = isPermitted ? [] : [gap("amount", sort, words, term, clause)];
  // In a paper about a project, "the budget" is the project's.
  if (!isPermitted && words.join(" ") === "budget project") facts.push(gap("amount", sort, ["budget"], term, clause));
  // Two stated limits disagree, though some amount is within both.
  const isRule = modal === "must" || verb === "require";
  const limit =
    quantity.bound === "atMost" ? "maximum" : quantity.bound === "atLeast" && isRule ? "minimum" : undefined;
  if (limit && tense !== "past") {
    const exact: Term = { ...term, value: { sort: "amount", quantity: { ...quantity, bound: "exactly" } } };
    facts.push(gap("amount", sort, bag([mark(limit)]), exact, clause));
  }
  return facts;
}

function holder(sort: string, about: readonly Term[], more: Term[], name: Term[] | undefined, clause: Clause): Fact[] {
  if (!name || about.some(({ word }) => /^(?:a|an|and)$/.test(word)) || /day$/.test(name[0].word)) return [];
  const isPlace = sort.startsWith("place");
  const words = bagOf([...about, ...more], isPlace ? PLACE_LINKS : NONE);
  const filler = { text: textOf(name), identity: squashed(name) };
  return [{ kind: "holder", key: `${sort}|${words.join(" ")}`, words, ...filler, name, isPlace, about, clause }];
}

function isRole(phrase: readonly Term[], dictionary: Dictionary): boolean {
  const head = headOf(phrase);
  if (!head || head.analysis?.plural || /^(?:a|an|one)$/.test(phrase[0].word)) return false;
  if (phrase.some(({ word }) => SINGLING.has(word))) return true;
  if (phrase.some(({ word }) => /^(?:co|joint|deputy|vice|assistant)$/.test(word)) || SHARED_ROLES.has(head.key))
    return false;
  const isDefinite = phrase[0].word === "the" && (!head.proper || phrase.length <= 4);
  return (
    ROLES.has(head.key) ||
    /^(?:president|director|officer|secretary|treasurer|mayor)$/.test(head.key) ||
    (isDefinite && dictionary.entry(head.word)?.person === true)
  );
}

function holderFacts(clause: Clause, dictionary: Dictionary): Fact[] {
  const { subject, verb, tense, passive } = clause;
  const dates = clause.rest.filter(({ value }) => value?.sort === "date");
  const undated = clause.rest.filter((term, at, all) => !dates.includes(term) && !dates.includes(all[at + 1]));
  const isForGood = tense === "past" && FOR_GOOD.has(verb);
  const more = isForGood ? [] : dates;
  const rest = /^(?:serve|act)$/.test(verb) && undated[0]?.word === "as" ? undated.slice(1) : undated;
  const after = (word: string): Term[] | undefined => {
    const at = rest.findIndex((term) => term.word === word);
    const end = rest.findIndex(
      (term, index) => index > at && (term.word === "," || (isForGood && /^(?:in|by)$/.test(term.word))),
    );
    const isWhole = at === 0 || (at > 0 && (isForGood || rest[at - 1].word === "place"));
    const isListed = rest[end]?.word === "," && (word !== "in" || rest.some((term) => term.word === "and"));
    return isWhole && !isListed ? nameOf(rest.slice(at + 1, end < 0 ? undefined : end)) : undefined;
  };
  const facts: Fact[] = [];
  const isSingular = !headOf(subject)?.analysis?.plural || headOf(subject)?.key === "headquarter";
  if (
    PLACING.has(verb) &&
    isSingular &&
    (tense !== "past" || isForGood || /^(?:hold|take)$/.test(verb)) &&
    !(verb === "be" && nameOf(subject))
  )
    facts.push(...holder(`place ${tense}`, subject, [...verbOf(clause, PLACE_LINKS), ...more], after("in"), clause));
  if (verb === "be" || rest !== undated) {
    if (tense === "past" && ![...subject, ...rest].some(({ key }) => key === "win")) return facts;
    if (isRole(subject, dictionary)) facts.push(...holder(tense, subject, more, nameOf(rest), clause));
    else if (rest.length > 0 && isRole(rest, dictionary))
      facts.push(...holder(tense, rest, more, nameOf(subject), clause));
  } else if (tense === "past" ? MAKING.has(verb) : HOLDING.has(verb)) {
    if (passive) facts.push(...holder(tense, subject, [mark(verb), ...more], after("by"), clause));
    else if (
      rest.length > 0 &&
      !isForGood &&
      !/^(?:run|operate|build|prepare)$/.test(verb) &&
      (rest[0].word === "the" || rest[0].proper)
    )
      facts.push(...holder(tense, rest, [mark(verb), ...more], nameOf(subject), clause));
  } else if (/^(?:report|assign|award)$/.test(verb) && (tense !== "past" || verb === "award"))
    facts.push(...holder(tense, subject, [mark(verb), ...more], after("to"), clause));
  else if (verb === "govern" && passive && rest.some(({ key }) => key === "law")) {
    const place = rest.slice(rest.findLastIndex(({ word }) => word === "of") + 1);
    facts.push(...holder("place law", subject, [mark(verb)], nameOf(place), clause));
  }
  return facts;
}

/** "CEO Ada Byron opened the plant" says who the CEO is, unless it tells of a given time. */
function titleFacts(clause: Clause): Fact[] {
  const [title, ...name] = clause.subject;
  const isTitled =
    /^c[efto]o$/.test(title.key) && name.length > 1 && !clause.rest.some(({ value }) => value?.sort === "date");
  return isTitled ? holder("present", [title], [], nameOf(name), { ...clause, tense: "present" }) : [];
}

function denialFacts(clause: Clause, dictionary: Dictionary): Fact[] {
  const { subject, tense, passive } = clause;
  let { negated, modal } = clause;
  const all = [...subject, ...clause.rest];
  if (all.some(({ word }) => VAGUE.has(word) || word === "not" || word === "or") || subject[0].value) return [];
  if (negated && all.some(({ word }) => /^(?:all|always|every|only|just|no)$/.test(word))) return [];
  const head = headOf(subject);
  if (modal === "may") {
    // Of anything but a person, "may" is a guess and not a permission.
    if (!head || !dictionary.entry(dictionary.analyse(head.word).nounLemma)?.person) return [];
    modal = "can";
  }
  const plain = (terms: readonly Term[], canDeny: boolean): Term[] =>
    terms.flatMap((term, at) => {
      const opposite = canDeny && at === 0 ? (OPPOSITES.get(term.word) ?? OPPOSITES.get(term.key)) : undefined;
      if (opposite === undefined && !(term.word === "no" && at === 0)) return term;
      negated = !negated;
      return opposite ? mark(opposite) : [];
    });
  const [who, said] = [plain(subject, false), plain(clause.verb === "be" ? clause.rest : [mark(clause.verb)], true)];
  const rest = clause.verb === "be" ? said : [...said, ...plain(clause.rest, false)];
  const by = passive ? rest.findIndex(({ word }) => word === "by") : -1;
  const hasAgent = by > 0 && rest[by + 1]?.key !== "default" && !rest[by + 1]?.value;
  const [agent, done] = hasAgent
    ? [bagOf(rest.slice(by + 1)), bagOf([...who, ...rest.slice(0, by)])]
    : [bagOf(who), bagOf(rest)];
  if (done.length === 0 || agent.length + done.length < 2) return [];
  const modals = modal === "must" && negated ? ["must", "can", ""] : [modal ?? ""];
  return modals.map((each) => ({
    kind: "denial",
    key: `${tense} ${each}|${agent.join(" ")}|${done.join(" ")}`,
    words: [...agent, ...done],
    text: negated ? "denied" : "stated",
    identity: String(negated),
    about: subject[0].word === "there" ? clause.rest : subject,
    clause,
  }));
}

/** What a clause says that another could gainsay. */
export function factsOf(clause: Clause, dictionary: Dictionary): Fact[] {
  const { subject, rest, tense, modal } = clause;
  if (subject.length === 0 || VAGUE.has(subject[0].word) || rest.some(({ word }) => word === "originally")) return [];
  // "A pump failed" and "a pump did not fail" may be two pumps, while "a ticket costs" is a rule.
  const isIndefinite = /^an?$/.test(subject[0].word);
  if (isIndefinite && tense !== "present") return [];
  const denials = isIndefinite && !/^(?:require|allow|be)$/.test(clause.verb) ? [] : denialFacts(clause, dictionary);
  const adds = [...subject, ...rest].some(({ word }) =>
    /^(?:also|too|no|not|another|additional|further|extra|more|plus|or)$/.test(word),
  );
  if (clause.negated || adds) return denials;
  const titled = titleFacts(clause);
  const single =
    modal === "can" || modal === "may" || isIndefinite
      ? []
      : [...dateFacts(clause), ...holderFacts(clause, dictionary)];
  return [...titled, ...single, ...amountFacts(clause), ...denials];
}
