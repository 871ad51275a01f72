import type { IncomingMessage } from "node:http";

export const VOTE_PATH = "/v1/vote";
export const MAX_MESSAGE_BYTES = 8192;

/** The JSON body of a request or a response. */
export async function readMessage(stream: IncomingMessage): Promise<Record<string, unknown>> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream.iterator({ destroyOnReturn: false })) {
    size += chunk.length;
    if (size > MAX_MESSAGE_BYTES) throw new Error(`the message is longer than ${MAX_MESSAGE_BYTES} bytes`);
    chunks.push(chunk);
  }
  try {
    return JSON.parse(Buffer.concat(chunks).toString()) ?? {};
  } catch {
    throw new Error("the message is not JSON");
  }
}
