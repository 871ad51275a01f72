import { dirname, resolve } from "node:path";
import { Refusal } from "../../../vm/refusal.ts";
import type { Opening } from "../../../vm/work/tasks.ts";
import { compile } from "../../compile.ts";
import { readText } from "../../host/input.ts";
import { declaredTasks } from "../../host/work/declared.ts";

const MAX_SOURCE_BYTES = 16 * 2 ** 20;

/** The task of this name in a program. Its paths start from the program's folder. */
export async function declaredTask(
  path: string,
  name: string | undefined,
): Promise<Pick<Opening, "declaration" | "thresholds" | "folder">> {
  const { program } = compile({ name: path, text: await readText(path, MAX_SOURCE_BYTES) });
  if (!program) throw new Refusal(`${path} does not compile: run \`tardygrada check ${path}\``, 1);
  const tasks = declaredTasks(program);
  const task = tasks.find((declared) => declared.name === name);
  if (!task)
    throw new Refusal(
      `name one of the tasks that ${path} declares: ${tasks.map((declared) => declared.name).join(", ") || "it has none"}`,
    );
  return { declaration: task, thresholds: task.thresholds, folder: dirname(resolve(path)) };
}
