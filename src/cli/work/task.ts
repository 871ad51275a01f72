import { resolve } from "node:path";
import { printable } from "../../../vm/printable.ts";
import { messageOf, Refusal } from "../../../vm/refusal.ts";
import type { Operation } from "../../../vm/work/contract.ts";
import { pageOf } from "../../../vm/work/pages.ts";
import { describeOutcome, describeProgress, describeRequirement } from "../../../vm/work/render.ts";
import type { Opening } from "../../../vm/work/tasks.ts";
import { DEFAULT_SEMANTICS } from "../../bytecode/semantics/index.ts";
import { DUTY_KINDS } from "../../bytecode/task.ts";
import { readBytes, readText } from "../../host/input.ts";
import { openTasks, surveyOf } from "../../host/work/tasks.ts";
import { EXIT, type Handler, type Options } from "../command.ts";
import { MAX_REPORT_BYTES, secretsFor, withStore } from "./observer.ts";

const ACTOR = "cli";
const MAX_FILE_BYTES = 64 * 2 ** 20;

async function readFile(path: string): Promise<string> {
  return (await readBytes(path, MAX_FILE_BYTES)).toString();
}

async function chosenTask(
  name: string | undefined,
  options: Options,
): Promise<Pick<Opening, "declaration" | "thresholds" | "folder">> {
  const atLeast = options.atLeast === undefined ? undefined : Number(options.atLeast);
  const duties = DUTY_KINDS.flatMap((kind) => (options[kind] as string[]).map((target) => ({ kind, target, atLeast })));
  if (typeof options.program === "string") {
    if (duties.length > 0 || atLeast !== undefined)
      throw new Refusal("a declared task cannot be changed: leave out --program or the other requirements");
    return (await import("./declared.ts")).declaredTask(options.program, name);
  }
  const description = (options.description as string | undefined) ?? "";
  return {
    declaration: { name: name ?? "task", description, duties },
    thresholds: DEFAULT_SEMANTICS.laziness,
    folder: process.cwd(),
  };
}

export const open: Handler = async ([name], options) => {
  const task = await chosenTask(name, options);
  const signed = await withStore(options, (store) =>
    openTasks(store).open({ ...task, actor: ACTOR, survey: surveyOf(task.folder, readFile) }),
  );
  const { handle, requirements } = signed.spec;
  if (options.json) console.log(JSON.stringify({ handle, ...signed }));
  else {
    for (const requirement of requirements) console.error(printable(`must ${describeRequirement(requirement)}`));
    console.log(handle);
  }
  return EXIT.yes;
};

export const read: Handler = ([task, path], options) =>
  withStore(options, async (store) => {
    const range = /^([1-9]\d*)-([1-9]\d*)?$/.exec((options.lines as string | undefined) ?? "1-");
    const [first, last] = [Number(range?.[1]), Number(range?.[2] ?? Number.POSITIVE_INFINITY)];
    if (!(first <= last)) throw new Refusal("--lines takes a range such as 1-200");
    const tasks = openTasks(store);
    await tasks.assertOpen(task);
    const log = (seen: Pick<Operation, "outcome" | "output" | "lines">): Promise<string> =>
      tasks.observe(
        { kind: "read", tool: "task read", target: path, cwd: process.cwd(), ...seen },
        { actor: ACTOR, task, secrets: secretsFor(options) },
      );
    const text = await readFile(resolve(path)).catch(async (error: unknown) => {
      await log({ outcome: "failed", output: messageOf(error) });
      throw error;
    });
    const page = pageOf(text, first, last - first + 1);
    await log({ outcome: "ok", ...page });
    process.stdout.write(page.output);
    return EXIT.yes;
  });

export const status: Handler = async ([handle], options) => {
  const state = await withStore(options, (store) => openTasks(store).status(handle));
  console.log(options.json ? JSON.stringify({ handle, ...state }) : describeProgress(state.status, state.progress));
  return EXIT.yes;
};

export const close: Handler = async ([handle, path], options) => {
  if ((path === undefined) === (options.report === undefined))
    throw new Refusal("give the report either as a file or with --report");
  const report = (options.report as string | undefined) ?? (await readText(path, MAX_REPORT_BYTES));
  const submission = { report, cites: options.cite as string[], impossible: options.impossible === true };
  const outcome = await withStore(options, (store) => openTasks(store).close(handle, submission, ACTOR));
  console.log(options.json ? JSON.stringify(outcome) : describeOutcome(outcome));
  return outcome.status === "open" ? EXIT.no : EXIT.yes;
};
