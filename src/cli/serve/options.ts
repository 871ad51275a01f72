import { DEFAULT_REQUESTS_PER_SECOND } from "../../mcp/limits.ts";
import type { OptionSpec } from "../command.ts";

export const HTTP_OPTIONS: readonly OptionSpec[] = [
  { flags: "--http <address>", help: "serve Streamable HTTP at /mcp, on HOST:PORT or on a loopback PORT" },
  { flags: "--tokens <file>", help: 'bearer tokens, one "name token" a line (or set TARDYGRADA_TOKEN)' },
  { flags: "--no-auth", help: "waive the token, on loopback only" },
  { flags: "--host-name <name>", help: "a DNS name by which clients reach this server", repeatable: true },
  { flags: "--origin <url>", help: "a web origin whose pages may call this server", repeatable: true },
  {
    flags: "--rate-limit <count>",
    help: `requests a second for each caller (default: ${DEFAULT_REQUESTS_PER_SECOND})`,
  },
];
