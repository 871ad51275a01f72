import { STRENGTHS } from "../../../src/bytecode/levels.ts";
import type { Verdict } from "../../verify/contract.ts";
import { copiedShare, fingerprint } from "../../work/similarity.ts";
import type { Camp } from "./gather.ts";
import type { Ballot } from "./rule.ts";

export interface ProvedCamp extends Camp {
  readonly verdict: Verdict;
}

/**
 * What a proved answer names, pair by pair. The relation and its direction are left out: the question has fixed them,
 * and "capital" and "capital of" must not look like rivals.
 */
function statementsOf({ triples, claim }: Verdict): Set<string> {
  if (triples.length === 0) return new Set([(claim.match(/\d+(\.\d+)?/g) ?? [claim]).sort().join(" ")]);
  return new Set(
    triples.map(({ subject, object, negated, derived, text }) =>
      derived ? text : JSON.stringify([[subject, object].sort(), !negated]),
    ),
  );
}

/** Answers take one side if they say the same, whatever their words. Saying more as well does not make a new side. */
function sidesOf(camps: readonly ProvedCamp[]): number[] {
  const said = camps.map((camp) => statementsOf(camp.verdict));
  const keyOf = (statements: Set<string>): string => [...statements].sort().join();
  const cores = [...new Map(said.map((statements) => [keyOf(statements), statements]))]
    .sort(([a, first], [b, second]) => first.size - second.size || (a < b ? -1 : 1))
    .map(([, statements]) => statements);
  return said.map((statements) => cores.findIndex((core) => core.isSubsetOf(statements)));
}

/** Answers on one side share a source if one is a copy of the other or cites it, directly or through others. */
function sourcesOf(camps: readonly ProvedCamp[], sides: readonly number[], maxSimilarity: number): number[] {
  const words = camps.map(({ answer }) => fingerprint(`${answer.claim} ${answer.reasoning ?? ""}`));
  const wording = words.map((text) => text.join());
  const members = camps.map((camp) => new Set(camp.participants));

  function leansOn(later: number, earlier: number): boolean {
    if (camps[later].answer.cites?.some((name) => members[earlier].has(name))) return true;
    return wording[later] === wording[earlier] || copiedShare(words[later], words[earlier]) > maxSimilarity;
  }

  const sources: number[] = camps.map(() => -1);
  for (const first of camps.keys()) {
    if (sources[first] >= 0) continue;
    sources[first] = first;
    const linked = [first];
    for (const one of linked) {
      for (const other of camps.keys()) {
        if (sources[other] >= 0 || sides[other] !== sides[one] || !(leansOn(one, other) || leansOn(other, one)))
          continue;
        sources[other] = first;
        linked.push(other);
      }
    }
  }
  return sources;
}

/** One ballot for each camp. */
export function ballotsOf(camps: readonly ProvedCamp[], maxSimilarity: number): Ballot[] {
  const sides = sidesOf(camps);
  const sources = sourcesOf(camps, sides, maxSimilarity);
  const unproved = STRENGTHS.indexOf("Attested");
  return camps.map(({ verdict }, index) => ({
    side: sides[index],
    rank: STRENGTHS.indexOf(verdict.strength) - unproved,
    source: sources[index],
  }));
}
