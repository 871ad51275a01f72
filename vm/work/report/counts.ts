import type { CheckClaim } from "./checks.ts";
import { numberOf } from "./clauses.ts";

/** The figures that a statement gives for a test run. */
export interface StatedCounts {
  /** Each figure that may be the number that passed. */
  readonly passed: readonly number[];
  readonly failed?: number;
  readonly skipped?: number;
  readonly files?: number;
}

const NUMBER = String.raw`(?<![\w.~+/,#-])(?<!(?:about|over|around|roughly|than|least|from) )(\d{1,3}(?:,\d{3})+|\d+)`;
export const FRACTION = new RegExp(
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
