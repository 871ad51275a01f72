import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { inspect } from "node:util";
import { messageOf, Refusal } from "../../../vm/refusal.ts";
import type { Engine, JsonObject } from "../../engine/contract.ts";
import { VERSION } from "../../host/version.ts";
import { Service } from "../service.ts";
import type { Address } from "./address.ts";
import { type Access, Endpoint, sendJson, type Trace } from "./endpoint.ts";

/** Shorter than the 30 s that Kubernetes allows by default. */
const DRAIN_MS = 25_000;
/** Longer than load balancers keep an idle connection, so that it is they who close it. */
const KEEP_ALIVE_MS = 75_000;

export type Log = (event: string, fields?: JsonObject) => void;

export interface HttpServer {
  readonly url: string;
  /** Takes no more requests, and resolves when those that began have their replies. */
  drain(): Promise<void>;
}

export async function listen(engine: Engine, address: Address, access: Access, log: Log): Promise<HttpServer> {
  const onFault = (error: unknown): void => log("fault", { error: inspect(error) });
  const service = new Service(engine, onFault);
  const endpoint = new Endpoint(service, access);
  const open = new Set<ServerResponse>();
  const timeouts = { headersTimeout: 10_000, requestTimeout: 60_000, connectionsCheckingInterval: 1000 };

  const server = createServer({ ...timeouts, keepAliveTimeout: KEEP_ALIVE_MS }, async (request, response) => {
    if (!server.listening) response.setHeader("Connection", "close");
    const path = request.url?.split("?")[0].replace(/\/$/, "");
    if (path === "/health") return sendJson(response, 200, { status: "ok" });
    if (path !== "/mcp") return sendJson(response, 404, { error: { message: "MCP is served at /mcp" } });
    const started = performance.now();
    const from = request.socket.remoteAddress;
    const trace: Trace = {};
    open.add(response);
    try {
      await endpoint.handle(request, response, trace);
    } catch (error) {
      onFault(error);
      response.destroy();
    }
    open.delete(response);
    const ms = Math.round((performance.now() - started) * 100) / 100;
    log("request", { status: response.statusCode, ms, from, ...trace });
  });

  try {
    await once(server.listen(address.port, address.host), "listening");
  } catch (error) {
    throw new Refusal(`cannot listen on ${address.host}:${address.port}: ${messageOf(error)}`);
  }
  server.on("error", onFault);
  const host = address.host.includes(":") ? `[${address.host}]` : address.host;
  const url = `http://${host}:${(server.address() as AddressInfo).port}/mcp`;
  log("listening", { url, program: engine.name, version: VERSION });

  async function drain(): Promise<void> {
    log("draining", { open: open.size });
    for (const response of open) if (!response.headersSent) response.setHeader("Connection", "close");
    const closed = new Promise((resolve) => server.close(resolve));
    const finished = closed.then(() => service.idle()).then(() => true);
    const expired = new Promise<false>((resolve) => setTimeout(resolve, DRAIN_MS, false).unref());
    const clean = await Promise.race([finished, expired]);
    server.closeAllConnections();
    log("stopped", { abandoned: clean ? 0 : open.size });
  }
  return { url, drain };
}
