import { setTimeout } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { auditStore } from "../../src/host/store/audit.ts";
import { agentsNamed } from "../../src/host/store/names.ts";
import { LIMITS, STATE_KINDS } from "../../vm/ledger/contract.ts";
import { checkReceipt } from "../../vm/ledger/receipt-check.ts";
import { commit, entry, open, PROGRAM, put, sql, storedValue, write } from "./support.ts";

/** What every back end must do. `newPlace` gives a place where no store is yet. */
export function storeContract(newPlace) {
  const fresh = async () => open(await newPlace());

  describe("agents", () => {
    test("a value outlives its process, byte for byte", async () => {
      const place = await newPlace();
      const first = await open(place);
      const value = '{"n": 9007199254740993, "s": "\\u0000 \\ud800 😀"}';
      const state = { parent: "A", type: "record", tier: "verified", value, meta: { strength: "Attested" } };
      await commit(first, [{ address: "A.x'; DROP TABLE ledger; --?", state }]);
      await first.close();
      const second = await open(place);
      expect(await second.get(PROGRAM, "A.x'; DROP TABLE ledger; --?")).toMatchObject({
        version: 1,
        actor: "tester",
        state,
      });
      expect(await second.get("another", "A.x'; DROP TABLE ledger; --?")).toBeUndefined();
      expect(second.signer.publicKey).toBe(first.signer.publicKey);
    });

    test("birth, change and death are all in the ledger", async () => {
      const store = await fresh();
      await put(store, { "A.x": 1 });
      await put(store, { "A.x": 2 });
      await commit(store, [{ address: "A.x", forget: false }]);
      expect(await store.get(PROGRAM, "A.x")).toMatchObject({ version: 3, state: undefined });
      await put(store, { "A.x": 3 });
      const history = await store.entries({ subject: "A.x", kind: STATE_KINDS });
      expect(history.map(({ kind, body }) => `${kind} ${body.value}`)).toEqual([
        "birth 1",
        "change 2",
        "death undefined",
        "birth 3",
      ]);
    });

    test("a commit with a stale expectation writes nothing", async () => {
      const store = await fresh();
      await put(store, { "A.x": 1 });
      const attempt = (more) => commit(store, [write("B.y", 1)], { entries: [entry("operation", "s")], ...more });
      expect(await attempt({ expect: [{ address: "A.x", version: 0 }] })).toEqual({ ok: false, stale: ["A.x"] });
      expect(await attempt({ expectChildren: [{ parent: "A", since: 0 }] })).toEqual({ ok: false, stale: ["A"] });
      expect(await store.cursor()).toBe(1);
      const current = { expect: [{ address: "A.x", version: 1 }], expectChildren: [{ parent: "A", since: 1 }] };
      expect(await attempt(current)).toMatchObject({ ok: true, records: [{ version: 2 }], entries: [{ seq: 3 }] });
    });

    test("children are listed in byte order, paged and counted", async () => {
      const store = await fresh();
      await put(store, { "A.b": 1, "A.é": 1, "A.Z": 1, "A.a": 1, "A.a.deep": 1, "B.c": 1 });
      await commit(store, [{ address: "A.b", forget: false }, write("A.a", 2)]);
      const listed = async (page) => (await store.children(PROGRAM, "A", page)).map(({ address }) => address);
      expect(await listed()).toEqual(["A.Z", "A.a", "A.é"]);
      expect(await listed({ after: "A.Z", limit: 1 })).toEqual(["A.a"]);
      expect([await store.countChildren(PROGRAM, "A"), await store.countChildren(PROGRAM, "none")]).toEqual([3, 0]);
    });

    test("a person's name for an agent is matched by whole parts", async () => {
      const store = await fresh();
      await put(store, { "A.notes.x": 1, "A.notes.box": 1, "A.notes.v1\\.x": 1, "B.box": 1 });
      const named = async (name) => (await store.driver.read(agentsNamed(name, PROGRAM))).map(({ address }) => address);
      expect(await named("x")).toEqual(["A.notes.x"]);
      expect(await named("v1.x")).toEqual(["A.notes.v1\\.x"]);
      expect(await named("box")).toEqual(["A.notes.box", "B.box"]);
      expect(await named("B.box")).toEqual(["B.box"]);
      expect(await named("a name longer than any address")).toEqual([]);
    });

    test("limits hold at their edge, and one bad write does not fail those beside it", async () => {
      const store = await fresh();
      const body = "x".repeat(LIMITS.bodyBytes - 2);
      const results = await Promise.allSettled([
        put(store, { ["é".repeat(LIMITS.nameBytes / 2)]: 1 }),
        put(store, { [`${"é".repeat(LIMITS.nameBytes / 2)}x`]: 1 }),
        put(store, { "a\0b": 1 }),
        put(store, { "\ud800": 1 }),
        store.append([entry("big", "s", body)]),
        store.append([entry("big", "s", `${body}x`)]),
        store.append([entry("birth", "s")]),
      ]);
      expect(results.map(({ reason }) => reason?.message.match(/limit|NUL|only the store/)[0])).toEqual([
        ...[undefined, "limit", "NUL", "NUL", undefined, "limit", "only the store"],
      ]);
      expect((await auditStore(store)).entries).toBe(2);
    });
  });

  describe("several users", () => {
    test("all who open a new store at once get the same one", async () => {
      const place = await newPlace();
      const stores = await Promise.all([1, 2, 3, 4].map(() => open(place)));
      expect(new Set(stores.map(({ signer }) => signer.publicKey)).size).toBe(1);
    });

    test("each sees what the other changed", async () => {
      const place = await newPlace();
      const [first, second] = [await open(place), await open(place)];
      await put(first, { "A.x": 1, "A.y": 1 });
      const { cursor } = await second.changesSince(PROGRAM, 0);
      await commit(first, [{ address: "A.x", forget: false }]);
      await first.append([entry("operation", "s")]);
      const changes = [{ address: "A.x", version: 3, alive: false }];
      expect(await second.changesSince(PROGRAM, cursor)).toEqual({ cursor: 4, changes });
      expect(await second.changesSince(PROGRAM, 4)).toEqual({ cursor: 4, changes: [] });
    });

    test("racing increments lose nothing", async () => {
      const place = await newPlace();
      const stores = [await open(place), await open(place)];
      const increment = async (store) => {
        const { version = 0, state } = (await store.get(PROGRAM, "n")) ?? {};
        const result = await commit(store, [write("n", Number(state?.value ?? 0) + 1)], {
          expect: [{ address: "n", version }],
        });
        if (!result.ok) await increment(store);
      };
      await Promise.all(Array.from({ length: 30 }, (_, at) => increment(stores[at % 2])));
      expect(await storedValue(stores[0], "n")).toBe(30);
      expect(await auditStore(stores[1])).toMatchObject({ ok: true, entries: 30 });
    });

    test("the write lock holds off commits, but not reads or appends, and survives a failure", async () => {
      const place = await newPlace();
      const [holder, other] = [await open(place), await open(place)];
      let waiting = [];
      const locked = holder.withWriteLock(async (commitLocked) => {
        waiting = [put(other, { other: 1 }), put(holder, { own: 1 })];
        await other.append([entry("operation", "s")]);
        await holder.append([entry("operation", "s")]);
        await setTimeout(50);
        await commitLocked({ program: PROGRAM, actor: "holder", writes: [write("locked", 1)] });
        expect(await other.get(PROGRAM, "locked")).toMatchObject({ version: 3 });
        throw new Error("given up");
      });
      await expect(locked).rejects.toThrow("given up");
      expect((await Promise.all(waiting)).map(({ records }) => records[0].version).sort()).toEqual([4, 5]);
    });

    test("of racing appends with `unless`, one wins", async () => {
      const place = await newPlace();
      const stores = [await open(place), await open(place)];
      const vote = (at) => stores[at % 2].append([entry("vote", "slot", at)], { kind: ["vote"], subject: "slot" });
      expect((await Promise.all([0, 1, 2, 3, 4, 5].map(vote))).flat()).toHaveLength(1);
    });
  });

  describe("ledger", () => {
    test("entries are found by kind, subject, program and place", async () => {
      const store = await fresh();
      await store.append([entry("a", "x"), entry("b", "x"), entry("a", "y"), entry("c", "x", 1, { program: "p" })]);
      const numbers = async (query) => (await store.entries(query)).map(({ seq }) => seq);
      expect(await numbers({ kind: "a" })).toEqual([1, 3]);
      expect(await numbers({ subject: "x", newestFirst: true })).toEqual([4, 2, 1]);
      expect(await numbers({ kind: ["c", "a"], subject: "x" })).toEqual([1, 4]);
      expect(await numbers({ kind: ["a", "b", "c"], newestFirst: true, limit: 2 })).toEqual([4, 3]);
      expect(await numbers({ after: 1, before: 4 })).toEqual([2, 3]);
      expect(await numbers({ program: "p" })).toEqual([4]);
    });

    test("every entry has a receipt, and the ledger grew from every checkpoint", async () => {
      const store = await fresh();
      const checkpoints = [await store.checkpoint()];
      for (let at = 0; at < 13; at++) {
        await store.append([entry("note", "s", { at })]);
        checkpoints.push(await store.checkpoint());
      }
      for (const checkpoint of checkpoints) expect((await auditStore(store, checkpoint)).problems).toEqual([]);
      for (let seq = 1; seq <= 13; seq++) {
        const report = await checkReceipt(await store.receipt(seq), { key: store.signer.publicKey });
        expect(report).toMatchObject({ result: "valid", entry: { seq, body: { at: seq - 1 } } });
      }
      await expect(store.receipt(14)).rejects.toThrow("no entry 14");
    });

    test("forgetting erases every version and mention, and the proof stays whole", async () => {
      const store = await fresh();
      await put(store, { "A.x": "first secret", "A.y": "kept" });
      await put(store, { "A.x": "second secret" });
      await store.append([entry("operation", "call", "quotes the secret", { program: PROGRAM, mentions: ["A.x"] })]);
      await store.commit({ program: "another", actor: "tester", writes: [write("A.x", "a namesake")] });
      const before = await store.checkpoint();
      const last = entry("operation", "call", "returns the secret", { program: PROGRAM, mentions: ["A.x"] });
      await commit(store, [{ address: "A.x", forget: true }], { entries: [last] });

      expect(JSON.stringify(await sql(store, "SELECT * FROM ledger"))).not.toContain("secret");
      expect(await storedValue(store, "A.y")).toBe("kept");
      expect((await store.get("another", "A.x")).state.value).toBe('"a namesake"');
      expect(await auditStore(store, before)).toMatchObject({ ok: true, erased: 4 });
      const report = await checkReceipt(await store.receipt(1), { key: store.signer.publicKey });
      expect(report).toMatchObject({ result: "valid", entry: { subject: "A.x", body: undefined } });
      await commit(store, [{ address: "A.x", forget: true }]);
      expect(await auditStore(store)).toMatchObject({ ok: true, erased: 4 });
    });

    test("forgetting erases the same words where its writer or forgetter said them, and not in evidence of work", async () => {
      const store = await fresh();
      const claim = "Ada takes insulin";
      const said = (kind, body, more) => entry(kind, "s", body, { program: PROGRAM, ...more });
      await put(store, { "A.x": claim });
      await store.append([
        said("verdict", { claim }),
        said("verdict", { claim }, { actor: "forgetter", program: "" }),
        said("operation", { kind: "query", target: claim }),
        said("operation", { kind: "exec", target: "cat notes", output: claim }),
        said("verdict", { claim }, { actor: "bystander" }),
        said("verdict", { claim }, { program: "another" }),
        said("verdict", { claim: "Bo sings", reason: claim }),
        said("message", {}),
        ...Array.from({ length: 70 }, () => said("error", { inputs: { text: claim } })),
      ]);
      const message = (payload) => write("(sessions).session s b 1", { payload });
      const [, { forgetting }] = await Promise.all([
        commit(store, [message(claim)]),
        commit(store, [{ address: "A.x", forget: true }], { actor: "forgetter" }),
      ]);
      expect(forgetting).toEqual({ quoted: [2, 3, 4, ...Array.from({ length: 71 }, (_, at) => at + 10)], left: [5] });
      expect(await store.get(PROGRAM, message().address)).toMatchObject({ state: undefined });
      expect(await auditStore(store)).toMatchObject({ ok: true, erased: 75 });
    });
  });

  test("a newer format is refused", async () => {
    const place = await newPlace();
    await sql(await open(place), "UPDATE meta SET value = '2' WHERE name = 'format'");
    await expect(open(place)).rejects.toThrow(/has format 2.*upgrade/);
  });
}
