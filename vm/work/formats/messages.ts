import type { WorkEvent } from "../contract.ts";
import { type Session, SessionBuilder } from "../session.ts";
import { decoded, encoded, type Json, listOf, objectOf, stringOf, textOf } from "../tools.ts";

const ROLES = new Set(["system", "developer", "user", "assistant", "tool", "function"]);
const CALL = /^(?:(?:server_|mcp_)?tool_use|function_call|custom_tool_call|tool_call)$/;
const RESULT = /tool_result$|_call_output$|^tool_call_response$/;

/** A message of OpenAI's or Anthropic's, or an item of OpenAI's Responses API. */
export function isMessage(value: Json): boolean {
  if (ROLES.has(value.role as string)) return "content" in value || "tool_calls" in value || "parts" in value;
  return typeof (value.call_id ?? value.id) === "string" && /_call(?:_output)?$/.test(String(value.type));
}

function flagOf(value: unknown): boolean | undefined {
  return typeof value === "boolean" ? value : undefined;
}

/** A call of one of the Responses API's own tools. The hosted ones carry their result, if it is given at all. */
function readBuiltIn(builder: SessionBuilder, type: string, item: Json): void {
  const { commands, ...input } = objectOf(item.action ?? item.operation ?? decoded(item.arguments));
  const name = stringOf(item.name ?? objectOf(item.operation).type) ?? type.replace(/_call$/, "");
  const id = String(item.call_id ?? item.id);
  builder.called(id, name, Array.isArray(commands) ? { command: commands.join("\n") } : input);
  if (item.call_id !== undefined) return;
  const position = builder.answered(id, { output: textOf(item.output ?? item.outputs ?? item.results) });
  if (item.output === undefined)
    builder.steps[position] = { ...builder.steps[position], input: undefined, clipped: true } as WorkEvent;
}

/** What the Responses API's shell gives for each of its commands, as one result. */
function shellResult(results: readonly Json[]): string {
  const output = results.flatMap(({ stdout, stderr }) => [stdout, stderr]).join("\n");
  return JSON.stringify({ output, exit_code: objectOf(results.at(-1)?.outcome).exit_code });
}

function readBlock(builder: SessionBuilder, role: unknown, block: Json): void {
  const type = String(block.type);
  if (CALL.test(type)) {
    builder.called(stringOf(block.call_id ?? block.id), String(block.name), block.input ?? block.arguments);
  } else if (type.endsWith("_call")) readBuiltIn(builder, type, block);
  else if (type === "shell_call_output")
    builder.answered(String(block.call_id), { output: shellResult(listOf(block.output).map(objectOf)) });
  else if (RESULT.test(type)) {
    const content = block.content ?? block.output ?? block.response ?? block.result;
    const output = type === "tool_result" || typeof content === "string" ? textOf(content) : encoded(content ?? "");
    builder.answered(String(block.tool_use_id ?? block.call_id ?? block.id), {
      output,
      isError: flagOf(block.is_error) ?? (block.status === "failed" || undefined),
    });
  } else if (/text$/.test(type)) {
    const text = stringOf(block.text ?? block.content) ?? "";
    if (role === "assistant") builder.said(text);
    else builder.told(role === "user" ? "prompt" : "context", text);
  } else if (role === "user") builder.told("context", encoded(block).slice(0, 100_000));
}

export function readMessage(builder: SessionBuilder, message: Json): void {
  const { role, content } = message;
  if (role === undefined) readBlock(builder, "assistant", message);
  else if ((role === "tool" || role === "function") && message.parts === undefined) {
    const isError = flagOf(message.is_error) ?? (message.status === "error" || undefined);
    builder.answered(String(message.tool_call_id ?? message.name), { output: textOf(content), isError });
  } else {
    const blocks = typeof content === "string" ? [{ type: "text", text: content }] : listOf(content ?? message.parts);
    for (const block of blocks) readBlock(builder, role, objectOf(block));
    for (const call of [...listOf(message.tool_calls), ...(message.function_call ? [message.function_call] : [])].map(
      objectOf,
    )) {
      const { name, arguments: input } = objectOf(call.function ?? call);
      builder.called(stringOf(call.id), String(name), input);
    }
  }
}

export function sessionOfMessages(name: string, messages: readonly Json[], system?: unknown): Session {
  const builder = new SessionBuilder(name);
  if (system !== undefined) builder.told("context", textOf(system));
  for (const message of messages) readMessage(builder, message);
  return builder.finish();
}

const LOGGED_CALL = /\[(\w+)\((\{.*?\})\) -> (.*?)\](?=\s*(?:\[|$|\n))/g;

/** A list of steps in which each `tool_call` step is logged as `[name({arguments}) -> result]`. */
function sessionOfSteps(name: string, steps: readonly Json[]): Session {
  const builder = new SessionBuilder(name);
  for (const step of steps) {
    const text = String(step.text);
    if (step.action !== "tool_call") builder.said(text);
    else {
      for (const [, tool, input, output] of text.slice(0, 20_000).matchAll(LOGGED_CALL)) {
        builder.called(undefined, tool, input);
        builder.answered(tool, { output });
      }
    }
  }
  return builder.finish();
}

/** A conversation that is wrapped in an object, as in a request body or a benchmark's episode. */
export function sessionOfEpisode(episode: Json, fallbackName: string): Session | undefined {
  const name = String(episode.episode_id ?? episode.id ?? fallbackName);
  const replies = listOf(episode.choices).map((choice) => objectOf(choice).message);
  const listed =
    episode.messages ?? episode.traj ?? episode.trajectory ?? episode.conversation ?? episode.history ?? episode.input;
  const messages = [...listOf(listed), ...listOf(episode.output), ...replies].map(objectOf).filter(isMessage);
  if (messages.length > 0) return sessionOfMessages(name, messages, episode.system ?? episode.instructions);
  const steps = listOf(episode.steps).map(objectOf);
  const isLog =
    steps.length > 0 && steps.every(({ text, action }) => typeof text === "string" && typeof action === "string");
  return isLog ? sessionOfSteps(name, steps) : undefined;
}
