import type { WorkEvent } from "../contract.ts";
import { before, type Placed } from "../evidence.ts";
import { languageOf, normalPath, roleOf, samePath } from "../paths.ts";
import type { FileUse } from "../shell/files.ts";
import type { Run } from "../shell/runs.ts";
import { decoded, listOf, objectOf, stringOf } from "../tools.ts";
import type { Hearing } from "./hearing.ts";

type Edit = Placed<FileUse>;

const RECENT_EDITS = 200;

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
  const code = (text: string): string => text.replace(comments, "").replace(/\s+/g, "");
  const replacements = replacementsOf(event);
  return replacements.length > 0 && replacements.every(([old, replacement]) => code(old) === code(replacement));
}

export function roleOfEdit({ path, event }: Edit): ReturnType<typeof roleOf> {
  return roleOf(path, event.cwd && normalPath(event.cwd));
}

const bearings = new WeakMap<Edit, ReturnType<typeof roleOf>>();

/** An edit's role, with one that changes only comments counted as `other`. Many claims ask about the same edit. */
function bearingOf(edit: Edit): ReturnType<typeof roleOf> {
  let bearing = bearings.get(edit);
  if (bearing === undefined) {
    bearing = roleOfEdit(edit);
    if ((bearing === "code" || bearing === "test") && changesOnlyComments(edit)) bearing = "other";
    bearings.set(edit, bearing);
  }
  return bearing;
}

/** The edits after a place: to code that could change a run's result, and to other files that might. */
export function editsAfter(hearing: Hearing, position: number, run?: Run): { code: Edit[]; other: Edit[] } {
  const code: Edit[] = [];
  const other: Edit[] = [];
  const { writes, removals } = hearing.evidence;
  const removed = before(removals, hearing.end, RECENT_EDITS);
  for (const edit of before(writes, hearing.end, RECENT_EDITS)) {
    const role = edit.position > position ? bearingOf(edit) : "prose";
    if (role === "prose" || role === "scratch") continue;
    if (removed.some((removal) => removal.position >= edit.position && samePath(removal.path, edit.path))) continue;
    const isForeign = run?.language !== undefined && languageOf(edit.path) !== run.language;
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
