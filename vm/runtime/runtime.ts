import type { Program } from "../../src/bytecode/program.ts";
import { type Semantics, type SemanticsOverrides, semanticsWith } from "../../src/bytecode/semantics/index.ts";
import { AgentFault, type AgentSpace, type Transaction } from "../agents/contract.ts";
import { asFailure, Failure } from "../interpreter/failure.ts";
import { Image } from "../interpreter/image.ts";
import { Refusal } from "../refusal.ts";
import type { Fact } from "../truth/fact.ts";
import { Flow } from "../truth/flow.ts";
import { type Call, Context } from "./context.ts";
import type { Caller, Outcome, Services } from "./contract.ts";
import { raiseErrorAgent } from "./errors.ts";
import { type Invariant, requireInvariants } from "./invariants.ts";
import { Slots } from "./slots.ts";
import { spaceOptions, startAgents } from "./start.ts";

export function newCall(caller: Caller, name: string, inputs: Call["inputs"] = {}, constantsOnly = false): Call {
  return { caller, name, inputs, constantsOnly, effects: new Map(), mentions: new Set() };
}

/** A program whose agents are alive. */
export class Runtime {
  readonly program: Program;
  readonly services: Services;
  readonly space: AgentSpace;
  readonly image: Image;
  readonly slots: Slots;
  readonly flow: Flow;
  /** Stored Facts as they last stood in a graph that has changed since, by their grounds and statement. */
  readonly regrounded = new Map<string, Fact>();
  private readonly thresholds = new Map<SemanticsOverrides | string, Semantics>();
  private knownInvariants: Invariant[] | undefined;

  private constructor(program: Program, services: Services) {
    this.program = program;
    this.services = services;
    this.space = services.openSpace(spaceOptions(program, services.id, (agent) => this.semantics(agent)));
    this.image = new Image(program, this.space.numbers, services.translate ?? true);
    this.slots = new Slots(program);
    this.flow = new Flow(this.image, this.slots);
  }

  /** Rejects with a `Refusal` if the stored data does not fit the program, or an invariant does not hold. */
  static async start(program: Program, services: Services): Promise<Runtime> {
    const runtime = new Runtime(program, services);
    const call = newCall({ name: "the program", via: "start" }, "start");
    try {
      await runtime.space.start((boot) => startAgents(runtime, boot, call));
    } catch (error) {
      await runtime.close();
      throw error instanceof AgentFault ? new Refusal(`${error.message}\n${error.remedy}`) : error;
    }
    runtime.image.readFromPages([...program.slots.keys()].filter((slot) => runtime.slots.isPaged(slot)));
    return runtime;
  }

  semantics(agent: number): Semantics {
    const { settings } = this.program.agents[agent];
    let found = this.thresholds.get(settings);
    if (!found) {
      const key = JSON.stringify(settings);
      found = this.thresholds.get(key) ?? semanticsWith({ ...settings, ...this.services.settings });
      this.thresholds.set(key, found).set(settings, found);
    }
    return found;
  }

  invariants(): readonly Invariant[] {
    this.knownInvariants ??= this.image.routines
      .filter(({ info }) => info.role === "invariant")
      .map((routine) => {
        const reached = this.image.reach(routine);
        return {
          routine,
          slots: new Set(reached.flatMap(({ loads }) => loads)),
          usesChildren: reached.some(({ usesChildren }) => usesChildren),
        };
      });
    return this.knownInvariants;
  }

  /** Runs `work` as one transaction, which commits only if the invariants hold. `finish` sees what will be committed. */
  transact<T, U = T>(
    call: Call,
    work: (context: Context) => T | Promise<T>,
    finish?: (context: Context, result: T) => U,
  ): Promise<U> {
    const body = async (tx: Transaction): Promise<U> => {
      const context = new Context(this, tx, call);
      const result = await work(context);
      if (context.written.length > 0 || context.changesChildren) await requireInvariants(context, false);
      context.flush();
      return finish ? finish(context, result) : (result as unknown as U);
    };
    return this.space.transact(call.caller.name, body, { constantsOnly: call.constantsOnly });
  }

  /** Turns a request's failure into an error agent. */
  async settle(call: Call, request: Promise<Record<string, unknown>>): Promise<Outcome> {
    try {
      return { ok: true, data: await request };
    } catch (thrown) {
      if (!(thrown instanceof Failure || thrown instanceof AgentFault)) throw thrown;
      return raiseErrorAgent(this, call, asFailure(thrown));
    }
  }

  close(): Promise<void> {
    return this.space.close();
  }
}
