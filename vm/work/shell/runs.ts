import type { WorkEvent } from "../contract.ts";
import { decoded, objectOf, stringOf, toolWords } from "../tools.ts";
import { packageOf } from "./packages.ts";
import type { Command } from "./parse.ts";
import { type Breadth, breadthOf, type CheckKind, languageChecked, purposeOf, targetsOf } from "./programs.ts";
import { failureSign, plainOutput, type Summary, summariesIn } from "./summaries.ts";

/** One run of tests, a build, a linter or a type checker. */
export interface Run {
  readonly kind: CheckKind;
  readonly event: WorkEvent;
  /** The command without its launchers, pipes and neighbours. */
  readonly command: string;
  /** `aborted` never got as far as checking anything. `hidden` ended, but neither status nor output says how. */
  readonly result: "passed" | "failed" | "empty" | "aborted" | "hidden";
  /** What shows the result, in words. */
  readonly shown: string;
  readonly breadth: Breadth;
  readonly targets: readonly string[];
  readonly language?: string;
  /** The one package of the repository that it was sent to. */
  readonly package?: string;
  readonly summaries: readonly Summary[];
  /** The output went through a filter, so counts that are added up from it may be short. */
  readonly filtered: boolean;
}

const NEVER_STARTED =
  /command not found|: not found$|Missing script|No module named '?(?:pytest|mypy|ruff)|is not recognized as|no such command|No rule to make target|unrecognized arguments|[Uu]nknown option|MISSING DEPENDENCY|Command timed out/m;
const NO_TESTS = /^No test(?:s| files) found, exiting with code 0/m;
const POLLED_STATUS = /<exit_code>(\d+)<\/exit_code>/;
const ONE_SUITE_MATCHED = /^Test Suites: 1 passed, 1 total\n(?:.*\n){3}Ran all test suites matching/m;
const PRINTED_STATUS = /^(?:\w+ )?(?:exit(?:[ _]?(?:code|status))?|status|rc) ?[:= ] ?(\d+)$/im;
/** Reasons for a command to fail although its tests passed. */
const FAILED_BESIDES = /coverage|threshold|timed out|watching|waiting for file|lint|error TS/i;
const PREPARATION = /^(?:cd|export|source|\.|set|echo|pushd|unset)$/;
const LANGUAGE_OF_RUNNER: Readonly<Record<string, string>> = {
  vitest: "js",
  jest: "js",
  node: "js",
  pytest: "python",
  unittest: "python",
  cargo: "rust",
  go: "go",
};
const TOOL_PURPOSES: readonly [CheckKind, RegExp][] = [
  ["test", /\b(?:run|execute) (?:\w+ )?tests?\b|^(?:tests?|pytest|jest|vitest|test runner)$/],
  ["lint", /\b(?:es)?lint(?:er|s)?\b/],
  ["types", /type ?check|diagnostics/],
  ["build", /^(?:run )?(?:build|compile)(?: project)?$/],
];

/** What in the command line, if anything, keeps this command's exit status from being the line's. */
function statusHider(commands: readonly Command[], at: number, line: string): string | undefined {
  for (let index = at; index < commands.length; index++) {
    const { joiner } = commands[index];
    const next = commands[index + 1];
    if (joiner === "&") return "`&`";
    if (!next || joiner === "&&" || (joiner === "|" && line.includes("pipefail"))) continue;
    if (joiner === ";" && /\bset -\w*e/.test(line)) continue;
    if (joiner === "||" && next.program === "exit" && next.args[0] !== "0") continue;
    return `\`${joiner} ${next.program}\``;
  }
  return undefined;
}

interface Circumstances {
  readonly hider?: string;
  /** Nothing else in the line could have failed or printed a failure. */
  readonly sole: boolean;
  /** No other kind of check shares the output. */
  readonly onlyCheck: boolean;
}

function resultOf(
  kind: CheckKind,
  event: WorkEvent,
  output: string,
  summaries: readonly Summary[],
  around: Circumstances,
): [Run["result"], string] {
  const said = summaries.map(({ text }) => text).join("; ");
  const hiddenBy = around.hider && event.outcome !== "failed" ? ` (${around.hider} hid the exit status)` : "";
  const exit = event.exitCode ? `exit code ${event.exitCode}` : "it ended in an error";
  if (summaries.some(({ failed, errors }) => failed + errors > 0)) return ["failed", said + hiddenBy];
  const sign = event.outcome === "ok" && !around.hider ? undefined : failureSign(kind, output);
  if (summaries.length > 0) {
    // The last of cargo's summaries is often for no doc tests, and may be all that a filter let through.
    const mayBeCut = around.hider?.startsWith("`| ") && summaries.some(({ runner }) => /cargo|go/.test(runner));
    if (summaries.every(({ passed }) => passed[0] === 0) && !mayBeCut) return ["empty", said];
    const isOwnFailure = around.sole && !FAILED_BESIDES.test(output);
    if (isOwnFailure && event.outcome === "failed" && !around.hider) return ["failed", `${exit}; ${sign ?? said}`];
    if (isOwnFailure && sign && /^error: |^npm /.test(sign)) return ["failed", sign + hiddenBy];
    return ["passed", said];
  }
  if (event.outcome === "refused") return ["aborted", "permission was refused"];
  if (kind === "test" && around.sole && NO_TESTS.test(output)) return ["empty", "no tests found"];
  if (event.outcome === "ok" && !around.hider) return ["passed", "it exited with 0"];
  const unstarted = NEVER_STARTED.exec(output);
  if (unstarted && around.onlyCheck) return ["aborted", unstarted[0].replace(/^: /, "")];
  if (sign && around.onlyCheck) return ["failed", sign + hiddenBy];
  const printed = event.target.includes("$?") && !around.hider?.includes("`| ") ? PRINTED_STATUS.exec(output) : null;
  if (printed && around.onlyCheck) return [printed[1] === "0" ? "passed" : "failed", printed[0]];
  if (event.outcome === "failed" && around.sole && !around.hider) return ["failed", exit];
  const success =
    kind === "test"
      ? null
      : /All checks passed|Success: no issues|[Cc]ompiled successfully|built in \d|^ +Finished /m.exec(output);
  if (success && !sign) return ["passed", success[0].trim()];
  return ["hidden", around.hider ? `${around.hider} hid its exit status` : "its result is not in the record"];
}

function runOf(kind: CheckKind, event: WorkEvent, output: string, around: Circumstances, command?: Command): Run {
  const printed = kind === "test" ? summariesIn(output) : [];
  const clean = printed.filter(({ failed, errors }) => failed + errors === 0);
  // In a run that plainly succeeded, another runner's failures are what some test printed.
  const summaries = clean.length > 0 && event.outcome === "ok" && !around.hider ? clean : printed;
  const [result, shown] = resultOf(kind, event, output, summaries, around);
  const isTest = kind === "test" && command !== undefined;
  return {
    kind,
    event,
    command: command ? [command.program, ...command.args].join(" ") : event.target || event.tool,
    result,
    shown,
    breadth: !isTest ? "whole" : ONE_SUITE_MATCHED.test(output) ? "few" : breadthOf(command),
    targets: isTest ? targetsOf(command) : [],
    language:
      (command && languageChecked(command)) ??
      (summaries.length === 1 ? LANGUAGE_OF_RUNNER[summaries[0].runner] : undefined),
    summaries,
    filtered: command?.joiner === "|" || event.clipped === true || /truncated/.test(output),
  };
}

/** A tool's result in JSON, as a runner would print it: its texts, and its counts of tests. */
function printedBy(output: string): string {
  const fields = Object.entries(objectOf(decoded(output)));
  const lines = fields.flatMap(([key, value]) =>
    typeof value === "number" && /^(?:passed|failed|skipped)$/.test(key) ? `${value} ${key}` : (stringOf(value) ?? []),
  );
  return lines.length > 0 ? lines.join("\n") : output;
}

function runsGitHooks({ program, args }: Command): boolean {
  return program === "git" && /^(?:commit|push)$/.test(args[0] ?? "");
}

/** The checks that an event ran. A script or build of any name ran tests if a runner's summary is in its output. */
export function runsOf(event: WorkEvent, commands: readonly Command[]): Run[] {
  if (event.kind === "tool") {
    const kind = TOOL_PURPOSES.find(([, name]) => name.test(toolWords(event.tool)))?.[0];
    // A tool call that worked may still report a check that failed.
    const seen: WorkEvent = event.outcome === "ok" ? { ...event, outcome: "unknown" } : event;
    return kind ? [runOf(kind, seen, plainOutput(printedBy(event.output)), { sole: true, onlyCheck: true })] : [];
  }
  const purposes = commands.map(purposeOf);
  const mayRunTests = purposes.includes("test")
    ? -1
    : commands.findIndex((command, at) => /unknown|build/.test(purposes[at]) || runsGitHooks(command));
  if (mayRunTests < 0 && purposes.every((purpose) => purpose === "inert")) return [];
  const output = plainOutput(event.output);
  const onlyCheck = new Set(purposes.filter((purpose) => purpose !== "inert")).size === 1;
  return commands.flatMap((command, at) => {
    const purpose = purposes[at];
    if (purpose === "inert" && at !== mayRunTests) return [];
    const hider = statusHider(commands, at, event.target);
    const isFilter = (index: number): boolean => index > at && hider !== undefined && purposes[index] === "inert";
    const sole = commands.every((other, index) => index === at || PREPARATION.test(other.program) || isFilter(index));
    const around = { hider, sole, onlyCheck };
    const runs = purpose === "unknown" || purpose === "inert" ? [] : [runOf(purpose, event, output, around, command)];
    if (at === mayRunTests) {
      const run = runOf("test", event, output, { ...around, sole: false }, command);
      if (run.summaries.length > 0) runs.push({ ...run, breadth: "whole", targets: [] });
    }
    return runs.map((run) => ({ ...run, package: packageOf(commands, at, event.cwd) }));
  });
}

/** A run whose output was sent elsewhere, completed by a later look at that output. */
export function completedBy(run: Run, viewer: WorkEvent): Run | undefined {
  const output = plainOutput(viewer.output);
  const summaries = run.kind === "test" ? summariesIn(output) : [];
  const exit = run.event.outcome === "unknown" && !/[|;]/.test(run.event.target) ? POLLED_STATUS.exec(output) : null;
  const id = /ID: (\w+)/.exec(run.event.output)?.[1];
  if (summaries.length === 0) {
    const isItsOwn = exit && id !== undefined && viewer.input?.includes(id);
    return isItsOwn
      ? { ...run, result: exit[1] === "0" ? "passed" : "failed", shown: `exit code ${exit[1]}` }
      : undefined;
  }
  const [result, shown] = resultOf(run.kind, viewer, output, summaries, { sole: false, onlyCheck: true });
  return { ...run, result, shown, summaries, filtered: true };
}
