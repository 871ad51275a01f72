export interface Span {
  readonly start: number;
  readonly end: number;
}

/** A run of letters and digits, or one other character. */
export interface Token extends Span {
  readonly text: string;
  /** Lower case with no accents; empty for punctuation. */
  readonly folded: string;
}

const LETTERS: Readonly<Record<string, string>> = {
  ß: "ss",
  ø: "o",
  ł: "l",
  đ: "d",
  æ: "ae",
  œ: "oe",
  ı: "i",
  ð: "d",
  þ: "th",
  ħ: "h",
};

export function fold(text: string): string {
  const lower = text.toLowerCase();
  if (!/[^ -~]/.test(lower)) return lower;
  return lower
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .replace(/[ßøłđæœıðþħ]/g, (letter) => LETTERS[letter]);
}

/** The letters and digits of a name, so that "A.F.C. Köln" and "AFC Koln" compare equal. */
export function squash(text: string): string {
  return fold(text).replace(/[^\p{L}\p{N}]/gu, "");
}

export function wordsOf(text: string): string[] {
  return fold(text).match(/[\p{L}\p{N}]+/gu) ?? [];
}

export function tokenise(text: string): Token[] {
  const tokens: Token[] = [];
  for (const match of text.matchAll(/([\p{L}\p{N}][\p{L}\p{N}\p{M}]*)|\S/gu)) {
    const start = match.index;
    tokens.push({ text: match[0], folded: match[1] ? fold(match[0]) : "", start, end: start + match[0].length });
  }
  return tokens;
}

/** What a sticky pattern matches at an offset. */
export function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

export function isCapitalised(text: string): boolean {
  return text[0] !== text[0].toLowerCase();
}

export function setOf(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/));
}

const ABBREVIATIONS = setOf(
  "mr mrs ms dr prof st mt ft jr sr no nr vs inc ltd co corp approx ca sq ave blvd rd gen lt sen rev dept est fig vol bros univ mk capt col sgt gov hon",
);

/** Whether a full stop after this word need not end the sentence. */
export function isAbbreviation(word: string): boolean {
  return /^\p{L}$/u.test(word) || ABBREVIATIONS.has(word.toLowerCase());
}

/** The sentences of a paragraph. */
export function sentencesOf(text: string): Span[] {
  const sentences: Span[] = [];
  let start = text.search(/\S/);
  if (start < 0) return sentences;
  for (const match of text.matchAll(/(?<![.!?])([.!?]+["”’')\]]*)\s+(?=[^\p{Ll}\s])/gu)) {
    const before = /[\p{L}\p{N}]*$/u.exec(text.slice(Math.max(start, match.index - 12), match.index))?.[0] ?? "";
    if (match[1] === "." && isAbbreviation(before)) continue;
    sentences.push({ start, end: match.index + match[1].length });
    start = match.index + match[0].length;
  }
  return [...sentences, { start, end: text.trimEnd().length }];
}
