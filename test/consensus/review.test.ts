import { join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { afterAll, expect, test } from "vitest";
import { COMMAND, isolatedEnv, ROOT, tardygrada } from "../support/cli.ts";

const EXAMPLE = join(ROOT, "examples/review.tardy");
const env = isolatedEnv();
const clients = [];
afterAll(() => Promise.all(clients.map((client) => client.close())));

/** A client with a server process of its own. Only the store is shared. */
async function connect(name) {
  const client = new Client({ name, version: "1" });
  clients.push(client);
  await client.connect(
    new StdioClientTransport({ command: COMMAND[0], args: [...COMMAND.slice(1), "serve", EXAMPLE], env }),
  );
  return async (tool, args = {}) => {
    const { isError, structuredContent, content } = await client.callTool({ name: tool, arguments: args });
    return { ...structuredContent, isError: Boolean(isError), text: content[0].text };
  };
}

test("an author and a checker, on separate servers, take a claim through review", async () => {
  const [author, checker] = await Promise.all([connect("author"), connect("checker")]);
  const { handles } = await author("session_open");
  const draft = (payload) => author("session_send", { handle: handles.author, label: "draft", payload });
  const confirm = (payload) => checker("session_send", { handle: handles.checker, label: "confirm", payload });

  const early = await confirm("Paris is in France");
  expect(early).toMatchObject({
    isError: true,
    failed_layer: "protocol",
    verdict: { verdict: "unknown", failed_layer: "protocol" },
  });
  expect(early.text).toContain("it must receive wait() from reviewer or receive check(Fact) from reviewer");
  expect(await draft(7)).toMatchObject({
    isError: true,
    failed_layer: "protocol",
    expected: [{ label: "draft", payload: "str" }],
  });

  expect(await draft("Paris")).toMatchObject({
    status: "your-turn",
    messages: [{ label: "revise", payload: "Write a whole sentence." }],
  });
  expect((await draft("Lyon is the capital of France")).isError).toBe(true);
  expect(await draft("Paris is the capital of France")).toMatchObject({
    status: "waiting",
    messages: [{ label: "accept" }],
  });

  const inbox = await checker("session_read", { handle: handles.checker });
  expect(inbox).toMatchObject({
    status: "your-turn",
    messages: [{ label: "wait" }, { label: "check", payload: { strength: "Evidenced" } }],
  });
  expect(await confirm("Paris is the capital of Spain")).toMatchObject({
    isError: true,
    verdict: { verdict: "contradicted" },
  });
  expect(await confirm("Paris is in France")).toMatchObject({ isError: false, status: "finished" });

  const restarted = await connect("author");
  expect((await restarted("session_read", { handle: handles.author, after: 2 })).messages).toMatchObject([
    { label: "published", payload: 1 },
  ]);
  // The handler that failed on the false draft was undone.
  expect((await restarted("ask", { name: "drafts" })).value).toBe(2);

  const mined = tardygrada(["mine", EXAMPLE, "--min-support", "1", "--json"], { env }).json();
  expect(mined.proposals.find(({ kind }) => kind === "protocol").rules[0].source).toContain("choice at reviewer {");
});
