import type { Link, Thing, Value } from "../knowledge/contract.ts";
import { isLiteral } from "../knowledge/terms.ts";
import type { VocabularyEntry } from "./contract.ts";
import type { Glossary } from "./decompose/glossary.ts";
import { knownOf } from "./decompose/values.ts";
import { BE, HAVE, PREPOSITIONS } from "./english/grammar-words.ts";

function valueInWords(value: Value, link: Link, glossary: Glossary): string {
  const known = isLiteral(value.term) ? knownOf(value.term) : undefined;
  const unit =
    known?.amount && /^[-\d.]+$/.test(known.text)
      ? (known.unit ?? glossary.wordings(link.property)[0]?.unit)
      : undefined;
  return unit ? `${value.label} ${unit.symbol.replace(/^\//, "per ")}` : value.label;
}

/** An edge as a sentence, in the relation's own words. */
function sentenceOf(subject: string, object: string, property: string, glossary: Glossary): string | undefined {
  const [wording] = glossary.wordings(property);
  if (!wording || wording.property.naming) return undefined;
  const words = wording.name.split(" ");
  const first = glossary.dictionary.analyse(words[0]);
  if (HAVE.has(words[0])) return `${subject} has the ${words.slice(1).join(" ")} ${object}.`;
  const isVerb = wording.cues
    .get(first.verbLemma)
    ?.some((cue) => cue.source === "name" && cue.anchors && cue.links && cue.subjectFirst);
  if (BE.has(words[0]) || (isVerb && first.form !== "ed")) return `${subject} ${wording.name} ${object}.`;
  if (!PREPOSITIONS.has(words.at(-1) as string)) return `The ${wording.name} of ${subject} is ${object}.`;
  return `${subject} is ${first.form === "ed" || first.adjective > first.noun ? "" : "a "}${wording.name} ${object}.`;
}

/** Sentences for what the graph says of some things: first by the given properties, then among the things, then the rest. */
export function sentencesAbout(
  things: readonly Thing[],
  properties: ReadonlySet<string>,
  glossary: Glossary,
  limit: number,
): string[] {
  const terms = new Set(things.map(({ term }) => term));
  const ranked: { rank: number; thing: Thing; link: Link; value: Value }[] = [];
  for (const thing of things) {
    for (const link of thing.links) {
      for (const [index, value] of link.values.entries()) {
        const isShared = terms.has(value.term);
        const rank =
          (properties.has(link.property) ? 0 : 4) +
          (isShared ? 0 : 3) +
          (link.incoming ? 2.5 : 0) +
          (value.stated ? 0 : 1) +
          (isShared ? 0 : index);
        if (index < limit || isShared) ranked.push({ rank, thing, link, value });
      }
    }
  }
  const sentences = new Set<string>();
  for (const { thing, link, value } of ranked.sort((a, b) => a.rank - b.rank)) {
    if (sentences.size >= limit) break;
    const [subject, object] = link.incoming
      ? [value.label, thing.label]
      : [thing.label, valueInWords(value, link, glossary)];
    const sentence = object.length <= 200 ? sentenceOf(subject, object, link.property, glossary) : undefined;
    if (sentence) sentences.add(sentence);
  }
  return [...sentences];
}

export function vocabularyOf(glossary: Glossary): VocabularyEntry[] {
  const labels = (iris: readonly string[]): string =>
    iris
      .map((iri) => glossary.label(iri))
      .slice(0, 3)
      .join(", ");
  const relations = glossary.vocabulary.properties.map(
    ({ iri, uses, domains, ranges, characteristics }): VocabularyEntry => {
      const unit = glossary.wordings(iri)[0]?.unit?.symbol;
      const notes = [
        domains.length > 0 && `of ${labels(domains)}`,
        ranges.length > 0 && `to ${labels(ranges)}`,
        unit && `in ${unit}`,
        ...characteristics,
      ];
      return {
        name: glossary.label(iri),
        iri,
        kind: "relation",
        statements: uses,
        notes: notes.filter((note) => typeof note === "string"),
      };
    },
  );
  const classes = glossary.vocabulary.classes.map(
    ({ iri, instances, parents }): VocabularyEntry => ({
      name: glossary.label(iri),
      iri,
      kind: "class",
      statements: instances,
      notes: parents.length > 0 ? [`a kind of ${labels(parents)}`] : [],
    }),
  );
  return [...relations, ...classes].sort((a, b) => b.statements - a.statements);
}
