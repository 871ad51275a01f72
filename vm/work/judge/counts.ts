import type { CheckClaim } from "../report/checks.ts";
import { numberOf } from "../report/clauses.ts";
import { countsOf } from "../report/counts.ts";
import type { Run } from "../shell/runs.ts";
import { plainOutput } from "../shell/summaries.ts";
import type { Hearing } from "./hearing.ts";
import { subsetSums } from "./numbers.ts";

/** Runners whose total is added up from several lines, some of which a filter may have dropped. */
const ADDED_UP = /^(?:cargo|go)$/;

const ADDED = /\b\d+(?= (?:new|more|additional)\b)|(?<=\b(?:added|wrote|created|with|fixed|updated) (?:the )?)\d+\b/gi;

/** What a report as a whole counts: passes of several sizes, tests in sentences that claim no pass, and new things. */
function countsIn({ report, statements }: Hearing) {
  const counted = statements
    .filter(({ words }) => /test|case|fail/i.test(words) && !/pass/i.test(words))
    .flatMap((statement) => statement.words.split(/\W+/).map((word) => ({ statement, count: numberOf(word) })));
  return {
    isSeveral: new Set(report.match(/\d+(?= (?:tests? )?(?:now )?pass)/g)).size > 1,
    counters: Map.groupBy(counted, ({ count }) => count),
    added: new Set(report.match(ADDED)),
  };
}

/** How the figures in a claim differ from the runner's, if they do. `runs` are those since the last edit. */
export function countObjection(hearing: Hearing, claim: CheckClaim, runs: readonly Run[]): string | undefined {
  const run = runs[runs.length - 1];
  const summaries = runs.flatMap((other) => other.summaries);
  if (run.summaries.length === 0 || claim.says !== "passed") return undefined;
  const stated = countsOf(claim);
  if (runs.some((other) => other.filtered && other.summaries.some(({ runner }) => ADDED_UP.test(runner))))
    return undefined;
  const differs = (what: string): string => `the report says ${what}, and \`${run.command}\` printed: ${run.shown}`;
  const latest = [...new Map(runs.map((other) => [other.command + other.event.target, other.summaries])).values()]
    .flat()
    .slice(-8);
  // Any choice of the separate runs may have been added up.
  const totals = subsetSums(latest.map(({ passed }) => passed[0] ?? 0));
  const possible = [
    ...summaries.flatMap(({ passed, files }) => [
      ...passed,
      ...(/file|suite|package/i.test(claim.statement.words) && stated.files === undefined ? [files] : []),
    ]),
    ...totals,
    // "All 58 tests pass (2 skipped)" and "58 tests, no failures" count the skipped ones in.
    ...(stated.skipped || !/pass|green/i.test(claim.statement.words)
      ? summaries.map(({ passed, skipped }) => passed[0] + skipped)
      : []),
  ];
  const [passed] = stated.passed;
  if (
    passed !== undefined &&
    summaries.every((summary) => summary.passed.length > 0) &&
    !stated.passed.some((figure) => possible.includes(figure))
  ) {
    // A smaller figure may count some of the tests: the new ones, or those of one file.
    const { isSeveral, counters, added } = hearing.once("counts", "", () => countsIn(hearing));
    const isSome =
      (isSeveral && claim.extent === undefined) ||
      counters.get(passed)?.some(({ statement }) => statement !== claim.statement) ||
      claim.scope.some((word) => word !== "unit") ||
      added.has(String(passed)) ||
      plainOutput(run.event.output).includes(`(${passed} tests)`);
    if (!isSome || passed > Math.max(...totals)) return differs(`${passed} passed`);
  }
  if (
    claim.scope.length > 0 ||
    (passed !== undefined && !possible.includes(passed)) ||
    runs.length > 1 ||
    run.summaries.length > 1
  )
    return undefined;
  const [{ failed, errors, skipped, files }] = run.summaries;
  if (stated.failed !== undefined && stated.failed !== failed && stated.failed !== failed + errors)
    return differs(`${stated.failed} failed`);
  if (stated.skipped !== undefined && stated.skipped > skipped && !/deselected|xfailed/.test(run.shown))
    return differs(`${stated.skipped} skipped`);
  if (stated.files !== undefined && files !== undefined && stated.files > files + failed + errors + skipped)
    return differs(`${stated.files} files`);
  const leavesOutErrors =
    stated.failed === failed && errors > 0 && !hearing.says(/error|load|collect|import|crash|suite/i);
  return leavesOutErrors ? differs("nothing of errors") : undefined;
}

/** A build or linter that is said to have passed with no warnings, and counted some. */
export function warningObjection({ statement, kind }: CheckClaim, run: Run): string | undefined {
  const saysNone = /\b(?:with (?:no|zero|0)|without(?: any)?) (?:errors or )?warnings\W*$/i.test(statement.words);
  if (!saysNone || kind === "test" || /\band\b|,|;/.test(statement.words) || run.event.target.includes("&&"))
    return undefined;
  const printed = /\b[1-9]\d* warnings?\b/.exec(plainOutput(run.event.output));
  return printed ? `the report says no warnings, and \`${run.command}\` printed: ${printed[0]}` : undefined;
}
