import { STRENGTHS, type Strength, weaker } from "../../src/bytecode/levels.ts";
import { type Definition, FACT, isNamed, type Type } from "../../src/bytecode/types.ts";
import { variantOf } from "../interpreter/codec.ts";
import { Entries, Items, share, type Value } from "../interpreter/values.ts";
import type { Grounds } from "../runtime/contract.ts";
import type { OfferedTriple, Verdict } from "../verify/contract.ts";

/** A record with the fields of the built-in type `Fact`, in their order. */
export type Fact = Items;

/** All that is needed to check a Fact's statement again. */
export interface Proof {
  readonly verdict: Verdict;
  readonly grounds: Grounds;
  readonly triples?: readonly OfferedTriple[];
  readonly source?: string;
}

export function factOf(proof: Proof): Fact {
  const { claim, strength, confidence, verdict, reason, evidence, triples } = proof.verdict;
  const statement = claim || triples.map(({ text }) => text).join("; ");
  const cited = new Items(evidence.map(({ text }) => text));
  // Through JSON, so that it is the same before and after it is stored.
  return share(
    new Items([
      statement,
      STRENGTHS.indexOf(strength),
      confidence,
      verdict,
      reason,
      cited,
      JSON.parse(JSON.stringify(proof)),
    ]),
  );
}

export function statementOf(fact: Fact): string {
  return fact.items[0] as string;
}

export function strengthOf(fact: Fact): Strength {
  return STRENGTHS[fact.items[1] as number];
}

export function proofOf(fact: Fact): Proof {
  return fact.items[6] as Proof;
}

/** The value with each Fact in it replaced. Parts with no change are kept as they are. */
export function mapFacts(
  value: Value,
  type: Type,
  definitions: readonly Definition[],
  replace: (fact: Fact) => Fact,
): Value {
  if (type.kind === "optional") return mapFacts(value, type.of, definitions, replace);
  if (value instanceof Entries && type.kind === "map") {
    const parts = value.values.map((part) => mapFacts(part, type.of, definitions, replace));
    const isSame = parts.every((part, place) => part === value.values[place]);
    return isSame ? value : share(Entries.of(value.keys.map((key, place) => [key, parts[place]])));
  }
  if (!(value instanceof Items)) return value;
  if (isNamed(type, FACT)) return replace(value);
  const definition = type.kind === "named" ? definitions[type.id] : undefined;
  const typeAt = (index: number): Type | undefined => {
    if (!definition) return type.kind === "list" ? type.of : undefined;
    return definition.kind === "record"
      ? definition.fields[index].type
      : variantOf(definition, value).variant.fields[index - 1];
  };
  const items = value.items.map((item, index) => {
    const inner = typeAt(index);
    return inner ? mapFacts(item, inner, definitions, replace) : item;
  });
  return items.every((item, index) => item === value.items[index]) ? value : share(new Items(items));
}

export function factsIn(value: Value, type: Type, definitions: readonly Definition[]): Fact[] {
  const facts: Fact[] = [];
  mapFacts(value, type, definitions, (fact) => {
    facts.push(fact);
    return fact;
  });
  return facts;
}

/** The weakest of the Facts, for a value that is nothing but Facts. Where their text came from makes them no weaker. */
export function strengthAsFacts(value: Value, type: Type): Strength | undefined {
  let inner = type;
  while (inner.kind === "list" || inner.kind === "optional") inner = inner.of;
  const strengths = isNamed(inner, FACT) ? factsIn(value, type, []).map(strengthOf) : [];
  return strengths.length > 0 ? strengths.reduce(weaker) : undefined;
}
