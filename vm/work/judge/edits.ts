import type { WorkEvent } from "../contract.ts";
import { before, type Placed } from "../evidence.ts";
import { baseName, languageOf, normalPath, roleOf, samePath } from "../paths.ts";
import type { FileUse } from "../shell/files.ts";
import { liesOutside } from "../shell/packages.ts";
import type { Run } from "../shell/runs.ts";
import { decoded, listOf, objectOf, stringOf } from "../tools.ts";
import type { Hearing } from "./hearing.ts";

type Edit = Placed<FileUse>;
type Edits = Readonly<Record<"code" | "other", readonly Edit[]>>;

const RECENT_EDITS = 200;
const UNDO_DEPTH = 8;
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

const replacements = new WeakMap<Edit, [string, string][]>();

function undoes(later: Edit, earlier: Edit): boolean {
  if (later.path !== earlier.path) return false;
  for (const edit of [later, earlier]) if (!replacements.has(edit)) replacements.set(edit, replacementsOf(edit.event));
  const [back, forth] = [replacements.get(later) ?? [], replacements.get(earlier) ?? []];
  return back.length === 1 && forth.length === 1 && back[0][0] === forth[0][1] && back[0][1] === forth[0][0];
}

/** The writes after a place, less those that were taken back, and the source files that were removed. */
function lastingEdits({ evidence, end }: Hearing, position: number): Edit[] {
  const since = (edits: readonly Edit[]): Edit[] =>
    before(edits, end, RECENT_EDITS).filter((edit) => edit.position > position);
  const removals = since(evidence.removals);
  const lasting: Edit[] = [];
  for (const edit of since(evidence.writes)) {
    if (removals.some((removal) => removal.position >= edit.position && samePath(removal.path, edit.path))) continue;
    const twin = position < 0 ? -1 : lasting.slice(-UNDO_DEPTH).findLastIndex((earlier) => undoes(edit, earlier));
    if (twin < 0) lasting.push(edit);
    else lasting.splice(Math.max(0, lasting.length - UNDO_DEPTH) + twin, 1);
  }
  const removedSources = removals.filter(
    ({ path, use }) =>
      use === "remove" &&
      /(?:^|\/)(?:src|lib|app|pkg)\//.test(path) &&
      evidence.usesOf(path, end).every(({ use }) => use !== "write"),
  );
  return [...lasting, ...removedSources].sort((a, b) => a.position - b.position);
}

/** The edits after a place: to code that could change a run's result, and to other files that might. */
export function editsAfter(hearing: Hearing, position: number, run?: Run): Edits {
  return hearing.once(`edits after ${position}`, run, () => sortedEdits(hearing, position, run));
}

function sortedEdits(hearing: Hearing, position: number, run?: Run): Edits {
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
