import { isLiteral, type Triple } from "../../knowledge/terms.ts";
import type { CertificateCheck } from "../format.ts";
import { Axioms, type Statement, word } from "./axioms.ts";
import { Denial } from "./denial.ts";
import { type Case, entry, REFUTATION_VERSION, type Refutation, reject } from "./format.ts";
import { type Hypothesis, hypothesesAgainst, type RefutationGoal, UNIVERSAL_ROLE } from "./goal.ts";
import { type Element, hasIri, type Literal, Logic, type Role } from "./logic.ts";
import { LOGICAL_RULES, type Sorts, violates } from "./rules.ts";
import { literalsOf } from "./tables.ts";

export type { RefutationGoal };

export interface RefutationInput {
  /** Triples that the caller has shown to be in the graph. */
  readonly premises: readonly Triple[];
  readonly goal: RefutationGoal;
  /** Pairs of names that may be taken to be different things. */
  readonly distinct: readonly (readonly [string, string])[];
  readonly refutation: unknown;
}

interface Setting {
  readonly logic: Logic;
  statementsOf(premise: unknown): readonly Statement[];
  leadsToThings(role: Role): boolean;
  readonly distinct: ReadonlySet<Literal>;
}

/** Replays a refutation: the premises and each way in which the goal could be false must lead to a contradiction. */
export function checkRefutation({ premises, goal, distinct, refutation }: RefutationInput): CertificateCheck {
  try {
    const { version, objectProperties, cases } = refutation as Refutation;
    if (version !== REFUTATION_VERSION)
      reject(`it has version ${version}, and this program reads version ${REFUTATION_VERSION}`);
    const logic = new Logic();
    const axioms = new Axioms(logic, premises);
    const objects = new Set([UNIVERSAL_ROLE, ...credible(objectProperties, premises, goal, axioms)]);
    const read = new Map<unknown, Statement[]>();
    const setting: Setting = {
      logic,
      statementsOf(premise) {
        if (!read.has(premise)) read.set(premise, axioms.statementsOf(entry(premises, premise, "a premise")));
        return read.get(premise) as Statement[];
      },
      leadsToThings: (role) => role.startsWith("^") || objects.has(role),
      distinct: new Set(
        distinct
          .filter(([one, other]) => one !== other && !isLiteral(one) && !isLiteral(other))
          .map(([one, other]) => -logic.same(logic.named(one), logic.named(other))),
      ),
    };
    const hypotheses = hypothesesAgainst(logic, goal, axioms);
    if (hypotheses.length !== cases.length)
      reject(`the goal has ${hypotheses.length} cases, and it has ${cases.length}`);
    for (const [index, hypothesis] of hypotheses.entries()) replay(setting, hypothesis, cases[index]);
    return { valid: true };
  } catch (error) {
    return { valid: false, reason: `the refutation is not valid: ${(error as Error).message}` };
  }
}

/**
 * Without nominals, a data value that is wrongly treated as a thing can stand in for a copy of one, and no harm is
 * done. Nominals can limit how many things there are, so with them the premises must show each property's sort.
 */
function credible(
  properties: readonly string[],
  premises: readonly Triple[],
  goal: RefutationGoal,
  axioms: Axioms,
): readonly string[] {
  const triples = goal.kind === "entails" ? [...premises, ...goal.triples] : premises;
  if (!triples.some(([, property]) => ["owl:oneOf", "owl:hasValue"].includes(word(property)))) return properties;
  const used = new Set(premises.filter(([, , object]) => !isLiteral(object)).map(([, property]) => property));
  return properties.filter((property) => used.has(property) || axioms.declares(property, "owl:ObjectProperty"));
}

function replay(setting: Setting, hypothesis: Hypothesis, { axioms, steps, ...tables }: Case): void {
  const { logic } = setting;
  const atoms = literalsOf(logic, tables);
  const sorts = sortsUnder(setting, hypothesis);
  const clauses: Literal[][] = [];
  const facts = new Set<Literal>();
  let refuted = false;
  for (const [rule, numbers, cited] of steps) {
    const clause = [
      ...new Set(numbers.map((number) => Math.sign(number) * entry(atoms, Math.abs(number) - 1, "an atom"))),
    ];
    const isValid = (): boolean => {
      if (rule === "resolve")
        return propagates(
          facts,
          clause,
          (cited as number[]).map((step) => entry(clauses, step, "a step")),
        );
      if (rule === "hypothesis") return clause.some((literal) => hypothesis.literals.includes(literal));
      if (rule === "distinct") return clause.some((literal) => setting.distinct.has(literal));
      const denial = new Denial(logic, clause);
      if (rule !== "axiom") return LOGICAL_RULES.get(rule)?.(denial, sorts) ?? false;
      return setting
        .statementsOf(entry(axioms, cited, "an axiom"))
        .some((statement) => violates(denial, statement, sorts));
    };
    if (refuted) reject(`step ${clauses.length} comes after the contradiction`);
    if (!isValid()) reject(`step ${clauses.length} does not follow by the rule "${rule}"`);
    clauses.push(clause);
    const open = clause.filter((literal) => !facts.has(-literal));
    if (open.length === 1) facts.add(open[0]);
    refuted = open.length === 0;
  }
  if (!refuted) reject("its steps reach no contradiction");
  if (hypothesis.literals.length > 0 && !steps.some(([rule]) => rule === "hypothesis"))
    reject("it never uses the goal");
}

function sortsUnder({ logic, leadsToThings }: Setting, { reachedBy = [], named = false }: Hypothesis): Sorts {
  return {
    isNamed: (element) => hasIri(element) || (named && element.fresh !== undefined && element.fresh < reachedBy.length),
    isThing({ term, fresh, origin }: Element) {
      const restriction = origin && logic.shape(origin.restriction);
      const role = restriction?.kind === "atMost" ? restriction.role : reachedBy[fresh ?? -1];
      return role ? leadsToThings(role) : term !== undefined || fresh !== undefined;
    },
  };
}

/** With the clause denied, each cited clause in turn forces a literal, until one is false. */
function propagates(facts: ReadonlySet<Literal>, clause: readonly Literal[], cited: readonly Literal[][]): boolean {
  const forced = new Set(clause.map((literal) => -literal));
  const isTrue = (literal: Literal) => forced.has(literal) || facts.has(literal);
  for (const earlier of cited) {
    const open = earlier.filter((literal) => !isTrue(-literal));
    if (open.length === 0) return true;
    if (open.length === 1) forced.add(open[0]);
  }
  return false;
}
