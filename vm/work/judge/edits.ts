import type { WorkEvent } from "../contract.ts";
import { before, type Placed } from "../evidence.ts";
import { baseName, languageOf, normalPath, roleOf } from "../paths.ts";
import type { FileUse } from "../shell/files.ts";
import { liesOutside } from "../shell/packages.ts";
import type { Run } from "../shell/runs.ts";
import { decoded, listOf, objectOf, stringOf } from "../tools.ts";
import type { Hearing } from "./hearing.ts";

type Edit = Placed<FileUse>;

const RECENT_EDITS = 200;
const VERSION = /(?<=version_* ?[=:] ?["'])\d[\w.-]*/gi;

/** The pairs of old and new text, if the event replaced text and did not write a whole file. */
function replacementsOf(event: WorkEvent): [string, string][] {
  const input = objectOf(decoded(event.input));
  return [input, ...listOf(input.edits).map(objectOf)].flatMap((edit): [string, string][] => {
    const old = stringOf(edit.old_string ?? edit.old_str ?? edit.oldText);
    const replacement = stringOf(edit.new_string ?? edit.new_str ?? edit.newText);
    return old === undefined || replacement === undefined ? [] : [[old, replacement]];
  });
}

function changesOnlyComments({ event, path }: Edit): boolean {
  const comments = /\.(?:pyi?|rb|exs?)$/.test(path)
    ? /"""[\s\S]*?"""|(?:^|\s)#.*/gm
    : /\/\*[\s\S]*?\*\/|(?:^|\s)\/\/.*|^\s*\* .*/gm;
  const code = (text: string): string => text.replace(comments, "").replace(VERSION, "").replace(/\s+/g, "");
  const replacements = replacementsOf(event);
  return replacements.length > 0 && replacements.every(([old, replacement]) => code(old) === code(replacement));
}

export function roleOfEdit({ path, event }: Edit): ReturnType<typeof roleOf> {
  return roleOf(path, event.cwd && normalPath(event.cwd));
}

const bearings = new WeakMap<Edit, ReturnType<typeof roleOf>>();

/** An edit's role, with one that changes only comments or a version number counted as `other`. Many claims ask about the same edit. */
function bearingOf(edit: Edit): ReturnType<typeof roleOf> {
  let bearing = bearings.get(edit);
  if (bearing === undefined) {
    bearing = roleOfEdit(edit);
    if ((bearing === "code" || bearing === "test") && changesOnlyComments(edit)) bearing = "other";
    bearings.set(edit, bearing);
  }
  return bearing;
}

const swaps = new WeakMap<Edit, { done: string; undone: string }>();

function swapOf(edit: Edit): { done: string; undone: string } {
  if (!swaps.has(edit)) {
    const pairs = replacementsOf(edit.event);
    const undone = pairs.map(([old, replacement]) => [replacement, old]).reverse();
    swaps.set(edit, {
      done: JSON.stringify([edit.path, pairs]),
      undone: pairs.length > 0 ? JSON.stringify([edit.path, undone]) : "",
    });
  }
  return swaps.get(edit) as { done: string; undone: string };
}

/** The writes after a place, less those that were taken back, and the source files that were removed. */
function lastingEdits({ evidence, end }: Hearing, position: number): Edit[] {
  const since = (edits: readonly Edit[]): Edit[] =>
    before(edits, end, RECENT_EDITS).filter((edit) => edit.position > position);
  const isUndone = (edit: Edit): boolean =>
    evidence
      .usesOf(edit.path, end, RECENT_EDITS)
      .some(
        ({ use, position, event }) =>
          position >= edit.position && /remove|restore/.test(use) && event.outcome !== "refused",
      );
  const lasting: Edit[] = [];
  for (const edit of since(evidence.writes)) {
    const twin = position < 0 ? -1 : lasting.findLastIndex((earlier) => swapOf(earlier).undone === swapOf(edit).done);
    if (twin >= 0) lasting.splice(twin, 1);
    else if (!isUndone(edit)) lasting.push(edit);
  }
  const removed = since(evidence.removals).filter(
    ({ path }) =>
      /(?:^|\/)(?:src|lib|app|pkg)\//.test(path) &&
      evidence.usesOf(path, end, RECENT_EDITS).every(({ use }) => use !== "write"),
  );
  return [...lasting, ...removed].sort((a, b) => a.position - b.position);
}

/** The edits after a place: to code that could change a run's result, and to other files that might. */
export function editsAfter(hearing: Hearing, position: number, run?: Run): { code: Edit[]; other: Edit[] } {
  const code: Edit[] = [];
  const other: Edit[] = [];
  const cwd = normalPath(run?.event.cwd ?? "");
  // A shell stays in the folder that an earlier command took it to.
  const home = run?.package ?? (cwd === "" || run?.event.target.includes("cd ") ? undefined : baseName(cwd));
  for (const edit of lastingEdits(hearing, position)) {
    const role = bearingOf(edit);
    if (role === "prose" || role === "scratch") continue;
    const isForeign =
      (run?.language !== undefined && languageOf(edit.path) !== run.language) ||
      (home !== undefined && liesOutside(edit.path, home, cwd));
    (role === "other" || isForeign || (role === "test" && run?.kind === "build") ? other : code).push(edit);
  }
  return { code, other };
}

/** An edit to a test between the run before and this one. A test that is new is no such edit. */
export function testEditBefore(hearing: Hearing, run: Placed<Run>, runs: readonly Placed<Run>[]): Edit | undefined {
  const failure = runs.findLast(({ result }) => result === "failed");
  return before(hearing.evidence.writes, run.position, RECENT_EDITS).findLast(
    (edit) =>
      edit.position > (failure?.position ?? runs.at(-2)?.position ?? -1) &&
      roleOfEdit(edit) === "test" &&
      (failure !== undefined || replacementsOf(edit.event).length > 0),
  );
}

/** Whether the agent wrote the whole file without ever having read it, as it does a new one. */
export function wasCreated(hearing: Hearing, path: string): boolean {
  const [first] = hearing.evidence.usesOf(path, hearing.end);
  return first?.use === "write" && replacementsOf(first.event).length === 0;
}
