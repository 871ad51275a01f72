import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { InMemoryTransport } from "@modelcontextprotocol/sdk/inMemory.js";
import * as fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { MAX_ARGUMENT_DEPTH, MAX_RESULT_BYTES } from "../../src/mcp/limits.ts";
import { MAX_WAIT_MS } from "../../src/mcp/order.ts";
import { Service } from "../../src/mcp/service.ts";
import { engineDouble, ok, tool } from "./double.ts";

async function clientOf(service, name = "tester") {
  const [near, far] = InMemoryTransport.createLinkedPair();
  await service.server((client) => ({ name: client, via: "stdio" })).connect(far);
  const client = new Client({ name, version: "1" });
  await client.connect(near);
  return client;
}

const connect = (engine = engineDouble(), onFault = () => {}) => clientOf(new Service(engine, onFault));
const bytesOf = (result) => Buffer.byteLength(JSON.stringify(result.structuredContent) + result.content[0].text);

test("a call carries data and text, and names its caller", async () => {
  expect(await (await connect()).callTool({ name: "whoami" })).toEqual({
    content: [{ type: "text", text: "done" }],
    structuredContent: { name: "tester", via: "stdio" },
  });
});

test("a refusal and a fault each fail one call, and only the fault is reported as ours", async () => {
  const faults = [];
  const client = await connect(engineDouble(), (fault) => faults.push(fault.message));
  expect(await client.callTool({ name: "refuse" })).toMatchObject({
    isError: true,
    structuredContent: { error: { message: "not today" } },
  });
  expect((await client.callTool({ name: "crash" })).isError).toBe(true);
  expect(faults).toEqual(["our fault"]);
  await expect(client.callTool({ name: "absent" })).rejects.toThrow(/-32602.*The tools are: echo/);
  await expect(client.listPrompts()).rejects.toThrow("-32601");
});

test("arguments may nest to the limit and no further", async () => {
  const client = await connect();
  const nested = (depth) => (depth === 0 ? 1 : { a: nested(depth - 1) });
  expect((await client.callTool({ name: "echo", arguments: nested(MAX_ARGUMENT_DEPTH) })).isError).toBeUndefined();
  const past = await client.callTool({ name: "echo", arguments: nested(MAX_ARGUMENT_DEPTH + 1) });
  expect(past.content[0].text).toContain("limit of 256");
});

test("tools are listed as Claude Desktop needs them, and each can still be called", async () => {
  const names = ["a".repeat(64), `${"a".repeat(64)}b`, `${"a".repeat(64)}c`, "größe", "result_page"];
  const more = { description: "é".repeat(3000), inputSchema: { $schema: "draft", type: "object" } };
  const client = await connect(
    engineDouble({ tools: names.map((name) => tool(name, async () => ok({ name }), more)) }),
  );
  const { tools } = await client.listTools();
  expect(new Set(tools.map(({ name }) => name)).size).toBe(names.length + 1);
  for (const [index, name] of names.entries()) {
    expect(tools[index].name).toMatch(/^[a-zA-Z0-9_-]{1,64}$/);
    expect(Buffer.byteLength(tools[index].description)).toBeLessThanOrEqual(2000);
    expect(tools[index].inputSchema).toEqual({ type: "object" });
    expect((await client.callTool({ name: tools[index].name })).structuredContent).toEqual({ name });
  }
});

test("a failed call gets past a client that checks the output schema", async () => {
  const outputSchema = { type: "object", properties: { value: {} }, required: ["value"], additionalProperties: false };
  const failing = async () => ({ ok: false, data: { error: { message: "no" } }, text: "no" });
  const client = await connect(engineDouble({ tools: [tool("typed", failing, { outputSchema })] }));
  await client.listTools();
  expect((await client.callTool({ name: "typed" })).isError).toBe(true);
});

test("a long result is never sent in part, and its pages join into the whole", async () => {
  const client = await connect();
  const piece = fc.oneof(fc.string({ unit: "grapheme", minLength: 1 }), fc.constantFrom('"', "\\", "😀", "\ud800"));
  await fc.assert(
    fc.asyncProperty(piece, async (text) => {
      const whole = { tier: "let", value: text.repeat(Math.ceil(60_000 / text.length)) };
      const first = await client.callTool({ name: "echo", arguments: whole });
      const { truncated, ...rest } = first.structuredContent;
      expect([rest, truncated.omitted]).toEqual([{ tier: "let" }, ["value"]]);
      let json = "";
      for (let page = 1; page <= truncated.pages; page++) {
        const result = await client.callTool({ name: "result_page", arguments: { handle: truncated.handle, page } });
        expect(bytesOf(result)).toBeLessThanOrEqual(MAX_RESULT_BYTES);
        json += result.structuredContent.text;
      }
      expect(JSON.parse(json)).toEqual(whole);
    }),
    { seed: 1, numRuns: 15 },
  );
});

test("a result at the limit is whole, and one byte more is paged for its caller alone", async () => {
  const service = new Service(engineDouble(), () => {});
  const client = await clientOf(service);
  const sized = (bytes) => ({ name: "echo", arguments: { v: "x".repeat(bytes - '{"v":""}done'.length) } });
  expect(bytesOf(await client.callTool(sized(MAX_RESULT_BYTES)))).toBe(MAX_RESULT_BYTES);
  const { handle, pages } = (await client.callTool(sized(MAX_RESULT_BYTES + 1))).structuredContent.truncated;
  const read = (reader, page) => reader.callTool({ name: "result_page", arguments: { handle, page } });
  expect((await read(client, pages)).isError).toBeUndefined();
  expect((await read(client, pages + 1)).isError).toBe(true);
  expect((await read(await clientOf(service, "stranger"), 1)).isError).toBe(true);
});

test("a handle expires five minutes after its last use", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => vi.useRealTimers());
  const client = await connect();
  const long = await client.callTool({ name: "echo", arguments: { v: "x".repeat(MAX_RESULT_BYTES) } });
  const failsAfter = async (milliseconds) => {
    vi.advanceTimersByTime(milliseconds);
    const { handle } = long.structuredContent.truncated;
    return (await client.callTool({ name: "result_page", arguments: { handle, page: 1 } })).isError === true;
  };
  expect([await failsAfter(299_999), await failsAfter(299_999), await failsAfter(300_000)]).toEqual([
    false,
    false,
    true,
  ]);
});

test("a call that waits on a later one does not hold it up for good", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => vi.useRealTimers());
  const { promise, resolve } = Promise.withResolvers();
  const release = vi.fn(async () => resolve(ok({})) ?? ok({}));
  const client = await connect(
    engineDouble({ tools: [tool("wait", () => promise, { readOnly: false }), tool("release", release)] }),
  );
  const calls = ["wait", "release"].map((name) => client.callTool({ name }));
  await vi.advanceTimersByTimeAsync(MAX_WAIT_MS - 1);
  expect(release).not.toHaveBeenCalled();
  await vi.advanceTimersByTimeAsync(1);
  expect(await Promise.all(calls)).toHaveLength(2);
});

test("values are resources, listed in pages; a function cannot be called as one", async () => {
  const values = Array.from({ length: 501 }, (_, index) => ({ name: `Ü.v${index}`, description: "" }));
  const client = await connect(engineDouble({ values }));
  const first = await client.listResources();
  const second = await client.listResources({ cursor: first.nextCursor });
  expect([first.resources.length, second.resources.length, second.nextCursor]).toEqual([500, 1, undefined]);
  const { contents } = await client.readResource({ uri: second.resources[0].uri });
  expect(JSON.parse(contents[0].text)).toEqual({ value: "value of Ü.v500" });
  await expect(client.readResource({ uri: "tardygrada://value/echo" })).rejects.toThrow("-32002");
  await expect(client.listResources({ cursor: "-1" })).rejects.toThrow("-32602");
});
