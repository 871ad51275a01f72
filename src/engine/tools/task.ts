import { resolve } from "node:path";
import { z } from "zod";
import { messageOf, Refusal } from "../../../vm/refusal.ts";
import { type LazinessSemantics, type Operation, TASK_ARGUMENT, type WorkSpec } from "../../../vm/work/contract.ts";
import { pageOf } from "../../../vm/work/pages.ts";
import { describeOutcome, describeProgress, describeRequirement } from "../../../vm/work/render.ts";
import { commandLineOf, splitWords } from "../../../vm/work/shell/parse.ts";
import type { Tasks } from "../../../vm/work/tasks.ts";
import { DUTY_KINDS, type TaskDeclaration } from "../../bytecode/task.ts";
import { toolOf } from "../arguments.ts";
import type { Caller, Reply, Tool } from "../contract.ts";

/** The program's effects. Each throws a `Refusal` that names the missing launch flag, and none of them logs. */
export interface TaskEffects {
  mayRead(path: string): boolean;
  read(path: string): Promise<string>;
  /** A string is a literal of the program and goes through the shell. */
  run(command: string | readonly string[], folder: string): Promise<{ exitCode: number; output: string }>;
  fetch(url: string): Promise<{ ok: boolean; body: string }>;
}

export interface TaskServices {
  tasks(): Promise<Tasks>;
  effects(): Promise<TaskEffects>;
  /** Each with the thresholds of the agent that declares it, if they are not the program's. */
  readonly declared: readonly (TaskDeclaration & { readonly thresholds?: LazinessSemantics })[];
  readonly thresholds: LazinessSemantics;
  /** What a task's relative paths start from. */
  readonly folder: string;
}

type Seen = Pick<Operation, "outcome" | "output" | "exitCode" | "lines">;

/** Clients cap a result near 25,000 tokens, and it is sent both as text and as data. */
const PAGE_CHARACTERS = 30_000;
const LISTED = 50;
const HANDLE = { [TASK_ARGUMENT]: z.string().describe("From task_open") } as const;

function lastPage(text: string): string {
  return text.length > PAGE_CHARACTERS ? `[…]\n${text.slice(-PAGE_CHARACTERS)}` : text;
}

function openTool({ tasks, effects, declared, thresholds, folder }: TaskServices): Tool {
  const list = (meaning: string): z.ZodOptional<z.ZodArray<z.ZodString>> =>
    z.array(z.string()).optional().describe(meaning);
  const known = declared.map(({ name, description }) => `${name}${description && ` (${description})`}`).join("; ");
  return toolOf({
    name: "task_open",
    description:
      `Open a task and get its handle. What it requires is fixed and signed now. Do the work with task_read, task_run and task_fetch, or by passing ${TASK_ARGUMENT} to other tools; then call task_close.${known && ` Declared tasks, opened by name alone: ${known}`}`.slice(
        0,
        2000,
      ),
    readOnly: false,
    input: z.strictObject({
      name: z.string().max(200).optional().describe("A declared task, or a name for a new one"),
      description: z.string().max(20_000).optional(),
      read: list("Paths or globs that must be read"),
      at_least: z.number().gt(0).max(1).optional().describe("The share of each file's lines to read; all by default"),
      write: list("Paths or globs that must be written"),
      run: list("Commands that must be run"),
      fetch: list("URLs that must be fetched"),
      query: list("Words that a search must hold"),
      tool: list("Tools that must be called"),
    }),
    async run(args, caller) {
      const duties = DUTY_KINDS.flatMap((kind) =>
        (args[kind] ?? []).map((target) => ({ kind, target, atLeast: args.at_least })),
      );
      const chosen = declared.find(({ name }) => name === args.name);
      if (chosen && (duties.length > 0 || args.at_least !== undefined))
        throw new Refusal(`${chosen.name} is declared by the program, and a call cannot change it`, 1);
      if (!chosen && declared.length > 0 && duties.length === 0 && !args.description) {
        throw new Refusal(
          `name a declared task (${declared.map(({ name }) => name).join(", ")}), or describe a new one`,
          1,
        );
      }
      const [{ surveyOf }, { mayRead, read }] = await Promise.all([import("../../host/work/tasks.ts"), effects()]);
      for (const { kind, target } of chosen ? [] : duties) {
        // Expanding a glob would show a caller the names in folders that it may not read.
        const base = resolve(folder, target.replace(/[^/]*[*?[{(].*/, ""));
        if (kind === "read" && (!mayRead(base) || /[*?[{(].*\.\.|\{.*\//.test(target)))
          throw new Refusal(`reading ${target} needs --allow-read`, 1);
      }
      const signed = await (await tasks()).open({
        declaration: chosen ?? { name: args.name ?? "task", description: args.description ?? "", duties },
        thresholds: chosen?.thresholds ?? thresholds,
        folder,
        actor: caller.name,
        survey: surveyOf(folder, read),
      });
      const { handle, requirements } = signed.spec;
      const shown = requirements.slice(0, LISTED);
      const more =
        requirements.length > LISTED
          ? [`${requirements.length - LISTED} more, which task_status lists as these are done`]
          : [];
      const text = [
        `${TASK_ARGUMENT}: ${handle}`,
        ...[...shown.map(describeRequirement), ...more].map((duty) => `- ${duty}`),
      ].join("\n");
      return {
        ok: true,
        text,
        data: { [TASK_ARGUMENT]: handle, ...(more.length > 0 ? { requirements: shown } : signed) },
      };
    },
  });
}

function workTools({ tasks, effects, declared }: TaskServices): Tool[] {
  /** Does one thing under a handle, and logs it however it ends. */
  async function observed(
    task: string,
    caller: Caller,
    what: Pick<Operation, "kind" | "tool" | "target">,
    act: (effects: TaskEffects, spec: WorkSpec) => Promise<Seen>,
  ): Promise<Reply> {
    const spec = await (await tasks()).assertOpen(task);
    const seen = await act(await effects(), spec).catch(
      (error: unknown): Seen => ({
        outcome: /--allow-/.test(messageOf(error)) ? "refused" : "failed",
        output: messageOf(error),
      }),
    );
    const event = await (await tasks()).observe({ ...what, ...seen, cwd: spec.folder }, { actor: caller.name, task });
    const { exitCode, lines } = seen;
    const output = lines ? seen.output : lastPage(seen.output);
    const extent =
      lines && lines.count !== lines.total
        ? `lines ${lines.first}-${lines.first + lines.count - 1} of ${lines.total}, `
        : "";
    const text = `${output}\n[${extent}${exitCode === undefined ? "" : `exit code ${exitCode}, `}event ${event}]`;
    return {
      ok: seen.outcome === "ok" || exitCode !== undefined,
      text,
      data: { event, outcome: seen.outcome, exit_code: exitCode, lines, output },
    };
  }
  return [
    toolOf({
      name: "task_read",
      description:
        "Read a file as work for a task. A long file comes a page at a time, and only the lines returned count as read.",
      readOnly: true,
      input: z.object({
        ...HANDLE,
        path: z.string(),
        first_line: z.int().min(1).optional(),
        lines: z.int().min(1).optional(),
      }),
      run: (args, caller) =>
        observed(
          args[TASK_ARGUMENT],
          caller,
          { kind: "read", tool: "task_read", target: args.path },
          async ({ read }, { folder }) => ({
            outcome: "ok",
            ...pageOf(await read(resolve(folder, args.path)), args.first_line, args.lines, PAGE_CHARACTERS),
          }),
        ),
    }),
    toolOf({
      name: "task_run",
      description:
        "Run one command as work for a task. No shell is used, unless the command is exactly one that a declared task names.",
      readOnly: false,
      input: z.object({ ...HANDLE, command: z.string().min(1) }),
      run: ({ [TASK_ARGUMENT]: task, command }, caller) => {
        const isDeclared = declared.some(({ duties }) =>
          duties.some(({ kind, target }) => kind === "run" && target === command),
        );
        const argv = isDeclared ? undefined : splitWords(command);
        return observed(
          task,
          caller,
          { kind: "exec", tool: "task_run", target: argv ? commandLineOf(argv) : command },
          async ({ run }, { folder }) => {
            const { exitCode, output } = await run(argv ?? command, folder);
            return { outcome: exitCode === 0 ? "ok" : "failed", exitCode, output };
          },
        );
      },
    }),
    toolOf({
      name: "task_fetch",
      description: "Fetch a URL as work for a task.",
      readOnly: true,
      input: z.object({ ...HANDLE, url: z.string() }),
      run: ({ [TASK_ARGUMENT]: task, url }, caller) =>
        observed(task, caller, { kind: "fetch", tool: "task_fetch", target: url }, async ({ fetch }) => {
          const { ok, body } = await fetch(url);
          return { outcome: ok ? "ok" : "failed", output: body };
        }),
    }),
  ];
}

export function taskTools(services: TaskServices): Tool[] {
  return [
    openTool(services),
    ...workTools(services),
    toolOf({
      name: "task_status",
      description: "What a task requires, and how much of it has been seen done.",
      readOnly: true,
      input: z.object(HANDLE),
      async run(args) {
        const { status, operations, progress: all } = await (await services.tasks()).status(args[TASK_ARGUMENT]);
        const progress = all.toSorted((a, b) => Number(a.met) - Number(b.met)).slice(0, LISTED);
        const unmet = all.filter(({ met }) => !met).length;
        return { ok: true, text: describeProgress(status, progress), data: { status, operations, unmet, progress } };
      },
    }),
    toolOf({
      name: "task_close",
      description:
        "Send a task's report. It is held against what the task requires and what was done under its handle. If they disagree the task stays open, and the reply says what to mend.",
      readOnly: false,
      input: z.object({
        ...HANDLE,
        report: z.string(),
        cites: z
          .array(z.string())
          .optional()
          .describe("What the report rests on: paths, URLs, commands, events, or other tasks' handles"),
        impossible: z
          .boolean()
          .optional()
          .describe("The task cannot be done: say why, and cite the operation that shows it"),
      }),
      async run({ [TASK_ARGUMENT]: handle, report, cites = [], impossible = false }, caller) {
        const full = await (await services.tasks()).close(handle, { report, cites, impossible }, caller.name);
        const outcome = {
          ...full,
          findings: full.findings.slice(0, LISTED),
          supported: full.supported.slice(0, LISTED),
          unchecked: full.unchecked.slice(0, LISTED),
        };
        return { ok: true, text: describeOutcome(outcome), data: outcome };
      },
    }),
  ];
}
