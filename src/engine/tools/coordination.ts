import { z } from "zod";
import type { Journal, Outcome } from "../../../vm/consensus/contract.ts";
import { Refusal } from "../../../vm/refusal.ts";
import type { Verifier } from "../../../vm/verify/contract.ts";
import { answerSchema } from "../../host/consensus/answer.ts";
import { toolOf } from "../arguments.ts";
import type { Tool } from "../contract.ts";

export interface CoordinationToolServices {
  readonly program: string;
  store(): Promise<Journal>;
  verifier(graph: string): Promise<Verifier>;
}

const REVISIONS_SHOWN = 20;

function narrate({ question, status, reason, answers }: Outcome): string {
  const lines = answers.map((report) => `- ${report.participants.join(", ")}: ${report.status}. ${report.reason}`);
  return [`${question} is ${status}. ${reason}`, ...lines].join("\n");
}

export function coordinationTools({ program, store, verifier }: CoordinationToolServices): Tool[] {
  const answer = toolOf({
    name: "coordination_answer",
    description:
      "Answers an open question as the participant whose handle you hold, in place of your last answer. The claim is checked against the graph, and the question is decided again: the strongest proof wins, whatever the head count.",
    input: answerSchema.extend({ handle: z.string().trim().max(200).describe("From the outcome's `handles`.") }),
    readOnly: false,
    async run({ handle, ...answer }, caller) {
      const { answerCoordination } = await import("../../../vm/consensus/coordinate.ts");
      const offer = { handle, actor: caller.name, answer };
      const { outcome } = await answerCoordination({ journal: await store(), program }, offer, verifier);
      return { ok: true, data: { ...outcome }, text: narrate(outcome) };
    },
  });

  const history = toolOf({
    name: "coordination_history",
    description: "Shows a coordinated question, its latest outcome, and the outcomes before it, newest first.",
    input: z.object({
      id: z.string().trim().max(200).describe("The outcome's `id`, or a participant's handle."),
      before: z.int().min(1).optional().describe("Show only revisions whose ledger entry is before this one."),
    }),
    readOnly: true,
    async run({ id: given, before }) {
      const { outcomeOf, revisionsOf } = await import("../../../vm/consensus/coordination/history.ts");
      const [id] = given.split(".");
      const docket = { journal: await store(), program, id };
      const [latest] = await revisionsOf(docket, 1);
      if (!latest?.body) throw new Refusal(`no coordination has the id ${id}`, 1);
      const history = (await revisionsOf(docket, REVISIONS_SHOWN, before)).flatMap(({ seq, time, actor, body }) => {
        if (!body) return [];
        const { status, answer, strength, reason } = body.finding;
        return [
          {
            revision: body.revision,
            entry: seq,
            time: new Date(time).toISOString(),
            actor,
            status,
            answer,
            strength,
            reason,
          },
        ];
      });
      const outcome = outcomeOf(id, latest.body);
      const lines = history.map(({ revision, status, reason }) => `Revision ${revision}: ${status}. ${reason}`);
      return { ok: true, data: { ...outcome, history }, text: [narrate(outcome), ...lines].join("\n") };
    },
  });

  return [answer, history];
}
