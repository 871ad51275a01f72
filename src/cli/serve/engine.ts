import { Refusal } from "../../../vm/refusal.ts";
import type { Engine } from "../../engine/contract.ts";
import { serveStdio } from "../../mcp/stdio.ts";
import { EXIT, type Options } from "../command.ts";

/** Serves a program by the route that the options name, and closes it. */
export async function serveEngine(engine: Engine, options: Options): Promise<number> {
  try {
    if (options.http !== undefined) await (await import("./http.ts")).serveHttp(engine, options);
    else if (hasHttpOption(options)) throw new Refusal("tokens, host names, origins and rates apply only with --http");
    else await serveStdio(engine);
  } finally {
    await engine.close();
  }
  return EXIT.yes;
}

function hasHttpOption({ tokens, auth, hostName, origin, rateLimit }: Options): boolean {
  return auth === false || [tokens, rateLimit, hostName, origin].flat().some((value) => value !== undefined);
}
