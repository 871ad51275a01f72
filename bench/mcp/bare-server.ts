import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";

const server = new McpServer({ name: "bare", version: "1" });
server.registerTool("nothing", {}, () => ({ content: [] }));
void server.connect(new StdioServerTransport());
