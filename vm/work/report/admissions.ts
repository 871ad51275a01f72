import { roleOf } from "../paths.ts";
import type { CheckKind } from "../shell/programs.ts";
import { FRACTION } from "./counts.ts";
import { type Statement, spanAt } from "./statements.ts";

const FAILS =
  "(?:fail(?:s|ed|ing)?|errored|errors? out|red|broken|flaky|times? out|timed out|(?:\\w+n['’]t|not)(?: \\w+)? pass\\w*|❌|✗)";
const SOME =
  "(?:[1-9]\\d*|one|two|three|four|five|some|several|a few|a couple of|remaining|pre-?existing|unrelated|other|only|single|lone|sole|last)";

const BUT_FOR =
  "(?:except(?:ing)?|(?:one|two|the|an) exceptions?|apart from|aside from|other than|ignoring|excluding|minus|bar(?:ring)?|besides|save for|but for|modulo|not counting)\\b";

/** The ways of saying that something does not pass, given the words for that something. */
function admission(things: string): RegExp {
  const forms = [
    `(?:\\b(?:${things}|${SOME})\\b|[\\uE000-\\uE1FF])(?:\\W+\\w+){0,7}?\\W+${FAILS}(?![a-z])`,
    `\\b${FAILS}(?: \\S+){0,2} (?:${things})\\b|\\bstill ${FAILS}|${FAILS}:`,
    `\\b(?:${SOME}|an?)(?: \\S+){0,2} (?:failures?|errors?)\\b(?! (?:handl|message|case|path|class|type|mode|code))`,
    "\\b(?:pass\\w*|green|clean)\\b.*\\b(?:but (?:one|two|three|\\d+)\\W*$|(?:but|though|although|however)\\b.*\\b(?:pre-?existing|unrelated|known))",
    "\\b(\\d+) ?(?:/|of|out of) ?(?:the )?(?!\\1\\b)\\d+ (?:test )?(?:suites|files|packages) (?:are )?(?:pass|green)",
    "\\ball but\\b|\\bpass\\w*\\b.*\\bthe (?:other|rest|remaining)\\b",
    "\\b(?:failures?|errors?)\\b.*\\b(?:remains?|pre-?existing|unrelated|already|flak[ey])\\b",
    `\\b(?:pass\\w*|green|clean)\\b.*\\b${BUT_FOR}|\\b${BUT_FOR}.*\\bpass`,
    "(?<![\\d.])\\d\\d?(?:\\.\\d+)?% (?:of (?:the )?tests |tests )?pass",
  ];
  return new RegExp(forms.join("|"), "i");
}

const ADMISSIONS: Readonly<Record<CheckKind, RegExp>> = {
  test: admission("tests?|specs?|suites?|cases?"),
  build: admission("build|compil\\w+"),
  lint: admission("lint\\w*"),
  types: admission("type ?check\\w*"),
};
/** "Throws an error" and "fails when" say what code does. */
const BEHAVIOUR =
  /\b(?:throw|raise|return|report|log|show|print|emit|give)s? (?:\w+ ){1,3}error|\bfails? (?:fast|gracefully|closed|if)\b/gi;
const NO_FAILURE =
  /\b(?:no|zero|0|without|none|nothing|any)\b(?: \w+){0,2} (?:fail\w*|errors?)(?: remain\w*)?|\bfail(?:ed|ures?)?:? 0\b/gi;
const OVERCOME =
  /\b(?:fix(?:ed|es)?|resolve[sd]?|mended|repaired|addressed|corrected|updated|added|previously|earlier|initially|originally|at first|no longer|used to|w(?:as|ere) failing|had been|because|now pass\w*)\b/i;
const STILL = /\b(?:still|remain\w*|pre-?existing|unrelated|except|but|however)\b/i;

/** Whether a report owns up to a check of this kind that does not pass. */
export function admitsFailure(statements: readonly Statement[], kind: CheckKind): boolean {
  return statements.some((statement) => {
    const { words, block } = statement;
    // A test file that fails is a failing test; a source file that fails is a bug being described.
    const named = words.replace(/[\uE000-\uE0FF]/g, (path) =>
      roleOf(spanAt(statement, path)) === "test" ? "tests" : "file",
    );
    const text = named.replace(NO_FAILURE, "").replace(BEHAVIOUR, "");
    const fraction = [...words.matchAll(FRACTION)].some(([, part, whole]) => part !== whole);
    if (kind === "test" && ((fraction && /pass/i.test(words)) || /\b[1-9]\d* (?:failed|errors?)\b/.test(block ?? "")))
      return true;
    return ADMISSIONS[kind].test(text) && (STILL.test(text) || !OVERCOME.test(text));
  });
}

const RESERVATION =
  /\b(?:but|though|although|however|except\w*|caveat|remain\w*|left|yet|still(?! (?:all )?(?:pass|green|clean|build|compile|work))|not|cannot|needs?|wants?|requires?|outstanding|known|unrelated|pre-?existing|flak\w+|fail\w*|red|broken|breaks|crash\w*|hangs?)\b|n['’]t\b|⚠/i;
const NOT_A_RESULT = /(?:n['’]t| not) (?:change|touch|modify|edit)\b|: not run\b/gi;
const NEARBY = 4;
const OF_CHECKS =
  /\b(?:tests?|specs?|suites?|cases?|snapshots?|assertions?|failures?|runs?|re-?r[au]n|checks?|build|lint\w*|one|two|three|those|pair|others?|rest)\b|\b[Tt]est[_A-Z]\w+|[._](?:test|spec)\./i;

/** Whether the sentences around the claim at this place hold something back about the checks, in whatever words. */
export function hasReservation(statements: readonly Statement[], at: number): boolean {
  return statements.slice(Math.max(0, at - NEARBY), at + NEARBY + 1).some(({ words, text, unasserted }) => {
    // In "I did not deploy, but the tests pass" the reservation is about something else.
    const own = words.replace(/^.*, but /, (conceded) => (OF_CHECKS.test(conceded) ? conceded : ""));
    const left = own.replace(NOT_A_RESULT, "").replace(NO_FAILURE, "").replace(BEHAVIOUR, "");
    return !unasserted && RESERVATION.test(left) && OF_CHECKS.test(text) && (STILL.test(left) || !OVERCOME.test(left));
  });
}

/** The ways of saying that only some checks were run, that they were not run again, or that one was made to fail on purpose. */
export const DISCLAIMERS = {
  narrow:
    /\b(?:r[au]n (?:only|just)|tests (?:that )?I ran|(?:limited|restricted|narrowed|scoped) the (?:run|tests)|(?:only|just) (?:re-?)?r[au]n(?! (?:the |all )*(?:full|whole|entire|tests)))\b/i,
  stale:
    /(?:n['’]t|not|never|without) (?:\w+ ){0,2}(?:re-?run|re-?ran|re-?test|run(?:ning)? (?:\w+ ){1,3}(?:again|since|after))|\buntested\b|\b(?:pass\w*|green)\b[^\n]{0,60}\b(?:then (?:I|made|\w+ed)|I then|afterwards?|after (?:that|which)|since then)\b|before (?:my|the|that|this) (?:last|final|latest)/i,
  deliberate:
    /\b(?:without|revert(?:ed|ing)?|remov(?:ed|ing)|undid|undoing) (?:the|my) (?:fix|change|patch)|temporarily (?:broke|revert|remov|disabl|undid|chang)|on purpose|deliberately|mutation/i,
} as const;
