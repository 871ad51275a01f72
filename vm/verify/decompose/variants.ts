import type { Dictionary } from "../english/dictionary.ts";
import { looksPersonal, placeNamed } from "../english/name-words.ts";
import type { Fit } from "../english/syntax.ts";
import { squash } from "../english/tokens.ts";
import { Memo } from "../memo.ts";
import { type Add, addModel, addPersonal, addWithoutForm, addWithoutSort, type Conditions } from "./shortenings.ts";

export interface Variant extends Conditions {
  readonly squashed: string;
  readonly fit: Fit;
}

export const MAX_VARIED_LENGTH = 200;
const ADHERENTS: ReadonlyMap<string, string> = new Map(
  Object.entries({
    christianity: "christian",
    islam: "muslim",
    judaism: "jewish",
    hinduism: "hindu",
    sikhism: "sikh",
    catholicchurch: "catholic",
    spain: "spaniard",
    sweden: "swede",
    denmark: "dane",
    finland: "finn",
    scotland: "scot",
    turkey: "turk",
    unitedkingdom: "briton",
  }),
);
const DOUBTING_REMARK =
  /\((?:[^)]*\b(?:not|former(?:ly)?|disputed|alleged(?:ly)?|until|planned|proposed|unconfirmed|possibly)\b|\?)[^)]*\)$/i;
const SHORT_FORMS = [
  [/\bSaint /, "St "],
  [/\bSt\.? /, "Saint "],
  [/\bMount /, "Mt "],
  [/\bMt\.? /, "Mount "],
  [/\bFort /, "Ft "],
  [/\bFt\.? /, "Fort "],
] as const;
const caches = [new Memo<string, readonly Variant[]>(), new Memo<string, readonly Variant[]>()];

/** A name without its brackets, its article and what follows its first comma. */
export function coreOf(name: string): string {
  return name
    .replace(/ ?\([^)]*\)/g, "")
    .trim()
    .split(", ")[0]
    .replace(/^the /i, "");
}

/** The first letters of a name's capitalised words. */
export function initialsOf(name: string): string {
  return name.match(/(?<![\p{L}.])\p{Lu}(?=\p{Ll})/gu)?.join("") ?? "";
}

/** The word for one who comes from a place or holds a creed, where no rule makes it. */
export function adherentOf(squashed: string): string | undefined {
  return ADHERENTS.get(squashed);
}

/** Other words for a name that is a common noun: "maize" for corn. */
export function synonymsOf(core: string, dictionary: Dictionary): readonly string[] {
  const word = core.toLowerCase();
  const entry = core.includes(" ") || placeNamed(word, dictionary) ? undefined : dictionary.entry(word);
  // Words for people are too often titles: a manager is not a director.
  return entry && !entry.person ? entry.nounSynonyms : [];
}

function addUnqualified(name: string, add: Add, dictionary: Dictionary): void {
  const unbracketed = name.replace(/ ?\([^)]*\)/g, "");
  const parts = unbracketed.split(", ");
  add(unbracketed, "short");
  for (const [written, other] of SHORT_FORMS) if (written.test(name)) add(unbracketed.replace(written, other), "short");
  if (name.endsWith(")")) add(name.replace(/^(.*) \((.*)\)$/, "$2 $1"), "short");
  // A school, and the degree that was taken there.
  if (parts.length === 2 && /^(?:[BM]\.?[A-Z][a-z]{0,2}|Ph\.?D)\.? \d{4}$/.test(parts[1])) add(parts[0], "short");
  if (parts.length === 1 || /\d/.test(parts.at(-1) as string)) return;
  for (let kept = parts.length - 1; kept > 0; kept--) add(parts.slice(0, kept).join(), "short");
  add(`${parts[0]} in ${parts.slice(1).join()}`, "short");
  if (parts.length > 2) add(parts[0] + parts.at(-1), "short");
  // A catalogue's "Lovelace, Ada".
  const turned = `${parts[1]} ${parts[0]}`;
  if (parts.length === 2 && looksPersonal(turned, dictionary) && !placeNamed(squash(parts[1]), dictionary))
    add(turned, "loose");
}

/** Words for those who come from a place, or hold a creed. */
function addAdherents(core: string, adjectives: readonly string[], add: Add, dictionary: Dictionary): void {
  for (const adjective of adjectives) {
    add(adjective, "adjective");
    if (/(?:ch|sh)$/.test(adjective)) for (const noun of ["man", "woman"]) add(adjective + noun, "adjective");
  }
  const squashed = squash(core);
  const made = squashed.endsWith("ism") ? [squashed.slice(0, -3), `${squashed.slice(0, -1)}t`] : [];
  const isAdherent = (word: string): boolean =>
    /(?:an|ant|ic|al|ive|ist)$/.test(word) && dictionary.analyse(word).adjective > 0;
  // Capitalism does not make a capital, nor journalism a journal.
  const adherent = adherentOf(squashed) ?? made.findLast(isAdherent);
  if (adherent) add(adherent, "adjective");
}

function addOtherNumber(core: string, add: Add, dictionary: Dictionary): void {
  const written = /\p{L}{3,}$/u.exec(core)?.[0];
  if (!written) return;
  const last = written.toLowerCase();
  const { plural, nounLemma, noun, known } = dictionary.analyse(last);
  const isPeople = /ans?$|ese$|is$/.test(last) && dictionary.analyse(nounLemma).adjective > 0;
  const isProper = written !== last && !isPeople;
  const conditions = { lowerCase: isProper && looksPersonal(core, dictionary), clipped: isProper && core !== written };
  if (plural && (known || isPeople || !isProper || /ans$/.test(last)))
    add(core.slice(0, -last.length) + nounLemma, /ans?$|ese$/.test(last) ? "adjective" : "loose", conditions);
  else if (!plural && (noun > 0 || (/an$/.test(last) && (isPeople || core === written))))
    add(`${core.replace(/(?<=[^aeiou])y$/, "ie").replace(/(?<=ch|sh|[sx]|[ta]o)$/, "e")}s`, "loose", conditions);
}

/** A season or span, as "2014–15", "2014–2015" or "2014 to 2015". */
function addYears(name: string, add: Add): void {
  const [written, first, last] = /(?<![\d–-])(\d{4}) ?[-–—/] ?(\d\d|\d{4})(?![\d–-])/.exec(name) ?? [];
  const full = written ? first.slice(0, 4 - last.length) + last : "";
  if (!written || full <= first || !/^(?:1\d|20)/.test(full)) return;
  const spans = [
    `${first} ${full}`,
    `${first} to ${full}`,
    ...(full.startsWith(first.slice(0, 2)) ? [`${first} ${full.slice(2)}`] : []),
  ];
  for (const span of spans) add(name.replace(written, span), "short");
  const rest = name.startsWith(`${written} `) ? name.slice(written.length) : "";
  for (const span of rest ? spans : []) for (const link of ["", "in"]) add(`${rest} ${link} ${span}`, "short");
}

function addWorldWar(core: string, add: Add): void {
  const index = [/^(?:World War I|First World War)$/, /^(?:World War II|Second World War)$/].findIndex((name) =>
    name.test(core),
  );
  if (index < 0) return;
  const numerals = [
    ["I", "1", "One"],
    ["II", "2", "Two"],
  ][index];
  for (const text of [
    `${index ? "Second" : "First"} World War`,
    ...numerals.flatMap((each) => [`World War ${each}`, `WW${each}`]),
  ])
    add(text, "loose");
}

/**
 * The ways in which people write a name, or a literal's text, with its words in much the same order. None of them
 * changes a letter: a near miss is another name.
 */
export function variantsOf(name: string, isText: boolean, dictionary: Dictionary): readonly Variant[] {
  const cache = caches[Number(isText)];
  const cached = cache.get(name);
  if (cached) return cached;
  const variants = new Map<string, Variant>();
  const tried = new Set<string>();
  const add: Add = (text, fit, conditions) => {
    const squashed = tried.size < tried.add(text).size ? squash(text) : "";
    // In a code or a figure, every part counts.
    if (!squashed || variants.has(squashed) || (isText && fit === "loose" && /\d/.test(name))) return;
    variants.set(squashed, { squashed, fit, ...conditions });
    if (text.includes("&")) add(text.replaceAll("&", " and "), fit, conditions);
    if (text.includes(" and ")) add(text.replaceAll(" and ", " "), fit, conditions);
  };
  add(name, "exact");
  if (name.length <= MAX_VARIED_LENGTH && !(isText && DOUBTING_REMARK.test(name))) {
    const core = coreOf(name);
    add(name.replace(/^the /i, ""), "exact");
    if (isText) add(name.replace(/, (?=[^,]*$)/, " and "), "short");
    addUnqualified(name, add, dictionary);
    if (!/, .*\d/.test(name)) add(core, "short");
    const place = /^\p{Lu}/u.test(core) ? placeNamed(squash(core), dictionary) : undefined;
    for (const alias of place?.aliases ?? []) add(alias, "loose", { capitals: alias.length <= 3 });
    addAdherents(core, place?.adjectives ?? [], add, dictionary);
    if (core.includes(" ")) {
      addWithoutForm(core, add, dictionary);
      addWithoutSort(core, add, dictionary);
      if (!place) addPersonal(core, add, dictionary);
      if (!place) addModel(core, add, dictionary);
      if (initialsOf(core).length > 2) add(initialsOf(core), "loose", { capitals: true, clipped: true });
    }
    for (const synonym of synonymsOf(core, dictionary)) add(synonym, "loose", { lowerCase: true });
    addOtherNumber(core, add, dictionary);
    addYears(name, add);
    addWorldWar(core, add);
  }
  const found = [...variants.values()];
  cache.set(name, found);
  return found;
}
