import type { Dictionary } from "../english/dictionary.ts";
import { HEADS, HONORIFICS, INSTITUTIONS, LANDS, looksPersonal, OFFICES } from "../english/name-words.ts";
import { SORTS } from "../english/sorts.ts";
import type { Fit } from "../english/syntax.ts";
import { squash, wordsOf } from "../english/tokens.ts";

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

export type Add = (text: string, fit: Fit, conditions?: Conditions) => void;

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
const GENRE_SORTS = /^(?:film|movie|novel|game|series)$/;
/** "The lira", for the Turkish lira. */
const CURRENCY =
  /^(?:\p{Lu}\p{Ll}+ )+(dollar|peso|franc|lira|rupee|rupiah|ringgit|krone|krona|dinar|dirham|yen|yuan|ruble|lev|leu|forint|baht|shilling|rand|naira|birr|manat)$/u;
const TRAILING_KIND = / (?:languages?|people|music|cuisine|architecture|industry)$/;
const LEADING_LAND =
  /^(?:(?:River|Lake|Mount|County) |(?:City|Town|Province|State|Republic|Kingdom|Municipality|District|Borough|Canton) of )/;

export function addPersonal(core: string, add: Add, dictionary: Dictionary): void {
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
  if (last.known || dictionary.analyse(last.nounLemma).known || surname.length < 4) return;
  add(surname, "loose", ALONE);
  if (/\p{Lu}\S* \p{Lu}/u.test(surname) && !dictionary.analyse(squash(words[words.length - 1])).known)
    add(words[words.length - 1], "loose", ALONE);
  if (/ [JS]r\.?$/.test(untitled)) add(untitled.slice(untitled.lastIndexOf(surname)), "loose", CLIPPED);
}

/** "The Kestrel" for the Marlow Kestrel. */
export function addModel(core: string, add: Add, dictionary: Dictionary): void {
  const [, maker, model] = MODEL.exec(core) ?? [];
  if (!maker || dictionary.analyse(squash(maker)).known) return;
  const { nounLemma, plural } = dictionary.analyse(squash(model));
  if (!plural && !HEADS.has(nounLemma) && !SORTS.has(nounLemma))
    add(model, "loose", { ...ALONE, leadIn: /\d/.test(model) ? undefined : THE, needsLeadIn: !/\d/.test(model) });
}

export function addWithoutForm(core: string, add: Add, dictionary: Dictionary): void {
  const bare = core.replace(LEGAL_FORM, "").replace(LEGAL_FORM, "");
  add(bare, "loose");
  add(bare.replace(COMPANY_WORD, ""), "loose", CLIPPED);
  const brand = bare.replace(COMPANY_WORD, "").replace(TRADE, "");
  if (!dictionary.analyse(squash(brand)).known && !HEADS.has(wordsOf(brand).at(-1) ?? "")) add(brand, "loose", CLIPPED);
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
  // The year in which it was founded.
  if (/ 1[89]\d\d$/.test(club)) add(core.replace(/ 1[89]\d\d\b/, ""), "loose", CLIPPED);
}

export function addWithoutSort(core: string, add: Add, dictionary: Dictionary): void {
  add(core.replace(TRAILING_KIND, ""), "short");
  const [group, within] = core.split(" in ");
  if (within && !/\d/.test(within)) for (const text of [group, group.replace(TRAILING_KIND, "")]) add(text, "loose");
  add(core.replace(/(?<=[- ]class) .*/, ""), "loose", CLIPPED);
  add(core.replace(/: An? .*/, ""), "loose", CLIPPED);
  add(CURRENCY.exec(core)?.[1] ?? "", "loose", CLIPPED);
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
