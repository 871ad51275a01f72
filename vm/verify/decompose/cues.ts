import type { Phrasing } from "../english/senses/notation.ts";
import type { NameParts } from "./name-parts.ts";

/** How a phrase stands to a relation: it says the same; the same, of a value of the right kind; or less. */
export type Force = "same" | "given" | "implied";

/** Strongest first. */
export const FORCES: readonly Force[] = ["same", "given", "implied"];

/** One way to say a relation, or a part of its name. */
export interface Cue {
  readonly words: readonly string[];
  /** The graph's subject comes first in the phrase. */
  readonly subjectFirst: boolean;
  readonly links?: readonly string[];
  /** The words of the relation's name that it stands for, a bit each. */
  readonly covers: number;
  /** It stands for the name's head, and so tells who is who. */
  readonly anchors: boolean;
  /** It holds only if it is said of the past. */
  readonly past: boolean;
  readonly force: Force;
  readonly source: "name" | "sense" | "dictionary";
}

/** What is gathered about one name of a relation, from its own words and from its senses. */
export class CueSet {
  /** By each of their words; bare links are under the empty word. */
  readonly cues = new Map<string, Cue[]>();
  readonly along = new Set<string>();
  readonly subjectKinds = new Set<string>();
  readonly objectKinds = new Set<string>();
  readonly #name: NameParts;
  readonly #saysLess: boolean;

  /** With `saysLess`, the name is not the relation's own, and no cue says the same as the relation. */
  constructor(name: NameParts, saysLess: boolean) {
    this.#name = name;
    this.#saysLess = saysLess;
  }

  /** By default a cue stands for the head, and says the same. */
  add({ words, holderFirst, links }: Phrasing, source: Cue["source"], traits: Partial<Cue> = {}): void {
    const { headBit } = this.#name;
    const { covers = headBit, force = "same", past = false, subjectFirst = holderFirst } = traits;
    // A bare "of" would read "the place of origin of V is H" as "H is of V".
    const isMisleading = words.length === 0 && this.#name.words.includes("of");
    const cue: Cue = {
      words,
      subjectFirst,
      links: isMisleading ? links?.filter((link) => link !== "of") : links,
      covers,
      anchors: traits.anchors ?? (covers & headBit) !== 0,
      past,
      force: this.#saysLess ? "implied" : force,
      source,
    };
    for (const word of words.length > 0 ? words : [""]) if (!this.cues.get(word)?.push(cue)) this.cues.set(word, [cue]);
  }
}
