import { type Checkpoint, Damaged } from "../../../vm/ledger/contract.ts";
import { CHECKPOINT_FORMAT, CHECKPOINT_TYPE, checkpointBytes } from "../../../vm/ledger/format.ts";
import { cover, Frontier, HASH_BYTES } from "../../../vm/ledger/merkle.ts";
import { run, type Work } from "./driver.ts";
import type { StoreKey } from "./key.ts";
import { sha256 } from "./rows.ts";

export function hex(bytes: Uint8Array): string {
  return Buffer.from(bytes).toString("hex");
}

function checkpointOf(key: StoreKey, tree: Frontier, signature: string): Checkpoint {
  return { format: CHECKPOINT_FORMAT, publicKey: key.publicKey, size: tree.size, root: hex(tree.root()), signature };
}

export function isSignedBy(key: StoreKey, checkpoint: Checkpoint): boolean {
  return key.verify(CHECKPOINT_TYPE, checkpointBytes(checkpoint), Buffer.from(checkpoint.signature, "hex"));
}

/** The checkpoint that each key last made or checked, which saves checking its signature again. */
const trusted = new WeakMap<StoreKey, Checkpoint>();

/** The tree as of the last commit. It is checked first, or the next commit would sign whatever was put there. */
export function* loadHead(key: StoreKey): Work<{ tree: Frontier; checkpoint: Checkpoint }> {
  const [row] = yield* run<{ size: number; frontier: Uint8Array; signature: string }>(
    "SELECT size, frontier, signature FROM head WHERE id = 1",
  );
  const subtrees = row && row.size >= 0 ? cover(0, row.size) : [];
  if (row?.frontier instanceof Uint8Array && row.frontier.length === subtrees.length * HASH_BYTES) {
    const hashes = subtrees.map((_, at) => row.frontier.subarray(at * HASH_BYTES, (at + 1) * HASH_BYTES));
    const tree = new Frontier(sha256, row.size, hashes);
    const checkpoint = checkpointOf(key, tree, String(row.signature));
    const known = trusted.get(key);
    const same = known?.root === checkpoint.root && known.size === row.size && known.signature === row.signature;
    if (same || isSignedBy(key, checkpoint)) {
      trusted.set(key, checkpoint);
      return { tree, checkpoint };
    }
  }
  throw new Damaged("the store was altered: its checkpoint is not signed by its key", 0);
}

export function* saveHead(key: StoreKey, tree: Frontier): Work<void> {
  const unsigned = checkpointOf(key, tree, "");
  const signature = key.sign(CHECKPOINT_TYPE, checkpointBytes(unsigned)).toString("hex");
  trusted.set(key, { ...unsigned, signature });
  yield* run(
    `INSERT INTO head VALUES (1, ?, ?, ?) ON CONFLICT (id)
     DO UPDATE SET size = excluded.size, frontier = excluded.frontier, signature = excluded.signature`,
    tree.size,
    Buffer.concat(tree.subtrees),
    signature,
  );
}
