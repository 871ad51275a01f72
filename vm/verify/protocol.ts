import type { Exchange } from "./contract.ts";
import { failure, type Outcome } from "./layer.ts";

/** A slot's session type: it is asked, is answered until an answer is accepted, and is then frozen for good. */
const SESSION = {
  unasked: { ask: "open" },
  open: { ask: "open", submit: "answered" },
  answered: { ask: "open", submit: "answered", freeze: "frozen" },
  frozen: { ask: "frozen" },
} as const;

/** Layer 5. */
export function checkProtocol(exchange: Exchange | undefined): Outcome {
  if (!exchange?.steps && !exchange?.violations)
    return { status: "not-applicable", detail: "the claim came by no exchange" };
  if (exchange.violations?.length)
    return failure("rejected", `The exchange broke its protocol: ${exchange.violations.join(" ")}`);
  let state: keyof typeof SESSION = "unasked";
  for (const step of exchange.steps ?? []) {
    const next: keyof typeof SESSION | undefined = (
      SESSION[state] as Partial<Record<typeof step, keyof typeof SESSION>>
    )[step];
    if (!next)
      return failure(
        "rejected",
        `The exchange broke its protocol: "${step}" is not allowed while the slot is ${state}.`,
      );
    state = next;
  }
  if (exchange.steps && state !== "answered")
    return failure("rejected", "The exchange broke its protocol: the claim was not submitted.");
  return { status: "pass", detail: "the exchange followed its session type" };
}
