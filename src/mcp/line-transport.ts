import { isUtf8 } from "node:buffer";
import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import { ErrorCode, type JSONRPCMessage, JSONRPCMessageSchema } from "@modelcontextprotocol/sdk/types.js";
import { MAX_MESSAGE_BYTES, MESSAGE_TOO_LARGE } from "./limits.ts";

const NEWLINE = 10;
/** How much of each end of a line that cannot be parsed is searched for its id. */
const END_BYTES = 512;
const ID = String.raw`"id"\s*:\s*(-?\d{1,15}|"[^"\\\p{Cc}]*")`;
const SCALAR_FIELDS = String.raw`(?:\s*"(?:jsonrpc|method)"\s*:\s*"[^"]*"\s*,?)*`;
const ID_AT_START = new RegExp(String.raw`^\s*\{${SCALAR_FIELDS}\s*${ID}\s*,`, "u");
const ID_AT_END = new RegExp(String.raw`${ID}\s*,?${SCALAR_FIELDS}\s*\}\s*$`, "u");

/**
 * JSON-RPC, one message a line. The SDK's own stdio transport leaves a bad line unanswered and closes on a long
 * one; here either fails that request alone.
 */
export class LineTransport implements Transport {
  onmessage?: Transport["onmessage"];
  onclose?: () => void;
  readonly #write: (line: string) => void;
  #parts: Buffer[] = [];
  #size = 0;

  constructor(write: (line: string) => void) {
    this.#write = write;
  }

  async start(): Promise<void> {}

  async send(message: JSONRPCMessage): Promise<void> {
    this.#write(`${JSON.stringify(message)}\n`);
  }

  async close(): Promise<void> {
    this.onclose?.();
  }

  receive(chunk: Buffer): void {
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, start)) {
      this.#keep(chunk.subarray(start, end));
      this.endLine();
      start = end + 1;
    }
    if (start < chunk.length) this.#keep(chunk.subarray(start));
  }

  /** Also called when input ends, as the last line may lack its newline. */
  endLine(): void {
    const line = this.#parts.length === 1 ? this.#parts[0] : Buffer.concat(this.#parts);
    const tooLarge = this.#size > MAX_MESSAGE_BYTES;
    this.#parts = [];
    this.#size = 0;
    if (tooLarge) this.#refuse(idAtEitherEnd(line), ErrorCode.InvalidRequest, MESSAGE_TOO_LARGE);
    else if (!isUtf8(line)) this.#refuse(idAtEitherEnd(line), ErrorCode.ParseError, "the message is not UTF-8");
    else this.#deliver(line);
  }

  #keep(part: Buffer): void {
    this.#parts.push(part);
    this.#size += part.length;
    if (this.#size <= MAX_MESSAGE_BYTES) return;
    const all = Buffer.concat(this.#parts);
    this.#parts = [Buffer.concat([all.subarray(0, END_BYTES), all.subarray(-END_BYTES)])];
  }

  #deliver(line: Buffer): void {
    const text = line.toString().trim();
    if (text === "") return;
    let json: { id?: unknown } | null;
    try {
      json = JSON.parse(text);
    } catch (error) {
      this.#refuse(null, ErrorCode.ParseError, `the message is not JSON: ${(error as Error).message}`);
      return;
    }
    const parsed = JSONRPCMessageSchema.safeParse(json);
    if (parsed.success) {
      this.onmessage?.(parsed.data);
      return;
    }
    // Answering a malformed reply could start an endless exchange of errors.
    if (typeof json === "object" && json && ("result" in json || "error" in json)) return;
    const id = typeof json?.id === "string" || typeof json?.id === "number" ? json.id : null;
    const cause = Array.isArray(json) ? "send one message a line, not a batch" : "this is not a JSON-RPC 2.0 request";
    this.#refuse(id, ErrorCode.InvalidRequest, cause);
  }

  #refuse(id: string | number | null, code: ErrorCode, message: string): void {
    this.#write(`${JSON.stringify({ jsonrpc: "2.0", id, error: { code, message } })}\n`);
  }
}

/** Clients put the id before or after the parameters. Finding it spares them a wait for a reply that never comes. */
function idAtEitherEnd(line: Buffer): string | number | null {
  const found =
    ID_AT_START.exec(line.subarray(0, END_BYTES).toString()) ?? ID_AT_END.exec(line.subarray(-END_BYTES).toString());
  return found ? (found[1].startsWith('"') ? found[1].slice(1, -1) : Number(found[1])) : null;
}
