import type { ClassInfo, Link, PropertyInfo, Thing, Vocabulary } from "../../knowledge/contract.ts";
import type { Dictionary } from "../english/dictionary.ts";
import { wordsOf } from "../english/tokens.ts";
import { type Wording, wordingOf } from "./wording.ts";

const STEM = 4;

/** A name such as "author/editor" is two names. The slash of "speed (km/h)" is left alone. */
function alternativesIn(label: string): string[] {
  return /^[^/(]{4,}\/[^/(]{4,}$/.test(label) ? [label, ...label.split("/")] : [label];
}

/** A graph's vocabulary, read as English. Each entry is worked out when it is first needed. */
export class Glossary {
  readonly dictionary: Dictionary;
  readonly vocabulary: Vocabulary;
  readonly #properties: ReadonlyMap<string, PropertyInfo>;
  readonly #classes: ReadonlyMap<string, ClassInfo>;
  readonly #wordings = new Map<string, Wording[]>();
  readonly #words = new Map<string, readonly string[]>();
  readonly #links = new WeakMap<Thing, Map<string, Link[]>>();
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
      const all =
        property?.labels
          .slice(0, 8)
          .flatMap(alternativesIn)
          .flatMap((label) => wordingOf(property, label, this.dictionary) ?? []) ?? [];
      const unit = all.find((wording) => wording.unit)?.unit;
      wordings = [...new Map(all.map((wording) => [wording.name, { ...wording, unit }])).values()];
      this.#wordings.set(iri, wordings);
    }
    return wordings;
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

  /** A thing's links, by each word that may help to say them. Those that need no word are under the empty one. */
  linksByWord(thing: Thing): ReadonlyMap<string, readonly Link[]> {
    let index = this.#links.get(thing);
    if (!index) {
      index = new Map();
      for (const link of thing.links) {
        for (const word of this.#wordsOf(link.property)) if (!index.get(word)?.push(link)) index.set(word, [link]);
      }
      this.#links.set(thing, index);
    }
    return index;
  }

  #wordsOf(property: string): readonly string[] {
    let words = this.#words.get(property);
    if (!words) {
      words = [...new Set(this.wordings(property).flatMap(({ cues, along }) => [...cues.keys(), ...along]))];
      this.#words.set(property, words);
    }
    return words;
  }

  /** The nouns that a thing's relations show to be true of it: whatever has an ISBN is a book. */
  kindsOf(thing: Thing): ReadonlySet<string> {
    let kinds = this.#kinds.get(thing);
    if (!kinds) {
      const sides = thing.links.flatMap((link) =>
        this.wordings(link.property).map((wording) => (link.incoming ? wording.objectKinds : wording.subjectKinds)),
      );
      // Whoever has the occupation "test pilot" is a pilot.
      const sorts = thing.links.filter(
        (link) =>
          !link.incoming &&
          this.wordings(link.property).some(({ cues }) => cues.get("")?.some((cue) => cue.links?.includes("IS"))),
      );
      const heads = sorts.flatMap((link) =>
        link.values
          .filter(({ label }) => !/\b(of|former|non|ex|not)\b/i.test(label))
          .map(({ label }) => this.#key(wordsOf(label).slice(-1))),
      );
      kinds = new Set([...sides.flatMap((side) => [...side]), ...heads]);
      this.#kinds.set(thing, kinds);
    }
    return kinds;
  }

  #key(words: readonly string[]): string {
    return words.map((word, i) => (i === words.length - 1 ? this.dictionary.analyse(word).nounLemma : word)).join(" ");
  }
}
