/**
 * A bytecode file:
 *
 *     | 00 "TDY" | version: u32 LE | SHA-256 of the rest: 32 bytes | the Program as JSON, deflated |
 */
import { hash } from "node:crypto";
import { constants, deflateRawSync, inflateRawSync } from "node:zlib";
import type { Program } from "./program.ts";
import { codeFault } from "./validate.ts";

export const BYTECODE_VERSION = 1;
export const MAX_BYTECODE_BYTES = 256 * 2 ** 20;
/** Past this size a file may inflate only so many times, so that a small one cannot take gigabytes to parse. */
const ALWAYS_INFLATED = 16 * 2 ** 20;
const MAX_INFLATION = 100;
const MAGIC = Buffer.from("\0TDY");
const HEADER_BYTES = 40;

/** No source text starts with a NUL. */
export function isBytecode(bytes: Uint8Array): boolean {
  return bytes.length > 0 && MAGIC.subarray(0, bytes.length).equals(bytes.subarray(0, MAGIC.length));
}

function inflationLimit(body: Buffer): number {
  return Math.min(MAX_BYTECODE_BYTES, Math.max(ALWAYS_INFLATED, body.length * MAX_INFLATION));
}

export function encodeBytecode(program: Program): Buffer {
  const json = Buffer.from(JSON.stringify(program));
  let body = deflateRawSync(json);
  if (json.length > inflationLimit(body)) body = deflateRawSync(json, { strategy: constants.Z_HUFFMAN_ONLY });
  const version = Buffer.alloc(4);
  version.writeUInt32LE(BYTECODE_VERSION);
  return Buffer.concat([MAGIC, version, hash("sha256", body, "buffer"), body]);
}

/** Gives a program that is safe to run, or says what is wrong with the bytes. */
export async function decodeBytecode(input: Uint8Array): Promise<Program | { readonly fault: string }> {
  const bytes = Buffer.from(input.buffer, input.byteOffset, input.length);
  if (!isBytecode(bytes) || bytes.length < HEADER_BYTES) return { fault: "it is cut short, or is not bytecode" };
  const version = bytes.readUInt32LE(MAGIC.length);
  if (version !== BYTECODE_VERSION)
    return { fault: `it is in format ${version}, and this release reads format ${BYTECODE_VERSION}` };
  const body = bytes.subarray(HEADER_BYTES);
  if (!hash("sha256", body, "buffer").equals(bytes.subarray(8, HEADER_BYTES)))
    return { fault: "it is cut short or damaged: its digest does not match" };
  const { shapeFault } = await import("./shape.ts");
  let program: Program;
  let fault: string | undefined;
  try {
    program = JSON.parse(inflateRawSync(body, { maxOutputLength: inflationLimit(body) }).toString());
    fault = shapeFault(program);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ERR_BUFFER_TOO_LARGE")
      return { fault: `it inflates past the limit of ${Math.floor(inflationLimit(body) / 2 ** 20)} MB for its size` };
    return { fault: `its content cannot be read: ${(error as Error).message}` };
  }
  for (const each of fault ? [] : program.functions) fault ??= codeFault(program, each);
  return fault ? { fault } : program;
}
