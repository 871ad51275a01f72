import { Refusal } from "../../../vm/refusal.ts";
import type { Opening } from "../../../vm/work/tasks.ts";
import { loadProgram } from "../../engine/load.ts";
import { declaredTasks } from "../../host/work/declared.ts";

/** The task of this name in a program. Its paths start from the program's folder. */
export async function declaredTask(
  path: string,
  name: string | undefined,
): Promise<Pick<Opening, "declaration" | "thresholds" | "folder">> {
  const { program, folder } = await loadProgram(path);
  const tasks = declaredTasks(program);
  const task = tasks.find((declared) => declared.name === name);
  if (!task)
    throw new Refusal(
      `name one of the tasks that ${path} declares: ${tasks.map((declared) => declared.name).join(", ") || "it has none"}`,
    );
  return { declaration: task, thresholds: task.thresholds, folder };
}
