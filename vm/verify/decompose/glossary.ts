import type { ClassInfo, PropertyInfo, Thing, Vocabulary } from "../../knowledge/contract.ts";
import type { Dictionary } from "../english/dictionary.ts";
import { wordsOf } from "../english/tokens.ts";
import { splitName } from "./relation-name.ts";
import { type Rewording, rewordingsOf, situationsOf } from "./rewordings.ts";
import { kindsShownBy } from "./shown-kinds.ts";
import { type Wording, wordingOf } from "./wording.ts";

/** A wording that holds only for one kind of holder. It is worked out when such a holder is met. */
interface Situated {
  readonly rewording: Rewording;
  wordings?: Wording[];
}

const STEM = 4;

/** A name such as "author/editor" is two names. The slash of "speed (km/h)" is left alone. */
function alternativesIn(label: string): string[] {
  return /^[^/(]{4,}\/[^/(]{4,}$/.test(label) ? [label, ...label.split("/")] : [label];
}

function endsIn(label: string, noun: string): boolean {
  return [noun, `${noun}s`].some((form) => label.toLowerCase().endsWith(form));
}

/** A graph's vocabulary, read as English. Each entry is worked out when it is first needed. */
export class Glossary {
  readonly dictionary: Dictionary;
  readonly vocabulary: Vocabulary;
  readonly #properties: ReadonlyMap<string, PropertyInfo>;
  readonly #classes: ReadonlyMap<string, ClassInfo>;
  readonly #wordings = new Map<string, Wording[]>();
  readonly #situated = new Map<string, Situated[]>();
  readonly #words = new Map<string, Set<string>>();
  readonly #kinds = new WeakMap<Thing, ReadonlySet<string>>();
  #propertiesByStem: Map<string, PropertyInfo[]> | undefined;
  #classesByName: Map<string, ClassInfo[]> | undefined;

  constructor(vocabulary: Vocabulary, dictionary: Dictionary) {
    this.dictionary = dictionary;
    this.vocabulary = vocabulary;
    this.#properties = new Map(vocabulary.properties.map((property) => [property.iri, property]));
    this.#classes = new Map(vocabulary.classes.map((info) => [info.iri, info]));
  }

  property(iri: string): PropertyInfo | undefined {
    return this.#properties.get(iri);
  }

  class(iri: string): ClassInfo | undefined {
    return this.#classes.get(iri);
  }

  label(iri: string): string {
    return (this.#properties.get(iri) ?? this.#classes.get(iri))?.labels[0] ?? iri.replace(/^.*[#/]/, "");
  }

  wordings(iri: string): readonly Wording[] {
    let wordings = this.#wordings.get(iri);
    if (!wordings) {
      const property = this.#properties.get(iri);
      wordings = property ? this.#wordingsOf(property) : [];
      this.#wordings.set(iri, wordings);
    }
    return wordings;
  }

  /** A relation's wordings, with those that it has for a holder of this thing's kind. */
  wordingsFor(iri: string, holder: Thing): readonly Wording[] {
    let wordings = this.wordings(iri);
    for (const situated of this.#situated.get(iri) ?? []) {
      const { rewording } = situated;
      if (!this.kindsOf(holder).has(rewording.when as string)) continue;
      situated.wordings ??= [
        wordingOf(
          wordings[0].property,
          { words: wordings[0].name.split(" "), unit: wordings[0].unit },
          this.dictionary,
          rewording,
        ) ?? [],
      ].flat();
      wordings = [...wordings, ...situated.wordings];
    }
    return wordings;
  }

  /** Those of its own names come first. */
  #wordingsOf(property: PropertyInfo): Wording[] {
    const { dictionary } = this;
    const split = property.labels
      .slice(0, 8)
      .flatMap(alternativesIn)
      .map((label) => splitName(label, dictionary));
    const unit = split.find((name) => name.unit)?.unit;
    const names = [...new Map(split.map(({ words }) => [words.join(" "), { words, unit }])).values()];
    const situations = names.flatMap(({ words }) => (words.length > 0 ? situationsOf(words, dictionary) : []));
    if (situations.length > 0)
      this.#situated.set(
        property.iri,
        situations.map((rewording) => ({ rewording })),
      );
    const isOnlyOne = (noun: string): boolean =>
      this.propertiesLike(noun).every(
        (other) => other === property || !other.labels.some((label) => endsIn(label, noun)),
      );
    return [
      ...names.flatMap((name) => wordingOf(property, name, dictionary) ?? []),
      ...names.flatMap((name) =>
        rewordingsOf(name.words, property.linksThings, dictionary, isOnlyOne).flatMap(
          (rewording) => wordingOf(property, name, dictionary, rewording) ?? [],
        ),
      ),
    ];
  }

  /** The properties with a word in their name that begins as this one does, the shortest names first. */
  propertiesLike(word: string): readonly PropertyInfo[] {
    if (!this.#propertiesByStem) {
      this.#propertiesByStem = new Map();
      for (const property of this.vocabulary.properties.toSorted((a, b) => a.labels[0].length - b.labels[0].length)) {
        for (const stem of new Set(property.labels.flatMap(wordsOf).map((each) => each.slice(0, STEM)))) {
          if (!this.#propertiesByStem.get(stem)?.push(property)) this.#propertiesByStem.set(stem, [property]);
        }
      }
    }
    return this.#propertiesByStem.get(word.slice(0, STEM)) ?? [];
  }

  /** The classes that these words name, singular or plural. */
  classesNamed(words: readonly string[]): readonly ClassInfo[] {
    if (!this.#classesByName) {
      this.#classesByName = new Map();
      for (const info of this.vocabulary.classes) {
        for (const key of new Set(info.labels.map((label) => this.#key(wordsOf(label)))))
          this.#classesByName.set(key, [...(this.#classesByName.get(key) ?? []), info]);
      }
    }
    return this.#classesByName.get(this.#key(words)) ?? [];
  }

  /** Every word that may help to say a relation. If it needs none, the empty word is among them. */
  wordsOf(property: string): ReadonlySet<string> {
    let words = this.#words.get(property);
    if (!words) {
      words = new Set();
      for (const { cues, along } of this.wordings(property)) {
        for (const word of cues.keys()) words.add(word);
        for (const word of along) words.add(word);
      }
      this.#words.set(property, words);
    }
    return words;
  }

  /** Whether one of some words may help to say a relation. */
  isWordedBy(property: string, words: readonly string[]): boolean {
    const own = this.wordsOf(property);
    for (const word of words) if (own.has(word)) return true;
    return false;
  }

  /** The nouns that a thing's classes and relations show to be true of it. */
  kindsOf(thing: Thing): ReadonlySet<string> {
    let kinds = this.#kinds.get(thing);
    if (!kinds) {
      kinds = kindsShownBy(thing, this);
      this.#kinds.set(thing, kinds);
    }
    return kinds;
  }

  #key(words: readonly string[]): string {
    return words.map((word, i) => (i === words.length - 1 ? this.dictionary.analyse(word).nounLemma : word)).join(" ");
  }
}
