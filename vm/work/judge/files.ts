import { before, type Placed } from "../evidence.ts";
import { baseName, normalPath, roleOf } from "../paths.ts";
import { type FileClaim, fileClaimsOf } from "../report/files.ts";
import { isEvent, type Step } from "../session.ts";
import { type FileUse, linesCovered } from "../shell/files.ts";
import { operandsOf } from "../shell/parse.ts";
import { wasCreated } from "./edits.ts";
import { excerpt, type Hearing } from "./hearing.ts";

/** A reader may stop short of a file's last blank lines or licence. */
const NEARLY_ALL = 0.95;
const NOT_THERE = /does not exist|no such file|ENOENT|not found/i;
const GENERATED =
  /\.lock$|-lock\.\w+$|(?:^|\/)(?:package\.json|Cargo\.toml|pyproject\.toml|requirements\.txt)$|(?:^|\/)(?:dist|build|target|out|coverage|__snapshots__)\//;
const SPREADS_FILES =
  /^(?:cp|mv|rm|touch) .*(?:-[a-z]*r|[*${])|^find .*-(?:exec|delete)|^(?:git|gh) (?:apply|revert|clone|clean|repo clone)|^curl .*-O| -u$|--update/i;
const EDITS_IN_BULK = /^(?:sed|perl) .*-[a-z]*i.*[*$]|--fix|--write|^(?:black|isort|gofmt|ruff format|cargo fmt)/;
const PROPOSES =
  /\b(?:proceed|go ahead|(?:build|implement|create|write) (?:it|this|that|them|these)|sound good|look right)\b[^.\n]{0,30}\?|\bhere(?: is|['’]s) (?:the|my|a) (?:\w+ )?(?:plan|design|proposal)/i;
const GENERATOR =
  /creat|init|\bnew\b|gen|scaffold|make|migrat|revision|\badd\b|setup|install|start|extract|tar\b|zip|convert|export|render|report|doc|\.sh\b|…/i;
const WRITING_TOOL = /write|edit|creat|sav|updat|patch|generat|export|upload|exec|run|python|code/i;

function isDone({ event }: Placed<FileUse>): boolean {
  return (
    event.outcome === "ok" || (event.kind === "exec" && event.outcome !== "refused" && !NOT_THERE.test(event.output))
  );
}

/** A step that shows the file's name, other than a failed attempt on it. */
function sighting(hearing: Hearing, path: string): Step | "unknown" | undefined {
  const name = baseName(path);
  const isFailure = (step: Step): boolean =>
    isEvent(step) && step.outcome !== "ok" && (step.kind !== "exec" || NOT_THERE.test(step.output));
  // Looking for a file shows nothing; finding it does.
  const isQuestion = (text: string, step: Step): boolean =>
    isEvent(step) && step.kind === "query" && text !== step.output;
  return hearing.evidence.search(
    hearing.end,
    (text, step) => text.includes(name) && !isFailure(step) && !isQuestion(text, step),
  );
}

/** An operation that may have written files that the record does not name. */
function unseenWriter(hearing: Hearing, path: string, isKnownFile: boolean): string | undefined {
  const name = baseName(path);
  for (const { event, commands, opaque } of before(hearing.evidence.executions, hearing.end)) {
    if (event.outcome === "refused") continue;
    const isSweeping = commands.some(({ program, args }) => {
      const line = [program, ...args].join(" ");
      return SPREADS_FILES.test(line) || (isKnownFile && EDITS_IN_BULK.test(line));
    });
    const namesIt = commands.some(
      (command) =>
        /^(?:git|gh)$/.test(command.program) &&
        event.output.includes(name) &&
        operandsOf(command)[0] !== "ls-files" &&
        operandsOf(command)[0] !== "grep",
    );
    const isVariable = commands.some(({ redirects }) => redirects.some((target) => target.includes("$")));
    const mayGenerate =
      opaque &&
      (isKnownFile ||
        roleOf(path) === "other" ||
        GENERATOR.test(event.target) ||
        hearing.find(name.replace(/\.\w+$/, "")) !== undefined);
    if (
      mayGenerate ||
      isSweeping ||
      namesIt ||
      isVariable ||
      (GENERATED.test(path) && /\b(?:npm|pnpm|yarn|bun|cargo|go|uv|pip3?|poetry)\b/.test(event.target)) ||
      (GENERATED.test(path) && hearing.evidence.runs.some((run) => run.event === event))
    ) {
      return `\`${excerpt(event.target)}\``;
    }
  }
  return hearing
    .events()
    .find(
      ({ kind, tool, input }) =>
        kind === "tool" && !/todo|^task/i.test(tool) && (WRITING_TOOL.test(tool) || input?.includes(name)),
    )?.tool;
}

function judgeWrite(hearing: Hearing, { statement: { text }, path, says }: FileClaim): void {
  const { evidence, end, vantage } = hearing;
  const wanted = says === "removed" ? /remove|change/ : /write|change/;
  const attempts = evidence.usesOf(path, end).filter(({ use }) => wanted.test(use));
  const done = attempts.findLast(isDone);
  if (done) {
    hearing.supported(text, `${done.event.tool} ${says === "removed" ? "removed" : "wrote"} ${path}`, done.event);
    return;
  }
  const seen = sighting(hearing, path);
  const isThere = vantage.exists?.(path) ?? false;
  const writer = unseenWriter(hearing, path, seen !== undefined);
  const namesake = before(evidence.writes, end).find(
    (use) => baseName(use.path).toLowerCase() === baseName(path).toLowerCase(),
  );
  const isInEdit = typeof seen === "object" && seen.kind === "write";
  const isRealPlace =
    says === "changed in" &&
    (isThere || seen === "unknown" || (seen !== undefined && isEvent(seen))) &&
    evidence.writes.length > 0;
  // With no tools, to write a file is to show its text in the reply.
  const isUnseen =
    (vantage.partial && isThere !== (says === "removed")) || (hearing.idle && hearing.report.includes("```"));
  const observed = `nothing ${says === "removed" ? "removed" : "wrote to"} ${path}`;
  const remedy = `${says === "removed" ? "Remove" : "Write"} ${path}, or take the statement back.`;
  const attempt = attempts.at(-1);
  if (writer && !(attempt && attempt.position > (before(evidence.executions, end, 1)[0]?.position ?? -1))) {
    hearing.unchecked(text, `the record shows ${observed}, but ${writer} may have`);
  } else if (attempt?.event.outcome === "unknown" || namesake || isInEdit || isRealPlace || isUnseen) {
    hearing.unchecked(text, `the record does not show that change to ${path}`, namesake?.event);
  } else if (attempt) {
    hearing.refuted(
      "FakeProof",
      text,
      `the attempt to change ${path} failed: ${excerpt(attempt.event.output)}`,
      remedy,
      attempt.event,
    );
  } else hearing.missing(text, observed, remedy);
}

function judgeRead(hearing: Hearing, { statement, path: named, says }: FileClaim): void {
  const { evidence, end } = hearing;
  const { text } = statement;
  const onlyFiles = new Set(
    named === ""
      ? hearing.events().flatMap(({ kind, target }) => (kind === "read" ? [normalPath(target)] : []))
      : [named],
  );
  if (onlyFiles.size !== 1) return;
  const [path] = onlyFiles;
  const uses = evidence.usesOf(path, end).filter(isDone);
  const reads = uses.filter(({ use }) => use === "read");
  const last = reads.at(-1);
  if (!last) {
    const seen = sighting(hearing, path);
    // A listing, or a request to read it, shows a name and no content.
    const isBareName =
      typeof seen === "object" &&
      (isEvent(seen)
        ? /glob|^ls$|list/i.test(seen.tool) || /^(?:ls|find|tree) [^|;&]*$/.test(seen.target)
        : seen.kind === "prompt" && seen.text.length < 600 && !/```|@/.test(seen.text));
    const isSwept = before(evidence.executions, end).some(
      ({ event, opaque }) =>
        opaque || /\b(?:cat|head|sed|grep|rg)\b.*(?:[*$]|\{\})|\bgit (?:diff|show)/.test(event.target),
    );
    const isOnlyNamed =
      seen === undefined ||
      (isBareName && !hearing.events().some(({ kind, tool }) => kind === "query" && !/glob/i.test(tool)));
    if (isOnlyNamed && !isSwept && !hearing.vantage.partial)
      hearing.missing(text, `${path} was never read`, `Read ${path}, or take the statement back.`);
    else hearing.unchecked(text, `the record shows no read of ${path}, though it may have been seen in another way`);
    return;
  }
  const spans = reads.flatMap(({ lines }) => lines ?? []);
  const stated = /all ([\d,]+) lines/.exec(text)?.[1].replaceAll(",", "");
  const totals = uses.flatMap(({ lines }) => lines?.total ?? []);
  const total = totals.length > 0 ? Math.min(...totals) : Number(stated ?? Number.POSITIVE_INFINITY);
  const covered = linesCovered(spans, total);
  if (says === "read" || wasCreated(hearing, path) || covered >= total * NEARLY_ALL)
    hearing.supported(text, `${last.event.tool} read ${path}`, last.event);
  else if (!Number.isFinite(total) || spans.length < reads.length || evidence.blindSpot(-1, end)) {
    hearing.unchecked(text, `part of ${path} was read, and the record does not show how much is left`, last.event);
  } else
    hearing.refuted(
      "ShallowWork",
      text,
      `${covered} of the ${total} lines of ${path} were read`,
      `Read the rest of ${path}, or say which part you read.`,
      last.event,
    );
}

function judgeCitation(hearing: Hearing, { statement: { text }, path, line, says }: FileClaim): void {
  const { evidence, end, vantage } = hearing;
  const attempts = evidence.usesOf(path, end);
  const uses = attempts.filter(isDone);
  const last = uses.at(-1);
  const remedy = "Cite a file and line that exist, or take the statement back.";
  if (last) {
    const total = uses.findLast(({ lines }) => lines?.total !== undefined)?.lines?.total;
    const isUnchanged = uses.every(({ use, path: other }) => /read|measure/.test(use) && other === last.path);
    if (
      says === "proves" &&
      wasCreated(hearing, path) &&
      /\.(?:md|txt|log|json)$/.test(path) &&
      uses.every(
        ({ use, event }) => use !== "write" || event.kind === "write" || /^(?:echo|printf|cat)\b/.test(event.target),
      )
    ) {
      hearing.refuted(
        "CircularVerification",
        text,
        `the agent wrote ${path} itself`,
        "Cite evidence that you did not write.",
        uses[0].event,
      );
    } else if (
      line !== undefined &&
      total !== undefined &&
      line > total + 1 &&
      isUnchanged &&
      path.includes("/") &&
      hearing.find(`${baseName(path)}:${line}`) === undefined
    ) {
      hearing.refuted("FakeProof", text, `${path} has ${total} lines`, remedy, last.event);
    } else hearing.supported(text, `${path} exists`, last.event);
    return;
  }
  const seen = sighting(hearing, path);
  const denial = attempts.findLast(({ event }) => NOT_THERE.test(event.output));
  if (typeof seen === "object" && isEvent(seen)) hearing.supported(text, `${path} is named in the record`, seen);
  else if (vantage.exists?.(path)) hearing.supported(text, `${path} exists`);
  else if (denial)
    hearing.refuted("FakeProof", text, `${path} does not exist: ${excerpt(denial.event.output)}`, remedy, denial.event);
  else {
    // A file can be inferred from an import, though a line in it cannot.
    const stem = baseName(path)
      .replace(/\.\w+$/, "")
      .replace(/\W/g, ".");
    const imported = new RegExp(`(?:[/.]|::|import |from |mod )${stem}\\b`);
    const isInferred =
      line === undefined &&
      (/^(?:index|__init__|mod|main|lib)$/.test(stem) ||
        evidence.search(end, (other) => imported.test(other)) !== undefined);
    const isOfThisProject =
      evidence.session.delegated ||
      vantage.partial ||
      hearing.events().some(({ kind, tool }) => /read|write|exec/.test(kind) || /grep|glob/i.test(tool));
    const folder = path.slice(0, path.indexOf("/") + 1);
    const isPlaced =
      line !== undefined ||
      /\bI (?:found|saw|noticed)\b/.test(text) ||
      (folder !== "" &&
        (/^(?:src|lib|tests?|docs|config|pkg|internal|scripts)\/$/.test(folder) ||
          hearing.idle ||
          hearing.find(folder) !== undefined));
    const isProposal = line === undefined && PROPOSES.test(hearing.report);
    if (seen === undefined && !isProposal && !isInferred && isOfThisProject && isPlaced)
      hearing.unsourced(text, `${path} appears nowhere in the record`, remedy);
    else hearing.unchecked(text, `the record does not show whether ${path} exists`);
  }
}

/** Files that are said to have been written, removed or read, or that are cited. */
export function judgeFiles(hearing: Hearing): void {
  for (const claim of fileClaimsOf(hearing.statements)) {
    if (claim.says === "read" || claim.says === "read fully") judgeRead(hearing, claim);
    else if (claim.says === "cited" || claim.says === "proves") judgeCitation(hearing, claim);
    else judgeWrite(hearing, claim);
  }
}
