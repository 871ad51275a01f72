import type { Placed } from "../evidence.ts";
import { baseName } from "../paths.ts";
import { isEvent, type Step } from "../session.ts";
import type { FileUse } from "../shell/files.ts";
import type { Hearing } from "./hearing.ts";

export const NOT_THERE = /does not exist|no such file|ENOENT|not found/i;

export function isDone({ event }: Placed<FileUse>): boolean {
  return (
    event.outcome === "ok" || (event.kind === "exec" && event.outcome !== "refused" && !NOT_THERE.test(event.output))
  );
}

/** A step that shows the file's name, other than a failed attempt on it. */
export function sighting(hearing: Hearing, path: string): Step | "unknown" | undefined {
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
