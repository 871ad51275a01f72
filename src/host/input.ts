import { createReadStream } from "node:fs";
import { messageOf, Refusal } from "../../vm/refusal.ts";
import { bytesUpTo } from "./bytes.ts";

/** Reads a file, or standard input for `-`, and refuses as soon as it passes the limit. */
export async function readBytes(path: string, limitBytes: number): Promise<Buffer> {
  const name = path === "-" ? "standard input" : path;
  let bytes: Buffer | undefined;
  try {
    bytes = await bytesUpTo(
      path === "-" ? process.stdin : createReadStream(path, { highWaterMark: 1 << 20 }),
      limitBytes,
    );
  } catch (error) {
    throw new Refusal(`cannot read ${name}: ${messageOf(error)}`);
  }
  if (!bytes) throw new Refusal(`${name} is larger than the limit of ${limitBytes / 2 ** 20} MB`);
  return bytes;
}

/** UTF-8 text, without its byte-order mark. */
export function decodeText(bytes: Uint8Array, name: string): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new Refusal(`${name} is not UTF-8 text: save it as UTF-8`);
  }
}

export async function readText(path: string, limitBytes: number): Promise<string> {
  return decodeText(await readBytes(path, limitBytes), path === "-" ? "standard input" : path);
}
