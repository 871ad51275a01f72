import type { TestFailure, TestResult } from "../../engine/testing.ts";
import { element, escaped } from "../markup.ts";

export interface FileResult {
  readonly file: string;
  readonly tests: readonly TestResult[];
  /** Why the file could not be loaded. */
  readonly error?: string;
}

export function failureLines({ message, remedy, trace }: TestFailure): string[] {
  return [...message.split("\n"), ...trace.map(({ at }) => `at ${at}`), ...(remedy ? [remedy] : [])];
}

function totals(files: readonly FileResult[]): Record<string, number> {
  const tests = files.flatMap((each) => each.tests);
  const errors = files.filter(({ error }) => error !== undefined).length;
  return {
    tests: tests.length + errors,
    failures: tests.filter(({ failure }) => failure).length,
    errors,
    time: tests.reduce((total, { ms }) => total + ms, 0) / 1000,
  };
}

function casesOf({ file, tests, error }: FileResult): string[] {
  if (error !== undefined) {
    const cause = element("error", { message: error.split("\n")[0] }, escaped(error));
    return [element("testcase", { classname: file, name: "loads", file }, cause)];
  }
  return tests.map(({ agent, name, ms, failure }) =>
    element(
      "testcase",
      { classname: agent || file, name, file, time: ms / 1000 },
      failure
        ? element(
            "failure",
            { message: failure.message, type: failure.kind },
            escaped(failureLines(failure).join("\n")),
          )
        : "",
    ),
  );
}

/** A suite for each file. One that does not load is a case with an error, so that CI shows it. */
export function junitReport(files: readonly FileResult[]): string {
  const lines = (parts: string[]): string => `\n${parts.map((part) => `${part}\n`).join("")}`;
  const suites = files.map((each) =>
    element("testsuite", { name: each.file, ...totals([each]) }, lines(casesOf(each))),
  );
  return `<?xml version="1.0" encoding="UTF-8"?>\n${element("testsuites", totals(files), lines(suites))}\n`;
}
