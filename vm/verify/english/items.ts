import { dateAt } from "./dates.ts";
import type { Dictionary } from "./dictionary.ts";
import { BE, HEDGES, isGrammarWord } from "./grammar-words.ts";
import { quantityAt } from "./quantities.ts";
import { yearsBetween } from "./ranges.ts";
import type { Choose, Item, Mention, Word } from "./syntax.ts";
import { isAbbreviation, isCapitalised, setOf, type Token } from "./tokens.ts";

const STARTS_VALUE =
  /^(?:\d|[-−–.€$£¥₹₩₽₺]$|(?:us|c|ca|au|nz|hk|s|rs|ad|(?:eur|usd|gbp|chf|jpy|cad|aud|inr|cny|sek|nok|dkk|pln|nzd|ad|rs)\d*|half|negative|first|second|third|tenth|eleventh|twe\w+|\w+day|at|no|a|up|more|greater|higher|larger|over|above|in|upwards|exceeding|less|fewer|lower|smaller|under|below|about|around|approx\w*|roughly|circa|some|close|nearly|almost|just|between|exactly|precisely|minus|before|prior|earlier|after|later|zero|one|two|three|four\w*|five|six\w*|seven\w*|eight\w*|nine\w*|ten|eleven|thirt\w+|fift\w+|ninth|forty|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\w*)$)/;
/** First halves of words that people also write apart, as in "sub genre". */
const PREFIXES = setOf("sub co back nick web e post wheel run north south");
/** Abbreviations that something always follows. */
const LEADING_ABBREVIATIONS = setOf("mr mrs ms dr prof mt approx ca vs gen lt sen rev capt col sgt gov");
const SUBJECT_WORDS = setOf("it its he his she her they their the this there");
/** "€900 a month" is "€900 monthly". */
const RATES = new Map(
  Object.entries({
    year: "yearly annually annual",
    annum: "yearly annually annual",
    month: "monthly",
    week: "weekly",
    day: "daily",
    hour: "hourly",
  }).map(([noun, adverbs]) => [noun, adverbs.split(" ")]),
);
/** Grammar words that, with a capital, make another name of the one before: "Trail Tent Plus". */
const NAME_ENDINGS = setOf("Plus Now Today Too Again");
const QUOTES = /^["“”„‘’'`«»*_]$/;
const CODE = /[\p{L}\p{N}]+(?:(?!\.\p{Lu}\p{Ll})[-/_.@:+][\p{L}\p{N}]+)*/uy;

export function mentionOf(text: string, start: number, end: number, fields: Partial<Mention> = {}): Mention {
  const { candidates = [], quantity, when, span, adjectival, crowded } = fields;
  return {
    kind: "mention",
    folded: "",
    start,
    end,
    text: text.slice(start, end),
    candidates,
    quantity,
    when,
    span,
    adjectival,
    crowded,
  };
}

/** The numbers and dates of a text. A year is both. */
export function valuesIn(text: string, tokens: readonly Token[]): Mention[] {
  const values: Mention[] = [];
  let reached = 0;
  for (const [index, { start, folded, text: written }] of tokens.entries()) {
    if (start < reached || !STARTS_VALUE.test(folded || written)) continue;
    const glued =
      /[\p{L}\p{N}]/u.test(text[start - 1] ?? "") ||
      (/[-/_.]/.test(text[start - 1] ?? "") && tokens[index - 2]?.end === start - 1 && /\d/.test(written));
    if (glued) continue;
    const [date, read] = [dateAt(text, start), quantityAt(text, start)];
    // "One of the" and "one language" only introduce a noun.
    const continues = read && /^[-/]\d/.test(text.slice(read.end, read.end + 2));
    const amount =
      continues || (folded === "one" && read?.end === start + 3 && tokens[index - 1]?.folded !== "has")
        ? undefined
        : read;
    const end = Math.max(date?.end ?? 0, amount?.end ?? 0);
    if (end === 0) continue;
    values.push(
      mentionOf(text, start, end, {
        when: date?.end === end ? date.when : undefined,
        quantity: amount?.end === end ? amount.quantity : undefined,
      }),
    );
    reached = end;
  }
  return values;
}

export function wordOf(token: Token, folded: string, text: string, dictionary: Dictionary): Word {
  const { lemmas, known, noun, nounLemma, plural, verb, verbLemma, form, adjective, adverb } =
    dictionary.analyse(folded);
  const { start, end } = token;
  const hyphenated = text[start - 1] === "-";
  return {
    kind: "word",
    text: token.text,
    folded,
    start,
    end,
    hyphenated,
    lemmas,
    known,
    noun,
    nounLemma,
    plural,
    verb,
    verbLemma,
    form,
    adjective,
    adverb,
  };
}

/** Where an unlisted name that starts at a token ends: a code, or a run of capitalised words. */
function strangeNameEnd(text: string, tokens: readonly Token[], index: number, limit: number): number {
  CODE.lastIndex = tokens[index].start;
  let end = Math.min(limit, tokens[index].start + (CODE.exec(text)?.[0].length ?? 0));
  for (let next = index + 1; next < tokens.length && tokens[next].end <= limit; next++) {
    const token = tokens[next];
    if (token.start < end || (token.text === "." && isAbbreviation(tokens[next - 1].text))) continue;
    if (!token.folded || !isCapitalised(token.text) || (isGrammarWord(token.folded) && token.text.length > 1)) break;
    end = token.end;
  }
  return end;
}

/** Whether a full stop ends a sentence, whatever the case of the letter after it. */
function endsSentence(
  text: string,
  stop: Token,
  before: Token | undefined,
  after: Token | undefined,
  last: Item | undefined,
  choose: Choose,
): boolean {
  if (!after) return true;
  const opens = (after.folded !== "" && !/^\p{Ll}/u.test(after.text)) || QUOTES.test(after.text);
  const isTouching = before?.end === stop.start;
  if (isTouching && last?.kind === "word" && LEADING_ABBREVIATIONS.has(before.folded)) return false;
  const isNamePart = last?.kind === "mention" && last.candidates.some(({ label }) => label.endsWith("."));
  const isFigure = last?.kind === "mention" && (last.quantity ?? last.when) !== undefined;
  const isSubject = SUBJECT_WORDS.has(after.folded);
  if (isTouching && (isAbbreviation(before.text) || isNamePart))
    return opens ? choose(true, stop.start) : isSubject && choose(after.folded !== "the", stop.start);
  if (opens || text === text.toLowerCase() || isSubject) return true;
  if (after.start === stop.end && after.text === "(") return false;
  if (after.text === "(") return choose(true, stop.start);
  // "5 km. long" and "Orm Utd. plays" go on.
  if (after.folded === "" || after.start === stop.end) return false;
  return last?.kind !== "mention" || (!isFigure && choose(false, stop.start));
}

function followsFigure(items: readonly Item[]): boolean {
  const [before, last] = [items.at(-2), items.at(-1)];
  const figure = last?.kind === "word" && last.plural ? before : last;
  return figure?.kind === "mention" && figure.quantity !== undefined;
}

/**
 * Lays a text out as mentions, words and marks. `mentions` are in order and do not overlap. Capitalised words outside
 * them become names that the graph lacks, unless `isCommon` knows them as words.
 */
export function itemsOf(
  text: string,
  tokens: readonly Token[],
  mentions: readonly Mention[],
  dictionary: Dictionary,
  isCommon: (word: Word) => boolean,
  choose: Choose,
): Item[] {
  const items: Item[] = [];
  const isShouted = text === text.toUpperCase();
  let [next, reached] = [0, 0];
  for (const [index, token] of tokens.entries()) {
    if (token.start < reached) continue;
    const [last, before, after] = [items.at(-1), tokens[index - 1], tokens[index + 1]];
    const mark = (folded: string): number => items.push({ kind: "mark", folded, start: token.start, end: token.end });
    const rest = PREFIXES.has(token.folded) ? tokens[index + (after?.text === "-" ? 2 : 1)] : undefined;
    const isFree = rest?.folded && rest.end <= (mentions[next]?.start ?? text.length);
    const prefixed = isFree
      ? wordOf({ ...token, end: rest.end }, token.folded + rest.folded, text, dictionary)
      : undefined;
    if (mentions[next] && mentions[next].start <= token.start) {
      const mention = mentions[next++];
      const opensBracket = mention.text.lastIndexOf("(") > mention.text.lastIndexOf(")") && text[mention.end] === ")";
      // "(1994) Orm" starts inside its own bracket.
      if (last?.folded === "(" && last.end === mention.start && /^[^(]*\)/.test(mention.text)) items.pop();
      // "Before 1950" is a date, and is reached as any date is.
      const isSpan = last?.kind === "word" && last.form === "ed" && last.folded !== "had" && yearsBetween(mention);
      if (isSpan || (mention.when && /before|after/.test(mention.when.bound)))
        items.push(wordOf(token, "in", text, dictionary));
      items.push(mention);
      reached = mention.end + (opensBracket ? 1 : 0);
    } else if (
      /^['’]$/.test(token.text) &&
      before?.end === token.start &&
      last &&
      (after?.folded === "s"
        ? after.start === token.end
        : /s$/i.test(before.text) && !/(^|\s)['‘]/.test(text.slice(0, token.start)))
    ) {
      mark("'s");
      if (after?.folded === "s") reached = after.end;
    } else if (token.text === ".") {
      if (endsSentence(text, token, before, after, last, choose)) mark(".");
    } else if (!token.folded) {
      const joins = token.text === "-" && before?.end === token.start && after?.start === token.end;
      if (token.text === "&") items.push(wordOf(token, "and", text, dictionary));
      else if (token.text === "#" && mentions[next]?.start === token.end) continue;
      else if (!joins && !QUOTES.test(token.text)) mark(token.text);
    } else if (
      token.folded === "no" &&
      after?.text === "." &&
      mentions[next]?.quantity &&
      mentions[next].start <= after.end + 1
    ) {
      items.push(wordOf(token, "number", text, dictionary));
      reached = after.end;
    } else if (prefixed && isCommon(prefixed)) {
      items.push(prefixed);
      reached = prefixed.end;
    } else if (token.folded === "out" && after?.folded === "of" && BE.has(last?.folded ?? "")) {
      items.push(wordOf(token, "not", text, dictionary), wordOf(after, "in", text, dictionary));
      reached = after.end;
    } else if (/^(a|an|per|each|every)$/.test(token.folded) && RATES.has(after?.folded) && followsFigure(items)) {
      items.push({
        ...wordOf({ ...token, end: after.end }, "annually", text, dictionary),
        lemmas: RATES.get(after.folded) ?? [],
      });
      reached = after.end;
    } else if (token.folded === "each" && followsFigure(items) && after?.folded !== "of") {
      items.push({ ...wordOf(token, "singly", text, dictionary), lemmas: ["each"] });
    } else if (token.folded === "commonly" && /^(known|called|referred|abbreviated)$/.test(after?.folded)) {
    } else if (token.folded === "aka") {
      items.push(wordOf(token, "known", text, dictionary), wordOf(token, "as", text, dictionary));
    } else if (/n$/.test(token.folded) && /^['’]t\b/.test(text.slice(token.end, token.end + 3))) {
      const verb = { can: "can", won: "will", shan: "shall" }[token.folded] ?? token.folded.slice(0, -1);
      items.push(wordOf(token, verb, text, dictionary), wordOf(token, "not", text, dictionary));
      reached = token.end + 2;
    } else {
      const word = wordOf(token, token.folded, text, dictionary);
      const opensSentence = !last || /^[.!?]$/.test(last.folded);
      const shouted = token.text.length > 1 && token.text === token.text.toUpperCase() && !isShouted;
      const endsName = NAME_ENDINGS.has(token.text) && last?.kind === "mention";
      const isGrammar =
        (isGrammarWord(word.folded) || HEDGES.has(word.folded)) && !(shouted && word.folded !== "not") && !endsName;
      const looksNamed =
        /\d/.test(token.text) || text[token.end] === "@"
          ? !word.known
          : isCapitalised(token.text) && !isShouted && !(opensSentence && word.known);
      if (isGrammar || !looksNamed || isCommon(word)) items.push(word);
      else {
        reached = strangeNameEnd(text, tokens, index, mentions[next]?.start ?? text.length);
        items.push(mentionOf(text, token.start, reached));
      }
    }
  }
  return items;
}
