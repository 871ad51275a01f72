import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import type { CallToolResult } from "@modelcontextprotocol/sdk/types.js";
import { z } from "zod";
import type { Answer } from "../../../vm/consensus/contract.ts";
import { messageOf } from "../../../vm/refusal.ts";
import { VERSION } from "../version.ts";
import { answerSchema } from "./answer.ts";

/** A Fact as a Tardygrada program returns it. Only its words are taken: the proof is made again here. */
const factSchema = z
  .union([
    z.object({ statement: z.string() }).transform((fact) => fact.statement),
    z.object({ claim: z.string() }).transform((fact) => fact.claim),
  ])
  .transform((claim): Answer => ({ claim, fact: true }));
const replySchema = z.union([answerSchema, z.string().transform((claim): Answer => ({ claim })), factSchema]);

function answerFrom({ content, structuredContent, isError }: CallToolResult): Answer {
  const text = content.flatMap((part) => (part.type === "text" ? [part.text] : [])).join("\n");
  if (isError) throw new Error(text || "its answer tool failed");
  return replySchema.safeParse(structuredContent?.value ?? structuredContent).data ?? { claim: text };
}

/** A participant may be a program on the same folders. It gets none of our tokens, nor a database's URL or key. */
function participantEnvironment(): Record<string, string> {
  const inFolder = !process.env.TARDYGRADA_STORE?.includes("://");
  const shared = ["TARDYGRADA_CACHE", ...(inFolder ? ["TARDYGRADA_STORE", "TARDYGRADA_KEY_FILE"] : [])];
  const given = Object.entries(process.env).filter(
    ([name]) => !name.startsWith("TARDYGRADA_") || shared.includes(name),
  );
  return Object.fromEntries(given) as Record<string, string>;
}

/** Asks another MCP server's `answer` tool. It is a command to start or a Streamable HTTP address, already permitted. */
export function serverParticipant(
  server: readonly string[] | string,
  cwd?: string,
): (question: string, signal: AbortSignal) => Promise<Answer> {
  return async (question, signal) => {
    const transport =
      typeof server === "string"
        ? // A redirect could lead to a host that the user did not allow.
          new StreamableHTTPClientTransport(new URL(server), { fetch: fetchDirectly })
        : new StdioClientTransport({
            command: server[0],
            args: server.slice(1),
            cwd,
            env: participantEnvironment(),
          });
    const client = new Client({ name: "tardygrada", version: VERSION });
    const options = { signal, timeout: 2 ** 31 - 1 };
    const kill = (): void => {
      try {
        if (transport instanceof StdioClientTransport && transport.pid) process.kill(transport.pid, "SIGKILL");
      } catch {
        // It has just ended by itself.
      }
    };
    signal.addEventListener("abort", kill);
    try {
      await client.connect(transport, options);
      return answerFrom(
        (await client.callTool({ name: "answer", arguments: { question } }, undefined, options)) as CallToolResult,
      );
    } finally {
      signal.removeEventListener("abort", kill);
      client.close().catch(() => {});
    }
  };
}

/** TARDYGRADA_PEER_TOKENS holds `ORIGIN=TOKEN` pairs, apart by spaces, so that a token goes only to its own server. */
function tokenFor(origin: string): string | undefined {
  const pairs = process.env.TARDYGRADA_PEER_TOKENS?.split(/\s+/) ?? [];
  return pairs.find((pair) => pair.startsWith(`${origin}=`))?.slice(origin.length + 1);
}

async function fetchDirectly(url: string | URL, init?: RequestInit): Promise<Response> {
  const { origin } = new URL(url);
  const headers = new Headers(init?.headers);
  const token = tokenFor(origin);
  if (token) headers.set("authorization", `Bearer ${token}`);
  const response = await fetch(url, { ...init, headers, redirect: "error" }).catch((error: Error) => {
    throw new Error(`cannot reach ${origin}: ${messageOf(error.cause ?? error)}`);
  });
  if (response.status === 401)
    throw new Error(`${origin} wants a valid token: set TARDYGRADA_PEER_TOKENS to ${origin}=TOKEN`);
  return response;
}
