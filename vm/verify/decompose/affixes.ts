import type { Thing } from "../../knowledge/contract.ts";
import { isLiteral } from "../../knowledge/terms.ts";
import { isGrammarWord } from "../english/grammar-words.ts";
import { DIRECTIONS, HEADS, HONORIFICS, looksPersonal, OFFICES, placeNamed } from "../english/name-words.ts";
import type { Candidate } from "../english/syntax.ts";
import { isCapitalised, matchAt, squash, wordsOf } from "../english/tokens.ts";
import type { Scene } from "./scene.ts";
import type { Sighting, Spotter } from "./spotter.ts";
import { coreOf, initialsOf } from "./variants.ts";

const TITLE = /(?:\b(?:Prime|Vice|Chief|Deputy|First)[ -])?\b(\p{Lu}\p{Ll}+)\.? $/u;
const LEADING_CLUB = /\b(?:A\.?)?F\.?C\.? $/;
const CLUB_FORM = / (?:(?:A\.?)?F\.?C\b|Football Club\b)/y;
const COMPANY_FORM =
  /,? (?:Inc|Incorporated|Ltd|Limited|LLC|[Pp]lc|PLC|GmbH|Corp|Corporation|Co|Company)\b(?! \p{Lu}\p{Ll})/uy;
const HAS_FORM = /\b(?:Inc|Ltd|LLC|plc|GmbH|Corp|Co|[A-Z]\.?[A-Z])\b/;
const ACRONYM = / ?\(["“]?((?:\p{Lu}\p{Ll}?\.?){2,10})["”]?\)/uy;
const CLUB_WORDS = /\b(?:clubs?|teams?|league)\b/i;
const COMPANY_WORDS =
  /\b(?:company|business|corporation|firm|manufacturer|publisher|employer|builder|subsidiary|industry|revenue)\b/i;

/** "Lovelace", after "Ada Lovelace". "York" after "New York" is another place. */
export function spotRecalled(spotter: Spotter, scene: Scene): Set<Sighting> {
  const { dictionary } = scene.glossary;
  const recalled = new Set<Sighting>();
  for (const { start, end, candidates } of [...spotter.sightings.values()]) {
    const words = spotter.words.filter((word) => word.start >= start && word.end <= end);
    if (words.length < 2 || words.length > 4 || !words.every((word) => isCapitalised(word.text))) continue;
    const [first, last] = [words[0], words[words.length - 1]];
    const named = words.filter(({ folded }) => !HONORIFICS.has(folded) && !/^(?:[js]r|[ivx]+)$/.test(folded));
    const parts = [...named.slice(0, 1), ...named.slice(-1)].map((word) => word.text);
    const again = spotter.words.filter(
      (word) => word.start >= end && parts.includes(word.text) && word.text.length > 2 && !isGrammarWord(word.folded),
    );
    if (again.length === 0 || DIRECTIONS.has(first.folded)) continue;
    if (placeNamed(squash(spotter.text.slice(start, end)), dictionary)) continue;
    const isPersonal = looksPersonal(spotter.text.slice(start, end), dictionary);
    for (const word of again) {
      if (!spotter.introduces({ start, end }, word.start) || !spotter.standsAlone(word.start, word.end)) continue;
      // The "Orm" of "Orm Airport" is a place.
      const isPlace =
        placeNamed(word.folded, dictionary) ||
        spotter.at(word.start, word.end)?.candidates.some(({ fit }) => fit === "exact");
      if (isPlace && !(isPersonal && word.text === parts[1])) continue;
      if (
        !isPersonal &&
        word.text === first.text &&
        HEADS.has(last.folded) &&
        /\b(?:in|near|of) $/.test(spotter.text.slice(0, word.start).slice(-6))
      )
        continue;
      for (const candidate of candidates) {
        const sighting =
          !isLiteral(candidate.term) && spotter.add(word.start, word.end, { ...candidate, fit: "loose" });
        if (sighting && isPersonal) recalled.add(sighting);
      }
    }
  }
  return recalled;
}

/** The names of a thing's classes and relations, which show what it is. */
function wordsAbout({ types, links }: Thing, scene: Scene): string {
  const own = links.filter(({ incoming, property }) => incoming || /league|industry|revenue/i.test(property));
  return [...types, ...own.map(({ property }) => property)].map((iri) => scene.glossary.label(iri)).join(" ");
}

/** Whether the graph gives a person a title: as a value of theirs, as their relation to a place, or as its leader's. */
function holdsOffice(thing: Thing, title: string, scene: Scene): boolean {
  const isTitle = (label: string): boolean => `${wordsOf(label).join(" ")} `.startsWith(`${title} `);
  if (/^(?:king|queen)$/.test(title) && / [IVX]+(?: of |$)/.test(thing.label)) return true;
  if (thing.names.some(isTitle) || thing.types.some((iri) => isTitle(scene.glossary.label(iri)))) return true;
  return thing.links.some(({ property, incoming, values }) => {
    const name = scene.glossary.label(property).toLowerCase();
    if (!incoming)
      return /office|title|rank|position|occupation|role/.test(name) && values.some(({ label }) => isTitle(label));
    const isLeaderOf = (term: string): boolean =>
      scene.values(term, property).length === 1 &&
      (scene.things.get(term)?.links ?? []).some(
        (link) =>
          scene.glossary.label(link.property).toLowerCase() === `${name.replace(/ name$/, "")} title` &&
          link.values.every(({ label }) => isTitle(label)),
      );
    return name === title || values.some(({ term }) => isLeaderOf(term));
  });
}

/** Whether letters are the initials of a name, with or without its small words. */
function abbreviates(letters: string, name: string): boolean {
  const all = wordsOf(name).map((word) => word[0]);
  return [squash(initialsOf(name)), all.join("")].includes(squash(letters));
}

/** Lets a name take in what goes with it: a title, a club's or firm's form, its acronym, the mark that ends it. */
export function spotAffixes(spotter: Spotter, recalled: ReadonlySet<Sighting>, scene: Scene): void {
  const { text } = spotter;
  const { dictionary } = scene.glossary;
  // Sightings that are added here are visited too, as in "Prof. Sir Ada Orm".
  for (const sighting of spotter.sightings.values()) {
    const { start, end, candidates } = sighting;
    const widen = (from: number, to: number, fits: (candidate: Candidate, thing?: Thing) => unknown): void => {
      if (spotter.at(from, to)?.candidates.some(({ fit }) => fit === "exact")) return;
      for (const candidate of candidates)
        if (candidate.fit !== "adjective" && fits(candidate, scene.things.get(candidate.term)))
          spotter.add(from, to, { ...candidate, fit: candidate.fit === "exact" ? "short" : candidate.fit });
    };
    const written = text.slice(start, end);
    const before = text.slice(Math.max(0, start - 24), start);
    const title = /[\p{Ll}.] $/u.test(before) ? TITLE.exec(before) : null;
    const rank = title?.[1].toLowerCase() ?? "";
    const isPerson = ({ label, fit }: Candidate): boolean =>
      recalled.has(sighting) ||
      ((written.includes(" ") || fit === "loose") &&
        looksPersonal(coreOf(label).replace(/(?<= [IVX]+) of .*/, ""), dictionary));
    if (title && HONORIFICS.has(rank)) widen(start - title[0].length, end, isPerson);
    else if (title && OFFICES.has(rank))
      widen(
        start - title[0].length,
        end,
        (each, thing) => thing && isPerson(each) && holdsOffice(thing, wordsOf(title[0]).join(" "), scene),
      );

    const isA = (words: RegExp) => (each: Candidate, thing?: Thing) =>
      thing &&
      each.fit !== "loose" &&
      !HAS_FORM.test(written) &&
      words.test(wordsAbout(thing, scene)) &&
      !placeNamed(squash(written), dictionary);
    const [club, company] = [matchAt(CLUB_FORM, text, end), matchAt(COMPANY_FORM, text, end)];
    if (club) widen(start, end + club[0].length, isA(CLUB_WORDS));
    if (company) widen(start, end + company[0].length, isA(COMPANY_WORDS));
    const leading = /C\.? $/.test(before) ? LEADING_CLUB.exec(before) : null;
    if (leading) widen(start - leading[0].length, end, isA(CLUB_WORDS));

    const acronym = matchAt(ACRONYM, text, end);
    if (acronym && abbreviates(acronym[1], written)) widen(start, end + acronym[0].length, () => true);
    if (/[!?]/.test(text[end] ?? "")) widen(start, end + 1, ({ label }) => coreOf(label).endsWith(text[end]));
  }
}
