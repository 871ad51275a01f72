import type { Knowledge, Value } from "../../knowledge/contract.ts";
import { isLiteral } from "../../knowledge/terms.ts";
import { type Item, type Mention, type Node, OWNER, SAME } from "../english/syntax.ts";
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

/** The claim with a name put after a description that was not understood: "the capital of France, Paris, ...". */
export async function withReferent(reading: Reading, scene: Scene, knowledge: Knowledge): Promise<Item[] | undefined> {
  for (const { dependent: owner, options, optional } of reading.parse.arcs) {
    const { head: noun, role } = options[0] ?? {};
    const last = noun?.words.at(-1);
    if (
      optional ||
      !owner.mention ||
      !last ||
      noun.kind !== "noun" ||
      last.plural ||
      !(role === OWNER || (role === "of" && noun.definite))
    )
      continue;
    const value = reading.unmet.includes(last) ? referentOf(noun, owner, scene) : undefined;
    if (!value) continue;
    // In a table, a cell may hold the name of another row.
    const named = isLiteral(value.term)
      ? (await knowledge.lookUp([value.label]))[0].map(({ term }) => term)
      : [value.term];
    for (const thing of await knowledge.things(named)) if (thing) scene.things.set(thing.term, thing);
    const at = Math.max(reading.items.indexOf(last), reading.items.indexOf(owner.mention));
    const { end } = reading.items[at];
    const candidates = [...new Set([value.term, ...named])].map((term) => ({
      term,
      label: value.label,
      fit: "exact" as const,
    }));
    const name: Mention = { kind: "mention", folded: "", start: end, end, text: value.label, candidates };
    const comma = (): Item => ({ kind: "mark", folded: ",", start: end, end });
    return reading.items.toSpliced(at + 1, 0, comma(), name, comma());
  }
  return undefined;
}
