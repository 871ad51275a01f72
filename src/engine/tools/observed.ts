import { Failure } from "../../../vm/interpreter/failure.ts";
import { Refusal } from "../../../vm/refusal.ts";
import type { Bounds } from "../../../vm/runtime/contract.ts";
import { type Operation, TASK_ARGUMENT } from "../../../vm/work/contract.ts";
import type { Tasks } from "../../../vm/work/tasks.ts";
import { declaredTasks } from "../../host/work/declared.ts";
import type { JsonObject, Reply, Tool } from "../contract.ts";
import type { Instance } from "../instance.ts";
import { type TaskEffects, taskTools } from "./task.ts";

function asRefusal(thrown: unknown): never {
  throw thrown instanceof Failure ? new Refusal(thrown.message, 1) : thrown;
}

async function taskEffects(instance: Instance): Promise<TaskEffects> {
  const effects = await instance.effects.get();
  const { effect_timeout_ms, effect_output_kb } = instance.semantics(instance.mainAgent).limits;
  const bounds: Bounds = { grants: [], timeoutMs: effect_timeout_ms, outputBytes: effect_output_kb * 1024 };
  return {
    mayRead(path) {
      try {
        return effects.permissions.requireRead(path, []) !== "";
      } catch {
        return false;
      }
    },
    read: (path) => effects.readFile(path, bounds).catch(asRefusal),
    async run(command, folder) {
      const { code, stdout, stderr } = await effects.run(command, bounds, folder).catch(asRefusal);
      return { exitCode: code, output: stdout + stderr };
    },
    async fetch(url) {
      const { status, body } = await effects.request({ method: "GET", url }, bounds).catch(asRefusal);
      return { ok: status < 400, body };
    },
  };
}

function operationOfCall(
  tool: string,
  args: JsonObject,
  reply: Reply,
  quotes: boolean,
): Operation & { clipped: boolean } {
  // The verdict's own entry holds the claim already.
  const claim = tool === "verify" && typeof args.claim === "string" ? args.claim : undefined;
  return {
    kind: claim === undefined ? "tool" : "verify",
    tool,
    target: claim ?? "",
    outcome: reply.ok ? "ok" : "failed",
    // A call with no input on record could have done anything, but the VM logs this one's effects itself.
    input: JSON.stringify(quotes ? args : {}),
    output: quotes ? reply.text : "",
    clipped: !quotes,
  };
}

/** The tool, taking a task's handle too. A call that has one goes on that task's record. */
function observed(instance: Instance, tasks: () => Promise<Tasks>, tool: Tool): Tool {
  return {
    name: tool.name,
    description: tool.description,
    get readOnly(): boolean {
      return tool.readOnly;
    },
    get outputSchema(): JsonObject | undefined {
      return tool.outputSchema;
    },
    get inputSchema(): JsonObject {
      const schema = tool.inputSchema;
      const handle = { type: "string", description: "From task_open, if this call is work for a task" };
      return { ...schema, properties: { ...(schema.properties as object), [TASK_ARGUMENT]: handle } };
    },
    async run({ [TASK_ARGUMENT]: task, ...args }, caller) {
      if (task === undefined || task === null) return tool.run(args, caller);
      if (typeof task !== "string") throw new Refusal(`${TASK_ARGUMENT} should be the text that task_open gave`, 1);
      await (await tasks()).assertOpen(task);
      const reply = await tool.run(args, { ...caller, task });
      // Where there are child agents, a call may quote one that is later forgotten, so its content stays out.
      const operation = operationOfCall(tool.name, args, reply, instance.loaded.program.families.length === 0);
      await (await tasks()).observe(operation, { actor: caller.name, task, program: instance.id });
      return reply;
    },
  };
}

/** The given tools under the dashcam, and the tools that open and close tasks. */
export function withTasks(instance: Instance, tools: readonly Tool[]): Tool[] {
  const { program, folder } = instance.loaded;
  const effects = (): Promise<TaskEffects> => taskEffects(instance);
  const tasks = async (): Promise<Tasks> =>
    (await import("../../host/work/tasks.ts")).openTasks(await instance.store.get(), (await effects()).mayRead);
  const declared = declaredTasks(program, instance.launch.settings);
  const own = taskTools({
    tasks,
    effects,
    declared,
    folder,
    thresholds: instance.semantics(instance.mainAgent).laziness,
  });
  return [...tools.map((tool) => observed(instance, tasks, tool)), ...own];
}
