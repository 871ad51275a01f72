import { isGrammarWord } from "../verify/english/grammar-words.ts";
import { type Span, sentencesOf } from "../verify/english/tokens.ts";

/** "Owner: " at the start of a line, or "Owner — ". */
export const LABEL = /^([\p{L}`][^:\n.!?;"“]{0,48}?)(?::| [–—]) +(?=\S)/u;
const CLAUSE_NUMBER = /^(?:\d{1,2}(?:\.\d{1,2})+\.? +(?=\p{Lu}\p{Ll})|\([a-z]{1,3}\) +|\[[ xX]\] +|\[![A-Z]+\]\s*)/u;
const ENDS_SENTENCE = /[.!?]["”’')\]]*\s*$/;

/** Whether a line ends what it says, though no full stop shows it. */
function standsAlone(line: string, next: string, isUnpunctuated: boolean): boolean {
  if (CLAUSE_NUMBER.test(next) && /[.:;]\s*$/.test(line)) return true;
  const last = line.trimEnd().slice(line.trimEnd().lastIndexOf(" ") + 1);
  if (last.endsWith(",") || isGrammarWord(last) || /^\s*\p{Ll}/u.test(next)) return false;
  return isUnpunctuated || (LABEL.test(next) && (LABEL.test(line) || line.length < 50)) || isShouted(line, next);
}

function isShouted(line: string, next: string): boolean {
  return /\p{Lu}{4}/u.test(line) && line === line.toUpperCase() && next !== next.toUpperCase();
}

/** The runs of lines that belong together: hard-wrapped prose is one run, and a fact on each line is many. */
export function passagesOf(text: string): Span[] {
  const lines = text.split("\n");
  const isUnpunctuated = lines.every((line) => !ENDS_SENTENCE.test(line.slice(-8)));
  const passages: Span[] = [];
  let [start, end] = [0, -1];
  for (const [index, line] of lines.entries()) {
    end += line.length + 1;
    if (index + 1 < lines.length && !standsAlone(line, lines[index + 1], isUnpunctuated)) continue;
    passages.push({ start, end });
    start = end + 1;
  }
  return passages;
}

/** The sentences of a passage. One does not end inside a code span, and may end in "Ltd." or "Plan B." */
export function sentencesIn(text: string, { start, end }: Span): Span[] {
  const passage = text.slice(start, end);
  const skipped = CLAUSE_NUMBER.exec(passage)?.[0].length ?? 0;
  const masked = passage
    .slice(skipped)
    .replace(/`[^`]*`/g, (code) => "X".repeat(code.length))
    .replace(
      /(?:\b(?:Inc|Ltd|Co|Corp|[A-Z]|[ap]\.m)|\d ?[a-z])\.(?=\s+(?:The|It|Its|He|She|They|This|We|Our|In|A|There)\s)|\d ?[a-z]\.(?=\s)/g,
      (ending) => `${"X".repeat(ending.length - 1)}!`,
    );
  const shift = start + skipped;
  return sentencesOf(masked).map((span) => ({ start: span.start + shift, end: span.end + shift }));
}

/** Whether a passage that stands by itself looks like a title: a few words, and no full stop. */
export function isTitle(text: string): boolean {
  return text.length <= 60 && !/[.!?,;\n]$|: |\n/.test(text) && text.split(" ").length <= 7;
}
