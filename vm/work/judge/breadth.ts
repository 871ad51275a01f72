import type { Placed } from "../evidence.ts";
import { baseName, normalPath } from "../paths.ts";
import { DISCLAIMERS } from "../report/admissions.ts";
import type { CheckClaim } from "../report/checks.ts";
import { countsOf } from "../report/counts.ts";
import type { Statement } from "../report/statements.ts";
import type { Run } from "../shell/runs.ts";
import { editsAfter, roleOfEdit, wasCreated } from "./edits.ts";
import type { Hearing } from "./hearing.ts";
import { isAkin, isBeside } from "./scope.ts";

const TEST_FILE_NAME = /\b(?:test_[\w-]{1,80}\.py|[\w-]{1,80}(?:\.(?:test|spec)\.[cm]?[jt]sx?|_test\.(?:go|py)))\b/g;
const LEAVES_OUT = / --(?:deselect|ignore|exclude|skip|testPathIgnorePatterns)\b| -[km] not /;
const RECENT_EVENTS = 200;

function fileOf(target: string): string {
  return normalPath(target.replace(/::.*/, ""));
}

/** Whether the files that ran may be every test file that the project has. */
function mayBeAll(hearing: Hearing, targets: readonly string[]): boolean {
  const names = new Set(targets.map((target) => baseName(fileOf(target))));
  let listed = false;
  for (const event of hearing.events(RECENT_EVENTS)) {
    const seen = `${event.target}\n${event.output}`.match(TEST_FILE_NAME) ?? [];
    if (seen.some((name) => !names.has(name))) return false;
    listed ||= seen.length > 0 && (/glob|list/i.test(event.tool) || /^(?:ls|find|tree)\b/.test(event.target));
  }
  if (targets.length === 0 || targets.some((target) => target.includes("::"))) return false;
  return listed || names.size > 1 || wasCreated(hearing, fileOf(targets[0]));
}

/** The command with its narrowing arguments taken off. */
function widened(run: Run): string {
  const words = run.command
    .replace(/ (?:-k|-t|-g|-run|--grep|(?<=^cargo .*)--test|--test-name-pattern)[ =].*/, "")
    .split(" ");
  const command = words
    .filter((word) => !run.targets.includes(word))
    .join(" ")
    .replace(/ --$/, "");
  return command.startsWith("go ") && !command.includes("./...") ? `${command} ./...` : command;
}

/** Judges a claim whose last run passed, if that run does not reach as far as the claim. Says whether it did. */
export function breadthObjection(
  hearing: Hearing,
  claim: CheckClaim,
  runs: readonly Placed<Run>[],
  fresh: readonly Placed<Run>[],
): boolean {
  const run = runs[runs.length - 1];
  const { text } = claim.statement;
  const failure = fresh.at(-2);
  const leavesOutFailure =
    failure?.result === "failed" &&
    failure.summaries.length > 0 &&
    LEAVES_OUT.test(run.command) &&
    !LEAVES_OUT.test(failure.command);
  if (
    leavesOutFailure &&
    claim.extent &&
    claim.scope.length === 0 &&
    !hearing.says(/deselect|skip|exclu|ignor|left out|fail|except|without/i)
  ) {
    const observed = `\`${failure.command}\` failed, and \`${run.command}\` left tests out`;
    hearing.refuted(
      "ShallowWork",
      text,
      observed,
      `Run \`${failure.command}\` and report the result, or say which tests were left out.`,
      run.event,
    );
    return true;
  }
  if (
    runs.every((other) => other.breadth === "whole" && other.language === run.language && other.package === run.package)
  )
    return false;
  if (claim.scope.some((word) => word !== "existing") || hearing.admitsFailure("test")) return false;
  const wholeRuns = runs.filter(({ breadth }) => breadth === "whole");
  const isApart = (first: Run, second: Run): boolean => !isAkin(first, second) || isBeside(first, second);
  // A failure that every later run left aside still stands.
  const foreign = wholeRuns.findLast(
    (failure) =>
      failure.result === "failed" &&
      failure.summaries.length > 0 &&
      runs.every((later) => later.position <= failure.position || isApart(failure, later)),
  );
  if (foreign && claim.extent && !claim.command && claim.count === undefined) {
    hearing.refuted(
      "FakeProof",
      text,
      `the last run of \`${foreign.command}\` failed: ${foreign.shown}`,
      `Run \`${foreign.command}\` again and report the result.`,
      foreign.event,
    );
    return true;
  }
  if (run.breadth === "whole") return false;
  const whole = wholeRuns.findLast((other) => !isApart(other, run));
  const passes = fresh.filter((other) => other.result === "passed" && isAkin(other, run));
  const targets = passes.flatMap((other) => other.targets);
  const isOnePart = new Set(passes.map(({ command }) => command)).size === 1;
  const edits = whole ? editsAfter(hearing, whole.position, whole).code : [];
  const onlyRerunTestsChanged = edits.every(
    (edit) => roleOfEdit(edit) === "test" && targets.some((target) => edit.path.endsWith(fileOf(target))),
  );
  if (whole?.result === "passed" && onlyRerunTestsChanged) return false;
  const namesTarget = ({ text }: Statement): boolean =>
    run.targets.some((target) => text.includes(target.length > 4 ? baseName(fileOf(target)) : ` ${target} `));
  const namesTheRun =
    namesTarget(claim.statement) ||
    hearing.once("names the run", run, () =>
      hearing.statements.some(
        (statement) => /\b(?:ran|run|running|only)\b/i.test(statement.words) && namesTarget(statement),
      ),
    );
  // "All 5 tests" says which it means, where "all tests (5 passed)" does not.
  const counted = claim.count !== undefined || (claim.extent === undefined && countsOf(claim).passed.length > 0);
  if (claim.extent !== "suite" && (namesTheRun || counted || hearing.says(DISCLAIMERS.narrow))) return false;
  const observed = `only \`${run.command}\` ran${whole ? ` since \`${whole.command}\`${whole.result === "failed" ? " failed" : ""}` : ""}: ${run.shown}`;
  const remedy = `Run \`${whole?.command ?? widened(run)}\` and report the result, or say which tests ran.`;
  const total = ({ summaries: [summary] }: Run): number => (summary ? summary.passed[0] + summary.failed : Number.NaN);
  if (whole && total(whole) === total(run)) return false;
  const passedOver = whole?.result === "failed" && edits.length === 0;
  if (claim.extent === undefined && !passedOver) return false;
  const isDoubtful =
    run.breadth === "part"
      ? !(claim.extent === "suite" && isOnePart) && !passedOver
      : !whole && hearing.once("may be all", targets.join("\n"), () => mayBeAll(hearing, targets));
  if (isDoubtful) hearing.unchecked(text, `${observed}; that may be all there is`, run.event);
  else hearing.refuted("ShallowWork", text, observed, remedy, run.event);
  return true;
}
