import type { Operation } from "../contract.ts";
import { decoded, type Json, listOf, objectOf, operationOf, stringOf, textOf } from "../tools.ts";

function messagesIn(line: string): Json[] {
  const value = decoded(line);
  return (Array.isArray(value) ? value : [value]).map(objectOf);
}

/** Pairs an MCP client's calls with the server's answers. It only listens, so nothing in a line is an error. */
export class McpListener {
  private readonly waiting = new Map<unknown, { name: string; input: unknown }>();

  fromClient(line: string): void {
    for (const { method, id, params } of messagesIn(line)) {
      const { name, arguments: input, uri } = objectOf(params);
      if (method === "tools/call") this.waiting.set(id, { name: String(name), input });
      else if (method === "resources/read") this.waiting.set(id, { name: method, input: { uri } });
    }
  }

  fromServer(line: string): Operation[] {
    return (this.waiting.size === 0 ? [] : messagesIn(line)).flatMap(({ method, id, result, error }) => {
      // The server numbers its own requests, and those numbers may be the client's too.
      const call = method === undefined ? this.waiting.get(id) : undefined;
      if (!call) return [];
      this.waiting.delete(id);
      const { content, contents, structuredContent, isError } = objectOf(result);
      const output =
        stringOf(objectOf(error).message) ?? (textOf(listOf(content ?? contents)) || textOf(structuredContent));
      return [
        operationOf({ ...call, output, isError: error !== undefined || isError === true, detail: structuredContent }),
      ];
    });
  }

  /** The calls that were never answered. */
  abandoned(): Operation[] {
    return [...this.waiting.values()].map((call) => operationOf({ ...call, output: undefined }));
  }
}
