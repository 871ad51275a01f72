import type { Analysis, Dictionary } from "../../verify/english/dictionary.ts";
import { isGrammarWord } from "../../verify/english/grammar-words.ts";
import { fold, isCapitalised, setOf, tokenise } from "../../verify/english/tokens.ts";
import { identityOf, type Value, valuesOf } from "./values.ts";
import { COMPANY_FORMS, CONCEPTS, NUMBERED, TITLES } from "./words.ts";

/** A word, a value or a mark. */
export interface Term {
  readonly text: string;
  /** In lower case. Empty for a value. */
  readonly word: string;
  /** What it is compared by: one form for all its inflections and synonyms. */
  readonly key: string;
  /** Absent for names, values, marks and the words of grammar. */
  readonly analysis?: Analysis;
  /** It is a name or a part of one. */
  readonly proper?: boolean;
  readonly value?: Value;
}

const CLOSED = setOf(`our we us will shall must may cannot all any every no not never only such so because nor`);
const OPAQUE =
  /`[^`]*`|["“][^"“”]{1,60}["”]|[\p{L}\p{N}]+(?:(?:[/_.@:+#]+|-(?=\d)|(?<=\d)-(?=\p{Lu}))[\p{L}\p{N}]+)+/uy;
const HOLDS = /^ (?:(?:leads|manages|owns|chairs) the |is (?:the|our) (?:\w+ )?(?:\w+[eo]r|lead|chair|C.O)\b)/;
const REWRITES: readonly (readonly [RegExp, string])[] = [
  [/\b(?:can['’]t|cannot)\b/gi, "can not"],
  [/\bwon['’]t\b/gi, "will not"],
  [/n['’]t\b/gi, " not"],
  [/\b(it|he|she|there|that)['’]s\b/gi, "$1 is"],
  [/\be\.g\./gi, "eg"],
  // Contracts say "thirty (30) days".
  [
    /\b(?:(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w{3,5}teen|twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety|hundred)[ -]){1,4}\((\d+)\)/gi,
    "$1",
  ],
  [/\b(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day,? (?:the )?(?=\d|[A-Z][a-z]+ \d)/g, ""],
  [/\bthe (?=\d{1,2}(?:st|nd|rd|th) (?:of )?[A-Z])/g, ""],
  [/\bper cent\b/g, "percent"],
  // A rate by the calendar is read as "daily" and "monthly" are.
  [/(?: per |\/)(day|week|month|year)\b/g, " each $1"],
  [/\bchief (executive|financial|technology|operating)(?: officer)?\b/gi, "C$1O"],
  [/\bC(?:([eE])xecutive|([fF])inancial|([tT])echnology|([oO])perating)O\b/g, "C$1$2$3$4O"],
  [/\bhead office\b/gi, "headquarters"],
  [/\bwas set up\b/g, "was founded"],
  [/\bclosing date(?= for)/g, "deadline"],
  [/\b(about|around|takes|took|lasts|lasted) an? (?=(?:minute|hour|day|week|month|year)\b(?! and))/g, "$1 1 "],
  [/\bkick(ed|s)? off\b/g, "start$1"],
  [/\b(?:is|are) (not )?(?:allowed|permitted|able) to\b/g, "can $1"],
  [/\b(?:is|are) (?:required|obliged) to\b/g, "must"],
  [/\bclaims (?=that|to|the|it)\b/g, "says "],
  [/\bnon-(?=[a-z])/gi, "not "],
  [/\b(?:a total of|in total|in all)\b/gi, "total"],
  [
    /^(?:(?:Please )?note that|As (?:noted|mentioned|stated|described)(?: \w+)?,|In (?:summary|short|conclusion|addition|fact),|As a reminder,|To (?:recap|summari[sz]e|sum up),)\s*/i,
    "",
  ],
];

export function mark(word: string): Term {
  return { text: word, word, key: word };
}

function conceptOf(word: string, { form, verbLemma, nounLemma }: Analysis): string {
  if (word === "found") return "find";
  const lemma = form && form !== "base" ? verbLemma : nounLemma;
  return CONCEPTS.get(word) ?? CONCEPTS.get(nounLemma) ?? CONCEPTS.get(lemma) ?? lemma;
}

/** The words that a text capitalises in the middle of a sentence. */
export function capitalisedIn(text: string): string[] {
  return text.match(/(?<=[\p{Ll},] )\p{Lu}\p{L}+/gu) ?? [];
}

/** Lays a sentence out as terms. `names` tells a name that opens it from a word that is capitalised for standing first. */
export function termsOf(sentence: string, dictionary: Dictionary, names: ReadonlySet<string>): Term[] {
  const text = REWRITES.reduce((sofar, [pattern, plain]) => sofar.replace(pattern, plain), sentence);
  const tokens = tokenise(text);
  const countsAt = (end: number): boolean =>
    dictionary.analyse(/^ ([a-z]+)/.exec(text.slice(end, end + 30))?.[1] ?? "x").plural &&
    !/^ (?:was|is|has|as)\b/.test(text.slice(end, end + 5));
  const values = valuesOf(text, tokens, countsAt);
  const terms: Term[] = [];
  let reached = 0;
  for (const [index, { text: written, folded, start, end }] of tokens.entries()) {
    if (start < reached) continue;
    const [last, next] = [terms.at(-1), tokens[index + 1]];
    const value = values.get(start);
    OPAQUE.lastIndex = start;
    const opaque = value ? undefined : OPAQUE.exec(text)?.[0];
    if (value) {
      reached = value.end;
      const said = text.slice(start, reached);
      const isLabel =
        value.sort === "amount" && /^[\d.]+$/.test(said) && last && (last.proper || NUMBERED.has(last.word));
      const isCompound =
        value.sort === "amount" &&
        !value.quantity.unit &&
        !last?.word.startsWith("a") &&
        /^-\p{L}/u.test(text.slice(reached, reached + 2));
      terms.push(
        isCompound
          ? mark(fold(said))
          : isLabel
            ? { ...mark(said), proper: true }
            : { text: said, word: "", key: identityOf(value), value },
      );
    } else if (opaque) {
      reached = start + opaque.length;
      const word = opaque[0] === "`" ? opaque.slice(1, -1) : fold(opaque.replace(/["“”]/g, ""));
      terms.push({ text: opaque, word: `\`${word}`, key: word, proper: true });
    } else if (/^['’]$/.test(written) && tokens[index - 1]?.end === start) {
      if (next?.folded === "s" && next.start === end) reached = next.end;
      terms.push(mark("'s"));
    } else if (!folded) {
      const isHyphen = written === "-" && tokens[index - 1]?.end === start && !(last?.value && values.has(end));
      if (written === "&") terms.push(mark("and"));
      else if (!isHyphen && !/^[.!*_]$/.test(written)) terms.push(mark(written));
    } else if (
      isCapitalised(written) &&
      (TITLES.has(folded) ? next && /^[.\p{Lu}]/u.test(next.text) : last?.proper && COMPANY_FORMS.has(folded))
    ) {
      if (TITLES.has(folded)) terms.push({ text: written, word: folded, key: "the", proper: true });
    } else if (
      (isGrammarWord(folded) || CLOSED.has(folded)) &&
      !(last && isCapitalised(written) && (last.proper || /^.$|^\p{Lu}+$/u.test(written)))
    ) {
      terms.push({ text: written, word: folded, key: folded });
    } else {
      const analysis = dictionary.analyse(folded);
      const opensName =
        next !== undefined &&
        next.start > end &&
        isCapitalised(next.text) &&
        !values.has(next.start) &&
        analysis.form !== "ed";
      // "Bob" and "Grace" are words too.
      const holds = !last && !analysis.plural && HOLDS.test(text.slice(end, end + 40));
      const isNumbered = NUMBERED.has(folded) && /^\d/.test(next?.text ?? "");
      const proper =
        /\d|\p{Ll}\p{Lu}/u.test(written) ||
        (isCapitalised(written) &&
          (last !== undefined || !analysis.known || opensName || isNumbered || holds || names.has(written)));
      const key = folded.length > 1 ? conceptOf(folded, analysis) : `\`${folded}`;
      terms.push({ text: written, word: folded, key, proper, analysis: proper ? undefined : analysis });
    }
  }
  return terms;
}

export function textOf(terms: readonly Term[]): string {
  return terms
    .map(({ text }) => text)
    .join(" ")
    .replace(/ (?=,|'s)/g, "");
}
