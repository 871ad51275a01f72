import { type CompiledProtocol, describeState, type RoleMachine } from "../../bytecode/protocol.ts";
import type { Flow, HandlerSyntax, Problem, RoleSyntax, Span } from "./contract.ts";

type States = ReadonlySet<number>;
const NOWHERE: States = new Set();

/** The states in which control leaves the innermost loop's body early. */
interface Jumps {
  readonly break: Set<number>;
  readonly continue: Set<number>;
}

/** Runs the body on sets of states. It must send until the role is due to wait or stop. One problem at most. */
function checkBody({ role, states }: RoleMachine, handler: HandlerSyntax, entry: States): Problem | undefined {
  let problem: Problem | undefined;

  function leave(at: States, span: Span): void {
    const owing = [...at].find((state) => states[state][0]?.action === "send");
    if (owing === undefined) return;
    const message = `this handler can end while ${role} must still ${describeState(states[owing])}`;
    problem ??= { span, message, hint: "send on every path, or `fail`" };
  }

  function send({ label, to, span }: Extract<Flow, { kind: "send" }>, at: States): States {
    const after = new Set<number>();
    for (const state of at) {
      const step = states[state].find((t) => t.action === "send" && t.peer === to.text && t.label === label.text);
      if (step) after.add(step.next);
      else {
        const hint = `here ${role} may only ${describeState(states[state])}`;
        problem ??= { span, message: `${role} cannot send ${label.text} to ${to.text} at this point`, hint };
      }
    }
    return after;
  }

  // Without this, loops within loops would take time exponential in their depth.
  const loopsSeen = new Map<Flow, { readonly heads: Set<number>; readonly jumps: Jumps }>();
  function repeat(loop: Extract<Flow, { kind: "loop" }>, at: States): States {
    const seen = loopsSeen.get(loop) ?? { heads: new Set<number>(), jumps: { break: new Set(), continue: new Set() } };
    loopsSeen.set(loop, seen);
    const { heads, jumps } = seen;
    for (let fresh = at.difference(heads); fresh.size > 0; ) {
      for (const state of fresh) heads.add(state);
      fresh = run(loop.body, fresh, jumps).union(jumps.continue).difference(heads);
    }
    return heads.union(jumps.break);
  }

  function run(flow: Flow, at: States, jumps?: Jumps): States {
    if (at.size === 0) return at;
    switch (flow.kind) {
      case "send":
        return send(flow, at);
      case "sequence":
        return flow.steps.reduce((now, step) => run(step, now, jumps), at);
      case "branch":
        return new Set(flow.arms.flatMap((arm) => [...run(arm, at, jumps)]));
      case "loop":
        return repeat(flow, at);
      case "return":
        leave(at, flow.span);
        return NOWHERE;
      case "fail":
        return NOWHERE;
      default:
        for (const state of at) jumps?.[flow.kind].add(state);
        return NOWHERE;
    }
  }

  leave(run(handler.body, entry), handler.label.span);
  return problem;
}

interface Duty {
  readonly payload: string | null;
  readonly entry: Set<number>;
  /** The handler's head as it should be written. */
  readonly source: string;
}

/** The handlers that a role needs, by "label from peer", each with the states in which it may start. */
function dutiesOf({ states }: RoleMachine): Map<string, Duty> {
  const duties = new Map<string, Duty>();
  if (states[0][0]?.action === "send") duties.set("start", { payload: null, entry: new Set([0]), source: "on start" });
  for (const { action, label, peer, payload, next } of states.flat()) {
    if (action !== "receive") continue;
    const key = `${label} from ${peer}`;
    const source = `on ${label}(${payload === null ? "" : `value: ${payload}`}) from ${peer}`;
    const duty = duties.get(key) ?? { payload, entry: new Set(), source };
    duty.entry.add(next);
    duties.set(key, duty);
  }
  return duties;
}

/** Checks that a role's handlers take every message that may come, and send just what the protocol says. */
export function checkRole(protocol: CompiledProtocol, { role, handlers }: RoleSyntax): Problem[] {
  const machine = protocol.machines.find((candidate) => candidate.role === role.text);
  if (!machine) {
    const hint = `its roles are ${protocol.machines.map((other) => other.role).join(", ")}`;
    return [{ span: role.span, message: `${protocol.name} has no role ${role.text}`, hint }];
  }
  const duties = dutiesOf(machine);
  const handled = new Set<string>();
  const problems: Problem[] = [];
  let misnamed = false;
  for (const handler of handlers) {
    const { span, text } = handler.label;
    const key = handler.from ? `${text} from ${handler.from.text}` : text;
    const duty = duties.get(key);
    if (!duty) {
      const message = key === "start" ? `${role.text} does not speak first` : `${role.text} never receives ${key}`;
      const hint = `its handlers are: ${[...duties.values()].map((known) => known.source).join("; ")}`;
      problems.push({ span, message, hint });
      misnamed = true;
    } else if (handled.has(key)) {
      problems.push({ span, message: `${key} has two handlers` });
    } else if (duty.payload !== handler.payload) {
      problems.push({ span, message: `${key} carries ${duty.payload ?? "nothing"}`, hint: `write \`${duty.source}\`` });
    } else {
      const problem = checkBody(machine, handler, duty.entry);
      if (problem) problems.push(problem);
    }
    handled.add(key);
  }
  // A misspelt handler is one mistake, not also a missing one.
  if (misnamed) return problems;
  for (const [key, { source }] of duties) {
    if (handled.has(key)) continue;
    problems.push({
      span: role.span,
      message: `${role.text} has no handler for ${key}`,
      hint: `add \`${source} { }\``,
    });
  }
  return problems;
}
