import { z } from "zod";
import { Refusal } from "../../vm/refusal.ts";
import type { Caller, JsonObject, Reply, Tool } from "./contract.ts";

interface ToolDefinition<Input extends z.ZodObject> {
  readonly name: string;
  readonly description: string;
  readonly input: Input;
  readonly readOnly: boolean;
  run(args: z.output<Input>, caller: Caller): Promise<Reply>;
}

/** A tool whose schema and argument check both come from one zod object. */
export function toolOf<Input extends z.ZodObject>(definition: ToolDefinition<Input>): Tool {
  const { name, description, input, readOnly } = definition;
  return {
    name,
    description,
    readOnly,
    get inputSchema(): JsonObject {
      // Claude Desktop has rejected schemas that name their dialect.
      const { $schema: _dialect, ...schema } = z.toJSONSchema(input, { io: "input" });
      return schema;
    },
    async run(args: JsonObject, caller: Caller): Promise<Reply> {
      const parsed = input.safeParse(args);
      if (!parsed.success) throw new Refusal(`bad arguments for ${name}:\n${z.prettifyError(parsed.error)}`, 1);
      return definition.run(parsed.data, caller);
    },
  };
}
