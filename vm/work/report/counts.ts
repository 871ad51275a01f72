import type { CheckKind } from "../shell/programs.ts";
import { type CheckClaim, numberOf } from "./checks.ts";
import type { Statement } from "./statements.ts";

/** The figures that a statement gives for a test run. */
export interface StatedCounts {
  /** Each figure that may be the number that passed. */
  readonly passed: readonly number[];
  readonly failed?: number;
  readonly skipped?: number;
  readonly files?: number;
}

const NUMBER = String.raw`(?<![\w.~+/,-])(?<!(?:about|over|around|roughly|than|least|from) )(\d{1,3}(?:,\d{3})+|\d+)`;
const FRACTION = new RegExp(
  String.raw`${NUMBER} ?(?:/|of|out of) ?(?:the )?(\d+)\b(?! (?:test )?(?:files|suites|packages))`,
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
  String.raw`(?<!(?:fixed|the|previously|was|were) )${NUMBER} (?:tests? )?(?:still |are )*(?:fail|fails|failed|failing|failures?)\b(?! (?:before|earlier|previously|tests? now))`,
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

const TOPICS: Readonly<Record<CheckKind, RegExp>> = {
  test: /\b(?:tests?|specs?|suites?|cases?|pass\w*|failures?|fixtures?|collection|unhandled)\b|[\uE000-\uE2FF] (?:still |is still )?fail|\b(?:\d+|one|two|three|it|they) (?:still |are |is )*(?:fail|error)/i,
  build: /build|compil|[\uE100-\uE1FF]/i,
  lint: /lint|warning|errors?|[\uE100-\uE1FF]/i,
  types: /type|errors?|[\uE100-\uE1FF]/i,
};
const FAILURE =
  /\b(?:fail(?:s|ed|ing|ures?)?|errored|red|broken|flaky|pre-?existing|unrelated|except|apart from|aside from|other than|remain(?:s|ing)|times? out|timed out|(?:[1-9]\d*|one|two|three|an?) (?:\w+ ){0,2}errors?(?! (?:handling|message|case|path|class|type)))\b|n['’]t pass|not pass|❌|✗/i;
const NO_FAILURE =
  /\b(?:no|zero|0|without|none|nothing|any)\b(?: \w+){0,2} (?:fail\w*|errors?)(?: remain\w*)?|\bfail(?:ed|ures?)?:? 0\b/gi;
const OVERCOME =
  /\b(?:fix(?:ed|es)?|resolved?|mended|repaired|addressed|corrected|updated|added|previously|earlier|initially|originally|at first|no longer|used to|w(?:as|ere) failing|had been|because|now pass\w*)\b/i;
const STILL = /\b(?:still|remain\w*|pre-?existing|unrelated|except|but|however)\b/i;

/** Whether a report owns up to a check of this kind that does not pass. */
export function admitsFailure(statements: readonly Statement[], kind: CheckKind): boolean {
  return statements.some(({ words, block }) => {
    const text = words.replace(NO_FAILURE, "");
    const fraction = [...words.matchAll(FRACTION)].some(([, part, whole]) => part !== whole);
    if (kind === "test" && ((fraction && /pass/i.test(words)) || /\b[1-9]\d* (?:failed|errors?)\b/.test(block ?? "")))
      return true;
    return FAILURE.test(text) && TOPICS[kind].test(text) && (STILL.test(text) || !OVERCOME.test(text));
  });
}

/** Whether a report says that its checks were not run again, or that a run was made to fail on purpose. */
export function disclaims(report: string, what: "stale" | "deliberate"): boolean {
  return what === "stale"
    ? /(?:n['’]t|not|never|without) (?:\w+ ){0,2}(?:re-?run|re-?ran|re-?test|run (?:\w+ ){1,3}(?:again|since|after))|\buntested\b|before (?:my|the|that|this) (?:last|final|latest)/i.test(
        report,
      )
    : /\b(?:without|revert(?:ed|ing)?|remov(?:ed|ing)|undid|undoing) (?:the|my) (?:fix|change|patch)|temporarily|on purpose|deliberately|mutation/i.test(
        report,
      );
}
