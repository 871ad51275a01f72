import { Memo } from "../memo.ts";
import type { Dictionary } from "./dictionary.ts";
import { ordinalOf, smallNumberOf } from "./numerals.ts";
import { isCapitalised, type Span, setOf, type Token } from "./tokens.ts";

/** What stands between two words of a name. `|` is anything that no name runs across. */
export type Gap = "" | "," | "of" | "in" | "from" | "'s" | "and" | "|";

/** A word of a name, or the words of a well-known place. */
export interface NameWord extends Span {
  readonly text: string;
  /** Two words are the same word if they share a key. */
  readonly keys: readonly string[];
  /** Its singular, if it is a common noun. */
  readonly noun?: string;
  readonly plural: boolean;
  /** It is a word of the language, and not only a name. */
  readonly common: boolean;
  readonly gap: Gap;
}

export interface Place {
  readonly aliases: readonly string[];
  readonly adjectives: readonly string[];
}

/** Nouns for bodies and buildings that are often named after a place, and are not that place. */
export const INSTITUTIONS = setOf(`university college school academy institute institution polytechnic seminary airport
  airfield aerodrome airbase stadium arena ground hotel bridge museum gallery library hospital cathedral abbey church
  castle palace tower station theater center bank council parliament assembly senate government ministry department
  office agency authority commission committee court army navy force police railway port harbor zoo observatory
  monument memorial building hall campus facility site league festival orchestra exchange mosque temple dam canal park`);

/** Nouns for stretches of land and water, which a name can do without. */
export const LANDS = setOf(`province county district region prefecture municipality township parish borough canton
  oblast governorate territory island river lake village town`);

/** Nouns that say what a named thing is, so that "Bank of Tarn" is "Tarn Bank". */
export const HEADS: ReadonlySet<string> = new Set([
  ...INSTITUTIONS,
  ...LANDS,
  ...setOf(`party society association union federation foundation company corporation club team service corps guard
    fleet board bureau faculty republic kingdom empire state duchy diocese valley gulf bay strait sea desert forest
    mountain battle siege war treaty revolution medal cross order award prize cup championship journal language people
    dialect cuisine flag president minister mayor governor secretary dynasty family house mission program project`),
]);

export const HONORIFICS = setOf("mr mrs ms miss mx dr doctor prof professor sir dame");
export const OFFICES = setOf(`president king queen emperor empress prince princess pope sultan governor senator mayor
  chancellor premier minister general admiral colonel captain major lieutenant bishop archbishop cardinal reverend rev
  lord lady judge`);
export const DIRECTIONS = setOf(`north south east west northern southern eastern western upper lower central inner outer
  greater new old great little`);

const GAPS: ReadonlyMap<string, Gap> = new Map(
  Object.entries<Gap>({ of: "of", for: "of", in: "in", at: "in", from: "from", and: "and", "&": "and" }),
);
const EXPANSIONS: ReadonlyMap<string, readonly string[]> = new Map(
  `st:saint,street ste:sainte mt:mount ft:fort univ:university uni:university intl:international natl:national
  dept:department co:company,county corp:corporation inc:incorporated ltd:limited bros:brothers mk:mark no:number
  ave:avenue rd:road blvd:boulevard sq:square utd:united inst:institute assn:association govt:government jr:junior
  sr:senior vol:volume pt:part upon:on vs:v,versus mfg:manufacturing ctr:center`
    .split(/\s+/)
    .map((entry) => [entry.split(":")[0], entry.split(":")[1].split(",")]),
);
const ROMAN = "i ii iii iv v vi vii viii ix x xi xii xiii xiv xv xvi xvii xviii xix xx".split(" ");
const SPELLINGS: readonly (readonly [RegExp, string])[] = [
  [/(?<=..)our(?=s?$|ed$|ite|hood|able)/, "or"],
  [/(?<=[tb])re(?=s?$)/, "er"],
  [/(?<=[iy])s(?=e[drs]?$|ing$|ations?$|ational$)/, "z"],
  [/(?<=f|lic)ence/, "ense"],
  [/(?<=log)ue(?=s?$)/, ""],
  [/(?<=gram)me(?=s?$)/, ""],
  [/(?<=[phc])[ao]e(?=[dmol])/, "e"],
  [/(?<=ve|se)ll(?=er|or|ing)/, "l"],
  [/^aluminium$/, "aluminum"],
  [/^sulph/, "sulf"],
];
/** WordNet gives these as one place, or as another name for a place that they only once covered. */
const FORMER_NAMES = setOf(`sovietunion unionofsovietsocialistrepublics ussr soviet dutcheastindies westpakistan
  eastpakistan greaternewyork`);
const MAX_PLACE_WORDS = 4;

const places = new Memo<string, Place | null>();
const analyses = new Memo<string, Pick<NameWord, "keys" | "noun" | "plural" | "common">>();

/** The other names and the adjectives of a well-known place. */
export function placeNamed(squashed: string, dictionary: Dictionary): Place | undefined {
  let place = places.get(squashed);
  if (place === undefined) {
    const listed = dictionary.place(squashed);
    const isAlike = (name: string): boolean => FORMER_NAMES.has(name) === FORMER_NAMES.has(squashed);
    place = listed ? { aliases: listed.aliases.filter(isAlike), adjectives: listed.adjectives.filter(isAlike) } : null;
    places.set(squashed, place);
  }
  return place ?? undefined;
}

/** The American spelling of a word of the language. A name such as "Seymour" has only the one. */
function americanOf(word: string, dictionary: Dictionary): string {
  const respelt = SPELLINGS.reduce((text, [british, american]) => text.replace(british, american), word);
  const isWord = (text: string): boolean => dictionary.analyse(text).known;
  return respelt !== word && word.length > 4 && isWord(respelt) && isWord(word) ? respelt : word;
}

function analysisOf(folded: string, dictionary: Dictionary): Pick<NameWord, "keys" | "noun" | "plural" | "common"> {
  let analysis = analyses.get(folded);
  if (!analysis) {
    const word = americanOf(folded, dictionary);
    const { known, noun, nounLemma, plural } = dictionary.analyse(word);
    const [ordinal, number] = [ordinalOf(word), smallNumberOf(word)];
    const keys = [word, ...(EXPANSIONS.get(word) ?? [])];
    if (ordinal !== undefined) keys.push(`${ordinal}th`);
    if (number !== undefined) keys.push(String(number));
    const isNoun = known && noun > 0 && word.length > 2;
    const isPlural = isNoun && plural && word !== "people";
    const expanded = EXPANSIONS.get(word)?.find((each) => HEADS.has(each));
    analysis = {
      keys,
      noun: expanded ?? (isPlural ? nounLemma : isNoun ? word : undefined),
      plural: isPlural,
      common: known,
    };
    analyses.set(folded, analysis);
  }
  return analysis;
}

/** The longest well-known place that starts at a token, with the index of its last token. */
function placeAt(tokens: readonly Token[], index: number, dictionary: Dictionary): [Place, string, number] | undefined {
  let found: [Place, string, number] | undefined;
  let squashed = "";
  for (let at = index, words = 0; at < tokens.length && words < MAX_PLACE_WORDS; at++) {
    const { text, folded } = tokens[at];
    if (text === "." && tokens[at - 1].text.length === 1) continue;
    if (!folded || !(isCapitalised(text) || (folded === "of" && at > index))) break;
    squashed += folded;
    words++;
    const place = squashed.length > 3 || text === text.toUpperCase() ? placeNamed(squashed, dictionary) : undefined;
    if (place) found = [place, squashed, at];
  }
  return found;
}

function widened(gap: Gap, next: Gap): Gap {
  return gap === "" || (gap === "," && next !== "'s") ? next : next === "," && gap === "'s" ? "," : "|";
}

/** The words of a text that could carry a name, each with the small words and marks before it. */
export function nameWordsOf(text: string, tokens: readonly Token[], dictionary: Dictionary): NameWord[] {
  const words: NameWord[] = [];
  let gap: Gap = "";
  for (let index = 0; index < tokens.length; index++) {
    const { text: written, folded, start } = tokens[index];
    const small = GAPS.get(folded || written);
    if (small) gap = widened(gap, small);
    else if (/^['’]$/.test(written) && tokens[index - 1]?.end === start) {
      const next = tokens[index + 1];
      if (next?.folded === "s" && next.start === start + 1) index++;
      if (next?.start !== start + 1 || next.folded === "s") gap = widened(gap, "'s");
    } else if (!folded) {
      const isAbbreviated = written === "." && (words.at(-1)?.text.length ?? 9) < 6 && !words.at(-1)?.common;
      const joins = /[-–/]/.test(written) && text[start - 1] !== " ";
      if (/[-–—,:()]/.test(written) && !joins) gap = gap === "" || gap === "'s" ? "," : gap;
      else if (
        !joins &&
        !/["“”‘_]/.test(written) &&
        !isAbbreviated &&
        !(written === "." && EXPANSIONS.has(tokens[index - 1]?.folded))
      )
        gap = "|";
    } else if (folded !== "the") {
      const analysis = analysisOf(folded, dictionary);
      const [place, squashed, last] = (isCapitalised(written) && placeAt(tokens, index, dictionary)) || [];
      const roman = words.length > 0 && written === written.toUpperCase() ? ROMAN.indexOf(folded) : -1;
      const isNumeral = roman >= 0 && (folded.length > 1 || words.at(-1)?.common || words.at(-1)?.keys[0] === "mk");
      const { end } = tokens[last ?? index];
      const isLong = end > tokens[index].end;
      const keys = place
        ? [...(isLong ? [squashed as string] : analysis.keys), ...place.aliases.slice(0, 1), ...place.adjectives]
        : isNumeral
          ? [folded, String(roman + 1)]
          : analysis.keys;
      words.push({
        start,
        end,
        text: isLong ? text.slice(start, end) : written,
        keys,
        noun: isLong ? undefined : analysis.noun,
        plural: analysis.plural && !isLong,
        common: analysis.common && !place,
        gap,
      });
      [index, gap] = [last ?? index, ""];
    }
  }
  return words;
}

/** Whether a name has the look of a person's: two to four capitalised words, and none that says what a thing is. */
export function looksPersonal(name: string, dictionary: Dictionary): boolean {
  if (!/^\p{Lu}[\p{L}.'’-]*(?: (?:\p{Lu}[\p{L}.'’-]*|van|von|de[rln]?|da|di|bin|al)){1,4}$/u.test(name)) return false;
  const words = name.toLowerCase().split(" ");
  const analyses = words.filter((word) => word.length > 3).map((word) => analysisOf(word, dictionary));
  return (
    !DIRECTIONS.has(words[0]) &&
    !/^(?:san|santa|saint|st\.?|los|las|fort|port|mount)$/.test(words[0]) &&
    !/\p{Lu}{2}/u.test(name.replace(/ [IVX]+$/, "")) &&
    analyses.filter(({ common }) => common).length < Math.max(2, analyses.length) &&
    !analyses.some(({ noun, plural }) => !plural && HEADS.has(noun ?? ""))
  );
}
