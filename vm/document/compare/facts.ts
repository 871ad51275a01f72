import type { Dictionary } from "../../verify/english/dictionary.ts";
import { amountFacts } from "./amounts.ts";
import { dateFacts } from "./dates.ts";
import { denialFacts, VAGUE } from "./denials.ts";
import type { Fact } from "./gaps.ts";
import { holderFacts, titleFacts } from "./holders.ts";
import type { Clause } from "./verbs.ts";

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
