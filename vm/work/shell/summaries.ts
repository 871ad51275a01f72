import { stripVTControlCharacters } from "node:util";
import type { CheckKind } from "./programs.ts";

/** A test runner's own account of a run. */
export interface Summary {
  readonly runner: string;
  /** Each figure that "so many passed" could fairly mean, the usual one first. Empty where the runner gives none. */
  readonly passed: readonly number[];
  readonly failed: number;
  /** Faults outside any test: files that did not load, broken fixtures, unhandled rejections. */
  readonly errors: number;
  readonly skipped: number;
  readonly files?: number;
  /** The runner's words. */
  readonly text: string;
}

type Reader = [cues: readonly string[], read: (output: string) => Summary | undefined];

function tally(text: string, label: string): number {
  return [...text.matchAll(new RegExp(`(\\d+) (?:${label})\\b`, "g"))].reduce(
    (sum, [, count]) => sum + Number(count),
    0,
  );
}

function linesOf(output: string, pattern: RegExp): string[] {
  return (output.match(pattern) ?? []).map((line) =>
    line
      .replace(/^[\s=]+/, "")
      .replace(/\s+/g, " ")
      .replace(/ =+ ?$/, ""),
  );
}

/** A workspace prints one summary for each package, and either the sum or one of them may be meant. */
function fromLines(runner: string, lines: readonly string[], besides: readonly string[] = []): Summary | undefined {
  if (lines.length + besides.length === 0) return undefined;
  const text = lines.join("; ");
  const rest = besides.join("; ");
  const each = lines.map((line) => tally(line, "passed|passing|pass"));
  const failed = tally(text, "failed|failing|fail");
  return {
    runner,
    passed: lines.length === 0 ? [] : [each.reduce((sum, count) => sum + count, 0), ...each.filter(Boolean)],
    failed,
    errors: tally(`${text} ${rest}`, "errors?") + (failed === 0 ? tally(rest, "failed") : 0),
    skipped: tally(text, "skipped|ignored|pending|todo"),
    files: rest === "" ? undefined : tally(rest, "passed"),
    text: [...besides, ...lines].join("; "),
  };
}

function goSummary(output: string): Summary | undefined {
  const packages = linesOf(
    output,
    /^(?:ok|FAIL)[ \t]+\S+[ \t]+(?:[\d.]+s|\(cached\)|\[\w+ failed\]).*|^\?[ \t]+\S+[ \t]+\[no test files\]/gm,
  );
  const count = (pattern: RegExp): number => output.match(pattern)?.length ?? 0;
  const failed = count(/^--- FAIL: /gm);
  const top = count(/^--- PASS: /gm);
  if (packages.length + failed + top === 0) return undefined;
  const nested = count(/^[ \t]+--- PASS: /gm);
  const parents = new Set(output.match(/(?<=--- PASS: )\w+(?=\/)/g)).size;
  const ranNothing = packages.length > 0 && packages.every((line) => line.includes("[no test"));
  const broken = packages.filter((line) => line.startsWith("FAIL"));
  const counts = top + failed > 0 ? [`${top > 0 ? `${top} passed, ` : ""}${failed} failed`] : [];
  return {
    runner: "go",
    passed: top > 0 ? [top, top + nested, top + nested - parents, nested] : ranNothing ? [0] : [],
    failed,
    errors: failed > 0 ? 0 : broken.length + count(/^FAIL$/gm),
    skipped: count(/--- SKIP: /g),
    files: packages.filter((line) => line.startsWith("ok")).length,
    text: [...counts, ...(broken.length > 0 ? broken : packages).slice(0, 3)].join("; "),
  };
}

function nodeSummary(output: string): Summary | undefined {
  const lines = [...output.matchAll(/^(?:ℹ|#) (pass|fail|cancelled|skipped|todo) +(\d+)$/gm)];
  if (lines.length === 0) return undefined;
  const text = lines.map(([, label, count]) => `${count} ${label === "cancelled" ? "fail" : label}`).join(", ");
  const summary = fromLines("node", [text]) as Summary;
  const words = lines.map(([, label, count]) => `${label} ${count}`).join(", ");
  return { ...summary, passed: text.includes("pass") ? summary.passed : [], text: words };
}

function unittestSummary(output: string): Summary | undefined {
  const match = /^Ran (\d+) tests? in [\d.]+s\s+(OK|FAILED|NO TESTS RAN)(.*)/m.exec(output);
  if (!match) return undefined;
  const [failed, errors, skipped] = ["failures", "errors", "skipped"].map((label) =>
    Number(new RegExp(`(?<!expected )${label}=(\\d+)`).exec(match[3])?.[1] ?? 0),
  );
  const passed = [Number(match[1]) - failed - errors - skipped];
  return { runner: "unittest", passed, failed, errors, skipped, text: match[0].replace(/\s+/g, " ") };
}

/** Runners whose last line gives a total and what did not pass. */
const TOTALLED: readonly [runner: string, cue: string, line: RegExp][] = [
  [
    "maven",
    "Tests run: ",
    /Tests run: (?<total>\d+), Failures: (?<failed>\d+), Errors: (?<errors>\d+), Skipped: (?<skipped>\d+)$/gm,
  ],
  [
    "rspec",
    " example",
    /^(?<total>\d+) examples?, (?<failed>\d+) failures?(?:, (?<skipped>\d+) pending)?(?:, (?<errors>\d+) errors?)?/gm,
  ],
  ["dotnet", "Total: ", /Failed: +(?<failed>\d+), Passed: +\d+, Skipped: +(?<skipped>\d+), Total: +(?<total>\d+)/g],
  [
    "phpunit",
    "ssertion",
    /^(?:Tests: |OK \()(?<total>\d+)(?: tests?)?, (?:Assertions: \d+|\d+ assertions?\))(?:, Errors: (?<errors>\d+))?(?:, Failures: (?<failed>\d+))?(?:.*Skipped: (?<skipped>\d+))?/gm,
  ],
];

function totalledSummary(runner: string, pattern: RegExp, output: string): Summary | undefined {
  const matches = [...output.matchAll(pattern)];
  const lines = matches.map(({ groups = {} }) => {
    const [total, failed, errors, skipped] = ["total", "failed", "errors", "skipped"].map((name) =>
      Number(groups[name] ?? 0),
    );
    return `${Math.max(0, total - failed - errors - skipped)} passed, ${failed} failed, ${errors} errors, ${skipped} skipped`;
  });
  const summary = fromLines(runner, lines);
  return summary && { ...summary, text: matches.map(([line]) => line).join("; ") };
}

/** Each reader is tried only on output that holds one of its words, as most output is no runner's. */
const READERS: readonly Reader[] = [
  [
    ["test result: ", " run: "],
    (output) => fromLines("cargo", linesOf(output, /^test result: \w+\. \d+ passed.*|^ +Summary \[.*tests? run: .*/gm)),
  ],
  [
    [" total"],
    (output) =>
      fromLines(
        "jest",
        linesOf(output, /(?<!\w)Tests: +\d+ (?:\w+, \d+ )*total/g),
        linesOf(output, /Test Suites: +\d.* total/g),
      ),
  ],
  [
    ["Tests ", "Test Files ", "Errors "],
    (output) =>
      fromLines(
        "vitest",
        linesOf(output, /(?<!\w)Tests +(?:\d+ (?:passed|failed|skipped|todo).*|no tests)/g),
        linesOf(output, /Test Files +\d+ (?:passed|failed|skipped).*|(?<!\w)Errors +\d+ errors?/g),
      ),
  ],
  [
    [" in "],
    (output) =>
      fromLines(
        "pytest",
        linesOf(
          output,
          /^=* ?(?:no tests ran|\d+ (?:passed|failed|errors?|skipped|deselected|xfailed|xpassed)(?:, \d+ [a-z ]+?)*) in [\d.]+ ?s.*/gm,
        ),
      ),
  ],
  [["ℹ ", "# "], nodeSummary],
  [["ok", "FAIL", "PASS", "[no test"], goSummary],
  [["Ran "], unittestSummary],
  ...TOTALLED.map(([runner, cue, line]): Reader => [[cue], (output) => totalledSummary(runner, line, output)]),
];

/** Mocha, Playwright, Bun and others put each count on a line of its own. */
function bareSummary(output: string): Summary | undefined {
  const lines = linesOf(
    output,
    /^ *\d+ (?:passing|failing|pending|passed|failed|pass|fail|flaky|skipped)(?:, \d+ \w+)*(?: \([\d.]+ ?m?s?\))?$/gm,
  );
  const text = lines.join(", ");
  const summary = fromLines("other", /pass|fail/.test(text) ? [text] : []);
  // A flaky test passed when it was tried again.
  return summary && { ...summary, passed: [...summary.passed, summary.passed[0] + tally(text, "flaky")] };
}

export function plainOutput(output: string): string {
  return (output.includes("\x1b") ? stripVTControlCharacters(output) : output).replaceAll("\r", "");
}

/** One summary for each runner that wrote to this plain output. */
export function summariesIn(output: string): Summary[] {
  const found = READERS.flatMap(([cues, read]) => (cues.some((cue) => output.includes(cue)) && read(output)) || []);
  return found.length > 0 ? found : [bareSummary(output) ?? []].flat();
}

const ANY_FAILURE = String.raw`^npm (?:ERR!|error) |ELIFECYCLE|^error Command failed|^make(?:\[\d+\])?: \*\*\*|^(?:\w+ )?FAILED$|BUILD FAIL`;
const COMPILE_FAILURE = String.raw`error TS\d+|^error(?:\[[\w-]+\])?: |:\d+(?::\d+)?:? (?:- |fatal )?error\b|^\S+\.go:\d+:\d+: |Found [1-9]\d* (?:errors?|diagnostics?)(?! \(\d+ fixed, 0 rem)`;
const FAILURE_SIGNS: Readonly<Record<CheckKind, RegExp>> = {
  test: new RegExp(
    String.raw`${ANY_FAILURE}|^ ?FAIL\b|^FAILED |^ERROR \S+\.py|^not ok |^✖ failing tests|^error: (?:test failed|could not compile)|No test(?:s| files) found|\.\.\. FAILED$|^failures:$`,
    "m",
  ),
  build: new RegExp(
    `${ANY_FAILURE}|${COMPILE_FAILURE}|[Bb]uild failed|Failed to compile|error during build|^ERROR in `,
    "m",
  ),
  types: new RegExp(`${ANY_FAILURE}|${COMPILE_FAILURE}|^[1-9]\\d* errors?, `, "m"),
  lint: new RegExp(
    String.raw`${ANY_FAILURE}|${COMPILE_FAILURE}|problems? \([1-9]\d* errors?|^ +\d+:\d+ +error |^\S+\.py:\d+:\d+: [EF]\d+`,
    "m",
  ),
};

/** The line by which a check shows that it failed, for when its exit status was lost. */
export function failureSign(kind: CheckKind, output: string): string | undefined {
  const match = FAILURE_SIGNS[kind].exec(output);
  if (!match) return undefined;
  const end = output.indexOf("\n", match.index);
  return output.slice(output.lastIndexOf("\n", match.index) + 1, end < 0 ? undefined : end).trim();
}
