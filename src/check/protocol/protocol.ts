import type { RoleMachine } from "../../bytecode/protocol.ts";
import type {
  CheckedProtocol,
  MessageStep,
  Name,
  PayloadType,
  Problem,
  ProtocolBlock,
  ProtocolSyntax,
} from "./contract.ts";
import { graphOf } from "./graph.ts";
import { project } from "./projection.ts";

export const MAX_ROLES = 32;
export const MAX_STEPS = 1000;

/** Checks roles, loop names, payloads and reachability: all that needs no graph. */
function checkNames(syntax: ProtocolSyntax, problems: Problem[]): void {
  const roles = new Set<string>();
  for (const { text, span } of syntax.roles) {
    if (roles.has(text)) problems.push({ span, message: `the role ${text} is declared twice` });
    roles.add(text);
  }
  const used = new Set<string>();
  const payloads = new Map<string, PayloadType>();
  let steps = 0;

  function checkRoleName({ text, span }: Name): void {
    used.add(text);
    if (roles.has(text)) return;
    const hint = `its roles are ${[...roles].join(", ")}`;
    problems.push({ span, message: `${syntax.name.text} has no role ${text}`, hint });
  }

  function checkMessage({ from, to, label, payload, span }: MessageStep): void {
    checkRoleName(from);
    if (from.text === to.text) problems.push({ span, message: `${from.text} cannot send to itself` });
    else checkRoleName(to);
    const key = `${label.text} from ${from.text} to ${to.text}`;
    const earlier = payloads.get(key);
    if (earlier === undefined) payloads.set(key, payload);
    else if (earlier !== payload) {
      const message = `${key} carries ${payload ?? "nothing"} here and ${earlier ?? "nothing"} earlier`;
      problems.push({ span, message, hint: "use another label" });
    }
  }

  /** Returns whether control can reach the block's end. */
  function checkBlock(block: ProtocolBlock, loops: readonly string[]): boolean {
    let reachable = true;
    for (const step of block) {
      if (!reachable) {
        problems.push({
          span: step.span,
          message: "this step is never reached",
          hint: "all before it ends in `continue`",
        });
        break;
      }
      steps++;
      if (step.kind === "message") checkMessage(step);
      else if (step.kind === "choice") {
        checkRoleName(step.at);
        reachable = step.branches.map((branch) => checkBlock(branch, loops)).includes(true);
      } else {
        const { text, span } = step.name;
        const inside = loops.includes(text);
        if (step.kind === "loop" && inside)
          problems.push({ span, message: `a loop around this one is also named ${text}` });
        if (step.kind === "continue" && !inside)
          problems.push({ span, message: `no loop around this is named ${text}` });
        reachable = step.kind === "loop" && checkBlock(step.body, [...loops, text]);
      }
    }
    return reachable;
  }

  checkBlock(syntax.body, []);
  const { span, text } = syntax.name;
  if (roles.size > MAX_ROLES) problems.push({ span, message: `a protocol may have at most ${MAX_ROLES} roles` });
  if (steps > MAX_STEPS) problems.push({ span, message: `a protocol may have at most ${MAX_STEPS} steps` });
  if (problems.length > 0) return;
  if (payloads.size === 0) problems.push({ span, message: `${text} has no messages` });
  else {
    const idle = syntax.roles.filter((role) => !used.has(role.text));
    problems.push(...idle.map((role) => ({ span: role.span, message: `${role.text} neither sends nor receives` })));
  }
}

/** Checks that a protocol is well formed, and projects it to a machine for each role. */
export function checkProtocol(syntax: ProtocolSyntax): CheckedProtocol {
  const problems: Problem[] = [];
  checkNames(syntax, problems);
  if (problems.length > 0) return { problems };
  const start = graphOf(syntax, problems);
  if (problems.length > 0) return { problems };
  const machines: RoleMachine[] = [];
  for (const role of syntax.roles) {
    const projected = project(start, role);
    if ("message" in projected) problems.push(projected);
    else machines.push(projected);
  }
  return problems.length > 0 ? { problems } : { problems, protocol: { name: syntax.name.text, machines } };
}
