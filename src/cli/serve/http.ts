import { Refusal } from "../../../vm/refusal.ts";
import type { Engine } from "../../engine/contract.ts";
import { readText } from "../../host/input.ts";
import { isLoopback, parseAddress, SiteCheck } from "../../mcp/http/address.ts";
import { type Log, listen } from "../../mcp/http/server.ts";
import { MIN_PUBLIC_TOKEN_LENGTH, type NamedToken, parseTokenFile, Tokens } from "../../mcp/http/tokens.ts";
import { DEFAULT_REQUESTS_PER_SECOND } from "../../mcp/limits.ts";
import { onStopSignal } from "../../mcp/signals.ts";
import type { Options } from "../command.ts";

const MAX_TOKEN_FILE_BYTES = 16 * 2 ** 20;

const log: Log = (event, fields) => {
  process.stderr.write(`${JSON.stringify({ time: new Date().toISOString(), event, ...fields })}\n`);
};

/** Serves until a signal comes, then lets open requests finish. */
export async function serveHttp(engine: Engine, options: Options): Promise<void> {
  const address = parseAddress(options.http as string);
  const access = {
    sites: new SiteCheck(address.host, options.hostName as string[], options.origin as string[]),
    tokens: await tokensOf(options, isLoopback(address.host)),
    requestsPerSecond: rateOf(options.rateLimit as string | undefined),
  };
  const stopped = new Promise<void>(onStopSignal);
  await engine.ready();
  const server = await listen(engine, address, access, log);
  await stopped;
  await server.drain();
}

async function tokensOf(options: Options, onLoopback: boolean): Promise<Tokens | undefined> {
  const file = options.tokens as string | undefined;
  if (options.auth === false) {
    if (file) throw new Refusal("give --tokens or --no-auth, not both");
    // A host name is what a proxy would pass on, and a proxy opens loopback to the world.
    if (onLoopback && (options.hostName as string[]).length === 0) return undefined;
    throw new Refusal("--no-auth is only for a loopback address, such as 127.0.0.1, with no --host-name");
  }
  const tokens: NamedToken[] = file ? parseTokenFile(await readText(file, MAX_TOKEN_FILE_BYTES), file) : [];
  const token = process.env.TARDYGRADA_TOKEN?.trim();
  if (token) tokens.push({ name: "default", token });
  // Commands that the program runs must not inherit it.
  delete process.env.TARDYGRADA_TOKEN;
  if (tokens.length === 0) {
    throw new Refusal(
      "--http needs a bearer token: set TARDYGRADA_TOKEN or give --tokens FILE; on loopback, --no-auth waives it",
    );
  }
  return new Tokens(tokens, onLoopback ? 1 : MIN_PUBLIC_TOKEN_LENGTH);
}

function rateOf(text: string | undefined): number {
  if (text === undefined) return DEFAULT_REQUESTS_PER_SECOND;
  if (!/^[1-9]\d{0,8}$/.test(text)) throw new Refusal(`--rate-limit takes a whole number above 0, not "${text}"`);
  return Number(text);
}
