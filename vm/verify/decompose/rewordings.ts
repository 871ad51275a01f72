import type { Analysis, Dictionary } from "../english/dictionary.ts";
import { isGrammarWord } from "../english/grammar-words.ts";
import { PAST_WORDS, SHAPE_WORDS, sensesWith } from "../english/senses/index.ts";
import { DISPLACING_WORDS, DOER_WORDS, GAUGE_WORDS, ROLE_WORDS, WHERE_WORDS } from "../english/senses/modifiers.ts";
import { SORTS } from "../english/sorts.ts";
import { isAgentNoun } from "./relation-name.ts";

/** Another name that a relation might have had. It follows from the relation, and may say less. */
export interface Rewording {
  readonly words: readonly string[];
  /** It counts as a noun only, with none of its senses. */
  readonly isBare?: boolean;
  /** It is the relation's own name, with the senses that it has for this kind of holder. */
  readonly when?: string;
}

/** The verb in a word for an act: "production", "filming", "design". */
function verbIn(term: Analysis, dictionary: Dictionary): string | undefined {
  if (term.form === "ing" || /^(design|launch|build|manufacture|release|work)$/.test(term.nounLemma))
    return term.verbLemma;
  if (!/(tion|sion|ment|scent|ance|ure|al|very|bly)$/.test(term.nounLemma)) return undefined;
  return dictionary.entry(term.nounLemma)?.derived.find((other) => dictionary.entry(other)?.verb);
}

/** Whether a modifier names some other party, whose relation this then is: "spouse occupation", "engine type". */
function isOtherParty({ nounLemma, form }: Analysis, dictionary: Dictionary): boolean {
  return (
    form === "ed" ||
    DISPLACING_WORDS.has(nounLemma) ||
    PAST_WORDS.has(nounLemma) ||
    Boolean(dictionary.entry(nounLemma)?.person) ||
    sensesWith(nounLemma).some(({ key }) => key.words.length === 1 && !key.links)
  );
}

/** `isOnlyOne` tells whether no other relation of the graph ends in the same noun. */
export function rewordingsOf(
  words: readonly string[],
  linksThings: boolean,
  dictionary: Dictionary,
  isOnlyOne: (noun: string) => boolean,
): Rewording[] {
  // A "member of political party" is a member of the object, which is a political party.
  if (/^(member|part) of ./.test(words.join(" ")) && SORTS.has(words.at(-1) as string))
    return [{ words: ["is", ...words] }, { words: words.slice(2) }];
  if (words.length < 2 || words.length > 4 || words.some(isGrammarWord)) return [];
  const terms = words.map((word) => dictionary.analyse(word));
  const [before, { nounLemma: last, noun, form }] = terms.slice(-2);
  const found: Rewording[] = [];
  const verb = verbIn(before, dictionary);
  // Any verb is read rightly with a regular ending.
  const passive = (link: string): Rewording => ({ words: [...words.slice(0, -2), `${verb}ed`, link] });
  if (verb && verb !== "work" && DOER_WORDS.has(last)) found.push(passive("by"));
  if (verb && (WHERE_WORDS.has(last) || last === "studio")) found.push(passive("in"), passive("at"));
  if (verb && verb !== "pay" && last === "method") found.push(passive("by"));
  if (words.length === 2 && /^(type|kind|category)$/.test(last) && SORTS.has(before.nounLemma))
    found.push({ words: [last] });
  if (words.length === 2 && /^(similar|comparable|adjacent|equivalent)$/.test(words[0]) && SORTS.has(last))
    found.push({ words: [words[0], "to"] });
  const isRole = ROLE_WORDS.has(before.nounLemma) && (SORTS.has(last) || WHERE_WORDS.has(last) || last === "airport");
  // An "award received" is an award.
  const isHad =
    linksThings && /^(received|held|won|used|played|spoken)$/.test(words.at(-1) as string) && before.noun > 0;
  if (isRole || isHad || (GAUGE_WORDS.has(last) && !linksThings && (verb || last === "content")))
    found.push({ words: words.slice(0, -1) });
  const standsAlone =
    linksThings &&
    noun > 0 &&
    form !== "ed" &&
    !(isAgentNoun(last) || dictionary.entry(last)?.person || SORTS.has(last) || SHAPE_WORDS.has(last)) &&
    !terms.slice(0, -1).some((term) => !term.known || isOtherParty(term, dictionary));
  // A code of any scheme is a code.
  if (!linksThings && /^(code|identifier)$/.test(last) && !before.known) found.push({ words: [last], isBare: true });
  if (!linksThings && words.length > 2 && last === "identifier") found.push({ words: [last], isBare: true });
  if (standsAlone && isOnlyOne(last)) found.push({ words: [last], isBare: true });
  return found;
}

/** The name once more for each kind of holder that gives it further senses, or makes a word of it needless. */
export function situationsOf(words: readonly string[], dictionary: Dictionary): Rewording[] {
  const senses = words.flatMap((word) => sensesWith(dictionary.analyse(word).nounLemma));
  const situations = [...new Set(senses.flatMap(({ sense }) => sense.when ?? []))].map((when) => ({ words, when }));
  // The "sport governing body" of a sport is its governing body.
  const { noun, nounLemma } = dictionary.analyse(words[0]);
  const isPrefixed = words.length > 1 && noun > 0 && !isGrammarWord(words[1]) && !dictionary.entry(nounLemma)?.person;
  return isPrefixed ? [...situations, { words: words.slice(1), when: nounLemma }] : situations;
}
