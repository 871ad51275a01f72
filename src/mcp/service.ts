import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { ErrorCode } from "@modelcontextprotocol/sdk/types.js";
import { messageOf, Refusal } from "../../vm/refusal.ts";
import type { Caller, Engine, JsonObject, Reply, Tool } from "../engine/contract.ts";
import { VERSION } from "../host/version.ts";
import { MAX_ARGUMENT_DEPTH, MAX_DESCRIPTION_BYTES, RESOURCES_PER_PAGE } from "./limits.ts";
import { byAcceptedName, describeTool } from "./listing.ts";
import { CallOrder } from "./order.ts";
import { LongResults } from "./pages.ts";
import { shortened } from "./text.ts";

const VALUE_URI = "tardygrada://value/";
const READ = "any read";
const RESOURCE_NOT_FOUND = -32002;

/** The SDK validates schemas only when a server puts questions to the user, which this one never does. */
const NO_ELICITATION = {
  getValidator(): never {
    throw new Error("this server does not elicit");
  },
};

function protocolError(code: number, message: string): Error {
  return Object.assign(new Error(shortened(message, MAX_DESCRIPTION_BYTES)), { code });
}

/** A running program as MCP sees it. It keeps no state for a connection, so any number can share one. */
export class Service {
  readonly #engine: Engine;
  readonly #onFault: (error: unknown) => void;
  readonly #longResults = new LongResults();
  readonly #tools: Map<string, Tool>;
  readonly #pageTool: string;
  #listing: JsonObject | undefined;
  #running = 0;
  #onIdle: (() => void) | undefined;

  /** `onFault` hears of errors that are ours and not the caller's. */
  constructor(engine: Engine, onFault: (error: unknown) => void) {
    this.#engine = engine;
    this.#onFault = onFault;
    this.#tools = byAcceptedName([...engine.tools, this.#longResults.tool]);
    this.#pageTool = [...this.#tools.keys()][this.#tools.size - 1];
  }

  /** An SDK server for one connection. */
  server(callerOf: (clientName: string | undefined) => Caller): Server {
    const server = new Server(
      { name: this.#engine.name, version: VERSION },
      {
        capabilities: { tools: {}, resources: {} },
        instructions: shortened(this.#engine.instructions, MAX_DESCRIPTION_BYTES),
        jsonSchemaValidator: NO_ELICITATION,
      },
    );
    const order = new CallOrder();
    // A registered handler would have each call parsed twice more, and bad parameters called an internal error.
    server.fallbackRequestHandler = async ({ method, params = {} }) => {
      this.#running++;
      try {
        const answer = async () => this.#answer(method, params, callerOf(server.getClientVersion()?.name));
        const kind = this.#kindOf(method, params);
        return await (kind === undefined ? answer() : order.run(kind, answer));
      } finally {
        if (--this.#running === 0) this.#onIdle?.();
      }
    };
    return server;
  }

  /** Resolves when every request that has arrived has been answered. */
  async idle(): Promise<void> {
    await new Promise(setImmediate);
    if (this.#running > 0) {
      await new Promise<void>((resolve) => {
        this.#onIdle = resolve;
      });
    }
    await new Promise(setImmediate);
  }

  /** All reads are of one kind, and each tool that writes is its own. Other requests touch no state. */
  #kindOf(method: string, { name }: JsonObject): string | undefined {
    if (method === "resources/read") return READ;
    const tool = method === "tools/call" ? this.#tools.get(name as string) : undefined;
    return tool && (tool.readOnly ? READ : tool.name);
  }

  #answer(method: string, params: JsonObject, caller: Caller): JsonObject | Promise<JsonObject> {
    switch (method) {
      case "tools/call":
        return this.#call(params, caller);
      case "tools/list":
        this.#listing ??= { tools: [...this.#tools].map(([name, tool]) => describeTool(name, tool)) };
        return this.#listing;
      case "resources/list":
        return this.#listValues(params.cursor ?? "0");
      case "resources/templates/list":
        return { resourceTemplates: [] };
      case "resources/read":
        return this.#readValue(params.uri, caller);
      default:
        throw protocolError(ErrorCode.MethodNotFound, `Method not found: ${method}`);
    }
  }

  async #call(params: JsonObject, caller: Caller): Promise<JsonObject> {
    const { name } = params;
    const args = params.arguments ?? {};
    if (typeof name !== "string" || typeof args !== "object" || Array.isArray(args)) {
      throw protocolError(ErrorCode.InvalidParams, 'tools/call takes a string "name" and an object "arguments"');
    }
    const tool = this.#tools.get(name);
    if (!tool) {
      const known = [...this.#tools.keys()].join(", ");
      throw protocolError(ErrorCode.InvalidParams, `There is no tool "${name}". The tools are: ${known}`);
    }
    let reply: Reply;
    try {
      if (isDeeperThan(args, MAX_ARGUMENT_DEPTH)) {
        throw new Refusal(`the arguments are nested deeper than the limit of ${MAX_ARGUMENT_DEPTH}`);
      }
      reply = await tool.run(args as JsonObject, caller);
    } catch (error) {
      if (!(error instanceof Refusal)) this.#onFault(error);
      reply = { ok: false, data: { error: { message: messageOf(error) } }, text: messageOf(error) };
    }
    const { ok, data, text } = this.#longResults.fit(reply, caller, this.#pageTool);
    const content = [{ type: "text", text }];
    return ok ? { content, structuredContent: data } : { content, structuredContent: data, isError: true };
  }

  #listValues(cursor: unknown): JsonObject {
    const { values } = this.#engine;
    if (typeof cursor !== "string" || !/^\d+$/.test(cursor) || Number(cursor) > values.length) {
      throw protocolError(ErrorCode.InvalidParams, "that cursor is not one that this server gave");
    }
    const end = Number(cursor) + RESOURCES_PER_PAGE;
    const resources = values.slice(Number(cursor), end).map(({ name, description }) => ({
      uri: VALUE_URI + encodeURIComponent(name),
      name,
      description: shortened(description, MAX_DESCRIPTION_BYTES),
      mimeType: "application/json",
    }));
    return end < values.length ? { resources, nextCursor: String(end) } : { resources };
  }

  /** Only listed values can be read: a function's name here would call it. */
  async #readValue(uri: unknown, caller: Caller): Promise<JsonObject> {
    if (typeof uri !== "string") throw protocolError(ErrorCode.InvalidParams, 'resources/read takes a string "uri"');
    const value = this.#engine.values.find(({ name }) => VALUE_URI + encodeURIComponent(name) === uri);
    if (!value) throw protocolError(RESOURCE_NOT_FOUND, `Resource not found: ${uri}`);
    const reply = await this.#engine.ask(value.name, {}, caller);
    if (!reply.ok) throw protocolError(ErrorCode.InternalError, reply.text);
    return { contents: [{ uri, mimeType: "application/json", text: JSON.stringify(reply.data) }] };
  }
}

function isDeeperThan(value: unknown, depth: number): boolean {
  if (typeof value !== "object" || value === null) return false;
  return depth === 0 || Object.values(value).some((inner) => isDeeperThan(inner, depth - 1));
}
