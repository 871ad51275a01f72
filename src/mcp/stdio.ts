import { inspect } from "node:util";
import { messageOf } from "../../vm/refusal.ts";
import type { Engine } from "../engine/contract.ts";
import { LineTransport } from "./line-transport.ts";
import { Service } from "./service.ts";
import { onStopSignal } from "./signals.ts";

/** The handshake and the tool list go out first; then the program gets ready for its first call. */
const READY_DELAY_MS = 100;

/** Serves until input ends or a signal comes, and answers every request that was read before that. */
export async function serveStdio(engine: Engine): Promise<void> {
  const { stdin, stdout, stderr } = process;
  // One stray byte on standard output would break the connection.
  console.log = console.info = console.debug = console.error;
  const service = new Service(engine, (error) => stderr.write(`${inspect(error)}\n`));
  const transport = new LineTransport(stdin, stdout);
  await service.server((name) => ({ name: name?.slice(0, 200) || "client", via: "stdio" })).connect(transport);

  let warming: Promise<unknown> | undefined;
  const timer = setTimeout(() => {
    warming = engine.ready().catch((error: unknown) => stderr.write(`${messageOf(error)}\n`));
  }, READY_DELAY_MS);
  await new Promise<void>((stop) => {
    stdin.on("end", stop);
    stdin.on("error", () => stop());
    stdout.on("error", () => stop());
    onStopSignal(stop);
  });
  clearTimeout(timer);
  await Promise.all([transport.finish(), warming]);
  // With no client to tell, the exit code says whether the program could have served.
  if (!stdin.readableDidRead && !warming) await engine.ready();
}
