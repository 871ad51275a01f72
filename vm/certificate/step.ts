import { isBlank, isLiteral, OWL, RDF, RDFS, type Term, type Triple } from "../knowledge/terms.ts";
import { RULES } from "./rules.ts";
import { counts, differentKinds, differentValues, isWithin, sameValue } from "./values.ts";

export interface StepContext {
  readonly areDistinct: (one: Term, other: Term) => boolean;
  /** OWL 2's own reading of datatypes applies. For a claim, a datatype alone contradicts nothing. */
  readonly strict: boolean;
}

interface Rule {
  readonly premises: readonly string[][];
  readonly conclusion: readonly string[];
  readonly conditions: readonly string[][];
}

const parsed = new Map<string, Rule>();

function clauses(text = ""): string[][] {
  const spelt = text.replaceAll("rdf:", RDF).replaceAll("rdfs:", RDFS).replaceAll("owl:", OWL);
  return spelt.split(",").flatMap((clause) => (clause.trim() ? [clause.trim().split(" ")] : []));
}

function ruleNamed(name: string): Rule | undefined {
  if (!parsed.has(name) && Object.hasOwn(RULES, name)) {
    const [premises, conclusion, conditions] = RULES[name].split(/=>| if /);
    parsed.set(name, {
      premises: clauses(premises),
      conclusion: clauses(conclusion)[0],
      conditions: clauses(conditions),
    });
  }
  return parsed.get(name);
}

/** Whether the triples, in order, are exactly a rule's premises, and the conclusion is the rule's. */
export function follows(name: string, from: Triple[], conclusion: Triple | undefined, context: StepContext): boolean {
  const rule = ruleNamed(name);
  if (!rule) return false;
  const bound = new Map<string, Term>();
  const members: Term[] = [];
  let next = 0;

  const fits = (word: string, term: Term) => {
    if (word.length > 1) return word === term || (word.includes("|") && word.split("|").includes(term));
    if (!bound.has(word)) bound.set(word, term);
    return bound.get(word) === term;
  };
  const matches = (words: readonly string[], triple: Triple | undefined) =>
    triple?.every((term, at) => fits(words[at], term)) ?? false;
  const take = (subject: Term | undefined, property: Term) => {
    const triple = from[next++];
    return triple?.[0] === subject && triple?.[1] === property ? triple[2] : undefined;
  };

  const readList = (start: string) => {
    for (let cell = bound.get(start); cell !== `${RDF}nil`; ) {
      const member = take(cell, `${RDF}first`);
      cell = take(cell, `${RDF}rest`);
      if (member === undefined || cell === undefined) return false;
      members.push(member);
    }
    return true;
  };
  const readEach = (words: readonly string[]) =>
    members.every((member) => {
      bound.set("m", member).delete("v");
      return matches(words, from[next++]) && (words.length === 3 || matches(words.slice(3), from[next++]));
    });
  const readPath = (start: string, end: string) => {
    const first = from[next]?.[0];
    const last = members.reduce<Term | undefined>(take, first);
    return last !== undefined && fits(start, first) && fits(end, last);
  };
  const read = (words: readonly string[]) => {
    if (words[0] === "list") return readList(words[1]);
    if (words[0] === "each") return members.length > 0 && readEach(words.slice(1));
    if (words[0] === "path") return members.length > 0 && readPath(words[1], words[2]);
    return matches(words, from[next++]);
  };

  return (
    rule.premises.every(read) &&
    next === from.length &&
    (rule.conclusion[0] === "false" ? conclusion === undefined : matches(rule.conclusion, conclusion)) &&
    rule.conditions.every(([test, a, b = a]) =>
      holds(test, bound.get(a) as Term, bound.get(b) as Term, members, context),
    )
  );
}

function areNames(...terms: Term[]): boolean {
  return terms.every((term) => !isBlank(term) && !isLiteral(term));
}

function holds(
  test: string,
  a: Term,
  b: Term,
  members: readonly Term[],
  { areDistinct, strict }: StepContext,
): boolean {
  switch (test) {
    case "zero":
    case "one":
      return counts(a, test === "one" ? 1 : 0);
    case "equal":
      return sameValue(a, b) && !(strict && differentKinds(a, b));
    case "unequal":
      return differentValues(a, b) || (strict && differentKinds(a, b));
    case "within":
      return isWithin(a, b) === true;
    case "outside":
      return strict && isWithin(a, b) === false;
    case "distinct":
      return a !== b && areNames(a, b) && areDistinct(a, b);
    case "named":
      return areNames(a, b);
    case "listed":
      return members.includes(a);
    case "both-listed":
      return members.includes(a) && members.includes(b) && members.indexOf(a) !== members.lastIndexOf(b);
    case "repeats":
      return new Set(members).size < members.length;
    default:
      return false;
  }
}
