import { once } from "node:events";
import { Readable, Writable } from "node:stream";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { MAX_MESSAGE_BYTES } from "../../src/mcp/limits.ts";
import { LineTransport } from "../../src/mcp/line-transport.ts";
import { Service } from "../../src/mcp/service.ts";
import { call, callOfSize, engineDouble } from "./double.ts";

async function repliesTo(input, chunkSize = 65536) {
  const replies = [];
  const service = new Service(engineDouble(), () => {});
  const bytes = Buffer.from(input);
  const chunks = Array.from({ length: Math.ceil(bytes.length / chunkSize) }, (_, at) =>
    bytes.subarray(at * chunkSize, (at + 1) * chunkSize),
  );
  const source = Readable.from(chunks);
  const sink = new Writable({ write: (line, _, done) => done(null, replies.push(JSON.parse(line))) });
  const transport = new LineTransport(source, sink);
  await service.server(() => ({ name: "tester", via: "stdio" })).connect(transport);
  await once(source, "end");
  await transport.finish();
  return replies;
}

const GOOD = JSON.stringify(call("last", "echo", { text: "é😀" }));
const outcomes = (replies) => replies.map(({ id, error }) => [id, error?.code]);

test.each([
  ["{not json", null, -32700],
  ["null", null, -32600],
  ["[]", null, -32600],
  ['{"id": 4, "method": "ping"}', 4, -32600],
  ['{"jsonrpc": "2.0", "id": {}, "method": "ping"}', null, -32600],
  ['{"jsonrpc": "2.0", "id": 5, "method": "tools/call"}', 5, -32602],
  ['{"jsonrpc": "2.0", "id": 6, "method": "tools/call", "params": {"name": "echo", "arguments": []}}', 6, -32602],
])("%s fails alone", async (line, id, code) => {
  expect(outcomes(await repliesTo(`${line}\n${GOOD}\n`))).toEqual([
    [id, code],
    ["last", undefined],
  ]);
});

test("bytes that are not UTF-8 are refused, not changed", async () => {
  const line = Buffer.from(JSON.stringify(call(3, "echo", { text: "é" })), "latin1");
  expect(outcomes(await repliesTo(line))).toEqual([[3, -32700]]);
});

test("a byte-order mark, CRLF, blank lines and a missing last newline change nothing", async () => {
  expect(await repliesTo(`\ufeff${GOOD}\r\n\r\n\n${GOOD}`, 3)).toEqual(await repliesTo(`${GOOD}\n${GOOD}\n`));
});

test("a message may reach the limit; one past it is refused under its own id", async () => {
  const idFirst = JSON.stringify(call("first", "echo", { pad: "x".repeat(MAX_MESSAGE_BYTES), id: 9 }));
  const lines = [callOfSize(1, MAX_MESSAGE_BYTES), callOfSize(2, MAX_MESSAGE_BYTES + 1), idFirst, GOOD];
  expect(Object.fromEntries(outcomes(await repliesTo(lines.join("\n"))))).toEqual({
    1: undefined,
    2: -32600,
    first: -32600,
    last: undefined,
  });
});

test("whatever comes first, and however it is cut up, the next request is answered", async () => {
  const junk = fc.oneof(
    fc.uint8Array(),
    fc.json(),
    fc.json().map((json) => GOOD.replace('"echo"', json)),
  );
  await fc.assert(
    fc.asyncProperty(junk, fc.integer({ min: 1, max: 40 }), async (before, size) => {
      const replies = await repliesTo(Buffer.concat([Buffer.from(before), Buffer.from(`\n${GOOD}\n`)]), size);
      expect(replies.map((reply) => reply.result?.structuredContent?.text)).toContain("é😀");
    }),
    { seed: 2, numRuns: 150 },
  );
});
