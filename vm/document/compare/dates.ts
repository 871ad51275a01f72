import { setOf } from "../../verify/english/tokens.ts";
import { bagOf, type Fact, gap, headOf, isListed, verbOf } from "./gaps.ts";
import { nameOf } from "./names.ts";
import { mark, type Term } from "./terms.ts";
import type { Clause } from "./verbs.ts";
import { DATE_LINKS, ONCE, ORIGINS } from "./words.ts";

const GATHERINGS = setOf("conference festival exhibition fair season");
const INTAKES = setOf("registration application submission entry nomination booking enrol");

/** A fair that opens starts, and entries that close are due. */
function eventOf({ subject, verb }: Clause): string {
  const head = headOf(subject);
  const noun = head?.analysis?.nounLemma ?? "";
  if (GATHERINGS.has(noun)) return verb === "open" ? "start" : verb === "close" ? "end" : verb;
  return verb === "close" && INTAKES.has(noun) ? "due" : verb;
}

export function dateFacts(clause: Clause): Fact[] {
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
  // "Opened a shop" and "reports were published" may be true of any number of years.
  const isIndefinite = (phrase: readonly Term[]): boolean =>
    /^an?$/.test(phrase[0]?.word ?? "") ||
    phrase[0]?.value?.sort === "amount" ||
    (phrase[0]?.analysis !== undefined && headOf(phrase)?.analysis?.plural === true);
  const recurs = (verb !== "be" && isIndefinite(rest)) || (clause.tense === "past" && isIndefinite(subject));
  if ((!isOnce && !isEvent) || recurs) return [];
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
    // "We released it" says no more than "it was released".
    const isOurs = subject.length === 1 && subject[0].word === "we" && others.length > 0;
    const object = clause.passive || isOurs ? [] : (nameOf(others.slice(0, 1)) ?? []).map(({ key }) => mark(`>${key}`));
    const agent = others.findIndex(({ word }) => word === "by");
    if (clause.passive && agent >= 0 && others[agent + 1]?.proper && subject[0].proper)
      object.push(mark(`>${subject[0].key}`));
    if (clause.passive && agent >= 0 && link !== "by") others = others.toSpliced(agent, 1);
    const words = bagOf(
      [
        ...(isOurs ? [] : subject),
        ...verbOf({ ...clause, verb: eventOf(clause) }, DATE_LINKS.verbs),
        ...others,
        ...object,
      ],
      DATE_LINKS.nouns,
    );
    return [gap("date", sort, words, term, clause)];
  });
}
