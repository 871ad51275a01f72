import * as fc from "fast-check";
import { expect, test } from "vitest";
import { sha256 } from "../../src/host/store/rows.ts";
import {
  consistencyPath,
  Frontier,
  inclusionPath,
  leafHash,
  provesConsistency,
  provesInclusion,
  rootOf,
} from "../../vm/ledger/merkle.ts";

const leaves = Array.from({ length: 70 }, (_, at) => leafHash(sha256, Buffer.from(`leaf ${at}`)));

/** The definition of RFC 9162 §2.1.1, word for word. */
function treeHash(hashes) {
  if (hashes.length <= 1) return hashes[0] ?? sha256("");
  const split = 2 ** Math.ceil(Math.log2(hashes.length) - 1);
  return sha256(Buffer.concat([Buffer.of(1), treeHash(hashes.slice(0, split)), treeHash(hashes.slice(split))]));
}

const head = (size) => ({ size, root: treeHash(leaves.slice(0, size)) });
const subtree = ({ level, index }) => treeHash(leaves.slice(index * 2 ** level, (index + 1) * 2 ** level));
const hashes = (path) => path.map((subtrees) => rootOf(sha256, subtrees.map(subtree)));
const spoiled = (proof) => [
  [...proof, leaves[0]],
  ...proof.flatMap((_, at) => [
    proof.toSpliced(at, 1),
    proof.with(at, sha256("x")),
    proof.with(at, proof[at].subarray(1)),
  ]),
];
const places = fc
  .integer({ min: 1, max: leaves.length })
  .chain((size) => fc.tuple(fc.constant(size), fc.nat(size - 1)));

test("a growing tree has the root that the RFC defines", () => {
  const tree = new Frontier(sha256);
  for (const leaf of leaves) {
    expect(tree.root()).toEqual(head(tree.size).root);
    tree.add(leaf);
  }
});

test("an inclusion proof holds, and no altered one does", async () => {
  const property = fc.property(places, ([size, index]) => {
    const proof = hashes(inclusionPath(index, size));
    const leaf = { index, hash: leaves[index] };
    expect(provesInclusion(sha256, leaf, head(size), proof)).toBe(true);
    expect(provesInclusion(sha256, { ...leaf, index: index ^ 1 }, head(size), proof)).toBe(false);
    expect(spoiled(proof).filter((bad) => provesInclusion(sha256, leaf, head(size), bad))).toEqual([]);
  });
  await fc.assert(property, { seed: 1, numRuns: 150 });
});

test("a consistency proof holds, and no altered one does", async () => {
  const property = fc.property(places, ([size, index]) => {
    const [earlier, later] = [head(index + 1), head(size)];
    const proof = hashes(consistencyPath(earlier.size, size));
    expect(provesConsistency(sha256, earlier, later, proof)).toBe(true);
    expect(provesConsistency(sha256, { ...earlier, root: sha256("x") }, later, proof)).toBe(false);
    expect(spoiled(proof).filter((bad) => provesConsistency(sha256, earlier, later, bad))).toEqual([]);
  });
  await fc.assert(property, { seed: 1, numRuns: 150 });
});

test("trees of more than 2^32 leaves work", () => {
  const alike = [leaves[0]];
  for (let level = 0; level < 40; level++) alike.push(treeHash([alike[level], alike[level]]));
  const [index, size] = [2 ** 35 + 5, 2 ** 40];
  const proof = inclusionPath(index, size).map(([{ level }]) => alike[level]);
  expect(provesInclusion(sha256, { index, hash: leaves[0] }, { size, root: alike[40] }, proof)).toBe(true);
});
