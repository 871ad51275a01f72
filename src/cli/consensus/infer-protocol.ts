import type { Moment } from "../../../vm/consensus/miner/orders.ts";
import type { Name, ProtocolBlock, ProtocolStep } from "../../check/protocol/contract.ts";
import { checkProtocol, MAX_STEPS } from "../../check/protocol/protocol.ts";

const span = { start: 0, end: 0 };
const named = (text: string): Name => ({ text, span });

function printBlock(block: ProtocolBlock): string[] {
  const nested = (inner: ProtocolBlock): string[] => printBlock(inner).map((line) => `    ${line}`);
  return block.flatMap((step) => {
    if (step.kind === "message")
      return `${step.from.text} -> ${step.to.text}: ${step.label.text}(${step.payload ?? ""})`;
    if (step.kind === "continue") return `continue ${step.name.text}`;
    if (step.kind === "loop") return [`loop ${step.name.text} {`, ...nested(step.body), "}"];
    const opening = (index: number): string => (index === 0 ? `choice at ${step.at.text} {` : "} or {");
    return [...step.branches.flatMap((branch, index) => [opening(index), ...nested(branch)]), "}"];
  });
}

/** Source for a protocol that allows just the orders seen, if that is well formed. */
export function inferProtocol(name: string, start: Moment): string | undefined {
  const roles = new Set<string>();
  let steps = 0;
  let loops = 0;
  // The choices that led here, each with its loop's name once something has come back to it.
  const path = new Map<string, Name | undefined>();

  function after({ next }: Moment): ProtocolStep[] {
    const key = [...next]
      .map(({ text }) => text)
      .sort()
      .join();
    if (path.has(key)) {
      const loop = path.get(key) ?? named(`Round${++loops}`);
      path.set(key, loop);
      return [{ kind: "continue", name: loop, span }];
    }
    path.set(key, undefined);
    const branches = [...next].map((moment): ProtocolStep[] => {
      if (!moment.message || ++steps > MAX_STEPS) return [];
      const { from, to, label, type } = moment.message;
      roles.add(from).add(to);
      return [
        { kind: "message", from: named(from), to: named(to), label: named(label), payload: type, span },
        ...after(moment),
      ];
    });
    const at = named([...next][0]?.message?.from ?? "");
    const body: ProtocolStep[] = branches.length > 1 ? [{ kind: "choice", at, branches, span }] : (branches[0] ?? []);
    const loop = path.get(key);
    path.delete(key);
    return loop ? [{ kind: "loop", name: loop, body, span }] : body;
  }

  const body = after(start);
  if (steps > MAX_STEPS || !checkProtocol({ name: named(name), roles: [...roles].map(named), body }).protocol)
    return undefined;
  const lines = [`roles ${[...roles].join(", ")}`, ...printBlock(body)].map((line) => `    ${line}`);
  return [`protocol ${name} {`, ...lines, "}"].join("\n");
}
