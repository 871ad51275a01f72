import type { VerifyRequest } from "./contract.ts";
import { counted, failure, type Outcome } from "./layer.ts";

/** Layer 8. What the submitter cites must have been fetched, by the VM's own log. */
export async function checkWork({ citations = [], log }: VerifyRequest): Promise<Outcome> {
  if (citations.length === 0) return { status: "not-applicable", detail: "nothing was cited" };
  if (!log)
    return failure("rejected", "The claim cites evidence, but no work was recorded that could show it was fetched.");
  for (const citation of citations) {
    const objection = await log.objectionTo(citation);
    if (objection) return failure("rejected", `The log does not back the citation "${citation}": ${objection}`);
  }
  return { status: "pass", detail: `${counted(citations.length, "citation")} found in the log` };
}
