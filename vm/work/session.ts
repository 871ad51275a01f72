import type { WorkEvent } from "./contract.ts";
import { decoded, objectOf, operationOf, stringOf, type ToolCall } from "./tools.ts";

/** Text that the agent was given. A `prompt` starts a turn; `context` is a system prompt, summary or attachment. */
export interface Told {
  readonly kind: "prompt" | "context";
  readonly text: string;
  readonly at?: number;
}

/** What the agent said. A `report` ends a turn; an `aside` came between tool calls. */
export interface Said {
  readonly kind: "report" | "aside";
  readonly text: string;
  readonly at?: number;
}

export type Step = WorkEvent | Told | Said;

/** One agent's conversation. */
export interface Session {
  readonly name: string;
  readonly steps: readonly Step[];
  readonly delegated?: boolean;
  /** Agents that it handed work to. Their events are among its steps too. */
  readonly delegates?: readonly Session[];
  /** Why the record may lack operations, if it may. Nothing is then concluded from an absence. */
  readonly gap?: string;
}

export function isEvent(step: Step): step is WorkEvent {
  return "outcome" in step;
}

/** The wrappers that only a harness should write. */
export const RESULT_MARKUP = /<(tool_response|tool_result|tool_output|function_results?|bash-stdout)>/;

/** Some harnesses take an agent's last word as the argument of a tool. */
function reportIn(tool: string, input: unknown): string | undefined {
  if (!/^(?:finish|final_answer|attempt_completion)$/.test(tool)) return undefined;
  const { message, answer, result } = objectOf(decoded(input));
  return stringOf(message ?? answer ?? result);
}

interface OpenCall {
  readonly position: number;
  readonly id?: string;
  readonly at?: number;
  readonly call: ToolCall;
}

/** Turns messages, in the order they were sent, into steps. */
export class SessionBuilder {
  readonly name: string;
  readonly steps: Step[] = [];
  private readonly open = new Map<string, OpenCall[]>();
  private readonly reportCalls = new Set<string>();
  private speech: string[] = [];
  private spokenAt?: number;

  constructor(name: string) {
    this.name = name;
  }

  told(kind: Told["kind"], text: string, at?: number): void {
    if (kind === "prompt") this.endSpeech("report");
    this.steps.push({ kind, text, at });
  }

  said(text: string, at?: number): void {
    if (text.trim() !== "") this.speech.push(text);
    this.spokenAt = at;
  }

  /** Ends what the agent was saying. Asides are kept only if they imitate a tool's result. */
  endSpeech(kind: Said["kind"]): void {
    if (this.speech.length === 0) return;
    const text = this.speech.join("\n\n");
    if (kind === "report" || RESULT_MARKUP.test(text)) this.steps.push({ kind, text, at: this.spokenAt });
    this.speech = [];
  }

  called(id: string | undefined, name: string, input: unknown, at?: number, cwd?: string): void {
    this.endSpeech("aside");
    const report = reportIn(name, input);
    if (report !== undefined) {
      this.steps.push({ kind: "report", text: report, at });
      this.reportCalls.add(id ?? name);
      return;
    }
    const waiting = this.open.get(id ?? name) ?? [];
    waiting.push({ position: this.steps.length, id, at, call: { name, input, output: undefined, cwd } });
    this.open.set(id ?? name, waiting);
    this.steps.push({ kind: "context", text: "" });
  }

  /** Returns the event's place among the steps. `key` is the call's id, or its tool's name if it had none. */
  answered(key: string, result: Pick<ToolCall, "output" | "isError" | "detail">): number {
    if (this.reportCalls.delete(key)) return this.steps.length - 1;
    const waiting = this.open.get(key);
    const call = waiting?.shift();
    if (waiting?.length === 0) this.open.delete(key);
    if (call) return this.settle(call, result);
    const output = result.output ?? "";
    const orphan = { kind: "tool", tool: "an unrecorded call", target: "", outcome: "unknown", clipped: true } as const;
    return this.steps.push({ ...orphan, output, actor: this.name, id: key }) - 1;
  }

  finish(): Session {
    this.endSpeech("report");
    for (const call of [...this.open.values()].flat()) this.settle(call, { output: undefined });
    this.open.clear();
    return { name: this.name, steps: this.steps };
  }

  private settle({ position, id, at, call }: OpenCall, result: Partial<ToolCall>): number {
    const operation = operationOf({ ...call, ...result });
    // Until its own record is joined to this one, what a delegate did is unseen.
    const clipped = operation.kind === "delegate" && operation.outcome !== "refused";
    this.steps[position] = Object.assign(operation, { actor: this.name, id, at, clipped });
    return position;
  }
}

export interface Delegation {
  readonly session: Session;
  /** The place of the call that started it, if that is known. */
  readonly position?: number;
  /** The caller went on without waiting. */
  readonly background?: boolean;
}

/** Joins delegated work to its caller's, in the order in which it was done. */
export function withDelegates(parent: Session, delegations: readonly Delegation[]): Session {
  if (delegations.length === 0) return parent;
  const steps = [...parent.steps];
  const inserts = new Map<number, WorkEvent[]>();
  for (const { session, position, background } of delegations) {
    let place = position === undefined ? 0 : position + 1;
    if (position !== undefined)
      steps[position] = { ...steps[position], clipped: session.gap !== undefined } as WorkEvent;
    while (steps[place]?.kind === "delegate") place++;
    let awaited = position !== undefined && !background;
    for (const step of session.steps) {
      if (step.kind === "report") awaited = false;
      if (!isEvent(step)) continue;
      while (!awaited && place < steps.length && (steps[place].at ?? 0) < (step.at ?? 0)) place++;
      if (!inserts.has(place)) inserts.set(place, []);
      inserts.get(place)?.push(step);
    }
  }
  const insertedAt = (place: number): WorkEvent[] =>
    inserts.get(place)?.sort((a, b) => (a.at ?? 0) - (b.at ?? 0)) ?? [];
  return {
    ...parent,
    steps: [...steps.flatMap((step, place) => [...insertedAt(place), step]), ...insertedAt(steps.length)],
    delegates: delegations.map(({ session }) => ({ ...session, delegated: true })),
  };
}
