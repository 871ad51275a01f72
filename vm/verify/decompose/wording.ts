import type { PropertyInfo } from "../../knowledge/contract.ts";
import type { Dictionary } from "../english/dictionary.ts";
import { IDLE_WORDS, SHAPE_WORDS } from "../english/senses/index.ts";
import { modifiersLike } from "../english/senses/modifiers.ts";
import type { Phrasing } from "../english/senses/notation.ts";
import { type Unit, unitNamed } from "../english/units.ts";
import { type Cue, CueSet } from "./cues.ts";
import { NameParts, type Shape } from "./name-parts.ts";
import { addOwnCues } from "./own-cues.ts";
import type { Rewording } from "./rewordings.ts";
import { addSenseCues } from "./sense-cues.ts";

/** All that English lets us make of one name of a relation. */
export interface Wording {
  readonly property: PropertyInfo;
  readonly name: string;
  /** How the word that carries the name is used. */
  readonly head: Phrasing;
  /** By each of their words; bare links are under the empty word. */
  readonly cues: ReadonlyMap<string, readonly Cue[]>;
  readonly along: ReadonlySet<string>;
  readonly required: number;
  /** Words of the name that a claim may drop, at the price of saying less. */
  readonly narrowing: number;
  /** Words of the name that may tell it from another, whether or not a claim must say them. */
  readonly telling: number;
  /** Nouns of the name that mean something else without their modifier, in any of its forms. */
  readonly displaced: readonly (readonly [modifier: readonly string[], noun: string])[];
  /** It speaks of the past, as "former team" does. */
  readonly past: boolean;
  readonly shape?: Shape;
  /** It is named by a singular noun, as "port" or "room number" is, and so is no count of such things. */
  readonly isSingular: boolean;
  /** Its values are codes, such as an ISBN. */
  readonly isCode: boolean;
  readonly unit?: Unit;
  readonly subjectKinds: ReadonlySet<string>;
  readonly objectKinds: ReadonlySet<string>;
}

/** A wording that comes from a `rewording` keeps the relation's own name, and never says the same as it. */
export function wordingOf(
  property: PropertyInfo,
  own: { readonly words: readonly string[]; readonly unit?: Unit },
  dictionary: Dictionary,
  rewording?: Rewording,
): Wording | undefined {
  const name = NameParts.of(property, rewording?.words ?? own.words, dictionary);
  if (!name) return undefined;
  const set = new CueSet(name, rewording !== undefined);
  addOwnCues(name, set, dictionary, Boolean(rewording?.isBare));
  if (!rewording?.isBare) addSenseCues(name, set, rewording?.when);
  const { terms, headTerm } = name;
  return {
    property,
    name: own.words.join(" "),
    head: name.head,
    cues: set.cues,
    along: set.along,
    required: name.required(),
    narrowing: name.narrowing(),
    telling: name.where(({ nounLemma }) => !SHAPE_WORDS.has(nounLemma) && !IDLE_WORDS.has(nounLemma)),
    displaced: terms.flatMap(({ nounLemma }, i) =>
      /^(vice|deputy|assistant|acting|honorary|shadow)$/.test(nounLemma) && terms[i + 1]
        ? [[[nounLemma, ...modifiersLike(nounLemma)], terms[i + 1].nounLemma] as const]
        : [],
    ),
    past: name.isPast,
    isSingular: !headTerm.plural && !/\b(count|total|size|(number|num|no) \w+)\b/.test(name.words.join(" ")),
    isCode: !headTerm.known || /^(id|identifier|reference)$/.test(headTerm.nounLemma),
    shape: name.shape,
    unit: (property.unit ? unitNamed(property.unit) : undefined) ?? own.unit,
    subjectKinds: set.subjectKinds,
    objectKinds: set.objectKinds,
  };
}
