import { Memo } from "../memo.ts";
import { IRREGULAR_PAST, IRREGULAR_PLURALS, ORDINALS } from "./grammar-words.ts";

/** What WordNet says of a base form. A count is zero if the word is never that part of speech. */
export interface Entry {
  readonly noun: number;
  readonly verb: number;
  readonly adjective: number;
  readonly adverb: number;
  readonly person: boolean;
  readonly derived: readonly string[];
  readonly nounSynonyms: readonly string[];
  readonly verbSynonyms: readonly string[];
  readonly broader: readonly string[];
}

export type VerbForm = "base" | "s" | "ed" | "ing";

/** A written word, with every base form that it may have. */
export interface Analysis {
  readonly lemmas: readonly string[];
  readonly known: boolean;
  readonly noun: number;
  readonly nounLemma: string;
  readonly plural: boolean;
  readonly verb: number;
  readonly verbLemma: string;
  readonly form?: VerbForm;
  readonly adjective: number;
  readonly adverb: number;
}

const DECODER = new TextDecoder();
const TAB = 9;
const NEWLINE = 10;

/** British and American spellings meet in one form. */
function respell(word: string): string {
  if (word.length < 6) return word;
  return word
    .replace(/(?<=[a-z]{3})our(s|ed|ing|hood)?$/, "or$1")
    .replace(/(?<=[a-z]{3}[^crvam])is(e|es|ed|er|ers|ing|ation|ations)$/, "iz$1")
    .replace(/(?<=cen|thea|me|li)tre(s?)$/, "ter$1")
    .replace(/^programme/, "program");
}

function stems(word: string, suffix: string): string[] {
  const stem = word.slice(0, -suffix.length);
  if (suffix === "s")
    return [stem, stem.replace(/ie$/, "y"), stem.replace(/(?<=[sxzho])e$/, ""), stem.replace(/ve$/, "fe")];
  return [`${stem}e`, stem, stem.replace(/(.)\1$/, "$1"), stem.replace(/i$/, "y"), stem.replace(/y$/, "ie")];
}

/** General English, searched in place in a sorted table, so that opening it costs nothing. */
export class Dictionary {
  readonly #table: Uint8Array;
  readonly #analyses = new Memo<string, Analysis>();
  readonly #entries = new Memo<string, Entry | null>();

  constructor(table: Uint8Array) {
    this.#table = table;
  }

  entry(lemma: string): Entry | undefined {
    let entry = this.#entries.get(lemma);
    if (entry === undefined) {
      entry = this.#entry(lemma);
      this.#entries.set(lemma, entry);
    }
    return entry ?? undefined;
  }

  #entry(lemma: string): Entry | null {
    const fields = this.#find(lemma);
    if (!fields) return null;
    const [[noun, verb, adjective, adverb], person, derived, nounSynonyms, verbSynonyms, broader] = fields;
    const counts = { noun: Number(noun), verb: Number(verb), adjective: Number(adjective), adverb: Number(adverb) };
    return { ...counts, person: person.length > 0, derived, nounSynonyms, verbSynonyms, broader };
  }

  /** Other names of a well-known place, and the adjectives made from it. All are squashed. */
  place(squashed: string): { aliases: readonly string[]; adjectives: readonly string[] } | undefined {
    const fields = this.#find(`=${squashed}`);
    return fields && { aliases: fields[0], adjectives: fields[1] };
  }

  analyse(folded: string): Analysis {
    let analysis = this.#analyses.get(folded);
    if (!analysis) {
      const respelt = respell(folded);
      analysis = this.#analyse(ORDINALS.get(folded) ?? respelt);
      if (!analysis.known && respelt !== folded) analysis = this.#analyse(folded);
      this.#analyses.set(folded, analysis);
    }
    return analysis;
  }

  #analyse(word: string): Analysis {
    const own = this.entry(word);
    const commonest = (candidates: string[], part: "noun" | "verb"): [string, number] | undefined =>
      candidates
        .map((lemma): [string, number] => [lemma, lemma.length > 1 ? (this.entry(lemma)?.[part] ?? 0) : 0])
        .filter(([, count]) => count > 0)
        .sort((a, b) => b[1] - a[1])[0];
    const suffix = (["s", "ed", "ing"] as const).find((ending) => word.endsWith(ending) && !word.endsWith("ss"));
    const irregular = IRREGULAR_PAST.get(word);
    const inflected = irregular ? ([irregular, 50] as const) : suffix && commonest(stems(word, suffix), "verb");
    // A "genus" is not more than one "genu".
    const mayBePlural = suffix === "s" && !(own?.noun && /[ui]s$/.test(word));
    const singular =
      IRREGULAR_PLURALS.get(word) ?? (mayBePlural ? commonest(stems(word, "s"), "noun")?.[0] : undefined);
    const useInflected = inflected && (irregular || !own?.verb);
    // An unknown word in -ed is most likely a verb made from a noun, as in "tenanted".
    const coined = !own && !inflected && suffix === "ed" ? commonest(stems(word, "ed"), "noun") : undefined;
    const [verbLemma, verb] = useInflected ? inflected : (coined ?? [word, own?.verb ?? 0]);
    const nounLemma = singular ?? (!own && !inflected && suffix === "s" && word.length > 3 ? word.slice(0, -1) : word);
    return {
      lemmas: [...new Set([word, nounLemma, verbLemma].filter((lemma) => lemma !== "found" || !irregular))],
      known: Boolean(own ?? singular ?? inflected ?? coined),
      noun: Math.max(own?.noun ?? 0, singular ? (this.entry(singular)?.noun ?? 1) : 0),
      nounLemma,
      plural: nounLemma !== word,
      verb,
      verbLemma,
      form: verb === 0 ? undefined : irregular ? "ed" : verbLemma === word ? "base" : suffix,
      adjective: own?.adjective ?? 0,
      adverb: own?.adverb ?? 0,
    };
  }

  #find(key: string): string[][] | undefined {
    const table = this.#table;
    let [low, high] = [0, table.length];
    while (low < high) {
      const start = table.lastIndexOf(NEWLINE, Math.max(0, ((low + high) >>> 1) - 1)) + 1;
      let order = 0;
      for (let i = 0; order === 0 && i <= key.length; i++)
        order = table[start + i] - (i < key.length ? key.charCodeAt(i) : TAB);
      if (order > 0) high = start;
      else if (order < 0) low = table.indexOf(NEWLINE, start) + 1;
      else {
        const line = DECODER.decode(table.subarray(start + key.length + 1, table.indexOf(NEWLINE, start)));
        return line.split("\t").map((field) => (field ? field.split(" ") : []));
      }
    }
    return undefined;
  }
}
