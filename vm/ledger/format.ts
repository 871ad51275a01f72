// The bytes that are hashed and signed. docs/ledger.md describes them for other implementations.
import type { Checkpoint, Entry } from "./contract.ts";

export const CHECKPOINT_FORMAT = 1;
export const RECEIPT_FORMAT = 1;
export const CHECKPOINT_TYPE = "application/vnd.tardygrada.checkpoint";
export const RECEIPT_TYPE = "application/vnd.tardygrada.receipt+json";

/** The part of an entry that the tree holds and that is never erased. */
export type Header = Omit<Entry, "body">;

export interface ReceiptPayload {
  readonly format: number;
  readonly entry: Header;
  /** Absent once the body is erased. `body` is JSON text, since the digest is over exact bytes. */
  readonly content?: { readonly salt: string; readonly body: string };
  readonly proof: readonly string[];
  readonly checkpoint: Checkpoint;
}

export function leafText({ seq, time, kind, program, subject, actor, digest }: Header): string {
  return JSON.stringify([seq, time, kind, program, subject, actor, digest]);
}

/** The salt is erased with the body, so that the digest cannot confirm a guess at what was there. */
export function saltedBody(salt: string, body: string): string {
  return `${salt}\n${body}`;
}

export function checkpointBytes({ format, size, root }: Pick<Checkpoint, "format" | "size" | "root">): Uint8Array {
  return new TextEncoder().encode(`${format}\n${size}\n${root}\n`);
}

/** DSSE's pre-authentication encoding. */
export function signedBytes(type: string, payload: Uint8Array): Uint8Array {
  const encoder = new TextEncoder();
  const prefix = encoder.encode(`DSSEv1 ${encoder.encode(type).length} ${type} ${payload.length} `);
  const bytes = new Uint8Array(prefix.length + payload.length);
  bytes.set(prefix);
  bytes.set(payload, prefix.length);
  return bytes;
}
