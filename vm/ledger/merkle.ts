// The Merkle tree of RFC 9162 §2.1. The hash is a parameter, so the receipt checker shares no crypto with the signer.
// Sizes may pass 2^32, so there is arithmetic where the RFC shifts bits.

export type Sha256 = (bytes: Uint8Array) => Uint8Array;

export const HASH_BYTES = 32;

/** The complete subtree over leaves `index * 2^level` up to `(index + 1) * 2^level`. */
export interface Subtree {
  readonly level: number;
  readonly index: number;
}

export function sameBytes(first: Uint8Array, second: Uint8Array): boolean {
  return first.length === second.length && first.every((byte, at) => byte === second[at]);
}

export function leafHash(sha256: Sha256, leaf: Uint8Array): Uint8Array {
  const input = new Uint8Array(1 + leaf.length);
  input.set(leaf, 1);
  return sha256(input);
}

const pair = new Uint8Array(1 + 2 * HASH_BYTES).fill(1);

function nodeHash(sha256: Sha256, left: Uint8Array, right: Uint8Array): Uint8Array {
  pair.set(left, 1);
  pair.set(right, 1 + HASH_BYTES);
  return sha256(pair);
}

/** The hash of a run of leaves, from the hashes of the complete subtrees that cover it, largest first. */
export function rootOf(sha256: Sha256, subtrees: readonly Uint8Array[]): Uint8Array {
  if (subtrees.length === 0) return sha256(new Uint8Array());
  return subtrees.reduceRight((right, left) => nodeHash(sha256, left, right));
}

/** A growing tree that keeps only the subtrees along its right edge. */
export class Frontier {
  readonly #sha256: Sha256;
  readonly subtrees: Uint8Array[];
  size: number;

  constructor(sha256: Sha256, size = 0, subtrees: Uint8Array[] = []) {
    this.#sha256 = sha256;
    this.size = size;
    this.subtrees = subtrees;
  }

  /** Returns the hash of each subtree that this leaf completes, by level. */
  add(leaf: Uint8Array): Uint8Array[] {
    const completed = [leaf];
    let top = leaf;
    for (let rest = this.size; rest % 2 === 1; rest = (rest - 1) / 2) {
      top = nodeHash(this.#sha256, this.subtrees.pop() as Uint8Array, top);
      completed.push(top);
    }
    this.subtrees.push(top);
    this.size++;
    return completed;
  }

  root(): Uint8Array {
    return rootOf(this.#sha256, this.subtrees);
  }
}

function largestPowerBelow(count: number): number {
  let power = 1;
  while (power * 2 < count) power *= 2;
  return power;
}

/** The complete subtrees that cover leaves `start` up to `end`, where that run is a node of some tree. */
export function cover(start: number, end: number): Subtree[] {
  if (start === end) return [];
  const width = largestPowerBelow(end - start + 1);
  return [{ level: Math.round(Math.log2(width)), index: start / width }, ...cover(start + width, end)];
}

/** §2.1.3.1: for each hash of an inclusion proof, the subtrees that make it. */
export function inclusionPath(index: number, end: number, start = 0): Subtree[][] {
  if (end - start === 1) return [];
  const split = start + largestPowerBelow(end - start);
  return index < split
    ? [...inclusionPath(index, split, start), cover(split, end)]
    : [...inclusionPath(index, end, split), cover(start, split)];
}

/** §2.1.4.1: the same for a proof that the tree of size `earlier` begins the tree of size `end`. */
export function consistencyPath(earlier: number, end: number, start = 0): Subtree[][] {
  if (earlier === end) return start === 0 ? [] : [cover(start, end)];
  const split = start + largestPowerBelow(end - start);
  return earlier <= split
    ? [...consistencyPath(earlier, split, start), cover(split, end)]
    : [...consistencyPath(earlier, end, split), cover(start, split)];
}

/** The walk that §2.1.3.2 and §2.1.4.2 share. Gives the whole root and the root over the left siblings alone. */
function climb(
  sha256: Sha256,
  from: { node: number; last: number; hash: Uint8Array },
  proof: readonly Uint8Array[],
): { whole: Uint8Array; left: Uint8Array } | undefined {
  let { node, last } = from;
  let whole = from.hash;
  let left = from.hash;
  if (![whole, ...proof].every((hash) => hash.length === HASH_BYTES)) return undefined;
  for (const sibling of proof) {
    if (last === 0) return undefined;
    if (node % 2 === 1 || node === last) {
      whole = nodeHash(sha256, sibling, whole);
      left = nodeHash(sha256, sibling, left);
      while (node % 2 === 0 && node !== 0) [node, last] = [node / 2, Math.floor(last / 2)];
    } else {
      whole = nodeHash(sha256, whole, sibling);
    }
    [node, last] = [Math.floor(node / 2), Math.floor(last / 2)];
  }
  return last === 0 ? { whole, left } : undefined;
}

export interface TreeHead {
  readonly size: number;
  readonly root: Uint8Array;
}

function isCount(value: number): boolean {
  return Number.isSafeInteger(value) && value >= 0;
}

/** §2.1.3.2 */
export function provesInclusion(
  sha256: Sha256,
  leaf: { readonly index: number; readonly hash: Uint8Array },
  head: TreeHead,
  proof: readonly Uint8Array[],
): boolean {
  if (!isCount(leaf.index) || !isCount(head.size) || leaf.index >= head.size) return false;
  const roots = climb(sha256, { node: leaf.index, last: head.size - 1, hash: leaf.hash }, proof);
  return roots !== undefined && sameBytes(roots.whole, head.root);
}

/** §2.1.4.2. The RFC defines no proof from an empty tree, so none is accepted. */
export function provesConsistency(
  sha256: Sha256,
  earlier: TreeHead,
  later: TreeHead,
  proof: readonly Uint8Array[],
): boolean {
  if (!isCount(earlier.size) || !isCount(later.size) || earlier.size === 0 || earlier.size > later.size) return false;
  if (earlier.size === later.size) return proof.length === 0 && sameBytes(earlier.root, later.root);
  if (proof.length === 0) return false;
  let node = earlier.size - 1;
  let last = later.size - 1;
  while (node % 2 === 1) [node, last] = [(node - 1) / 2, Math.floor(last / 2)];
  // The earlier tree is a complete subtree exactly when that loop ends at 0, and the proof then leaves its root out.
  const [hash, ...rest] = node === 0 ? [earlier.root, ...proof] : proof;
  const roots = climb(sha256, { node, last, hash }, rest);
  return roots !== undefined && sameBytes(roots.left, earlier.root) && sameBytes(roots.whole, later.root);
}
