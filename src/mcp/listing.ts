import { hash } from "node:crypto";
import type { JsonObject, Tool } from "../engine/contract.ts";
import { MAX_DESCRIPTION_BYTES } from "./limits.ts";
import { shortened } from "./text.ts";

export const ACCEPTED_NAME = /^[a-zA-Z0-9_-]{1,64}$/;

/** Tools under names that every client accepts: one bad name makes Claude Desktop hide them all. */
export function byAcceptedName(tools: readonly Tool[]): Map<string, Tool> {
  const named = new Map<string, Tool>();
  for (const tool of tools) {
    let name = tool.name;
    while (!ACCEPTED_NAME.test(name) || named.has(name)) {
      name = `${name.replace(/[^a-zA-Z0-9_-]/g, "_").slice(0, 55)}_${hash("sha256", name).slice(0, 8)}`;
    }
    named.set(name, tool);
  }
  return named;
}

export function describeTool(name: string, tool: Tool): JsonObject {
  const { $schema: _dialect, ...inputSchema } = tool.inputSchema;
  return {
    name,
    description: shortened(tool.description, MAX_DESCRIPTION_BYTES),
    inputSchema,
    outputSchema: tool.outputSchema && loosened(tool.outputSchema),
    annotations: { readOnlyHint: tool.readOnly },
  };
}

/** Clients hold failed and abridged results to the schema too, so its root may neither require nor forbid a field. */
function loosened(schema: JsonObject): JsonObject {
  const { $schema: _dialect, required: _required, additionalProperties: _closed, ...rest } = schema;
  return rest;
}
