// What checkpoints and receipts must look like, when they come from outside.
import { z } from "zod";
import { Refusal } from "../refusal.ts";

const hex = (bytes: number): z.ZodString => z.string().regex(new RegExp(`^[0-9a-f]{${2 * bytes}}$`));
const count = z.int().nonnegative();

export const checkpointShape = z.object({
  format: count,
  publicKey: hex(32),
  size: count,
  root: hex(32),
  signature: hex(64),
});

export const envelopeShape = z.object({
  payloadType: z.string(),
  payload: z.string(),
  signatures: z.array(z.object({ keyid: z.string().optional(), sig: z.string() })).max(16),
});

export const payloadShape = z.object({
  format: count,
  entry: z.object({
    seq: count,
    time: count.max(8.64e15),
    kind: z.string(),
    program: z.string(),
    subject: z.string(),
    actor: z.string(),
    digest: hex(32),
  }),
  content: z.object({ salt: z.string().regex(/^[^\n]*$/), body: z.string() }).optional(),
  proof: z.array(hex(32)).max(64),
  checkpoint: checkpointShape,
});

export function refuseNewer(what: string, value: unknown, known: number): void {
  const format = (value as { format?: unknown } | null | undefined)?.format;
  if (typeof format === "number" && format > known) {
    throw new Refusal(`the ${what} has format ${format}, and this version reads up to ${known}: upgrade tardygrada`);
  }
}

/** Undefined, which fits no shape, for text that is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
