import type { WorkEvent } from "../contract.ts";
import { before, type Placed } from "../evidence.ts";
import { languageOf, normalPath, roleOf } from "../paths.ts";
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

/** The edits after a place: to code that could change a run's result, and to other files that might. */
export function editsAfter(hearing: Hearing, position: number, run?: Run): { code: Edit[]; other: Edit[] } {
  const code: Edit[] = [];
  const other: Edit[] = [];
  for (const edit of before(hearing.evidence.writes, hearing.end, RECENT_EDITS)) {
    if (edit.position <= position) continue;
    const role = roleOfEdit(edit);
    if (role === "prose" || role === "scratch") continue;
    if (hearing.evidence.usesOf(edit.path, hearing.end).at(-1)?.use === "remove") continue;
    const isForeign = run?.language !== undefined && languageOf(edit.path) !== run.language;
    const isBeside = role === "other" || isForeign || (role === "test" && run?.kind === "build");
    (isBeside || changesOnlyComments(edit) ? other : code).push(edit);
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
