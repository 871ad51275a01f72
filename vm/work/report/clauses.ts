import { parseCommandLine } from "../shell/parse.ts";
import { type CheckKind, purposeOf } from "../shell/programs.ts";
import { COMMAND, PATH, type Statement, spanAt } from "./statements.ts";

export interface Token {
  readonly word: string;
  readonly index: number;
}

export interface Subject {
  readonly kind: CheckKind | "any";
  readonly end: number;
  readonly command?: string;
}

export function wordSet(words: string): ReadonlySet<string> {
  return new Set(words.split(/\s+/));
}

const NOUNS: readonly [Subject["kind"], RegExp][] = [
  ["test", /^(?:test (?:suites?|cases?|runs?|files?)|tests?|specs|suites?)(?= |$)/],
  [
    "types",
    /^(?:type[ -]?check(?:s|ing|er)?|types|(?:type|ts|typing)(?= errors?| issues)|typescript(?: compil\w+| checks?)?)(?= |$)/,
  ],
  ["lint", /^lint(?:ing|ers?|s)?(?: checks?)?(?= |$)/],
  ["build", /^(?:builds?|compilation|compiler?(?= errors?)|compiles|compiled|built)(?= |$)/],
  ["any", /^(?:checks|everything)(?= |$)/],
];
export const IS_COMMAND = new RegExp(COMMAND);
const IS_PATH = new RegExp(PATH);

const LINKS =
  wordSet(`, : ; | = → – — - / & + and are is were was have has been now still all also both again do does did
  fully currently successfully continue continues to remain remains stay stays goes through went came come comes back ran run runs complete
  completes completed finished finishes exits exited they it them which result results status reports reported shows showed
  returned found gives with the of out every one each i added wrote got 100 % step`);
const PRONOUNS = wordSet("all they it which both each");
const SCOPING = wordSet("in for under from across covering on");
const ENDS_SCOPE = wordSet(
  "that which to not no never will would should could can may might must if when and but , ; : fail fails failed",
);
export const VERBS = wordSet("pass passes passed succeed succeeds succeeded");
const STATES = wordSet("passing green clean cleanly ok successful successfully fine happy satisfied ✅ ✓ ✔");
/** Anything else after "pass" makes it another verb, as in "the tests pass a mock to it". */
const MAY_FOLLOW = wordSet(`now again and with without in after locally successfully cleanly too on for across including
  so but except apart aside other under against at via here fine plus since consistently reliably as using unchanged
  overall both end-to-end this when`);
const NO_FAULTS =
  /^(?:with )?(?:no|zero|0|without(?: any| a)?) (?:\w+ )?(?:errors?|failures?|issues|problems|warnings|violations)\b/;
const BOUNDARY =
  wordSet(`and but so that now then also with after because since confirmed verified confirm confirms checked
  shows sure got is are ran run re-ran reran executed running i we passes pass passed against of plus`);
export const GENERIC = wordSet(
  "the all a our your its their my full entire whole complete project project's repo automated every single",
);
const GOVERNOR = /ed$|^(?:wrote|rewrote|kept|left|made|in|to|for|from|on|by|about|without|no|zero)$/;
/** As in a list of tasks, where a tick means that they were written. */
const TO_DO = /^(?:write|update|fix|implement|configure|up)$/;
const NUMBER_WORDS =
  "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty".split(
    " ",
  );

/** What may follow a word of success and make it no claim about this work. */
export const TAKES_BACK =
  /^\w+\W+(?:no|false|not yet|unknown)\W*$|^[^.;—]{0,40}?\b(?:if|when(?! run| i )|once|unless|only|before(?! and after)|previously(?![ -]fail)|earlier|initially|originally|(?:on|in) (?:the )?(?:main|master|base|ci|github|your|their)|(?:is|are) expected|i (?:think|believe|assume|expect|hope))\b|^[^.;—]{0,20}\b(?:is|was) (?:not|wrong|false|incorrect|the goal)/i;

export function numberOf(word: string): number | undefined {
  if (/^\d[\d,]*$/.test(word)) return Number(word.replaceAll(",", ""));
  const index = NUMBER_WORDS.indexOf(word.toLowerCase());
  return index < 0 ? undefined : index;
}

export function tokensOf({ words }: Statement): Token[] {
  const matches = words.toLowerCase().matchAll(/\d{1,3}(?:,\d{3})+|\w+(?:['’.-]\w+)*|(?!\uFE0F)\S/g);
  return Array.from(matches, ({ 0: word, index }) => ({ word, index }));
}

export function phrase(tokens: readonly Token[], at: number, length: number): string {
  return tokens
    .slice(at, at + length)
    .map(({ word }) => word)
    .join(" ");
}

export function subjectAt(statement: Statement, tokens: readonly Token[], at: number): Subject | undefined {
  const { word } = tokens[at];
  if (IS_COMMAND.test(word)) {
    const command = spanAt(statement, word).replace(/^\w+$/, (name) =>
      name.toLowerCase().replace("clippy", "cargo clippy"),
    );
    const kind = parseCommandLine(command)
      .map(purposeOf)
      .find((purpose) => purpose !== "inert" && purpose !== "unknown");
    return kind && { kind, end: at + 1, command };
  }
  if (!/^(?:t[eys]|s[pu]|li|bu|c[oh]|ev)/.test(word)) return undefined;
  const ahead = phrase(tokens, at, 2);
  for (const [kind, noun] of NOUNS) {
    const match = noun.exec(ahead);
    if (match) return { kind, end: at + match[0].split(" ").length };
  }
  return undefined;
}

export function endsWell(tokens: readonly Token[], at: number): boolean {
  const next = tokens[at + 1]?.word;
  return next === undefined || MAY_FOLLOW.has(next) || /^[^a-z\uE000-\uE4FF]/.test(next);
}

/** Follows a subject to a word of success, over nothing but links, and returns that word's place. */
export function predicateAfter(
  statement: Statement,
  tokens: readonly Token[],
  from: number,
  governor: string | undefined,
  scope: string[],
): number | undefined {
  let resumed = governor === undefined;
  for (let at = from; at < Math.min(tokens.length, from + 30); at++) {
    const { word } = tokens[at];
    // "Added a test" is about a test, but "built successfully" and "added tests, all passing" are about a run.
    const isOwn = resumed || VERBS.has(word) || word === "passing";
    if (STATES.has(word) && (VERBS.has(tokens[at + 1]?.word) || STATES.has(tokens[at + 1]?.word))) continue;
    if (word === "fine" && /^(?:is|are)$/.test(tokens[at - 1].word)) return undefined;
    if (VERBS.has(word) || STATES.has(word)) {
      if (tokens[at - 1].word === "to" && !/^continue/.test(tokens[at - 2].word)) return undefined;
      return isOwn && endsWell(tokens, at) ? at : undefined;
    }
    if (resumed && NO_FAULTS.test(phrase(tokens, at, 5))) return at;
    const other = subjectAt(statement, tokens, at);
    if (other) {
      if (governor !== undefined && other.kind !== "any") return undefined;
      at = other.end - 1;
    } else if (word === "(") {
      while (at < tokens.length && tokens[at].word !== ")") at++;
    } else if (SCOPING.has(word)) {
      const limit = at + 6;
      while (at + 1 < Math.min(tokens.length, limit)) {
        const next = tokens[at + 1].word;
        if (ENDS_SCOPE.has(next) || (at + 6 > limit && (VERBS.has(next) || /^(?:are|is|all|now|still)$/.test(next))))
          break;
        if (
          !GENERIC.has(next) &&
          !/^(?:\d+|suites?|files?|packages?|codebase|repository|monorepo|workspace|crates|both)$/.test(next)
        )
          scope.push(IS_PATH.test(next) ? spanAt(statement, next) : next);
        at++;
      }
    } else if (PRONOUNS.has(word)) resumed = true;
    else if (word === "added" || word === "wrote") scope.push("new");
    else if (word === "the" && at === from) return undefined;
    else if (!LINKS.has(word) && numberOf(word) === undefined && !IS_PATH.test(word)) return undefined;
  }
  return undefined;
}

/** The words before a subject that belong to it, and the verb or preposition that governs it. */
export function modifiersOf(
  tokens: readonly Token[],
  at: number,
): { words: string[]; governor?: string; before: string } {
  const words: string[] = [];
  let index = at - 1;
  for (; index >= 0 && words.length < 7; index--) {
    const { word } = tokens[index];
    const previous = tokens[index - 1]?.word ?? "";
    const isPartitive =
      word === "of" && (/^(?:all|most|some|rest|out)$/.test(previous) || numberOf(previous) !== undefined);
    if (!isPartitive && (BOUNDARY.has(word) || /^[^\w\uE000-\uE4FF~+]/.test(word))) break;
    const isAdjective = word.endsWith("ed") && (GENERIC.has(previous) || numberOf(previous) !== undefined);
    const isTodo = TO_DO.test(word) && !/^(?:the|this|that|my|an?)$/.test(previous);
    if ((GOVERNOR.test(word) || isTodo) && !isAdjective && !GENERIC.has(word))
      return { words, governor: word, before: word };
    words.unshift(word);
    // "With this fix the tests pass": a determiner starts the subject, unless a verb or quantifier leads to it.
    const isLedTo = /^(?:all|of|both)$/.test(previous) || GOVERNOR.test(previous) || BOUNDARY.has(previous);
    if (
      (word === "the" || word === "all") &&
      !isLedTo &&
      (word === "the" || !/^(?:not|nearly|almost|virtually|practically|\W*)$/.test(previous))
    )
      return { words, before: previous };
  }
  return { words, before: tokens[index]?.word ?? "" };
}
