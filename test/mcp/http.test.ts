import { request } from "node:http";
import { text } from "node:stream/consumers";
import { afterEach, expect, test, vi } from "vitest";
import { parseAddress, SiteCheck } from "../../src/mcp/http/address.ts";
import { MAX_OPEN_REQUESTS } from "../../src/mcp/http/endpoint.ts";
import { listen } from "../../src/mcp/http/server.ts";
import { parseTokenFile, Tokens } from "../../src/mcp/http/tokens.ts";
import { MAX_MESSAGE_BYTES } from "../../src/mcp/limits.ts";
import { call, callOfSize, engineDouble, ok, tool } from "./double.ts";

let server = null;
afterEach(async () => {
  vi.useRealTimers();
  await server?.drain();
  server = null;
});

async function start({ engine = engineDouble(), requestsPerSecond = 10_000 } = {}) {
  const logs = [];
  const sites = new SiteCheck("127.0.0.1", ["tardy.example.com"], ["https://app.example.com/"]);
  const tokens = new Tokens(parseTokenFile("laptop secret-one\nci secret-two", "tokens"), 1);
  const log = (event, fields) => logs.push({ event, ...fields });
  server = await listen(engine, parseAddress("0"), { sites, tokens, requestsPerSecond }, log);
  return logs;
}

function post(body = call(1, "whoami"), more = {}, method = "POST", path = "/mcp") {
  const headers = {
    authorization: "Bearer secret-one",
    accept: "application/json, text/event-stream",
    "content-type": "application/json",
    ...more,
  };
  return new Promise((resolve, reject) => {
    request(new URL(path, server.url), { method, headers, agent: false }, async (response) =>
      resolve({
        status: response.statusCode,
        headers: response.headers,
        body: JSON.parse((await text(response)) || "0"),
      }),
    )
      .on("error", reject)
      .end(method !== "POST" ? undefined : typeof body === "string" ? body : JSON.stringify(body));
  });
}

const statusWith = async (headers) => (await post(undefined, headers)).status;

/** An engine whose one tool waits to be let go. */
function gated() {
  const gate = Promise.withResolvers();
  const run = vi.fn(() => gate.promise);
  return { engine: engineDouble({ tools: [tool("whoami", run)] }), run, open: () => gate.resolve(ok({ late: true })) };
}

test("the token's name is the caller, and the log holds neither token nor arguments", async () => {
  const logs = await start();
  const { body } = await post(call(1, "whoami", { note: "private" }), { authorization: "bearer secret-two" });
  expect(body.result.structuredContent).toEqual({ name: "ci", via: "http" });
  await vi.waitFor(() => expect(logs.at(-1)).toMatchObject({ status: 200, caller: "ci", tool: "whoami" }));
  expect(JSON.stringify(logs)).not.toMatch(/secret|private/);
});

test("a missing or wrong token is refused, but not by the health check", async () => {
  await start();
  for (const authorization of ["", "Bearer ", "Bearer secret-on", "Basic secret-one", "secret-one"]) {
    expect(await statusWith({ authorization })).toBe(401);
  }
  expect((await post(null, { authorization: "" }, "GET", "/health")).body).toEqual({ status: "ok" });
});

test("only our own hosts and the named origins are accepted", async () => {
  await start();
  for (const host of ["evil.example", "127.0.0.1.evil.example", "localhost.evil.example", "evil.example@localhost"]) {
    expect(await statusWith({ host })).toBe(403);
  }
  for (const origin of ["https://evil.example", "null", "http://localhost:1"])
    expect(await statusWith({ origin })).toBe(403);
  for (const host of ["localhost:80", "[::1]:80", "Tardy.Example.com"]) expect(await statusWith({ host })).toBe(200);
  const preflight = await post(null, { origin: "https://app.example.com", authorization: "" }, "OPTIONS");
  expect([preflight.status, preflight.headers["access-control-allow-origin"]]).toEqual([
    204,
    "https://app.example.com",
  ]);
});

test("a bad request fails alone", async () => {
  await start();
  for (const body of ["{", "null", "{}", JSON.stringify([call(1, "whoami")])])
    expect((await post(body)).status).toBe(400);
  expect((await post(null, {}, "GET")).status).toBe(405);
  expect((await post(null, {}, "GET", "/other")).status).toBe(404);
  expect(await statusWith({})).toBe(200);
});

test("a body may reach the limit and no more, with or without a stated length", async () => {
  await start();
  const alive = { connection: "keep-alive" };
  expect((await post(callOfSize(1, MAX_MESSAGE_BYTES))).status).toBe(200);
  expect((await post(callOfSize(1, MAX_MESSAGE_BYTES + 1), alive)).status).toBe(413);
  expect((await post(callOfSize(1, MAX_MESSAGE_BYTES + 1), { ...alive, "transfer-encoding": "chunked" })).status).toBe(
    413,
  );
});

test("the rate is limited for each caller, for a second at a time", async () => {
  vi.useFakeTimers({ toFake: ["Date", "setTimeout"] });
  await start({ requestsPerSecond: 2 });
  expect([await statusWith({}), await statusWith({}), await statusWith({})]).toEqual([200, 200, 429]);
  expect(await statusWith({ authorization: "Bearer secret-two" })).toBe(200);
  vi.advanceTimersByTime(1001);
  expect(await statusWith({})).toBe(200);
});

test("open requests may reach the limit and no more", async () => {
  const { engine, run, open } = gated();
  await start({ engine });
  const held = [];
  while (held.length < MAX_OPEN_REQUESTS) {
    held.push(...Array.from({ length: 64 }, () => statusWith({})));
    await vi.waitFor(() => expect(run).toHaveBeenCalledTimes(held.length), { timeout: 30_000, interval: 5 });
  }
  expect(await statusWith({})).toBe(503);
  open();
  expect(new Set(await Promise.all(held))).toEqual(new Set([200]));
});

test("a drain answers what has begun and takes nothing new", async () => {
  const { engine, run, open } = gated();
  const logs = await start({ engine });
  const begun = post(undefined, { connection: "keep-alive" });
  await vi.waitFor(() => expect(run).toHaveBeenCalled(), { timeout: 30_000 });
  const drained = server.drain();
  await expect(post()).rejects.toThrow("ECONNREFUSED");
  open();
  expect((await begun).body.result.structuredContent).toEqual({ late: true });
  await drained;
  expect(logs.at(-1)).toEqual({ event: "stopped", abandoned: 0 });
});

test("an address is on loopback unless it says otherwise", () => {
  expect(["80", ":80", "0.0.0.0:80", "[::1]:80"].map((text) => parseAddress(text).host)).toEqual([
    "127.0.0.1",
    "127.0.0.1",
    "0.0.0.0",
    "::1",
  ]);
  for (const bad of ["", "localhost", "65536", "http://a:1"]) expect(() => parseAddress(bad)).toThrow("HOST:PORT");
});

test("a token file reads the same however it is typed, and its errors show no secret", () => {
  for (const text of ["a b=", "# team\r\n\r\n a\tb= \r\n", "a: b=", "a=b=", 'Name,Token\n"a","b="\n,\n', "a;b="]) {
    expect(parseTokenFile(text, "f")).toEqual([{ name: "a", token: "b=" }]);
  }
  expect(() => parseTokenFile("a b\nsecret", "f")).toThrow(/^f:2: expected a name and a token[^2]*either$/);
  expect(() => parseTokenFile("c2VjcmV0c2VjcmV0cw==", "f")).toThrow("expected a name and a token");
  expect(() => new Tokens(parseTokenFile("a x\nb x", "f"), 1)).toThrow("same token");
  expect(() => new Tokens([{ name: "a", token: "x".repeat(15) }], 16)).toThrow("too short");
  expect(new Tokens([{ name: "a", token: "x".repeat(16) }], 16).nameOf(`Bearer ${"x".repeat(16)}`)).toBe("a");
});
