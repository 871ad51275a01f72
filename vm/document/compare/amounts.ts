import { bagOf, type Fact, gap, isListed, verbOf } from "./gaps.ts";
import { nameOf } from "./names.ts";
import { mark, type Term } from "./terms.ts";
import { dimensionOf } from "./values.ts";
import type { Clause } from "./verbs.ts";
import { ADDING, AMOUNT_LINKS, MEASURING } from "./words.ts";

const IMPLIED_BY_UNIT: Readonly<Record<string, readonly string[]>> = { time: ["long", "period"], length2: ["area"] };

export function amountFacts(clause: Clause): Fact[] {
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
  if (/^an?$/.test(terms[at - 1]?.word ?? "") && !/^(?:be|have|come|carry|require)$/.test(verb)) return [];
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
