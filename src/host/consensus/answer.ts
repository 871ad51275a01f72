import { z } from "zod";
import { tripleSchema } from "../triple-schema.ts";

/** An answer as callers and other servers give it. */
export const answerSchema = z.object({
  claim: z.string().describe("The answer, as a whole sentence that can be checked."),
  triples: z.array(tripleSchema).max(64).optional().describe("What the claim says, in the graph's terms."),
  cites: z.array(z.string()).max(64).optional().describe("Participants on whose word the answer rests."),
  reasoning: z.string().optional().describe("How you found it. It is not evidence."),
});
