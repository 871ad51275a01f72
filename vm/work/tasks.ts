import type { Duty, TaskDeclaration } from "../../src/bytecode/task.ts";
import type { Store } from "../ledger/contract.ts";
import { Refusal } from "../refusal.ts";
import type { Submission } from "./closing.ts";
import type { Audit, LazinessSemantics, Operation, Requirement, Vouch, WorkSpec } from "./contract.ts";
import { eventsOf, type Observer, operationEntry, streamOf } from "./dashcam.ts";
import type { Progress } from "./requirements.ts";
import { mask } from "./secrets.ts";

export const TASK_LIMITS = {
  requirements: 10_000,
  reportCharacters: 200_000,
  cites: 1000,
  reportsCompared: 200,
} as const;

const SIGNING_PURPOSE = "application/vnd.tardygrada.workspec+json";
const HANDLE = /\btask_[0-9a-f]{24}\b/g;
const [OPENED, RETURNED, CLOSED] = ["task", "task-returned", "task-closed"];

/** What tasks need of the world. */
export interface TaskHost {
  now(): number;
  /** 24 random hex digits. */
  randomHex(): string;
  exists(folder: string, path: string): boolean;
}

export interface SignedSpec {
  readonly spec: WorkSpec;
  /** Ed25519 over the spec's JSON, in hex. */
  readonly signature: string;
  readonly publicKey: string;
}

export interface Opening {
  readonly declaration: TaskDeclaration;
  /** What relative paths start from. */
  readonly folder: string;
  readonly thresholds: LazinessSemantics;
  readonly actor: string;
  /** The files that a path or glob names, with their lengths. */
  readonly survey: (pattern: string) => Promise<{ path: string; lines: number }[]>;
}

/** A report with findings leaves its task `open`, to be mended and sent again. */
export type TaskStatus = "open" | "done" | "impossible";

export interface Outcome extends Audit {
  readonly handle: string;
  readonly status: TaskStatus;
  /** The ledger entry that holds this outcome, for a receipt. */
  readonly seq: number;
}

interface ReportBody extends Audit {
  readonly status: TaskStatus;
  readonly report: string;
  readonly restsOn: readonly string[];
}

async function requirementsOf(duty: Duty, survey: Opening["survey"]): Promise<Requirement[]> {
  const { kind, target, atLeast = 1 } = duty;
  if (target.trim() === "") throw new Refusal(`a task's ${kind} needs something to ${kind === "tool" ? "call" : kind}`);
  if (kind !== "read") return [{ kind, target: mask(target) }];
  if (!(atLeast > 0 && atLeast <= 1)) throw new Refusal(`the share of ${target} to read must be above 0 and at most 1`);
  const files = await survey(target);
  if (files.length === 0) throw new Refusal(`the task must read ${target}, and no such file exists`);
  return files.map(({ path, lines }) => ({ kind, target: path, atLeast, lines }));
}

/** Tasks in a store: each is a signed WorkSpec, the operations under its handle, and the reports sent for it. */
export class Tasks {
  private readonly store: Store;
  private readonly host: TaskHost;

  constructor(store: Store, host: TaskHost) {
    this.store = store;
    this.host = host;
  }

  async open({ declaration, folder, thresholds, actor, survey }: Opening): Promise<SignedSpec> {
    let requirements: Requirement[] = [];
    for (const duty of declaration.duties) {
      requirements = requirements.concat(await requirementsOf(duty, survey));
      if (requirements.length > TASK_LIMITS.requirements)
        throw new Refusal(`a task may require at most ${TASK_LIMITS.requirements} things`);
    }
    const { name, description } = declaration;
    const handle = `task_${this.host.randomHex()}`;
    const spec: WorkSpec = {
      version: 1,
      handle,
      name,
      description: mask(description),
      folder,
      openedBy: actor,
      openedAt: this.host.now(),
      requirements,
      thresholds,
    };
    const { signer } = this.store;
    const signature = Buffer.from(signer.sign(SIGNING_PURPOSE, Buffer.from(JSON.stringify(spec)))).toString("hex");
    const signed = { spec, signature, publicKey: signer.publicKey };
    await this.store.append([{ kind: OPENED, subject: subjectOf(handle), actor, body: signed }]);
    return signed;
  }

  /** The task's spec. Refuses a handle that was never issued, or whose task is closed. */
  async assertOpen(handle: string): Promise<WorkSpec> {
    const { spec } = await this.signedSpec(handle);
    const closing = await this.closingOf(handle);
    if (closing) throw new Refusal(`${handle} is already closed as ${closing.status}`, 1);
    return spec;
  }

  async observe(operation: Operation, observer: Observer & { readonly task: string }): Promise<string> {
    const [entry] = await this.store.append([operationEntry(operation, observer)]);
    return `#${entry.seq}`;
  }

  async status(handle: string): Promise<SignedSpec & { status: TaskStatus; operations: number; progress: Progress[] }> {
    const signed = await this.signedSpec(handle);
    const closing = await this.closingOf(handle);
    const [{ currentEvents, evidenceOfTask }, { progressOf }] = await Promise.all([
      import("./closing.ts"),

      import("./requirements.ts"),
    ]);
    const all = await eventsOf(this.store, subjectOf(handle));
    const events = closing ? all : currentEvents(signed.spec, all, this.host.now());
    const progress = progressOf(signed.spec, evidenceOfTask(signed.spec, events));
    return { ...signed, status: closing?.status ?? "open", operations: events.length, progress };
  }

  async close(handle: string, submission: Submission, actor: string): Promise<Outcome> {
    if (submission.report.trim() === "") throw new Refusal("the report is empty");
    if (submission.report.length > TASK_LIMITS.reportCharacters)
      throw new Refusal(`a report may have at most ${TASK_LIMITS.reportCharacters} characters`);
    if (submission.cites.length > TASK_LIMITS.cites)
      throw new Refusal(`a report may cite at most ${TASK_LIMITS.cites} things`);
    const spec = await this.assertOpen(handle);
    const report = mask(submission.report);
    // A report may name its own task without resting on it.
    const named = report.match(HANDLE)?.filter((other) => other !== handle) ?? [];
    const restsOn = [...new Set([...(submission.cites.join(" ").match(HANDLE) ?? []), ...named])].slice(
      0,
      TASK_LIMITS.cites,
    );
    const earlier = await this.store.entries<ReportBody>({
      kind: CLOSED,
      newestFirst: true,
      limit: TASK_LIMITS.reportsCompared,
    });
    const { judgeSubmission } = await import("./closing.ts");
    const audit = judgeSubmission(
      spec,
      { ...submission, report },
      {
        events: await eventsOf(this.store, subjectOf(handle)),
        now: this.host.now(),
        earlierReports: earlier.map(({ subject, body }) => ({
          handle: subject.replace("task:", ""),
          report: body?.report ?? "",
        })),
        vouches: await this.vouchesFrom(handle, restsOn),
        cited: new Map(
          await Promise.all(restsOn.map(async (other) => [other, await this.statusIfKnown(other)] as const)),
        ),
        exists: (path) => this.host.exists(spec.folder, path),
      },
    );
    const status = audit.findings.length > 0 ? "open" : submission.impossible ? "impossible" : "done";
    const subject = subjectOf(handle);
    const body: ReportBody = { status, report, restsOn, ...audit };
    const [entry] = await this.store.append([{ kind: status === "open" ? RETURNED : CLOSED, subject, actor, body }], {
      kind: CLOSED,
      subject,
    });
    if (!entry) throw new Refusal(`${handle} is already closed`, 1);
    return { handle, status, seq: entry.seq, ...audit };
  }

  private async signedSpec(handle: string): Promise<SignedSpec> {
    const isHandle = handle.match(HANDLE)?.[0] === handle;
    const [entry] = isHandle
      ? await this.store.entries<SignedSpec>({ kind: OPENED, subject: subjectOf(handle), limit: 1 })
      : [];
    if (!entry?.body) throw new Refusal(`there is no task with the handle ${handle.slice(0, 80)} in this store`);
    const { spec, signature } = entry.body;
    if (spec.version !== 1) throw new Refusal(`${handle} was opened by a newer version of Tardygrada`);
    if (!this.store.signer.verify(SIGNING_PURPOSE, Buffer.from(JSON.stringify(spec)), Buffer.from(signature, "hex"))) {
      throw new Refusal(`the WorkSpec of ${handle} does not match its signature`, 1);
    }
    return entry.body;
  }

  private async closingOf(handle: string): Promise<ReportBody | undefined> {
    return (await this.store.entries<ReportBody>({ kind: CLOSED, subject: subjectOf(handle), limit: 1 }))[0]?.body;
  }

  private async statusIfKnown(handle: string): Promise<TaskStatus | undefined> {
    const opened = await this.store.entries({ kind: OPENED, subject: subjectOf(handle), limit: 1 });
    return opened.length === 0 ? undefined : ((await this.closingOf(handle))?.status ?? "open");
  }

  /** Follows what each task rests on, by its latest report, whether or not that was accepted. */
  private async vouchesFrom(handle: string, restsOn: readonly string[]): Promise<Vouch[]> {
    const vouches = restsOn.map((other) => ({ by: handle, for: other }));
    const visited = new Set([handle]);
    for (const { for: next } of vouches) {
      if (visited.size === visited.add(next).size) continue;
      const [latest] = await this.store.entries<ReportBody>({
        kind: [CLOSED, RETURNED],
        subject: subjectOf(next),
        newestFirst: true,
        limit: 1,
      });
      for (const other of latest?.body?.restsOn ?? []) vouches.push({ by: next, for: other });
    }
    return vouches;
  }
}

function subjectOf(task: string): string {
  return streamOf({ actor: "", task });
}
