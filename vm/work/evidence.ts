import type { WorkEvent } from "./contract.ts";
import { baseName, normalPath, samePath } from "./paths.ts";
import { isEvent, type Session, type Step } from "./session.ts";
import { type FileUse, fileUsesOf } from "./shell/files.ts";
import { type Command, parseCommandLine } from "./shell/parse.ts";
import { purposeOf } from "./shell/programs.ts";
import { completedBy, type Run, runsOf } from "./shell/runs.ts";

/** Something, with its place among a session's steps. */
export type Placed<T> = T & { readonly position: number; readonly event: WorkEvent };

export interface Execution {
  readonly commands: readonly Command[];
  /** Some command in it is one whose effects are not known. */
  readonly opaque: boolean;
}

/** How far back each claim looks among things of one sort, so that a long session costs no more for each report. */
export const LOOK_BACK = 2000;
/** Searches may read a session this many times over. After that they answer "cannot tell". */
const SEARCH_PASSES = 40;

/** The items before a place, oldest first. */
export function before<T extends { readonly position: number }>(
  items: readonly T[],
  end: number,
  most = LOOK_BACK,
): T[] {
  let low = 0;
  for (let high = items.length; low < high; ) {
    const middle = (low + high) >> 1;
    if (items[middle].position < end) low = middle + 1;
    else high = middle;
  }
  return items.slice(Math.max(0, low - most), low);
}

/** A session's steps, indexed for the questions that claims raise. */
export class Evidence {
  readonly session: Session;
  readonly events: Placed<object>[] = [];
  readonly executions: Placed<Execution>[] = [];
  readonly runs: Placed<Run>[] = [];
  readonly writes: Placed<FileUse>[] = [];
  /** Files that were removed, or put back as git has them. */
  readonly removals: Placed<FileUse>[] = [];
  /** Some answer would have been firmer if the session had no gap. */
  gapMattered = false;
  private readonly files = new Map<string, Placed<FileUse>[]>();
  private readonly unseenWork: Placed<object>[] = [];
  private firstClipped = Number.POSITIVE_INFINITY;
  private searchBudget = 2 ** 26;
  private stashed = false;

  constructor(session: Session) {
    this.session = session;
    for (const [position, step] of session.steps.entries()) {
      this.searchBudget += SEARCH_PASSES * (isEvent(step) ? step.output.length : step.text.length);
      if (isEvent(step)) this.index(step, position);
    }
  }

  usesOf(path: string, end: number): Placed<FileUse>[] {
    return before(this.files.get(baseName(path)) ?? [], end).filter((use) => samePath(use.path, path));
  }

  /** Why work may have been done between two places without showing in the record. */
  blindSpot(start: number, end: number): string | undefined {
    const [unseen] = before(this.unseenWork, end, 1);
    if (unseen && unseen.position > start) return `the record does not show what ${unseen.event.tool} did`;
    return start < 0 ? this.gap() : undefined;
  }

  /** The latest step before `end` with a text that passes the test. `unknown` if it may be in a part that was not kept. */
  search(end: number, test: (text: string, step: Step) => boolean): Step | "unknown" | undefined {
    const { steps } = this.session;
    for (let position = end - 1; position >= 0; position--) {
      const step = steps[position];
      if (step.kind === "report" || step.kind === "aside") continue;
      for (const text of isEvent(step) ? [step.output, step.input ?? "", step.target] : [step.text]) {
        if (test(text, step)) return step;
        this.searchBudget -= text.length + 50;
      }
      if (this.searchBudget < 0) return "unknown";
    }
    return this.gap() !== undefined || this.firstClipped < end ? "unknown" : undefined;
  }

  gap(): string | undefined {
    this.gapMattered = this.session.gap !== undefined;
    return this.session.gap;
  }

  private index(event: WorkEvent, position: number): void {
    const place = { event, position };
    this.events.push(place);
    // An agent sees a delegate's answer and no more, so nothing that it could quote is missing there.
    if (event.clipped && event.kind !== "delegate") this.firstClipped = Math.min(this.firstClipped, position);
    if (event.clipped && (event.kind === "delegate" || (event.kind === "tool" && !event.input)))
      this.unseenWork.push(place);
    const commands = event.kind === "exec" ? parseCommandLine(event.target) : [];
    if (event.kind === "exec") {
      this.executions.push({
        ...place,
        commands,
        opaque: commands.some((command) => purposeOf(command) === "unknown"),
      });
    }
    for (const use of fileUsesOf(event, commands)) {
      const placed = { ...use, ...place, path: normalPath(use.path) };
      const name = baseName(placed.path);
      if (!this.files.has(name)) this.files.set(name, []);
      this.files.get(name)?.push(placed);
      const isDone = event.outcome === "ok" || (event.kind === "exec" && event.outcome === "unknown");
      if (use.use === "write" && isDone) this.writes.push(placed);
      if ((use.use === "remove" || use.use === "restore") && isDone) this.removals.push(placed);
    }
    this.indexRuns(event, position, commands);
  }

  private indexRuns(event: WorkEvent, position: number, commands: readonly Command[]): void {
    // A run with the changes stashed is a run of other code.
    let ranStashed = false;
    for (const command of commands) {
      if (command.program === "git" && command.args[0] === "stash" && !/^(?:list|show)$/.test(command.args[1])) {
        this.stashed = !/^(?:pop|apply|drop)$/.test(command.args[1]);
      } else if (purposeOf(command) !== "inert") ranStashed = this.stashed;
    }
    if (event.kind === "write") this.stashed = false;
    const runs = ranStashed ? [] : runsOf(event, commands);
    for (const run of runs) this.runs.push({ ...run, position });
    const last = this.runs.at(-1);
    if (runs.length > 0 || last === undefined || last.summaries.length > 0 || last.result !== "hidden") return;
    const looksAtOutput =
      event.kind === "tool" ||
      (/\.(?:log|out|output|txt)\b|\/tmp\//.test(event.target) &&
        !commands.some(({ program }) => /^(?:echo|printf)$/.test(program)));
    const completed = looksAtOutput && event.kind !== "write" ? completedBy(last, event) : undefined;
    if (completed) this.runs[this.runs.length - 1] = { ...completed, position: last.position };
  }
}
