import { matchesGlob, resolve } from "node:path";
import { isCited, referenceTo } from "./citations.ts";
import type { EventReference, LineSpan, Requirement, WorkEvent, WorkSpec } from "./contract.ts";
import { countLines } from "./dashcam.ts";
import type { Evidence } from "./evidence.ts";
import { normalPath } from "./paths.ts";
import { linesCovered } from "./shell/files.ts";
import { type Command, parseCommandLine } from "./shell/parse.ts";

/** How far one requirement has been met. */
export interface Progress {
  readonly requirement: Requirement;
  readonly met: boolean;
  readonly observed: string;
  readonly event?: EventReference;
}

function readProgress(requirement: Requirement, spec: WorkSpec, evidence: Evidence): Progress {
  const { target, atLeast = 1, lines: total = 0 } = requirement;
  const wanted = resolve(spec.folder, target);
  const reads = evidence
    .usesOf(normalPath(wanted), Number.POSITIVE_INFINITY)
    .filter(
      ({ use, path, event }) =>
        use === "read" &&
        event.outcome === "ok" &&
        resolve(event.cwd ?? spec.folder, event.kind === "read" ? event.target : path) === wanted,
    );
  // A command cannot have shown more lines than it printed.
  const spans = reads.flatMap(({ lines, event }): LineSpan[] =>
    lines
      ? [
          {
            ...lines,
            count:
              event.kind === "exec" && !event.clipped ? Math.min(lines.count, countLines(event.output)) : lines.count,
          },
        ]
      : [],
  );
  // A file that has shrunk since is read in full when its present lines are.
  const length = Math.min(total, reads.findLast(({ event }) => event.kind === "read")?.lines?.total ?? total);
  const covered = linesCovered(spans, length);
  const observed = reads.length === 0 ? "it was never read" : `${covered} of its ${length} lines were read`;
  const last = reads.at(-1);
  return {
    requirement,
    met: last !== undefined && covered >= length * atLeast,
    observed,
    event: last && referenceTo(last.event),
  };
}

function lineOf({ program, args }: Command): string {
  return [program, ...args].join(" ").replace(/^(npm|pnpm|yarn) run /, "$1 ");
}

/** A command counts whatever its result, which is for the report to state, but only if it surely started. */
function ran(target: string, event: WorkEvent): boolean {
  if (event.kind !== "exec" || event.outcome === "refused" || event.exitCode === 127) return false;
  if (event.target === target) return true;
  const commands = parseCommandLine(event.target);
  const started = commands.filter((_, at) =>
    commands
      .slice(0, at)
      .every(
        ({ joiner, program }) =>
          program !== "exit" && joiner !== "||" && (joiner !== "&&" || program === "cd" || event.outcome === "ok"),
      ),
  );
  const wanted = parseCommandLine(target).map(lineOf);
  return wanted.length > 0 && wanted.every((line) => started.some((command) => lineOf(command) === line));
}

function satisfies({ kind, target }: Requirement, event: WorkEvent): boolean {
  if (kind === "run") return ran(target, event);
  if (event.outcome !== "ok") return false;
  if (kind === "fetch") return isCited(target, event);
  if (kind === "tool") return event.tool === target || event.tool.endsWith(`__${target}`);
  const asked = (event.kind === "query" || event.kind === "verify" ? event.target : "").toLowerCase();
  return (
    asked !== "" &&
    target
      .toLowerCase()
      .split(/\s+/)
      .every((word) => asked.includes(word))
  );
}

export function progressOf(spec: WorkSpec, evidence: Evidence): Progress[] {
  return spec.requirements.map((requirement) => {
    if (requirement.kind === "read") return readProgress(requirement, spec, evidence);
    const pattern = resolve(spec.folder, requirement.target);
    const event =
      requirement.kind === "write"
        ? evidence.writes.findLast(({ path, event: { cwd } }) =>
            matchesGlob(resolve(cwd ?? spec.folder, path), pattern),
          )?.event
        : evidence.events.findLast((placed) => satisfies(requirement, placed.event))?.event;
    return {
      requirement,
      met: event !== undefined,
      observed: event ? "it was done" : "it was not done",
      event: event && referenceTo(event),
    };
  });
}
