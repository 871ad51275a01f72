import { z } from "zod";
import { tripleSchema } from "../../host/triple-schema.ts";
import { toolOf } from "../arguments.ts";
import type { Caller, JsonObject, Reply, Tool } from "../contract.ts";
import type { Instance } from "../instance.ts";
import { replyOf, whyText } from "../replies.ts";

const LISTING_CHARACTERS = 1500;
const NAME = z.string().max(2000);

let questions: typeof import("../../../vm/runtime/questions.ts") | undefined;

export async function askInstance(instance: Instance, name: string, args: JsonObject, caller: Caller): Promise<Reply> {
  questions ??= await import("../../../vm/runtime/questions.ts");
  return replyOf(await questions.ask(await instance.runtime.get(), name, args, caller));
}

function listing(names: readonly string[]): string {
  let length = 0;
  const shown = names.filter((name) => {
    length += Buffer.byteLength(name) + 2;
    return length <= LISTING_CHARACTERS;
  });
  return `${shown.join(", ")}${shown.length < names.length ? `, and ${names.length - shown.length} more, which query finds` : ""}`;
}

function submitTool(instance: Instance): Tool[] {
  const open = instance.loaded.program.slots.flatMap(({ name, question }) =>
    name && question !== undefined ? [`${name} (${question})`] : [],
  );
  if (open.length === 0) return [];
  const tool = toolOf({
    name: "submit",
    description: `Answer one of the program's questions with a whole sentence. It is verified, and an accepted claim is frozen for good. The slots: ${listing(open)}`,
    readOnly: false,
    input: z.strictObject({
      name: NAME,
      claim: z.string(),
      triples: z
        .array(tripleSchema.strict())
        .optional()
        .describe("What the claim says, in the graph's words. They are checked against its text."),
      cites: z
        .array(z.string())
        .max(100)
        .optional()
        .describe("Paths, URLs or commands that you rely on. The log must show that they were used."),
    }),
    async run({ name, cites, ...submission }, caller) {
      const { submit } = await import("../../../vm/runtime/submit.ts");
      return replyOf(
        await submit(await instance.runtime.get(), name, { ...submission, citations: cites }, caller),
        (data) => `Accepted as ${data.strength}, and frozen. ${data.reason}`,
      );
    },
  });
  return [tool];
}

/** The tools by which callers converse with a program's agents. */
export function agentTools(instance: Instance): Tool[] {
  const { slots, families } = instance.loaded.program;
  const names = [
    ...slots.flatMap(({ name }) => name ?? []),
    ...families.flatMap(({ name }) => (name ? [name, `${name}.NAME`] : [])),
  ];
  const ask = toolOf({
    name: "ask",
    description: `Read a value, with its tier, strength and provenance. ${names.length > 0 ? `The names: ${listing(names)}.` : "This program has only error agents."}`,
    readOnly: true,
    input: z.strictObject({ name: NAME }),
    async run({ name }, caller) {
      questions ??= await import("../../../vm/runtime/questions.ts");
      return replyOf(await questions.read(await instance.runtime.get(), name, caller));
    },
  });
  const why = toolOf({
    name: "why",
    description:
      "A value's history and proof: who changed it, through which call, from which inputs, and what it was before. For an error agent such as errors.17: its cause, inputs and remedy.",
    readOnly: true,
    input: z.strictObject({
      name: NAME,
      limit: z.int().min(1).max(1000).optional().describe("How many versions; 20 by default"),
    }),
    async run({ name, limit }, caller) {
      questions ??= await import("../../../vm/runtime/questions.ts");
      return replyOf(await questions.why(await instance.runtime.get(), name, caller, limit), whyText);
    },
  });
  const query = toolOf({
    name: "query",
    description: "Search the program's agents by meaning and by keyword, best first.",
    readOnly: true,
    input: z.strictObject({ text: z.string(), limit: z.int().min(1).max(100).default(10) }),
    async run({ text, limit }, caller) {
      questions ??= await import("../../../vm/runtime/questions.ts");
      return replyOf(await questions.query(await instance.runtime.get(), text, limit, caller));
    },
  });
  return [ask, why, query, ...submitTool(instance)];
}
