import { once } from "node:events";
import { PassThrough, Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { setImmediate } from "node:timers/promises";
import { expect, test } from "vitest";
import { STDIO_LIMITS } from "../../src/mcp/limits.ts";
import { LineTransport } from "../../src/mcp/line-transport.ts";
import { Service } from "../../src/mcp/service.ts";
import { call, engineDouble, ok, tool } from "../mcp/double.ts";

const upTo = (count) => Array.from({ length: count }, (_, n) => n);
const cancel = (requestId) => ({ jsonrpc: "2.0", method: "notifications/cancelled", params: { requestId } });

/** Sends messages as fast as they are taken. Nothing reads the replies until `replies` is called. */
async function flood(messages, run) {
  const input = Readable.from(messages.values().map((message) => Buffer.from(`${JSON.stringify(message)}\n`)));
  const output = new PassThrough();
  const transport = new LineTransport(input, output);
  const service = new Service(engineDouble({ tools: [tool("work", run)] }), () => {});
  const finished = once(input, "end").then(() => transport.finish());
  await service.server(() => ({ name: "tester", via: "stdio" })).connect(transport);
  for (let turn = 0; turn < 50; turn++) await setImmediate();
  const replies = async () => {
    const [all] = await Promise.all([text(output), finished.then(() => output.end())]);
    return all.match(/.+/g).map((line) => JSON.parse(line).id);
  };
  return { input, output, replies };
}

test("calls past the limit wait their turn, start in order, and are all answered", async () => {
  const [started, open, ids] = [[], { now: 0, most: 0 }, upTo(3 * STDIO_LIMITS.requests)];
  const { replies } = await flood(
    ids.map((n) => call(n, "work", { n })),
    async ({ n }) => {
      started.push(n);
      open.most = Math.max(open.most, ++open.now);
      await setImmediate();
      open.now--;
      if (n % 2) throw new Error("failures give up their turn too");
      return ok({ n });
    },
  );
  expect((await replies()).toSorted((a, b) => a - b)).toEqual(ids);
  expect([open.most, started]).toEqual([STDIO_LIMITS.requests, ids]);
});

test.each([
  ["calls", (n) => call(n, "work", {})],
  ["pings", (n) => ({ jsonrpc: "2.0", id: `${n}`.padEnd(20_000), method: "ping" })],
  ["bad lines", (n) => ({ id: `${n}`.padEnd(20_000) })],
])("input is not read while the client leaves the replies to its %s unread", async (_, message) => {
  const reply = ok({ text: "a".repeat(20_000) });
  const { input, output, replies } = await flood(upTo(2500).map(message), async () => reply);
  expect(input.isPaused()).toBe(true);
  expect(output.writableLength).toBeLessThan(STDIO_LIMITS.replyBytes + STDIO_LIMITS.requests * 50_000);
  expect(await replies()).toHaveLength(2500);
});

test.each([
  ["large", upTo(12).map((n) => call(n, "work", { text: "a".repeat(STDIO_LIMITS.requestBytes / 8) })), 8, 12],
  ["cancelled", upTo(150).flatMap((n) => [call(n, "work", {}), cancel(n % 2 ? n : "none")]), 100, 75],
  ["same-id", upTo(150).map(() => call(1, "work", {})), 100, 150],
])("%s calls count until they end", async (_, messages, atOnce, answered) => {
  const gate = Promise.withResolvers();
  let started = 0;
  const { replies } = await flood(messages, () => {
    started++;
    return gate.promise.then(() => ok({}));
  });
  expect(started).toBe(atOnce);
  gate.resolve();
  expect(await replies()).toHaveLength(answered);
});
