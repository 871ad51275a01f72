import type { Operation } from "../contract.ts";
import { type Json, objectOf, operationOf, stringOf, textOf } from "../tools.ts";

/** What the model was shown of a tool's response, which a hook gets in the tool's own shape. */
function outputOf(response: unknown, toolName: string): string {
  const { stdout, stderr, file, content, filePath } = objectOf(response);
  if (stdout !== undefined || stderr !== undefined) return [stdout, stderr].filter(Boolean).join("\n");
  // An edit's response holds the whole file as it was, which is of no use here.
  if (filePath !== undefined && /Write|Edit/.test(toolName)) return `wrote ${filePath}`;
  return textOf(objectOf(file).content ?? (file === undefined ? (content ?? response) : ""));
}

/** The operation in one of Claude Code's `PostToolUse` and `PostToolUseFailure` events. */
export function operationOfHook(event: Json): Operation {
  const name = String(event.tool_name);
  const isError = event.hook_event_name === "PostToolUseFailure";
  const output = isError ? textOf(event.error) : outputOf(event.tool_response, name);
  return operationOf({
    name,
    input: event.tool_input,
    output,
    isError,
    detail: event.tool_response,
    cwd: stringOf(event.cwd),
  });
}
