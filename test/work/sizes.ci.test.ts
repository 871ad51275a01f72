import { rmSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openStore } from "../../src/host/store/open.ts";
import { MAX_MESSAGE_BYTES } from "../../src/host/work/proxy.ts";
import { MAX_TRANSCRIPT_BYTES } from "../../src/host/work/transcripts.ts";
import { eventsOf } from "../../vm/work/dashcam.ts";
import { isolatedEnv, scratch, tardygrada } from "../support/cli.ts";
import { change, jsonLines, records } from "./support.ts";

test("a transcript of the largest size is audited, and one byte more is refused", { timeout: 120_000 }, () => {
  const path = join(scratch({ "t.jsonl": jsonLines(records([change], "Tests pass.")) }), "t.jsonl");
  truncateSync(path, MAX_TRANSCRIPT_BYTES);
  expect(tardygrada(["audit", path]).status).toBe(1);
  truncateSync(path, MAX_TRANSCRIPT_BYTES + 1);
  expect(tardygrada(["audit", path])).toMatchObject({ status: 2, stderr: expect.stringContaining("500 MB") });
  rmSync(path);
});

test.each([
  [MAX_MESSAGE_BYTES, 1],
  [MAX_MESSAGE_BYTES + 1, 0],
])("the proxy passes on a message of %i bytes, and logs %i calls", { timeout: 120_000 }, async (size, count) => {
  const env = isolatedEnv();
  const request = { jsonrpc: "2.0", id: 1, method: "tools/call", params: { name: "echo", arguments: {} } };
  const input = `${JSON.stringify(request).padEnd(size)}\n`;
  const { stdout } = tardygrada(["proxy", "--session", "s", "--", "wc", "-c"], { env, input });
  expect(Number(stdout)).toBe(size + 1);
  const store = await openStore(env.TARDYGRADA_STORE);
  expect(await eventsOf(store, "session:s")).toHaveLength(count);
  await store.close();
});
