import { setImmediate } from "node:timers/promises";
import { expect, test } from "vitest";
import { LineTransport } from "../../src/mcp/line-transport.ts";
import { Service } from "../../src/mcp/service.ts";
import { call, engineDouble, ok, tool } from "../mcp/double.ts";

test("calls past the limit wait their turn, start in order, and are all answered", async () => {
  const [started, replies, open] = [[], [], { now: 0, most: 0 }];
  const slow = tool("slow", async ({ n }) => {
    started.push(n);
    open.most = Math.max(open.most, ++open.now);
    await setImmediate();
    open.now--;
    if (n % 2) throw new Error("failures give up their turn too");
    return ok({ n });
  });
  const service = new Service(engineDouble({ tools: [slow] }), () => {}, 3);
  const transport = new LineTransport((line) => replies.push(JSON.parse(line).id));
  await service.server(() => ({ name: "tester", via: "stdio" })).connect(transport);
  const ids = Array.from({ length: 50 }, (_, n) => n);
  transport.receive(Buffer.from(ids.map((n) => `${JSON.stringify(call(n, "slow", { n }))}\n`).join("")));
  await service.idle();
  expect([open.most, started, replies.toSorted((a, b) => a - b)]).toEqual([3, ids, ids]);
});
