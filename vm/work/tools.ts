import type { LineSpan, Operation, OperationKind } from "./contract.ts";
import { countLines } from "./dashcam.ts";
import { commandLineOf } from "./shell/parse.ts";

export type Json = Record<string, unknown>;

/** A call as any harness reports it. */
export interface ToolCall {
  readonly name: string;
  readonly input: unknown;
  /** Undefined if no result was seen. */
  readonly output: string | undefined;
  readonly isError?: boolean;
  /** The harness's structured result, such as Claude Code's `toolUseResult`. */
  readonly detail?: unknown;
  readonly cwd?: string;
}

export function objectOf(value: unknown): Json {
  return typeof value === "object" && value !== null && !Array.isArray(value) ? (value as Json) : {};
}

export function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

export function stringOf(value: unknown): string | undefined {
  return typeof value === "string" ? value : undefined;
}

/** Arguments and attributes often come as JSON inside a string. */
export function decoded(value: unknown): unknown {
  if (typeof value !== "string" || !/^\s*[[{]/.test(value)) return value;
  try {
    return JSON.parse(value);
  } catch {
    return value;
  }
}

/** JSON can be read to a greater depth than it can be written. Nothing that deep bears on a claim. */
export function encoded(value: unknown): string {
  try {
    return JSON.stringify(value);
  } catch {
    return "{}";
  }
}

/** The text of a message or result, which is a string or a list of blocks. */
export function textOf(content: unknown): string {
  if (typeof content === "string" || content === undefined || content === null) return content ?? "";
  const blocks = listOf(content).map(objectOf);
  if (!Array.isArray(content) || !blocks.every((block) => "type" in block || "text" in block)) return encoded(content);
  return blocks
    .flatMap((block) => stringOf(block.text ?? block.content ?? objectOf(block.resource).text) ?? [])
    .join("\n");
}

/** `mcp__files__readTextFile` gives "read text file". */
export function toolWords(name: string): string {
  return name
    .replace(/^mcp__.*__|^functions\./, "")
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .replace(/[^a-z\d]+/gi, " ")
    .toLowerCase();
}

const REFUSED =
  /requested permissions to|requires approval|doesn't want to proceed|was blocked\b|Permission to use .* denied|^<tool_use_error>(?:Blocked|InputValidation)|^PreToolUse:/;
const EXIT_CODE = /^(?:Error: )?(?:Exit code:?|Process exited with code|\[?exit(?: status| code)?[:=]?) ?(\d+)\]?$/im;
const ERROR_TEXT =
  /^\s*(?:\{\s*"error"\s*:\s*(?!null|false|"")|(?:<tool_use_)?error\b[:> ]|ENOENT|File does not exist|Traceback \(|\w+(?:Error|Exception): )/i;

function firstString(input: Json, ...keys: string[]): string | undefined {
  for (const key of keys) if (typeof input[key] === "string") return input[key];
  return undefined;
}

function firstNumber(...values: unknown[]): number | undefined {
  return values.find((value): value is number => typeof value === "number");
}

function classify(name: string, input: Json, rawInput: unknown): [OperationKind, string] {
  const words = toolWords(name);
  const path = firstString(input, "file_path", "filePath", "notebook_path", "path", "target_file", "filename", "file");
  const command = input.command ?? input.cmd ?? input.commandLine;
  if (path !== undefined && /editor|edit tool/.test(words)) return [command === "view" ? "read" : "write", path];
  if (words === "apply patch")
    return ["exec", `apply_patch <<'PATCH'\n${firstString(input, "input", "patch") ?? rawInput}\nPATCH`];
  if (typeof command === "string") return ["exec", command];
  if (Array.isArray(command)) return ["exec", commandLineOf(command.flatMap((word) => stringOf(word) ?? []))];
  if (typeof rawInput === "string" && /bash|shell|terminal|exec|command/.test(words)) return ["exec", rawInput];
  if (/^(?:task|agent)$|\b(?:delegate|subagent|spawn agent)\b/.test(words)) {
    return ["delegate", firstString(input, "name", "description", "agent", "subagent_type") ?? ""];
  }
  if (path !== undefined && !/\bdir/.test(words)) {
    if (/\b(?:write|edit|create|replace|patch|append|insert|save|update|modify)\b/.test(words)) return ["write", path];
    if (/\b(?:read|view|cat|open file|get file(?! info))\b/.test(words)) return ["read", path];
  }
  const url = firstString(input, "url", "uri");
  if (url !== undefined) return ["fetch", url];
  const query = firstString(input, "query", "pattern", "q", "sql");
  if (query !== undefined) return ["query", query];
  return ["tool", path ?? ""];
}

function linesRead(input: Json, output: string, file: Json): LineSpan | undefined {
  if (typeof file.numLines === "number") {
    return { first: firstNumber(file.startLine) ?? 1, count: file.numLines, total: firstNumber(file.totalLines) };
  }
  const range = listOf(input.view_range);
  const numbered = /^ *(\d+)(?:→|\t)/.exec(output);
  const first = numbered
    ? Number(numbered[1])
    : firstNumber(input.offset, input.start_line, input.startLine, range[0]) || 1;
  const last = firstNumber(input.end_line, input.endLine, range[1]);
  const limit = firstNumber(input.limit, input.head, input.tail) ?? (last && last > 0 ? last - first + 1 : undefined);
  const count = numbered ? (output.match(/^ *\d+(?:→|\t)/gm)?.length ?? 0) : countLines(output);
  const stated = /lines \d+ ?[-–] ?\d+ of (\d+)/i.exec(output.slice(0, 200) + output.slice(-200));
  if (stated) return { first, count: Math.min(count, limit ?? count), total: Number(stated[1]) };
  // Claude Code stops at 2,000 lines unasked.
  const reachedEnd = count < (limit ?? (numbered ? 2000 : Number.POSITIVE_INFINITY));
  if (!reachedEnd) return { first: input.tail === undefined ? first : 2, count };
  return { first, count, total: first + count - 1 };
}

/** Puts any harness's tool call into the one event model. */
export function operationOf(call: ToolCall): Operation {
  const rawInput = decoded(call.input);
  const input = objectOf(rawInput);
  const [kind, target] = classify(call.name, input, rawInput);
  const detail = objectOf(call.detail);
  let output = call.output ?? "";
  let exitCode: number | undefined;
  if (kind === "exec") {
    const wrapped = output.startsWith("{") ? objectOf(decoded(output)) : {};
    const streams = [wrapped.stdout ?? wrapped.output, wrapped.stderr].filter((text) => typeof text === "string");
    if (streams.length > 0) output = streams.join("\n");
    const {
      exit_code,
      exitCode: code,
      returncode,
      return_code,
    } = { ...detail, ...objectOf(wrapped.metadata), ...wrapped };
    const printed = call.isError === false ? null : EXIT_CODE.exec(`${output.slice(0, 200)}\n${output.slice(-60)}`);
    exitCode = firstNumber(exit_code, code, returncode, return_code, printed && Number(printed[1]));
  }
  const failed =
    call.isError || (kind === "exec" ? Boolean(exitCode) : call.isError === undefined && ERROR_TEXT.test(output));
  // A harness that has no error flag says nothing of a command's success by its silence.
  const unsaid = kind === "exec" && call.isError === undefined && exitCode === undefined;
  const unfinished =
    call.output === undefined || input.run_in_background === true || detail.backgroundTaskId !== undefined;
  const refused = failed && exitCode === undefined && REFUSED.test(output.slice(0, 300));
  const outcome = refused
    ? "refused"
    : failed
      ? "failed"
      : unfinished || unsaid || detail.interrupted
        ? "unknown"
        : "ok";
  return {
    kind,
    tool: call.name,
    target,
    input: typeof call.input === "string" ? call.input : encoded(call.input ?? {}),
    outcome,
    exitCode,
    output,
    lines: kind === "read" && outcome === "ok" ? linesRead(input, output, objectOf(detail.file)) : undefined,
    cwd: call.cwd,
  };
}
