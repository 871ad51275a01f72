import type { Dictionary } from "../english/dictionary.ts";
import { HEADS, HONORIFICS, INSTITUTIONS, LANDS, looksPersonal, OFFICES, placeNamed } from "../english/name-words.ts";
import { SORTS } from "../english/sorts.ts";
import type { Fit } from "../english/syntax.ts";
import { squash } from "../english/tokens.ts";
import { Memo } from "../memo.ts";

/** What must hold of the text, or of the graph, for a variant to count. */
export interface Conditions {
  /** It is written in capitals, as "US" is. */
  readonly capitals?: boolean;
  /** It is written in lower case, or is plainly a plural: "Orm terriers" are the breed, but "Ada Fields" is not Ada Field. */
  readonly lowerCase?: boolean;
  /** It leaves out a part of the name, and so counts only if it is no other thing's name, whole or clipped. */
  readonly clipped?: boolean;
  /** The words before it that show that a body is meant, and not the place that it is named after. */
  readonly leadIn?: RegExp;
  readonly needsLeadIn?: boolean;
  /** It is the last word alone, and so must have its capital, and no other name beside it. */
  readonly alone?: boolean;
  /** It is one of the things that a text lists, and not a name for the whole. */
  readonly member?: boolean;
}

export interface Variant extends Conditions {
  readonly squashed: string;
  readonly fit: Fit;
}

type Add = (text: string, fit: Fit, conditions?: Conditions) => void;

export const MAX_VARIED_LENGTH = 200;
const CLIPPED = { clipped: true };
const ALONE = { clipped: true, alone: true };
const LEGAL_FORM =
  /,? (?:Inc|Incorporated|Ltd|Limited|L\.?L\.?C|[Pp]lc|PLC|GmbH|AG|S\.A|S\.p\.A|N\.V|AB|ASA|Oyj?|Pty|Corp|(?:& )?Co)\.?$/;
const COMPANY_WORD = / (?:(?:and |& )?Company|Corporation|Group|Holdings)$/;
const CLUB_FORM = "(?:[AFSCR]\\.? ?){1,2}[CFKSV]\\.?";
const TRAILING_CLUB = new RegExp(`^(.+?),? (${CLUB_FORM}|Football Club)$`);
const LEADING_CLUB = /^(?:\d\. )?((?:[A-Z]\.?){2,4}|Football Club) (\p{Lu}\p{Ll}.*)$/u;
const IS_CLUB_FORM = new RegExp(`^(?:${CLUB_FORM}|Football Club|U\\.S\\.|[A-Z]{1,2}[KFV])$`);
const THE = /\b(?:the|its) $/i;
const PLAYING = /\b(?:(?:play(?:s|ed|ing)?|sign(?:s|ed)) for|club|team) (?:the )?$/i;
const STUDYING =
  /\b(?:(?:stud(?:y|ied|ies|ying)|educated) at|graduated? (?:from|of)|attend(?:s|ed)|alma mater (?:is|was)) $/i;
/** "Orm State" and "Orm International" are no longer the name of the place. */
const QUALIFIED_BODY =
  /^(.+ (?:State|Tech|Mutual|International|Regional|Municipal|General)) (?:University|Bank|Airport|Hospital)$/;
const TRADE =
  / (?:Motors|Systems|Industries|Technologies|Software|Electronics|Pharma|Pharmaceuticals|Foods|Airlines|Airways|Records|Studios|Pictures|Press|Books|Publishing|Energy|Labs|Laboratories|Logistics|Aerospace|Games|Entertainment)$/;
const MODEL = /^(\p{Lu}\p{Ll}+) (\p{Lu}\p{Ll}{3,}|\p{Lu}+-?\d+\p{Lu}?)$/u;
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
const GENRE_SORTS = /^(?:film|movie|novel|game|series)$/;
const TRAILING_KIND = / (?:languages?|people|music|cuisine|architecture)$/;
const LEADING_LAND =
  /^(?:(?:River|Lake|Mount|County) |(?:City|Town|Province|State|Republic|Kingdom|Municipality|District|Borough|Canton) of )/;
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

function addUnqualified(name: string, add: Add, dictionary: Dictionary): void {
  const unbracketed = name.replace(/ ?\([^)]*\)/g, "");
  const parts = unbracketed.split(", ");
  add(unbracketed, "short");
  for (const [written, other] of SHORT_FORMS) if (written.test(name)) add(unbracketed.replace(written, other), "short");
  if (name.endsWith(")")) add(name.replace(/^(.*) \((.*)\)$/, "$2 $1"), "short");
  if (parts.length === 1 || /\d/.test(parts.at(-1) as string)) return;
  for (let kept = parts.length - 1; kept > 0; kept--) add(parts.slice(0, kept).join(), "short");
  add(`${parts[0]} in ${parts.slice(1).join()}`, "short");
  if (parts.length > 2) add(parts[0] + parts.at(-1), "short");
  // A catalogue's "Lovelace, Ada".
  const turned = `${parts[1]} ${parts[0]}`;
  if (parts.length === 2 && looksPersonal(turned, dictionary) && !placeNamed(squash(parts[1]), dictionary))
    add(turned, "loose");
}

function addPersonal(core: string, add: Add, dictionary: Dictionary): void {
  add(core.replace(/(?<=\p{Ll} )(?:\p{Lu}\.? )+(?=\p{Lu}\p{Ll})/u, ""), "short");
  const [title, ...rest] = core.split(" ");
  const isTitled = [HONORIFICS, OFFICES].some((titles) => titles.has(squash(title))) && rest.length > 1;
  const untitled = isTitled ? rest.join(" ") : core;
  const name = untitled
    .replace(/ [JS]r\.?$/, "")
    .replace(/(?<= [IVX]+) of .*/, "")
    .replace(/ ["“][^"”]*["”]/, "");
  if (!looksPersonal(name, dictionary)) return;
  add(untitled, "loose", CLIPPED);
  add(name, "loose", CLIPPED);
  const words = name.split(" ");
  const surnameAt = words.findIndex((word, i) => i === words.length - 1 || /^\p{Ll}/u.test(word));
  const [given, surname] = [words.slice(0, surnameAt), words.slice(surnameAt).join(" ")];
  // "Orm Motors" and "Harald V" have no surname.
  const last = dictionary.analyse(squash(surname));
  if (/^[IVX]+$/.test(surname) || (last.known && last.plural)) return;
  const initials = given.map((word) => word[0]);
  for (const start of [given[0], given[0] + initials.slice(1).join(""), initials.join(""), initials[0]])
    add(`${start} ${surname}`, "loose", CLIPPED);
  if (last.known || surname.length < 4) return;
  add(surname, "loose", ALONE);
  if (/ [JS]r\.?$/.test(untitled)) add(untitled.slice(untitled.lastIndexOf(surname)), "loose", CLIPPED);
}

/** "The Kestrel" for the Marlow Kestrel. */
function addModel(core: string, add: Add, dictionary: Dictionary): void {
  const [, maker, model] = MODEL.exec(core) ?? [];
  if (!maker || dictionary.analyse(squash(maker)).known) return;
  const { nounLemma, plural } = dictionary.analyse(squash(model));
  if (!plural && !HEADS.has(nounLemma) && !SORTS.has(nounLemma))
    add(model, "loose", { ...ALONE, leadIn: /\d/.test(model) ? undefined : THE, needsLeadIn: !/\d/.test(model) });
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

function addWithoutForm(core: string, add: Add, dictionary: Dictionary): void {
  const bare = core.replace(LEGAL_FORM, "").replace(LEGAL_FORM, "");
  add(bare, "loose");
  add(bare.replace(COMPANY_WORD, ""), "loose", CLIPPED);
  const brand = bare.replace(COMPANY_WORD, "").replace(TRADE, "");
  if (!dictionary.analyse(squash(brand)).known) add(brand, "loose", CLIPPED);
  add(core.replace(/^\d\. /, ""), "short");
  const [trailing, leading] = [TRAILING_CLUB.exec(core), LEADING_CLUB.exec(core)];
  const [club, form] = trailing ? trailing.slice(1) : leading ? [leading[2], leading[1]] : [];
  if (!club) return;
  if (!IS_CLUB_FORM.test(form)) {
    add(club, "loose", CLIPPED);
    return;
  }
  const forms = /^(?:F\.? ?C\.?|Football Club)$/.test(form) ? ["FC", "Football Club"] : [form];
  for (const each of forms) add(`${club} ${each}`, trailing ? "short" : "loose");
  for (const each of forms) add(`${each} ${club}`, "loose");
  add(club, "loose", { clipped: true, leadIn: PLAYING });
}

function addWithoutSort(core: string, add: Add, dictionary: Dictionary): void {
  add(core.replace(TRAILING_KIND, ""), "short");
  const [group, within] = core.split(" in ");
  if (within && !/\d/.test(within)) for (const text of [group, group.replace(TRAILING_KIND, "")]) add(text, "loose");
  add(core.replace(/(?<=[- ]class) .*/, ""), "loose", CLIPPED);
  add(core.replace(/: An? .*/, ""), "loose", CLIPPED);
  // The number of a minor planet.
  const numbered = /^(?!(?:1\d|20)\d\d )\d+ (\p{Lu}\p{Ll}{3,})$/u.exec(core)?.[1];
  if (numbered && !dictionary.analyse(squash(numbered)).known) add(numbered, "loose", CLIPPED);
  const school = /^University of (.+)$|^(.+) (?:University|College)$/.exec(core);
  add(QUALIFIED_BODY.exec(core)?.[1] ?? "", "loose", CLIPPED);
  if (school) add(school[1] ?? school[2], "loose", { clipped: true, leadIn: STUDYING, needsLeadIn: true });
  const cut = core.lastIndexOf(" ");
  const [rest, sort] = [core.slice(0, Math.max(0, cut)), core.slice(cut + 1)];
  const noun = sort.toLowerCase();
  const isSort = LANDS.has(noun) || (SORTS.has(noun) && !INSTITUTIONS.has(noun));
  const unsorted = isSort ? rest : core.replace(LEADING_LAND, "");
  // A football club is not football, and Long Island is not "Long".
  const word = dictionary.analyse(squash(unsorted));
  const isPlain =
    word.known && (sort === noun ? word.adjective === 0 : !/^(party|company)$/.test(noun) && word.adjective > 2);
  if (!isPlain || GENRE_SORTS.test(sort)) add(unsorted, "loose", CLIPPED);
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

function addYears(name: string, add: Add): void {
  const [, first, last] = /^(\d{4}) ?[-–—] ?(\d\d|\d{4})$/.exec(name) ?? [];
  if (!first) return;
  const full = first.slice(0, 4 - last.length) + last;
  for (const text of [`${first} ${full}`, `${first} to ${full}`]) add(text, "short");
  if (full.startsWith(first.slice(0, 2))) add(`${first} ${full.slice(2)}`, "short");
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
    addOtherNumber(core, add, dictionary);
    addYears(name, add);
  }
  const found = [...variants.values()];
  cache.set(name, found);
  return found;
}
