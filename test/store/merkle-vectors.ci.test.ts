import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { sha256 } from "../../src/host/store/rows.ts";
import { provesConsistency, provesInclusion } from "../../vm/ledger/merkle.ts";
import { DATA } from "../support/cli.ts";

const bytes = (text) => Buffer.from(text ?? "", "base64");
const vectors = (name) =>
  readFileSync(join(DATA, "merkle", `${name}.jsonl`), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

test("every vector of transparency-dev/merkle is accepted or rejected as it should be", () => {
  const results = [
    ...vectors("inclusion").map((vector) => {
      const [leaf, head] = [
        { index: vector.leafIdx, hash: bytes(vector.leafHash) },
        { size: vector.treeSize, root: bytes(vector.root) },
      ];
      return { vector, accepted: provesInclusion(sha256, leaf, head, (vector.proof ?? []).map(bytes)) };
    }),
    ...vectors("consistency").map((vector) => {
      const [earlier, later] = [
        { size: vector.size1, root: bytes(vector.root1) },
        { size: vector.size2, root: bytes(vector.root2) },
      ];
      return { vector, accepted: provesConsistency(sha256, earlier, later, (vector.proof ?? []).map(bytes)) };
    }),
  ];
  expect(results).toHaveLength(196);
  expect(
    results.filter(({ vector, accepted }) => accepted === vector.wantErr).map(({ vector }) => vector.file),
  ).toEqual([]);
});
