import { isCertificate } from "../../../vm/consensus/certificate.ts";
import { EQUIVOCATION_KIND } from "../../../vm/consensus/certifier.ts";
import { type Equivocation, findEquivocations, type SignedVote, votesOf } from "../../../vm/consensus/equivocation.ts";
import { independentPrimitives } from "../../../vm/consensus/independent.ts";
import { isHex, type Primitives } from "../../../vm/consensus/statements.ts";
import { Refusal } from "../../../vm/refusal.ts";
import { readText } from "../../host/input.ts";
import { storePlace } from "../../host/places.ts";
import { EXIT, type Options } from "../command.ts";

const MAX_FILE_BYTES = 64 * 2 ** 20;

function isVote(value: Partial<SignedVote>): value is SignedVote {
  return (
    [value.replica, value.proposer, value.slot, value.digest].every((part) => isHex(part, 32)) &&
    isHex(value.signature, 64)
  );
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Every vote in a receipt, a certificate, a reply that holds one, or an earlier proof. */
function votesIn(json: unknown, crypto: Primitives): SignedVote[] {
  const votes: SignedVote[] = [];
  const pending = [json];
  for (const value of pending) {
    if (typeof value === "string" && value.startsWith("{")) pending.push(parsed(value));
    if (typeof value !== "object" || value === null) continue;
    if (isCertificate(value)) votes.push(...votesOf(value, crypto));
    else if (isVote(value)) votes.push(value);
    else if ("payloadType" in value && "payload" in value)
      pending.push(Buffer.from(String(value.payload), "base64").toString());
    else for (const part of Object.values(value)) pending.push(part);
  }
  return votes;
}

async function votesInFile(path: string, crypto: Primitives): Promise<SignedVote[]> {
  const text = await readText(path, MAX_FILE_BYTES);
  const votes = votesIn(parsed(text) ?? text.split("\n"), crypto);
  if (votes.length === 0)
    throw new Refusal(`${path} holds no quorum certificate: give the receipt of a @sovereign value`);
  return votes;
}

async function votesInStore(place: string): Promise<SignedVote[]> {
  const { openStore } = await import("../../host/store/open.ts");
  const store = await openStore(place);
  const entries = await store.entries<Equivocation>({ kind: EQUIVOCATION_KIND }).finally(() => store.close());
  return entries.flatMap(({ body }) => body?.votes ?? []);
}

export async function blame(files: string[], options: Options): Promise<number> {
  const crypto = await independentPrimitives();
  const votes =
    files.length > 0
      ? (await Promise.all(files.map((path) => votesInFile(path, crypto)))).flat()
      : await votesInStore(storePlace(options.store as string | undefined));
  const equivocations = findEquivocations(votes, crypto);
  if (options.json) console.log(JSON.stringify({ equivocations }));
  else if (equivocations.length === 0) console.log("No replica is shown to have signed twice.");
  else {
    for (const { replica, votes: pair } of equivocations) {
      console.log(`Replica ${replica} signed two values for slot ${pair[0].slot}:`);
      for (const { digest, signature } of pair) console.log(`  digest ${digest}\n    signature ${signature}`);
    }
  }
  return equivocations.length > 0 ? EXIT.no : EXIT.yes;
}
