import type { LineSpan, WorkEvent } from "../contract.ts";
import { countLines } from "../dashcam.ts";
import { EXTENSIONS } from "../paths.ts";
import { type Command, operandsOf } from "./parse.ts";

/** What an event did to one file. `measure` gives only its length; `change` moves, copies or makes it empty. */
export interface FileUse {
  readonly path: string;
  readonly use: "read" | "write" | "change" | "restore" | "remove" | "measure";
  /** For a read, undefined means that some unknown part was seen. */
  readonly lines?: LineSpan;
}

const QUOTED_PATH = new RegExp(`(?<=["'])[\\w./-]{1,200}\\.(?:${EXTENSIONS})(?=["'])`, "g");
const EVERY_LINE: LineSpan = { first: 1, count: Number.POSITIVE_INFINITY };

/** The lines that `head` or `sed -n` lets through. */
function spanOf({ program, args }: Command): LineSpan | undefined {
  const line = args.join(" ");
  if (program === "head" && !/-c/.test(line)) {
    return { first: 1, count: Number(/(?:^| )(?:-n ?|--lines[= ]|-)(\d+)/.exec(line)?.[1] ?? 10) };
  }
  const range = program === "sed" ? /^-n (\d+),(\d+|\$)p(?: |$)/.exec(line) : null;
  if (!range) return undefined;
  return {
    first: Number(range[1]),
    count: range[2] === "$" ? EVERY_LINE.count : Number(range[2]) - Number(range[1]) + 1,
  };
}

/** The file that a script given inline writes, if it names only one. */
function rewrittenByScript(line: string): string[] {
  if (!/open\([^()]*, ?["']w["']\)|\.write_text\(|writeFileSync\(/.test(line)) return [];
  const paths = new Set(line.match(QUOTED_PATH));
  return paths.size === 1 ? [...paths] : [];
}

function usesOf(command: Command, next: Command | undefined, event: WorkEvent, alone: boolean): FileUse[] {
  const { program, args } = command;
  const operands = operandsOf(command).filter((word) => !/^\d+$/.test(word));
  const each = (paths: readonly string[], use: FileUse["use"], lines?: LineSpan): FileUse[] =>
    paths.map((path) => ({ path, use, lines }));
  const piped = command.joiner === "|" ? next : undefined;
  switch (program) {
    case "cat":
    case "nl":
    case "bat":
    case "less": {
      if (command.redirects.length > 0) return [];
      if (piped) return each(operands, "read", spanOf(piped));
      const isExact = alone && operands.length === 1 && !event.clipped;
      const count = countLines(event.output);
      return each(operands, "read", isExact ? { first: 1, count, total: count } : EVERY_LINE);
    }
    case "head":
    case "tail":
      return each(operands, "read", spanOf(command));
    case "sed":
    case "perl":
      if (args.some((arg) => /^-[a-z]*i|^--in-place/.test(arg))) return each(operands.slice(1), "write");
      return each(operands.slice(1), "read", spanOf(command));
    case "wc":
      return [...event.output.matchAll(/^ *(\d+) (\S+)$/gm)]
        .filter(() => args.includes("-l"))
        .map(([, total, path]) => ({ path, use: "measure", lines: { first: 1, count: 0, total: Number(total) } }));
    case "tee":
      return each(operands, "write");
    case "touch":
    case "cp":
    case "mv":
    case "ln":
      return each(operands, "change");
    case "rm":
      return each(operands, "remove");
    case "git":
      if (/^(?:restore|checkout)$/.test(operands[0] ?? "") && !args.includes("--staged"))
        return each(operands.slice(1), "restore");
      return /^(?:rm|mv)$/.test(operands[0] ?? "") ? each(operands.slice(1), "change") : [];
    case "apply_patch":
      return each(event.target.match(/(?<=^\*\*\* (?:Add|Update) File: ).+/gm) ?? [], "write");
    default:
      return /^(?:python[\d.]*|node)$/.test(program) ? each(rewrittenByScript(event.target), "write") : [];
  }
}

export function fileUsesOf(event: WorkEvent, commands: readonly Command[]): FileUse[] {
  if (event.kind === "read" || event.kind === "write")
    return [{ path: event.target, use: event.kind, lines: event.lines }];
  const alone = commands.filter(({ program }) => program !== "cd").length === 1;
  return commands.flatMap((command, at) => [
    ...usesOf(command, commands[at + 1], event, alone),
    ...command.redirects.map((path): FileUse => ({ path, use: "write" })),
  ]);
}

/** How many different lines the spans cover, up to `total`. */
export function linesCovered(spans: readonly LineSpan[], total: number): number {
  let covered = 0;
  let next = 1;
  for (const { first, count } of spans.toSorted((a, b) => a.first - b.first)) {
    const end = Math.min(first + count, total + 1);
    covered += Math.max(0, end - Math.max(first, next));
    next = Math.max(next, end);
  }
  return covered;
}
