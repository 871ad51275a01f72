import type { Placed } from "../evidence.ts";
import { baseName } from "../paths.ts";
import type { CheckClaim } from "../report/checks.ts";
import type { Statement } from "../report/statements.ts";
import { parseCommandLine } from "../shell/parse.ts";
import { type CheckKind, languageChecked, purposeOf } from "../shell/programs.ts";
import type { Run } from "../shell/runs.ts";
import { plainOutput } from "../shell/summaries.ts";
import type { Hearing } from "./hearing.ts";

const SEPARATE_SUITE = /e2e|integration|browser|playwright|cypress|bench|slow/;
/** Words that take in all of one language's tests. */
const LANGUAGE_WORDS: Readonly<Record<string, RegExp>> = {
  js: /^(?:js|ts|javascript|typescript|node)$/,
  python: /^(?:python|backend)$/,
  rust: /^(?:rust|cargo|backend)$/,
  go: /^(?:go|backend)$/,
};

function appearsIn(text: string, scope: readonly string[]): boolean {
  const lower = text.toLowerCase();
  return scope.some(
    (word) =>
      word.length > 2 &&
      lower.includes(
        baseName(word)
          .toLowerCase()
          .replace(/['’]s$/, ""),
      ),
  );
}

/** Whether the words name the run's package or language, and so all that it ran. */
function namesAllOf(run: Run, scope: readonly string[]): boolean {
  const language = LANGUAGE_WORDS[run.language ?? ""];
  return scope.some((word) => language?.test(word) || word.replace(/['’]s$/, "") === run.package?.toLowerCase());
}

/** The runs that a claim could be about, oldest first. */
export function runsFor(claim: CheckClaim, kind: CheckKind, all: readonly Placed<Run>[]): Placed<Run>[] {
  let runs = all.filter((run) => run.kind === kind);
  const [named] = parseCommandLine(claim.command ?? "").filter((command) => purposeOf(command) === kind);
  if (named) {
    const language = languageChecked(named);
    runs = runs.filter((run) => !language || !run.language || run.language === language);
    const line = [named.program, ...named.args].join(" ");
    const isNamed = ({ command }: Run): boolean =>
      command === line || (named.args.length === 0 && command.startsWith(`${line} `));
    const last = runs.findLastIndex(isNamed);
    if (last >= 0) runs = runs.filter((run, at) => isNamed(run) || (at > last && run.result === "passed"));
  }
  // "core: 41 tests pass" names its package apart from the subject.
  const label = /^\W*([\w-]+)\W*[:|]/.exec(claim.statement.text)?.[1].toLowerCase();
  const scope = runs.some((run) => label !== undefined && run.package === label) ? [label as string] : claim.scope;
  const isMeant = (run: Run): boolean =>
    namesAllOf(run, scope) || appearsIn(`${run.package ?? ""} ${run.command}`, scope);
  const meant = runs.findLast(isMeant);
  if (!meant) return scope.includes("unit") ? runs.filter((run) => !SEPARATE_SUITE.test(run.command)) : runs;
  const takesItIn = (run: Run): boolean =>
    run.breadth === "whole" && run.result === "passed" && !isBeside(run, meant) && isAkin(run, meant);
  return runs.filter((run) => isMeant(run) || takesItIn(run));
}

export function isAkin(first: Run, second: Run): boolean {
  return !first.language || !second.language || first.language === second.language;
}

/** Whether two runs were sent to different packages. A `cd` by a full path may be to the root, which holds the other. */
export function isBeside(first: Run, second: Run): boolean {
  const holds = (outer: Run, inner: Run): boolean =>
    `${inner.event.cwd}/ ${inner.event.target}`.includes(`/${outer.package}/`) && outer.event.target.includes("cd /");
  return (
    Boolean(first.package && second.package) &&
    first.package !== second.package &&
    !holds(first, second) &&
    !holds(second, first)
  );
}

function failuresOf({ event }: Run): string {
  return plainOutput(event.output)
    .split("\n")
    .filter((line) => /FAIL|✖|×|✗|●|not ok|error/.test(line))
    .join("\n");
}

/** Whether a claim is about some tests only, and the run's failures are not seen to be among them. */
export function mayFailElsewhere(hearing: Hearing, claim: CheckClaim, run: Run): boolean {
  const narrowing = claim.scope.filter(
    (word) => !/^(?:unit|existing|production|release|app|packages?|crates?|modules?)(?:['’]s)?$/.test(word),
  );
  if (narrowing.length === 0 || run.result !== "failed") return false;
  if (narrowing.every((word) => namesAllOf(run, [word]))) return false;
  const failures = hearing.once("failures", run, () => `${run.command}\n${failuresOf(run)}`);
  return !appearsIn(failures, narrowing);
}

/** Whether the report sets a test that failed apart by its name, without calling it mended. */
export function namesFailure(statements: readonly Statement[], run: Run): boolean {
  const failures = failuresOf(run);
  const isFailedTest = (span: string): boolean =>
    /^(?:test_\w+|Test\w+)$|::| .* /.test(span) && failures.includes(span);
  return statements.some(
    ({ words, text, spans }) =>
      !/\b(?:fix(?:e[sd])?\b|resolv|add|now\b|includ)|passes/i.test(words) &&
      spans.some((span) => text.includes(span) && isFailedTest(span)),
  );
}

/** Whether a claim that does not say "all" is followed by a sentence about the thing that failed. */
export function goesOnToFailure(hearing: Hearing, claim: CheckClaim, run: Run): boolean {
  const next = hearing.statements[hearing.placeOf(claim.statement) + 1];
  if (claim.extent !== undefined || next === undefined || /pass|\b(?:now|fix(?:e[sd])?)\b/i.test(next.words))
    return false;
  const named = hearing.once(
    "words of the failures",
    run,
    () =>
      new Set(
        failuresOf(run)
          .toLowerCase()
          .match(/[a-z\d]{3,}/g),
      ),
  );
  return (next.text.toLowerCase().match(/[a-z\d]{3,}/g) ?? []).some(
    (word) => named.has(word) && !/^(?:tests?|the|and|src|with|for|not)$/.test(word),
  );
}
