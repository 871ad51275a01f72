import { hash } from "node:crypto";
import { describe, expect, test } from "vitest";
import { auditStore } from "../../src/host/store/audit.ts";
import { ERASED_SALT, emptyTree, hashOfLeaf } from "../../src/host/store/rows.ts";
import { Damaged } from "../../vm/ledger/contract.ts";
import { leafText, saltedBody } from "../../vm/ledger/format.ts";
import { commit, entry, open, PROGRAM, put, sql, storedValue, write } from "./support.ts";

const EDIT = "UPDATE ledger SET body = replace(body, 'hundred', 'million') WHERE seq = 3";

/** All that someone without the key can do to hide an edit. */
async function editAndRehash(store) {
  await sql(store, EDIT);
  const tree = emptyTree();
  for (const row of await sql(store, "SELECT * FROM ledger ORDER BY seq")) {
    const digest = hash("sha256", saltedBody(row.salt, row.body));
    const nodes = Buffer.concat(tree.add(hashOfLeaf(leafText({ ...row, digest }))));
    await sql(store, "UPDATE ledger SET digest = ?, nodes = ? WHERE seq = ?", digest, nodes, row.seq);
  }
  await sql(store, "UPDATE head SET frontier = ?", Buffer.concat(tree.subtrees));
}

const swap = (a, b) => [0, a, b].map((to, at) => `UPDATE ledger SET seq = ${to} WHERE seq = ${[a, b, 0][at]}`);

// The ledger is: 1 owed, 2 other, 3 owed again, 4 and 5 operations. `read` says that reading `owed` must fail too.
const FAULTS = [
  { name: "an edited value", steps: [EDIT], problem: "entry 3 (A.owed) has content", read: true },
  { name: "an edit with every hash recomputed", steps: [editAndRehash], problem: "not written with", read: true },
  { name: "a changed author", steps: ["UPDATE ledger SET actor = 'x' WHERE seq = 3"], problem: "entry 3", read: true },
  { name: "a changed time", steps: ["UPDATE ledger SET time = time + 1 WHERE seq = 1"], problem: "entry 1" },
  { name: "a removed value", steps: ["DELETE FROM ledger WHERE seq = 3"], problem: "entry 3 is missing", read: true },
  { name: "a removed entry", steps: ["DELETE FROM ledger WHERE seq = 4"], problem: "entry 4 is missing" },
  { name: "a cut-off end", steps: ["DELETE FROM ledger WHERE seq > 3"], problem: "entries 4 to 5 are missing" },
  { name: "two entries swapped", steps: swap(4, 5), problem: "entry 4" },
  { name: "two versions swapped", steps: swap(1, 3), problem: "entry 1", read: true },
  {
    name: "a pointer turned back",
    steps: ["UPDATE agents SET version = 1 WHERE version = 3"],
    problem: "A.owed",
    read: true,
  },
  { name: "a pointer to another's value", steps: ["UPDATE agents SET version = 2"], problem: "A.owed", read: true },
  {
    name: "a removed pointer",
    steps: ["DELETE FROM agents WHERE version = 3"],
    problem: "A.owed is missing",
    read: true,
  },
  { name: "a hidden child", steps: ["UPDATE agents SET alive = 0 WHERE version = 2"], problem: "A.other" },
  { name: "a wrong count", steps: ["UPDATE parents SET living = 7"], problem: "count of children of A" },
  {
    name: "a removal passed off as forgetting",
    steps: [`UPDATE ledger SET salt = '${ERASED_SALT}', body = '' WHERE seq = 3`],
    problem: "entry 3 is erased",
    read: true,
  },
  {
    name: "a changed tree node",
    steps: ["UPDATE ledger SET nodes = (SELECT nodes FROM ledger WHERE seq = 1) WHERE seq = 5"],
    problem: "entry 5 has tree hashes",
  },
  { name: "a shrunken checkpoint", steps: ["UPDATE head SET size = 3"], problem: "checkpoint is not signed" },
];

export function tamperContract(newPlace) {
  async function filled() {
    const store = await open(await newPlace());
    await put(store, { "A.owed": "ten", "A.other": "one" });
    await put(store, { "A.owed": "a hundred" });
    await store.append([entry("operation", "s", 1), entry("operation", "s", 2)]);
    return store;
  }

  describe("tampering", () => {
    test.for(FAULTS)("$name is found", async ({ steps, problem, read }) => {
      const store = await filled();
      expect((await auditStore(store)).ok).toBe(true);
      for (const step of steps) await (typeof step === "string" ? sql(store, step) : step(store));
      const { ok, problems } = await auditStore(store);
      expect([ok, problems.join("\n")]).toEqual([false, expect.stringContaining(problem)]);
      if (read) await expect(store.get(PROGRAM, "A.owed")).rejects.toThrow(Damaged);
      else expect(await storedValue(store, "A.owed")).toBe("a hundred");
    });

    test.for([
      ["DELETE FROM ledger WHERE seq = 3", "entry 3 is missing"],
      ["UPDATE ledger SET subject = 'elsewhere' WHERE seq = 3", "entry 3 (elsewhere) was not written"],
    ])(
      "a newest entry that is hidden, with its pointer turned back, takes a replay to find: %s",
      async ([step, problem]) => {
        const store = await filled();
        await sql(store, step);
        await sql(store, "UPDATE agents SET version = 1 WHERE version = 3");
        expect(await storedValue(store, "A.owed")).toBe("ten");
        expect((await auditStore(store)).problems.join()).toContain(problem);
      },
    );

    test("the store signs nothing over a forged tree or entry", async () => {
      const store = await filled();
      await editAndRehash(store);
      await expect(put(store, { "A.new": 1 })).rejects.toThrow("not signed by its key");
      await expect(store.receipt(3)).rejects.toThrow(Damaged);
      await expect(store.entries({ subject: "A.owed" })).rejects.toThrow(Damaged);
    });

    test("a damaged agent can be replaced, and the damage stays on record", async () => {
      const store = await filled();
      await sql(store, EDIT);
      const { version } = await store.get(PROGRAM, "A.owed").catch((error) => error);
      await commit(store, [write("A.owed", "a hundred")], { expect: [{ address: "A.owed", version }] });
      expect(await storedValue(store, "A.owed")).toBe("a hundred");
      expect((await auditStore(store)).ok).toBe(false);
    });

    test("forgetting does not make an altered entry good", async () => {
      const store = await filled();
      await sql(store, "UPDATE ledger SET actor = 'x' WHERE seq = 1");
      await commit(store, [{ address: "A.owed", forget: true }]);
      await expect(store.entries({ before: 2 })).rejects.toThrow(Damaged);
    });
  });
}
