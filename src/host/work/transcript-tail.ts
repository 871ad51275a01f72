import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { TranscriptReader } from "../../../vm/work/formats/transcript.ts";
import type { Session } from "../../../vm/work/session.ts";
import { delegatesBeside, readLines } from "./transcripts.ts";

export interface Tail {
  readonly session?: Session;
  /** Nothing was left unread. */
  readonly whole: boolean;
}

function endOf(path: string, most: number): { bytes: Buffer; whole: boolean } {
  const file = openSync(path, "r");
  try {
    const { size } = fstatSync(file);
    const bytes = Buffer.alloc(Math.min(size, most));
    readSync(file, bytes, 0, bytes.length, size - bytes.length);
    return { bytes, whole: size <= most };
  } finally {
    closeSync(file);
  }
}

/** So many bytes from the end of a Claude Code transcript, and as many again from its latest delegates'. */
export function readTail(path: string, most: number): Tail {
  const reader = new TranscriptReader();
  const main = endOf(path, most);
  readLines(reader, main.bytes);
  const delegates = delegatesBeside(path)
    .map((delegate) => ({ ...delegate, named: main.bytes.lastIndexOf(delegate.id) }))
    .filter(({ named }) => named >= 0 || main.whole)
    .sort((a, b) => b.named - a.named);
  let { whole } = main;
  let left = most;
  for (const delegate of delegates) {
    const tail = endOf(delegate.path, left);
    // A delegate that is read in part would seem to have done less than it did.
    if (tail.whole) readLines(reader, tail.bytes, delegate.id);
    whole &&= tail.whole;
    left -= tail.bytes.length;
  }
  return { session: reader.finish()?.sessions[0], whole };
}
