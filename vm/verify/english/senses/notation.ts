/**
 * A sense is a family of ways to state one relation between a holder and a value. Each phrase is one of:
 *
 *   author          a noun for the value: "V is the author of H"
 *   write:          a verb whose subject is the value: "V writes H", "H is written by V"
 *   home:to         any word with its prepositions, the value first: "V is home to H"
 *   <play:for,at    the holder first: "H plays for V"
 *   <:in            a bare link: "H is in V". `<:IS` is "H is a V", `<:COMPOUND` is "the V H", `<:WITHIN` is "H, V".
 *                   `<:ADJECTIVE` is "H is V", where V is no sort of thing: a nationality, a faith.
 *   care:>in        a noun that is reached by a preposition: "H is in the care of V"
 *   take+name:      a verb and its object, to which the other end is tied: "takes its name from"
 *   alma+mater      words that must all appear
 */
export interface Sense {
  /** Phrases that say the same. A relation whose name is one of them has this sense. */
  readonly same: string;
  /** Phrases that say the same of a value of the right kind: "in" says "country" of a country. */
  readonly given?: string;
  /** Phrases that follow from the relation, but say less. */
  readonly implied?: string;
  /** Phrases that follow only if they are said of the past: one played for one's youth club, and may no longer. */
  readonly earlier?: string;
  /** Words that may come along without adding a claim. */
  readonly along?: string;
  /** Nouns that the relation shows to be true of the holder, and of the value. */
  readonly holder?: string;
  readonly value?: string;
  /** It applies only to a holder that is shown to be of this kind. */
  readonly when?: string;
  /** Though its name has several words, the senses of the last of them still apply. */
  readonly refines?: boolean;
}

/** Relations that are worded alike, and yet are not the same relation. */
export function eachOf(names: string, sense: Omit<Sense, "same">): Sense[] {
  return names.split(" ").map((same) => ({ same, ...sense }));
}

/** Wording that holds for each of several kinds of holder. The relations that it names stay apart, as in `eachOf`. */
export function whenAny(kinds: string, sense: Omit<Sense, "when">): Sense[] {
  return kinds.split(" ").flatMap((when) => sense.same.split(" ").map((same) => ({ ...sense, same, when })));
}

/** Each of the first words with each of the second: "home native" and "town city" make four phrases. */
export function pairs(firsts: string, seconds: string): string {
  return firsts
    .split(" ")
    .flatMap((first) => seconds.split(" ").map((second) => `${first}+${second}`))
    .join(" ");
}

export interface Phrasing {
  readonly words: readonly string[];
  readonly holderFirst: boolean;
  /** Undefined for a noun. The empty link is a direct object. */
  readonly links?: readonly string[];
}

const parsed = new Map<string, readonly Phrasing[]>();

export function phrasingsOf(text = ""): readonly Phrasing[] {
  const phrasings =
    parsed.get(text) ??
    (text.match(/\S+/g) ?? []).map((phrase) => {
      const [words, links] = phrase.replace("<", "").split(":");
      return { words: words ? words.split("+") : [], holderFirst: phrase.startsWith("<"), links: links?.split(",") };
    });
  parsed.set(text, phrasings);
  return phrasings;
}

export const IN = "<:in,within,inside,WITHIN <base:in home:to,of";
export const IS = "<:IS,COMPOUND";
