import { checkCertificate } from "../certificate/check.ts";
import { counted, failure, type Outcome, type Proof } from "./layer.ts";

/** Layer 6. Replays each proof with the checker, which shares no code with the reasoners. */
export function certify(proofs: readonly Proof[], digest: string): Outcome {
  let replayed = 0;
  for (const { finding } of proofs) {
    if (!finding.certificate) continue;
    const check = checkCertificate(finding.certificate, digest);
    if (!check.valid)
      return failure("rejected", `The reasoner's proof did not pass the independent checker: ${check.reason}.`);
    replayed++;
  }
  if (replayed < proofs.length)
    return {
      status: "not-applicable",
      detail: `${counted(proofs.length - replayed, "proof")} came with no certificate`,
    };
  return { status: "pass", detail: `${counted(replayed, "certificate")} replayed` };
}
