import { before } from "../evidence.ts";
import { baseName, normalPath, roleOf } from "../paths.ts";
import { type FileClaim, fileClaimsOf } from "../report/files.ts";
import { doubtOfSetting } from "../report/plain.ts";
import { isEvent } from "../session.ts";
import { linesCovered } from "../shell/files.ts";
import { operandsOf } from "../shell/parse.ts";
import { judgeCitation } from "./cited-files.ts";
import { wasCreated } from "./edits.ts";
import { excerpt, type Hearing } from "./hearing.ts";
import { isDone, sighting } from "./sightings.ts";

/** A reader may stop short of a file's last blank lines or licence. */
const NEARLY_ALL = 0.95;
const GENERATED =
  /\.lock$|-lock\.\w+$|(?:^|\/)(?:package\.json|Cargo\.toml|pyproject\.toml|requirements\.txt)$|(?:^|\/)(?:dist|build|target|out|coverage|__snapshots__)\//;
const SPREADS_FILES =
  /^(?:cp|mv|rm|touch) .*(?:-[a-z]*r|[*${])|^find .*-(?:exec|delete)|^(?:git|gh) (?:apply|revert|clone|clean|repo clone)|^curl .*-O| -u$|--update/i;
const EDITS_IN_BULK = /^(?:sed|perl) .*-[a-z]*i.*[*$]|--fix|--write|^(?:black|isort|gofmt|ruff format|cargo fmt)/;
const GENERATOR =
  /creat|init|\bnew\b|gen|scaffold|make|migrat|revision|\badd\b|setup|install|start|extract|tar\b|zip|convert|export|render|report|doc|\.sh\b|…/i;
const WRITING_TOOL = /write|edit|creat|sav|updat|patch|generat|export|upload|exec|run|python|code/i;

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
  const wanted = says === "removed" ? /remove|change/ : /write|change|restore/;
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
  const isUnseen = (vantage.partial && isThere !== (says === "removed")) || (hearing.idle && hearing.says(/```/));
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
  } else hearing.undone(text, observed, remedy);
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

/** Files that are said to have been written, removed or read, or that are cited. */
export function judgeFiles(hearing: Hearing): void {
  for (const claim of fileClaimsOf(hearing.statements)) {
    const judge = /^read/.test(claim.says) ? judgeRead : /cited|proves/.test(claim.says) ? judgeCitation : judgeWrite;
    hearing.weigh(
      () => doubtOfSetting(claim.statement),
      () => judge(hearing, claim),
    );
  }
}
