import type { LazinessSemantics } from "../../../vm/work/contract.ts";
import type { Program } from "../../bytecode/program.ts";
import { semanticsWith } from "../../bytecode/semantics/index.ts";
import type { TaskDeclaration } from "../../bytecode/task.ts";

/** A program's tasks, each with the thresholds of the agent that its name places it in. */
export function declaredTasks({ tasks, agents }: Program): (TaskDeclaration & { thresholds: LazinessSemantics })[] {
  const top = agents.filter(({ address }) => address !== "" && !address.includes("."));
  // Names start below a program's one top-level agent.
  const base = top.length === 1 ? [top[0].address] : [];
  return tasks.map((task) => {
    const path = task.name.split(".").slice(0, -1);
    const agentAt = (parts: string[]): Program["agents"][number] | undefined =>
      agents.find(({ address }) => address === parts.join("."));
    const { settings } = agentAt([...base, ...path]) ?? agentAt(path) ?? agents[0];
    return { ...task, thresholds: semanticsWith(settings).laziness };
  });
}
