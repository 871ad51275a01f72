import type { LazinessSemantics } from "../../../vm/work/contract.ts";
import type { Program } from "../../bytecode/program.ts";
import { type SemanticsOverrides, semanticsWith } from "../../bytecode/semantics/index.ts";
import type { TaskDeclaration } from "../../bytecode/task.ts";

/** A program's tasks, each with the thresholds of the agent that declares it. */
export function declaredTasks(
  { tasks, agents }: Program,
  settings?: SemanticsOverrides,
): (TaskDeclaration & { thresholds: LazinessSemantics })[] {
  return tasks.map((task) => ({
    ...task,
    thresholds: semanticsWith({ ...agents[task.agent].settings, ...settings }).laziness,
  }));
}
