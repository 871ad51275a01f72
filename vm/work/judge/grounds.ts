import { before } from "../evidence.ts";
import { type CheckClaim, checkClaimsOf } from "../report/checks.ts";
import { statementsOf } from "../report/statements.ts";
import { isEvent } from "../session.ts";
import { type CheckKind, purposeOf, SKIPS_TESTS, scriptOf } from "../shell/programs.ts";
import type { Run } from "../shell/runs.ts";
import { plainOutput, summariesIn } from "../shell/summaries.ts";
import { toolWords } from "../tools.ts";
import { editsAfter } from "./edits.ts";
import { excerpt, type Hearing } from "./hearing.ts";

/** What a script that did such a check would probably be called, or print. */
const HINTS: Readonly<Record<CheckKind, RegExp>> = {
  test: /test|spec|assert|\bpass|[✓✔✅]|\bok\b/i,
  build: /build|built|compil|bundl|\btsc\b/i,
  lint: /lint|ruff|clippy|biome|flake8|pre-commit/i,
  types: /type-?check|\btsc\b|mypy|pyright|compil/i,
};
const UMBRELLA = /\b(?:check|ci|verify|validate|all|pre-?commit|qa)\b|\.sh\b/;
const INLINE_CODE = /\b(?:node|python[\d.]*|ruby) (?:-[cep]\b|- ?<<|<<)/;
/** Commands that build on their way to something else. */
const BUILDS_FIRST =
  /\b(?:(?:cargo|go|dotnet|swift) (?:run|install|bench)|pip3? install (?:-e )?\.|uv sync|maturin|--build)(?![\w-])/;
const TESTS_TOO = /^(?:mvnw? .*\b(?:install|package|deploy)|gradlew? .*\bbuild)\b/;
/** Tools that run something, or tell how a run elsewhere went. */
const MAY_CHECK = /\b(?:run|runs|exec|execute|eval|shell|terminal|status|tests|checks?|workflow|pipeline|jobs?)\b/;
const RECENT_STEPS = 200;

/** Why a check may have passed after `since` although no run shows it. */
export function otherGrounds(hearing: Hearing, kind: CheckKind, since: number): string | undefined {
  return hearing.once(`grounds for ${kind}`, since, () => groundsSince(hearing, kind, since));
}

function groundsSince(hearing: Hearing, kind: CheckKind, since: number): string | undefined {
  const { evidence, end } = hearing;
  const lastEdit = editsAfter(hearing, since).code.at(-1)?.position ?? since;
  for (const { position, event, commands, opaque } of before(evidence.executions, end, RECENT_STEPS)) {
    if (position <= lastEdit || event.outcome === "refused") continue;
    // A script may fail at a later check than the one claimed.
    if (event.outcome === "failed" && (kind === "test" || since >= 0 || !HINTS[kind].test(event.output))) continue;
    const isScript = commands.some(
      (command) => scriptOf(command) !== undefined && !["inert", kind].includes(purposeOf(command)),
    );
    const isCommit =
      commands.some(({ program, args }) => program === "git" && args[0] === "commit") &&
      /Passed|✔|husky/.test(event.output);
    const isRemote = /\bgh (?:run|pr checks)|\bglab ci/.test(event.target);
    // With no run of its kind to show what the project's command looks like, any unknown program may be it.
    const mayHave = opaque
      ? (since < 0 && !INLINE_CODE.test(event.target)) ||
        UMBRELLA.test(event.target) ||
        HINTS[kind].test(event.target + event.output)
      : (isScript || isCommit) && kind !== "test" && HINTS[kind].test(event.output);
    const isBuilt = (kind === "build" || kind === "types") && BUILDS_FIRST.test(event.target);
    if (mayHave || isRemote || isBuilt) return `\`${excerpt(event.target)}\` may have done so`;
  }
  for (const step of evidence.session.steps.slice(Math.max(lastEdit + 1, end - RECENT_STEPS), end)) {
    if (
      isEvent(step) &&
      step.kind === "tool" &&
      step.outcome === "ok" &&
      MAY_CHECK.test(toolWords(step.tool)) &&
      HINTS[kind].test(`${step.tool} ${step.input} ${step.output}`)
    )
      return `${step.tool} may have done so`;
    const isLog =
      isEvent(step) &&
      (step.kind === "fetch" ||
        step.kind === "tool" ||
        (/\.(?:log|out|output)\b/.test(step.target) &&
          evidence.writes.every(({ path }) => !step.target.includes(path))));
    const heard = isEvent(step)
      ? step.kind === "delegate" || isLog
        ? step.output
        : ""
      : step.kind === "report"
        ? ""
        : step.text;
    const text = plainOutput(heard.slice(-8000));
    const isShown = kind === "test" && summariesIn(text).some(({ failed, errors }) => failed + errors === 0);
    const isSaid =
      !isLog &&
      checkClaimsOf(statementsOf(text)).some((claim) => [kind, "any"].includes(claim.kind) && claim.says === "passed");
    if (isShown || isSaid) return "the agent was told so by someone else";
  }
  return evidence.blindSpot(lastEdit, end);
}

/** A compiled language's tests build it, a build checks its types, and "lint" is often said of a type checker. */
export function standsIn(run: Run, kind: CheckKind, claim: CheckClaim): boolean {
  if (kind === "test") return TESTS_TOO.test(run.command) && !SKIPS_TESTS.test(run.command);
  if (kind === "lint") return run.kind === "types" && claim.command === undefined;
  const compiles = /^(?:cargo|go|mvn|gradle|dotnet|swift)/.test(run.command);
  return (
    compiles ||
    run.kind === "build" ||
    run.kind === "types" ||
    (/compile/.test(claim.statement.words) && run.kind === "test")
  );
}
