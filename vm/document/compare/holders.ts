import type { Dictionary } from "../../verify/english/dictionary.ts";
import { setOf } from "../../verify/english/tokens.ts";
import { bagOf, type Fact, headOf, NONE, verbOf } from "./gaps.ts";
import { nameOf, squashed } from "./names.ts";
import { mark, type Term, textOf } from "./terms.ts";
import type { Clause } from "./verbs.ts";
import { FOR_GOOD, HOLDING, MAKING, ROLES, SHARED_ROLES, SINGLING } from "./words.ts";

const PLACING = setOf("be base locate situate headquarter born die found hold take incorporate register");
const PLACE_LINKS = setOf("base locate situate hold take place");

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

export function holderFacts(clause: Clause, dictionary: Dictionary): Fact[] {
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
  else if (verb === "belong" && tense === "present" && subject[0].word === "the")
    facts.push(...holder(tense, subject, [mark("own"), ...more], after("to"), clause));
  else if (verb === "govern" && passive && rest.some(({ key }) => key === "law")) {
    const place = rest.slice(rest.findLastIndex(({ word }) => word === "of") + 1);
    facts.push(...holder("place law", subject, [mark(verb)], nameOf(place), clause));
  }
  return facts;
}

/** "CEO Ada Byron opened the plant" says who the CEO is, unless it tells of a given time. */
export function titleFacts(clause: Clause): Fact[] {
  const [title, ...name] = clause.subject;
  const isTitled =
    /^c[efto]o$/.test(title.key) && name.length > 1 && !clause.rest.some(({ value }) => value?.sort === "date");
  return isTitled ? holder("present", [title], [], nameOf(name), { ...clause, tense: "present" }) : [];
}
