// A long batch is shared with other copies of this program. They only verify: the first records and prints.
import { type ChildProcess, type StdioOptions, spawn } from "node:child_process";
import { on, once } from "node:events";
import { Refusal } from "../../../vm/refusal.ts";
import { selfCommand } from "../../host/self.ts";
import { EXIT, type Options } from "../command.ts";
import { type Line, type Result, verifyLines } from "./lines.ts";
import { tuneFor } from "./pace.ts";
import { withSession } from "./session.ts";

/** A worker's first message. It answers with the digest of the graph that it has opened. */
interface Opening {
  readonly options: Options;
  /** About how many lines it will be given. */
  readonly share: number;
}

interface Request {
  readonly id: number;
  readonly lines: readonly Line[];
}

interface Reply {
  readonly id: number;
  readonly value: Result[] | string | undefined;
}

const OPENING_ID = 0;

/** The batch's end of a worker. Once the worker is gone, for whatever cause, every answer is undefined. */
export class Worker {
  /** Of the graph that it has opened. */
  readonly digest: Promise<string | undefined>;
  readonly #child: ChildProcess;
  readonly #waiting = new Map<number, (value: never) => void>();
  #nextId = OPENING_ID;

  constructor(opening: Opening) {
    const [command, ...args] = selfCommand();
    const stdio: StdioOptions = ["ignore", "ignore", "ignore", "ipc"];
    this.#child = spawn(command, [...args, "verify-worker"], { stdio, windowsHide: true });
    this.#child.on("message", ({ id, value }: Reply) => this.#settle(id, value));
    for (const event of ["error", "disconnect"]) {
      this.#child.on(event, () => {
        for (const id of this.#waiting.keys()) this.#settle(id, undefined);
      });
    }
    this.digest = this.#ask(opening);
  }

  verify(lines: readonly Line[]): Promise<Result[] | undefined> {
    return this.#ask({ lines });
  }

  stop(): void {
    this.#child.kill();
    this.#child.unref();
    if (this.#child.connected) this.#child.disconnect();
  }

  async #ask<Value>(message: object): Promise<Value | undefined> {
    if (!this.#child.connected) return undefined;
    const id = this.#nextId++;
    this.#child.send({ id, ...message });
    return new Promise((resolve) => this.#waiting.set(id, resolve));
  }

  #settle(id: number, value: Reply["value"]): void {
    this.#waiting.get(id)?.(value as never);
    this.#waiting.delete(id);
  }
}

/** The worker's own end. It lives until its channel closes. */
export async function work(): Promise<number> {
  if (!process.send) throw new Refusal("only verify --batch starts a worker");
  const reply = (message: Reply): unknown => process.send?.(message);
  const [{ options, share }] = (await once(process, "message")) as [Opening];
  return withSession({ ...options, ledger: false }, async (session) => {
    tuneFor(share);
    reply({ id: OPENING_ID, value: session.graph?.digest });
    const requests = on(process, "message", { close: ["disconnect"] }) as AsyncIterable<[Request]>;
    for await (const [{ id, lines }] of requests)
      void verifyLines(lines, session, options).then((value) => reply({ id, value }));
    return EXIT.yes;
  });
}
