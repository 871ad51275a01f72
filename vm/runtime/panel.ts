import { Mutex } from "async-mutex";
import type { Panelist } from "../../src/bytecode/program.ts";
import { FACT, OUTCOME } from "../../src/bytecode/types.ts";
import { Rerun } from "../agents/contract.ts";
import type { Answer, Participant } from "../consensus/contract.ts";
import { coordinate } from "../consensus/coordinate.ts";
import { fromJson, toJson } from "../interpreter/codec.ts";
import { Failure } from "../interpreter/failure.ts";
import type { Value } from "../interpreter/values.ts";
import { type Fact, factOf, statementOf } from "../truth/fact.ts";
import { groundsOf } from "../truth/grounding.ts";
import { objectionToFact } from "../verify/admission.ts";
import { commandLineOf } from "../work/shell/parse.ts";
import type { Context } from "./context.ts";
import { perform } from "./effects.ts";

/** Agents of the program answer in the request's own transaction. One that fails leaves no change. */
async function askAgent(context: Context, answer: number, question: string, signal: AbortSignal): Promise<Answer> {
  signal.throwIfAborted();
  const savepoint = context.savepoint();
  try {
    const said = await context.run(answer, [question], signal);
    return typeof said === "string" ? { claim: said } : { claim: statementOf(said as Fact), fact: true };
  } catch (thrown) {
    context.rollBack(savepoint);
    throw thrown;
  }
}

function askServer(
  context: Context,
  agent: number,
  server: Panelist,
  question: string,
  signal: AbortSignal,
): Promise<Answer> {
  return perform<Answer>(context, agent, {
    operation: {
      kind: "delegate",
      tool: "coordinate",
      target: server.url ?? commandLineOf(server.command ?? []),
      input: JSON.stringify({ question }),
    },
    act: (effects, bounds) => effects.askServer(server, question, signal, bounds),
    observe: (answer) => ({ outcome: "ok", output: JSON.stringify(answer) }),
  });
}

/** `coordinate`, from the program's side. */
export async function convene(
  context: Context,
  agent: number,
  panel: readonly Panelist[],
  question: string,
): Promise<Value> {
  const { runtime, call } = context;
  const { program, services } = runtime;
  const turns = new Mutex();
  let rerun: Rerun | undefined;
  const participants = panel.map((panelist): Participant => {
    const { name, answer, command, url } = panelist;
    if (answer === undefined && !command && !url) return { name };
    const ask = (asked: string, signal: AbortSignal): Promise<Answer> =>
      (answer === undefined
        ? askServer(context, agent, panelist, asked, signal)
        : turns.runExclusive(() => askAgent(context, answer, asked, signal))
      ).catch((thrown) => {
        if (thrown instanceof Rerun) rerun = thrown;
        throw thrown instanceof Failure ? new Error(thrown.message) : thrown;
      });
    return { name, ask };
  });
  const outside = context.outside;
  const grounds = groundsOf(runtime, agent, undefined);
  const semantics = runtime.semantics(agent);
  const request = {
    program: services.id,
    actor: call.caller.name,
    question,
    participants,
    semantics,
    graph: JSON.stringify(grounds),
    mentions: call.mentions,
  };
  const { verifier } = await services.grounder(grounds);
  context.tx.checkReads();
  const { outcome, verdict } = await coordinate(request, { journal: services.store, verifier });
  await turns.waitForUnlock();
  if (rerun) throw rerun;
  // The outcome rests on the proofs that were checked, and not on what the losers read.
  context.outside = outside;
  context.weaken(outcome.strength);
  const fact =
    verdict && !objectionToFact(verdict, semantics)
      ? toJson(factOf({ verdict, grounds }), FACT, program.definitions, true)
      : null;
  return fromJson({ ...outcome, fact }, OUTCOME, program.definitions, {
    name: "the outcome",
    trusted: true,
    lenient: true,
  });
}
