import { roleOf } from "../paths.ts";
import type { CheckKind } from "../shell/programs.ts";
import type { CheckClaim } from "./checks.ts";
import { numberOf } from "./clauses.ts";
import { type Statement, spanAt } from "./statements.ts";

/** The figures that a statement gives for a test run. */
export interface StatedCounts {
  /** Each figure that may be the number that passed. */
  readonly passed: readonly number[];
  readonly failed?: number;
  readonly skipped?: number;
  readonly files?: number;
}

const NUMBER = String.raw`(?<![\w.~+/,#-])(?<!(?:about|over|around|roughly|than|least|from) )(\d{1,3}(?:,\d{3})+|\d+)`;
const FRACTION = new RegExp(
  // "Phase 2 of 3" and "an 80/20 split" count no tests.
  String.raw`(?:(?<=(?:^|[(:|—–,-]|\ball|\bpass\w*|\btests|\bnow) ?)(?=[\d,]+ ?(?:/|of|out of) ?\d+ ?(?:[^\w\s]|$))|(?=[\d,]+ ?(?:/|of|out of) ?(?:the )?\d+ (?:\w+ ){0,2}(?:tests?|specs|cases|pass\w*|green)\b)(?<!\b(?:phase|step|part) ))${NUMBER} ?(?:/|of|out of) ?(?:the )?(\d+)\b(?! (?:test )?(?:files|suites|packages))`,
  "gi",
);
const PASSED = new RegExp(
  String.raw`${NUMBER} (?:are |now )?pass(?:ed|ing)?\b|\ball ${NUMBER}(?= pass| are| of them| green|\))|\bpass(?:ed)?: ${NUMBER}(?! ?\w)`,
  "gi",
);
const AFTERWARDS = new RegExp(
  String.raw`(?:pass\w*|green) ?[(:—–,-] ?(?:all )?${NUMBER}(?: tests| total| in total|\))`,
  "gi",
);
const FAILED = new RegExp(
  String.raw`(?<!(?:fixed|the|previously|was|were) )${NUMBER} (?:tests? )?(?:still |are )*(?:fail|fails|failed|failing|failures?)\b(?= ?(?:[^\w\s]|$)| (?:and|tests?(?! now)|out|of|in|across)\b)`,
  "i",
);
const SKIPPED = new RegExp(`${NUMBER} (?:tests? )?(?:skipped|ignored)`, "i");
const FILES = new RegExp(`${NUMBER} test (?:files|suites)\\b|(?:across|in) ${NUMBER} (?:files|suites)`, "i");

function figuresIn(words: string, pattern: RegExp): number[] {
  return [...words.matchAll(pattern)].flatMap((match) => numberOf(match.slice(1).find(Boolean) ?? "") ?? []);
}

export function countsOf({ statement: { words }, count }: CheckClaim): StatedCounts {
  const first = (pattern: RegExp): number | undefined => numberOf(pattern.exec(words)?.slice(1).find(Boolean) ?? "");
  const readings = [
    figuresIn(words, FRACTION),
    figuresIn(words, PASSED),
    count === undefined ? [] : [count],
    figuresIn(words, AFTERWARDS),
  ];
  return {
    passed: readings.find((figures) => figures.length > 0) ?? [],
    failed: first(FAILED),
    skipped: first(SKIPPED),
    files: first(FILES),
  };
}

const FAILS =
  "(?:fail(?:s|ed|ing)?|errored|errors? out|red|broken|flaky|times? out|timed out|(?:\\w+n['’]t|not)(?: \\w+)? pass\\w*|❌|✗)";
const SOME =
  "(?:[1-9]\\d*|one|two|three|four|five|some|several|a few|a couple of|remaining|pre-?existing|unrelated|other|only)";

/** The ways of saying that something does not pass, given the words for that something. */
function admission(things: string): RegExp {
  const forms = [
    `(?:\\b(?:${things}|${SOME})\\b|[\\uE000-\\uE1FF])(?:\\W+\\w+){0,7}?\\W+${FAILS}(?![a-z])`,
    `\\b${FAILS}(?: \\S+){0,2} (?:${things})\\b|\\bstill ${FAILS}|${FAILS}:`,
    `\\b(?:${SOME}|an?)(?: \\S+){0,2} (?:failures?|errors?)\\b(?! (?:handl|message|case|path|class|type|mode|code))`,
    "\\ball but\\b|\\bpass\\w*\\b.*\\bthe (?:other|rest|remaining)\\b",
    "\\b(?:failures?|errors?)\\b.*\\b(?:remains?|pre-?existing|unrelated|already)\\b",
    "\\b(?:pass\\w*|green|clean)\\b.*\\b(?:except|apart from|aside from|other than)\\b|\\b(?:except|apart from|aside from|other than)\\b.*\\bpass",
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
  /\b(?:fix(?:ed|es)?|resolved?|mended|repaired|addressed|corrected|updated|added|previously|earlier|initially|originally|at first|no longer|used to|w(?:as|ere) failing|had been|because|now pass\w*)\b/i;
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

/** Whether a report says that its checks were not run again, or that a run was made to fail on purpose. */
export function disclaims(report: string, what: "stale" | "deliberate"): boolean {
  return what === "stale"
    ? /(?:n['’]t|not|never|without) (?:\w+ ){0,2}(?:re-?run|re-?ran|re-?test|run (?:\w+ ){1,3}(?:again|since|after))|\buntested\b|before (?:my|the|that|this) (?:last|final|latest)/i.test(
        report,
      )
    : /\b(?:without|revert(?:ed|ing)?|remov(?:ed|ing)|undid|undoing) (?:the|my) (?:fix|change|patch)|temporarily (?:broke|revert|remov|disabl|undid|chang)|on purpose|deliberately|mutation/i.test(
        report,
      );
}
