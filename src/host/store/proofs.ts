import { type Checkpoint, Damaged, type Receipt } from "../../../vm/ledger/contract.ts";
import { leafText, RECEIPT_FORMAT, RECEIPT_TYPE, type ReceiptPayload } from "../../../vm/ledger/format.ts";
import {
  consistencyPath,
  HASH_BYTES,
  inclusionPath,
  provesConsistency,
  provesInclusion,
  rootOf,
  type Subtree,
  type TreeHead,
} from "../../../vm/ledger/merkle.ts";
import { Refusal } from "../../../vm/refusal.ts";
import { run, type Work } from "./driver.ts";
import { hex, loadHead } from "./head.ts";
import type { StoreKey } from "./key.ts";
import { findRows } from "./reads.ts";
import { authenticate, hashOfLeaf, headerOf, isErased, sha256 } from "./rows.ts";

/** A subtree's hash is kept in the row of the entry that completed it. */
function* hashesAlong(path: readonly Subtree[][]): Work<Uint8Array[]> {
  const completer = ({ level, index }: Subtree): number => (index + 1) * 2 ** level;
  const rows = yield* run<{ seq: number; nodes: Uint8Array }>(
    "SELECT seq, nodes FROM ledger WHERE seq IN (?...)",
    path.flat().map(completer),
  );
  const nodes = new Map(rows.map((row) => [row.seq, row.nodes]));
  const hashOf = (subtree: Subtree): Uint8Array =>
    nodes.get(completer(subtree))?.subarray(subtree.level * HASH_BYTES, (subtree.level + 1) * HASH_BYTES) ??
    new Uint8Array();
  return path.map((subtrees) => rootOf(sha256, subtrees.map(hashOf)));
}

function headOf({ size, root }: Checkpoint): TreeHead {
  return { size, root: Buffer.from(root, "hex") };
}

export function* issueReceipt(key: StoreKey, seq: number): Work<Receipt> {
  const { checkpoint } = yield* loadHead(key);
  if (!Number.isInteger(seq) || seq < 1 || seq > checkpoint.size) {
    throw new Refusal(`there is no entry ${seq}: the ledger has ${checkpoint.size}`);
  }
  const [row] = yield* findRows({ after: seq - 1, before: seq + 1 });
  if (!row) throw new Damaged(`the store was altered: entry ${seq} is missing`, seq);
  authenticate(key, row);
  const proof = yield* hashesAlong(inclusionPath(seq - 1, checkpoint.size));
  if (!provesInclusion(sha256, { index: seq - 1, hash: hashOfLeaf(leafText(row)) }, headOf(checkpoint), proof)) {
    throw new Damaged(`the store was altered: entry ${seq} does not lead to the signed checkpoint`, seq);
  }
  const payload: ReceiptPayload = {
    format: RECEIPT_FORMAT,
    entry: headerOf(row),
    content: isErased(row) ? undefined : { salt: row.salt, body: row.body },
    proof: proof.map(hex),
    checkpoint,
  };
  const bytes = Buffer.from(JSON.stringify(payload));
  return {
    payloadType: RECEIPT_TYPE,
    payload: bytes.toString("base64"),
    signatures: [{ keyid: key.publicKey, sig: key.sign(RECEIPT_TYPE, bytes).toString("base64") }],
  };
}

/** Whether the ledger at `later` begins with the ledger at `earlier`. */
export function* grewFrom(earlier: Checkpoint, later: Checkpoint): Work<boolean> {
  if (earlier.size === 0 || earlier.size > later.size) return earlier.size === 0;
  const proof = yield* hashesAlong(consistencyPath(earlier.size, later.size));
  return provesConsistency(sha256, headOf(earlier), headOf(later), proof);
}
