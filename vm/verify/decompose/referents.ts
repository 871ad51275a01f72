import type { Value } from "../../knowledge/contract.ts";
import type { Term } from "../../knowledge/terms.ts";
import { type Node, OWNER, SAME } from "../english/syntax.ts";
import type { Reading } from "./grammar-reader.ts";
import { matchPhrase } from "./match.ts";
import { phraseOf } from "./phrase.ts";
import type { Scene } from "./scene.ts";

/** The one thing that "the capital of France" or "Ada's manager" stands for, if the graph has just one. */
function referentOf(noun: Node, owner: Node, scene: Scene): Value | undefined {
  const joints = [
    { role: OWNER, forward: false },
    { role: SAME, forward: true },
  ];
  const phrase = phraseOf({ start: owner, end: owner, steps: [], stops: [noun], joints, folded: [], weight: 1 });
  const found = new Map<string, Value>();
  for (const { term } of owner.mention?.candidates ?? []) {
    for (const { property, incoming, values } of scene.things.get(term)?.links ?? []) {
      const isNamed = scene.glossary.wordings(property).some((wording) => {
        const match = phrase && matchPhrase(phrase, wording, !incoming, "name");
        return match?.force === "same" && match.explained.length === noun.words.length;
      });
      if (isNamed) for (const value of values) found.set(value.term, value);
    }
  }
  return found.size === 1 ? [...found.values()][0] : undefined;
}

/** The text with a name put after a description that was not understood: "the capital of France, Paris, ...". */
export function withReferent(text: string, reading: Reading, scene: Scene): { text: string; term: Term } | undefined {
  for (const { dependent: owner, options, optional } of reading.parse.arcs) {
    const { head: noun, role } = options[0] ?? {};
    const last = noun?.words.at(-1);
    if (optional || !owner.mention || !last || noun.kind !== "noun" || last.plural) continue;
    const isDescription = (role === OWNER || (role === "of" && noun.definite)) && reading.unmet.includes(last);
    const value = isDescription ? referentOf(noun, owner, scene) : undefined;
    const end = Math.max(last.end, owner.mention.end);
    if (!value || value.label.length > 100) continue;
    const [head, rest] = [text.slice(0, end), text.slice(end)];
    if (!/^['’]s\b/.test(rest)) return { text: `${head}, ${value.label},${rest}`, term: value.term };
    // "Ada's manager's manager" is two steps, and each needs a sentence.
    if (owner.mention.start === reading.items[0].start)
      return { text: `${head} is ${value.label}. ${value.label}${rest}`, term: value.term };
  }
  return undefined;
}
