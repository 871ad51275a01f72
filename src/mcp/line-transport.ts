import { isUtf8 } from "node:buffer";
import type { Readable, Writable } from "node:stream";
import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import {
  ErrorCode,
  type JSONRPCMessage,
  JSONRPCMessageSchema,
  type RequestId,
} from "@modelcontextprotocol/sdk/types.js";
import { MAX_MESSAGE_BYTES, MESSAGE_TOO_LARGE, STDIO_LIMITS } from "./limits.ts";

const NEWLINE = 10;
/** How much of each end of a line that cannot be parsed is searched for its id. */
const END_BYTES = 512;
const ID = String.raw`"id"\s*:\s*(-?\d{1,15}|"[^"\\\p{Cc}]*")`;
const SCALAR_FIELDS = String.raw`(?:\s*"(?:jsonrpc|method)"\s*:\s*"[^"]*"\s*,?)*`;
const ID_AT_START = new RegExp(String.raw`^\s*\{${SCALAR_FIELDS}\s*${ID}\s*,`, "u");
const ID_AT_END = new RegExp(String.raw`${ID}\s*,?${SCALAR_FIELDS}\s*\}\s*$`, "u");

interface Unanswered {
  readonly bytes: number;
  isCancelled?: boolean;
}

/**
 * JSON-RPC, one message a line. The SDK's own stdio transport leaves a bad line unanswered and closes on a long
 * one; here either fails that request alone. Input is left unread while there is too much to answer or to send.
 */
export class LineTransport implements Transport {
  onmessage?: Transport["onmessage"];
  onclose?: () => void;
  readonly #input: Readable;
  readonly #output: Writable;
  /** The rest of the last chunk, while input is paused. */
  #held: Buffer | undefined;
  #parts: Buffer[] = [];
  #size = 0;
  /** A careless client gives several requests one id. */
  readonly #unanswered = new Map<RequestId | undefined, Unanswered[]>();
  readonly #backlog = { requests: 0, bytes: 0 };
  #onAnswered: (() => void) | undefined;

  constructor(input: Readable, output: Writable) {
    this.#input = input;
    this.#output = output;
  }

  async start(): Promise<void> {
    this.#input.on("data", (chunk: Buffer) => this.#receive(chunk));
    this.#output.on("drain", () => this.#resume());
    // A reply that cannot be sent holds nothing up.
    this.#output.on("error", () => this.#resume());
  }

  async send(message: JSONRPCMessage): Promise<void> {
    const request = "method" in message ? undefined : this.#settle(message.id);
    try {
      if (!request?.isCancelled) this.#write(message);
    } finally {
      this.#resume();
    }
  }

  async close(): Promise<void> {
    this.onclose?.();
  }

  /** Resolves once all that was read has been answered. When input has ended, the last line may lack its newline. */
  async finish(): Promise<void> {
    this.#input.destroy();
    await this.#answered();
    if (this.#input.readableEnded) this.#endLine();
    await this.#answered();
  }

  async #answered(): Promise<void> {
    if (!this.#held && this.#backlog.requests === 0) return;
    await new Promise<void>((resolve) => {
      this.#onAnswered = resolve;
    });
  }

  get #isFull(): boolean {
    const { requests, bytes } = this.#backlog;
    const unsent = this.#output.writable ? this.#output.writableLength : 0;
    return requests >= STDIO_LIMITS.requests || bytes >= STDIO_LIMITS.requestBytes || unsent >= STDIO_LIMITS.replyBytes;
  }

  #receive(chunk: Buffer): void {
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, start)) {
      if (this.#isFull) {
        this.#held = chunk.subarray(start);
        this.#input.pause();
        return;
      }
      this.#keep(chunk.subarray(start, end));
      this.#endLine();
      start = end + 1;
    }
    if (start < chunk.length) this.#keep(chunk.subarray(start));
  }

  #resume(): void {
    const held = this.#held;
    if (held && !this.#isFull) {
      this.#held = undefined;
      this.#receive(held);
      if (!this.#held) this.#input.resume();
    }
    if (!this.#held && this.#backlog.requests === 0) this.#onAnswered?.();
  }

  #admit(message: JSONRPCMessage, bytes: number): void {
    if ("method" in message && "id" in message) {
      this.#unanswered.set(message.id, [...(this.#unanswered.get(message.id) ?? []), { bytes }]);
      this.#backlog.requests++;
      this.#backlog.bytes += bytes;
    } else if ("method" in message && message.method === "notifications/cancelled") {
      // The work goes on. Told of this, the SDK would send no reply, and so never say when it had ended.
      for (const request of this.#unanswered.get(message.params?.requestId as RequestId) ?? [])
        request.isCancelled = true;
      return;
    }
    this.onmessage?.(message);
  }

  #settle(id: RequestId | undefined): Unanswered | undefined {
    const requests = this.#unanswered.get(id);
    const request = requests?.shift();
    if (!request) return undefined;
    if (requests?.length === 0) this.#unanswered.delete(id);
    this.#backlog.requests--;
    this.#backlog.bytes -= request.bytes;
    return request;
  }

  #write(message: object): void {
    this.#output.write(`${JSON.stringify(message)}\n`);
  }

  #endLine(): void {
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
      this.#admit(parsed.data, line.length);
      return;
    }
    // Answering a malformed reply could start an endless exchange of errors.
    if (typeof json === "object" && json && ("result" in json || "error" in json)) return;
    const id = typeof json?.id === "string" || typeof json?.id === "number" ? json.id : null;
    const cause = Array.isArray(json) ? "send one message a line, not a batch" : "this is not a JSON-RPC 2.0 request";
    this.#refuse(id, ErrorCode.InvalidRequest, cause);
  }

  #refuse(id: string | number | null, code: ErrorCode, message: string): void {
    this.#write({ jsonrpc: "2.0", id, error: { code, message } });
  }
}

/** Clients put the id before or after the parameters. Finding it spares them a wait for a reply that never comes. */
function idAtEitherEnd(line: Buffer): string | number | null {
  const found =
    ID_AT_START.exec(line.subarray(0, END_BYTES).toString()) ?? ID_AT_END.exec(line.subarray(-END_BYTES).toString());
  return found ? (found[1].startsWith('"') ? found[1].slice(1, -1) : Number(found[1])) : null;
}
