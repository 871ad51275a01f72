import type { Link, Thing } from "../../knowledge/contract.ts";
import type { Dictionary } from "../english/dictionary.ts";
import { setOf, wordsOf } from "../english/tokens.ts";
import type { Glossary } from "./glossary.ts";

const PERFORMERS = setOf("artist musician band performer singer");
const WORKS = ["book", "film", "song"];
/** Relations whose values name a pursuit, and so its followers: physics makes a physicist. */
const PURSUITS = setOf("field discipline instrument specialty specialization");

/** A phrase's last noun and, if it is longer, the whole of it: "wagon" and "station wagon". */
function nounsIn(label: string, dictionary: Dictionary): string[] {
  const words = wordsOf(label.replace(/ \(.*\)$/, ""));
  if (words.length === 0 || words.some((word) => /^(of|former|non|ex|not)$/.test(word))) return [];
  const head = dictionary.analyse(words.pop() as string).nounLemma;
  return words.length > 0 ? [head, [...words, head].join(" ")] : [head];
}

/** A physicist is a scientist. */
function withBroader(noun: string, dictionary: Dictionary): string[] {
  const entry = dictionary.entry(noun);
  return entry?.person ? [noun, ...entry.broader.filter((other) => dictionary.entry(other)?.person)] : [noun];
}

function namedByValues({ property, values }: Link, glossary: Glossary): string[] {
  const { dictionary } = glossary;
  const wordings = glossary.wordings(property);
  // Whoever has the occupation "test pilot" is a pilot.
  if (wordings.some(({ cues }) => cues.get("")?.some((cue) => cue.subjectFirst && cue.links?.includes("IS"))))
    return values.flatMap(({ label }) => nounsIn(label, dictionary)).flatMap((noun) => withBroader(noun, dictionary));
  if (!wordings.some(({ head }) => PURSUITS.has(head.words[0]))) return [];
  return values
    .flatMap(({ label }) => wordsOf(label).slice(-1))
    .flatMap((word) => dictionary.analyse(word).lemmas.flatMap((lemma) => dictionary.entry(lemma)?.derived ?? []))
    .filter((noun) => dictionary.entry(noun)?.person)
    .flatMap((noun) => withBroader(noun, dictionary));
}

/** The nouns that a thing's classes and relations show to be true of it: whatever has an ISBN is a book. */
export function kindsShownBy(thing: Thing, glossary: Glossary): Set<string> {
  const kinds = new Set<string>();
  const links = thing.links.filter(({ property }) => !glossary.property(property)?.naming);
  for (const { property, incoming } of links)
    for (const wording of glossary.wordings(property))
      for (const kind of incoming ? wording.objectKinds : wording.subjectKinds) kinds.add(kind);
  // A genre or a label is had by works as well as by those who perform them.
  if (WORKS.some((work) => kinds.has(work))) for (const kind of PERFORMERS) kinds.delete(kind);
  const qualifiers = thing.names.flatMap((name) => /\(([^,]*\p{Ll})\)$/u.exec(name)?.[1].match(/\b\p{Ll}+$/u) ?? []);
  for (const label of [...qualifiers, ...thing.types.flatMap((iri) => glossary.class(iri)?.labels ?? [])])
    for (const noun of nounsIn(label, glossary.dictionary)) kinds.add(noun === "human" ? "person" : noun);
  for (const link of links) if (!link.incoming) for (const kind of namedByValues(link, glossary)) kinds.add(kind);
  return kinds;
}
