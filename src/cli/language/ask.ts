import { resolve } from "node:path";
import { messageOf, Refusal } from "../../../vm/refusal.ts";
import { ask as askRuntime, why as whyRuntime } from "../../../vm/runtime/questions.ts";
import type { Runtime } from "../../../vm/runtime/runtime.ts";
import type { JsonObject, Reply } from "../../engine/contract.ts";
import { Instance } from "../../engine/instance.ts";
import type { Launch } from "../../engine/launch.ts";
import { loadProgram } from "../../engine/load.ts";
import { readingText, replyOf, valueText, whyText } from "../../engine/replies.ts";
import { readText } from "../../host/input.ts";
import { EXIT, type Handler, type Options } from "../command.ts";
import { launchOf, shellCaller } from "../launch.ts";

const MAX_ARGUMENT_BYTES = 64 * 2 ** 20;
/** Stands for the built-in program where a command needs one. */
const BUILT_IN = "builtin";

export async function argumentsOf(operand = "{}"): Promise<JsonObject> {
  const text = operand === "-" ? await readText("-", MAX_ARGUMENT_BYTES) : operand;
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch (error) {
    throw new Refusal(`the arguments are not JSON: ${messageOf(error)}. Write them as in '{"name": "value"}'.`);
  }
  if (typeof json === "object" && json !== null && !Array.isArray(json)) return json as JsonObject;
  throw new Refusal(`the arguments must be a JSON object, as in '{"name": "value"}'`);
}

async function respond(
  launch: Launch,
  options: Options,
  request: (runtime: Runtime) => Promise<Reply>,
): Promise<number> {
  const instance = new Instance(await loadProgram(launch.program, launch), launch);
  try {
    const { ok, data, text } = await request(await instance.runtime.get());
    if (options.json) console.log(JSON.stringify(data));
    else if (!ok) console.error(`error: ${text}`);
    else if (text) console.log(text);
    return ok ? EXIT.yes : EXIT.no;
  } finally {
    await instance.close();
  }
}

function launchFor(program: string, options: Options): Launch {
  return launchOf(program === BUILT_IN ? undefined : program, options);
}

/** The value alone goes to standard output, so that a script can use it. */
function bareValue(data: JsonObject): string {
  if (data.results || data.type === "Fact") return readingText(data);
  for (const note of (data.notes as string[] | undefined) ?? []) console.error(note);
  if (data.type === "nothing") return "";
  if (process.stderr.isTTY)
    process.once("beforeExit", () => console.error(`(${data.type}, ${data.tier}, ${data.strength})`));
  return valueText(data.value);
}

export const ask: Handler = async ([program, name, json], options) => {
  const args = await argumentsOf(json);
  return respond(launchFor(program, options), options, async (runtime) =>
    replyOf(await askRuntime(runtime, name, args, shellCaller()), bareValue),
  );
};

export const why: Handler = ([program, name], options) =>
  respond(launchFor(program, options), options, async (runtime) =>
    replyOf(await whyRuntime(runtime, name, shellCaller()), whyText),
  );

export const submit: Handler = ([program, name, claim], options) =>
  respond(launchFor(program, options), options, async (runtime) => {
    const outcome = await (await import("../../../vm/runtime/submit.ts")).submit(
      runtime,
      name,
      { claim },
      shellCaller(),
    );
    return replyOf(outcome, (data) => `accepted as ${data.strength}: ${data.reason}`);
  });

export const importMemory: Handler = ([file], options) => {
  const path = resolve(file);
  const describe = ({ value }: JsonObject): string => {
    const { added, already_there } = value as JsonObject;
    return `imported ${added} notes; ${already_there} were already there`;
  };
  return respond({ ...launchOf(undefined, options), permissions: { read: [path] } }, options, async (runtime) =>
    replyOf(await askRuntime(runtime, "import_memory", { path }, shellCaller()), describe),
  );
};
