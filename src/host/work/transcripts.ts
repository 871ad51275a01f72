import { existsSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { Refusal } from "../../../vm/refusal.ts";
import { type Transcript, TranscriptReader } from "../../../vm/work/formats/transcript.ts";
import { readBytes } from "../input.ts";

export const MAX_TRANSCRIPT_BYTES = 500 * 2 ** 20;
const NEWLINE = 10;

export function readLines(reader: TranscriptReader, bytes: Buffer, owner?: string): void {
  // Each line is decoded alone, so that one that is not ASCII does not slow the rest.
  for (let start = 0; start < bytes.length; ) {
    const found = bytes.indexOf(NEWLINE, start);
    const end = found < 0 ? bytes.length : found;
    reader.readLine(bytes.toString("utf8", start, end).trimStart(), owner);
    start = end + 1;
  }
}

/** One JSON value over many lines, or several of them, as an SDK's console exporter prints spans. */
function readDocuments(reader: TranscriptReader, bytes: Buffer): void {
  const text = new TextDecoder().decode(bytes);
  if (!reader.read(text)) for (const part of text.split(/(?<=^[}\]])\s*\n(?=[{[])/m)) reader.readLine(part);
}

/** The delegates' transcripts that Claude Code keeps beside a session's. */
export function delegatesBeside(path: string): { id: string; path: string }[] {
  const folder = join(path.replace(/\.jsonl$/, ""), "subagents");
  const names =
    path.endsWith(".jsonl") && existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: "utf8" }) : [];
  return names.sort().flatMap((name) => {
    const id = /^agent-(.+)\.jsonl$/.exec(basename(name))?.[1];
    return id === undefined ? [] : { id, path: join(folder, name) };
  });
}

/** Reads a transcript in any known format, with its delegates'. */
export async function readTranscript(path: string): Promise<Transcript> {
  const bytes = await readBytes(path, MAX_TRANSCRIPT_BYTES);
  const reader = new TranscriptReader();
  if (/^\s*(?:\[|\{\s*\n)/.test(bytes.toString("utf8", 0, 200))) readDocuments(reader, bytes);
  else readLines(reader, bytes);
  for (const delegate of delegatesBeside(path))
    readLines(reader, await readBytes(delegate.path, MAX_TRANSCRIPT_BYTES), delegate.id);
  const transcript = reader.finish();
  if (transcript) return transcript;
  throw new Refusal(
    `${path === "-" ? "standard input" : path} is in no format that can be audited: expected a Claude Code transcript, a list of OpenAI or Anthropic messages, or OpenTelemetry GenAI spans, as UTF-8 JSON`,
  );
}
