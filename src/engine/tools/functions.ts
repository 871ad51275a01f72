import { BUILTINS } from "../../bytecode/builtins.ts";
import { instructionsOf } from "../../bytecode/opcodes.ts";
import type { FunctionInfo, Program } from "../../bytecode/program.ts";
import { isNamed, MATCH, READING, typeName } from "../../bytecode/types.ts";
import type { JsonObject, Tool } from "../contract.ts";
import type { Instance } from "../instance.ts";
import { replyOf } from "../replies.ts";
import { objectSchema, schemaOf } from "../schema.ts";

const ONLY_LOOKS: readonly string[] = ["time.now", "children.query", "agent.query", "read_file", "list_files"];

/** The functions that may change something, directly or through what they call. */
function changers({ functions, builtins }: Program): Set<number> {
  const callers = functions.map((): number[] => []);
  const found = new Set<number>();
  for (const [index, { code }] of functions.entries()) {
    for (const { name, operands } of instructionsOf(code)) {
      if (name === "call") callers[operands[1]].push(index);
      const builtin = name === "builtin" ? builtins[operands[1]] : undefined;
      const acts = builtin && BUILTINS[builtin].traits.includes("effect") && !ONLY_LOOKS.includes(builtin);
      if (acts || name === "ctx_store" || name === "ctx_edit") found.add(index);
    }
  }
  for (const index of found) for (const caller of callers[index]) found.add(caller);
  return found;
}

/** Nothing is required, since a failure or one page of a long result is checked against this too. */
function outputSchema({ definitions }: Program, { result }: FunctionInfo): JsonObject {
  const key = result.kind === "list" && isNamed(result.of, MATCH) ? "results" : "value";
  const value = isNamed(result, READING) ? {} : schemaOf(result, { definitions, isInput: false, open: [] });
  const text = { type: "string" };
  return {
    type: "object",
    properties: {
      [key]: value,
      type: text,
      tier: text,
      strength: text,
      provenance: { type: "object" },
      error: { type: "object" },
    },
  };
}

/** Each public function, as a tool. */
export function functionTools(instance: Instance): Tool[] {
  const { program } = instance.loaded;
  const { definitions } = program;
  let changing: Set<number> | undefined;
  let calls: typeof import("../../../vm/runtime/calls.ts") | undefined;
  return program.functions.flatMap((info, index): Tool[] => {
    if (info.tool === undefined) return [];
    const tool: Tool = {
      name: info.tool,
      description: info.doc || `Calls ${info.name}, which gives ${typeName(info.result, definitions)}.`,
      get inputSchema(): JsonObject {
        return objectSchema(info.params, { definitions, isInput: true, open: [] });
      },
      get outputSchema(): JsonObject {
        return outputSchema(program, info);
      },
      get readOnly(): boolean {
        changing ??= changers(program);
        return !changing.has(index);
      },
      async run(args, caller) {
        calls ??= await import("../../../vm/runtime/calls.ts");
        return replyOf(await calls.callFunction(await instance.runtime.get(), index, args, caller));
      },
    };
    return [tool];
  });
}
