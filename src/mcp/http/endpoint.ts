import { isUtf8 } from "node:buffer";
import type { IncomingMessage, OutgoingHttpHeaders, ServerResponse } from "node:http";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { ErrorCode } from "@modelcontextprotocol/sdk/types.js";
import { RateLimiterMemory } from "rate-limiter-flexible";
import { MAX_MESSAGE_BYTES, MESSAGE_TOO_LARGE } from "../limits.ts";
import type { Service } from "../service.ts";
import type { SiteCheck } from "./address.ts";
import type { Tokens } from "./tokens.ts";

export const MAX_OPEN_REQUESTS = 1024;
const REFUSED = -32000;

export interface Access {
  readonly sites: SiteCheck;
  /** Undefined when the token is waived. */
  readonly tokens: Tokens | undefined;
  readonly requestsPerSecond: number;
}

/** What the log says of a request. It holds no token and no argument. */
export interface Trace {
  caller?: string;
  method?: string;
  tool?: string;
  refused?: string;
}

class Rejection {
  readonly status: number;
  readonly message: string;
  readonly headers: OutgoingHttpHeaders;
  readonly code: number;

  constructor(status: number, message: string, headers: OutgoingHttpHeaders = {}, code: number = REFUSED) {
    this.status = status;
    this.message = message;
    this.headers = headers;
    this.code = code;
  }
}

export function sendJson(response: ServerResponse, status: number, body: unknown, headers?: OutgoingHttpHeaders): void {
  response.writeHead(status, { "Content-Type": "application/json", ...headers }).end(JSON.stringify(body));
}

/** `/mcp`: decides who may call, and hands each call to the SDK's stateless Streamable HTTP transport. */
export class Endpoint {
  readonly #service: Service;
  readonly #access: Access;
  readonly #limiter: RateLimiterMemory;
  #open = 0;

  constructor(service: Service, access: Access) {
    this.#service = service;
    this.#access = access;
    this.#limiter = new RateLimiterMemory({ points: access.requestsPerSecond, duration: 1 });
  }

  async handle(request: IncomingMessage, response: ServerResponse, trace: Trace): Promise<void> {
    this.#open++;
    try {
      this.#checkSite(request, response);
      if (request.method === "OPTIONS") {
        response.writeHead(204, PREFLIGHT).end();
        return;
      }
      const name = this.#identify(request);
      trace.caller = name;
      await this.#admit(request, name);
      const body = parseBody(await readBody(request));
      trace.method = labelOf(body?.method);
      trace.tool = labelOf(body?.params?.name);
      // The server is never closed: it holds nothing, and a call whose client has gone must still run to its end.
      const transport = new StreamableHTTPServerTransport({ enableJsonResponse: true });
      await this.#service.server(() => ({ name, via: "http" })).connect(transport);
      await transport.handleRequest(request, response, body);
    } catch (error) {
      if (!(error instanceof Rejection)) throw error;
      const { status, code, message, headers } = error;
      trace.refused = message;
      sendJson(response, status, { jsonrpc: "2.0", id: null, error: { code, message } }, headers);
    } finally {
      this.#open--;
    }
  }

  #checkSite({ headers: { host, origin } }: IncomingMessage, response: ServerResponse): void {
    const { sites } = this.#access;
    if (!sites.acceptsHost(host)) throw new Rejection(403, "this Host is not accepted: name it with --host-name");
    if (origin === undefined) return;
    if (!sites.acceptsOrigin(origin, host)) {
      throw new Rejection(403, "this Origin is not accepted: name it with --origin");
    }
    response.setHeader("Access-Control-Allow-Origin", origin).setHeader("Vary", "Origin");
  }

  #identify(request: IncomingMessage): string {
    const name = this.#access.tokens ? this.#access.tokens.nameOf(request.headers.authorization) : "anonymous";
    if (name !== undefined) return name;
    throw new Rejection(401, "a valid bearer token is needed", { "WWW-Authenticate": 'Bearer realm="tardygrada"' });
  }

  async #admit(request: IncomingMessage, name: string): Promise<void> {
    if (request.method !== "POST") {
      throw new Rejection(405, "this server keeps no sessions or streams: POST each request", { Allow: "POST" });
    }
    const retry = { "Retry-After": "1" };
    if (this.#open > MAX_OPEN_REQUESTS) {
      throw new Rejection(503, `more than the limit of ${MAX_OPEN_REQUESTS} requests are open`, retry);
    }
    await this.#limiter.consume(name).catch(() => {
      throw new Rejection(429, `over the limit of ${this.#access.requestsPerSecond} requests a second`, retry);
    });
  }
}

const PREFLIGHT = {
  "Access-Control-Allow-Methods": "POST",
  "Access-Control-Allow-Headers": "Authorization, Content-Type, Mcp-Protocol-Version, Mcp-Method, Mcp-Name",
};

function readBody(request: IncomingMessage): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    const refuse = (): void => {
      // The rest is read and dropped: closing on a client that is still sending would lose it the reply.
      request.removeAllListeners("data").resume();
      chunks.length = 0;
      reject(new Rejection(413, MESSAGE_TOO_LARGE, {}, ErrorCode.InvalidRequest));
    };
    request.on("data", (chunk: Buffer) => {
      size += chunk.length;
      if (size > MAX_MESSAGE_BYTES) refuse();
      else chunks.push(chunk);
    });
    request.on("end", () => resolve(Buffer.concat(chunks)));
    request.on("error", () => reject(new Rejection(400, "the request was cut off")));
    if (Number(request.headers["content-length"]) > MAX_MESSAGE_BYTES) refuse();
  });
}

function parseBody(bytes: Buffer): { method?: unknown; params?: { name?: unknown } } | null {
  let body: ReturnType<typeof parseBody>;
  try {
    if (!isUtf8(bytes)) throw new Error("it is not UTF-8");
    body = JSON.parse(bytes.toString());
  } catch {
    throw new Rejection(400, "the message is not JSON in UTF-8", {}, ErrorCode.ParseError);
  }
  // A batch would get round the rate limit, and MCP has dropped them.
  if (Array.isArray(body)) throw new Rejection(400, "send one message, not a batch", {}, ErrorCode.InvalidRequest);
  return body;
}

function labelOf(value: unknown): string | undefined {
  return typeof value === "string" ? value.slice(0, 100) : undefined;
}
