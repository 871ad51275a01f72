import * as fc from "fast-check";
import { expect, test } from "vitest";
import { childAddress, childName, parentOf } from "../../vm/agents/address.ts";
import { Names } from "../../vm/agents/names.ts";
import { child, declare, startSpace, storeAt } from "./support.ts";

test("any name has one address, which gives back its parent and name", async () => {
  const names = fc.string({ unit: fc.constantFrom(".", "\\", "a", "\n", "é", " ", "$&"), minLength: 1 });
  await fc.assert(
    fc.property(fc.constantFrom("", "A", "A.b"), names, (parent, name) => {
      const address = childAddress(parent, name);
      expect([parentOf(address), childName(parent, address)]).toEqual([parent, name]);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test("the table of Static names behaves as a Map", async () => {
  const steps = fc.array(fc.nat(60), { maxLength: 600, size: "max" });
  const property = fc.property(fc.nat(), steps, (seed, cells) => {
    const [table, present] = [new Names(seed), new Set()];
    const nameOf = (cell) => `Notes.${"é".repeat(cell % 7)}${cell}`;
    for (const cell of cells) {
      if (present.delete(cell)) table.delete(cell);
      else {
        table.add(nameOf(cell), cell);
        present.add(cell);
      }
    }
    for (let cell = 0; cell <= 60; cell++) expect(table.get(nameOf(cell))).toBe(present.has(cell) ? cell : -1);
    expect([table.size, new Set(table.cells())]).toEqual([present.size, present]);
  });
  await fc.assert(property, { seed: 6, numRuns: 200 });
});

test("a name cannot reach a binding, and has limits", async () => {
  const { run } = await startSpace([declare("A.B.secret", "let", "x")]);
  await run((tx) => tx.put("A", "B.secret", child("mine")));
  expect(await run((tx) => tx.text(0))).toBe('"x"');
  expect(await run(async (tx) => [await tx.get("A.B", "secret"), await tx.count("A.B")])).toEqual([undefined, 0]);
  await expect(run((tx) => tx.put("A.B", "secret", child("y")))).rejects.toThrow("binding of the program");
  await run((tx) => tx.put("A", "n".repeat(1022), child("y")));
  for (const name of ["n".repeat(1023), "", "a\0b", "\ud800"]) {
    await expect(run((tx) => tx.put("A", name, child("y")))).rejects.toMatchObject({ kind: "limit" });
    expect(await run(async (tx) => [await tx.get("A", name), await tx.retire("A", name)])).toEqual([undefined, false]);
  }
});

test("retiring keeps the history, and forgetting erases it, with entries that quote it", async () => {
  const { run, store } = await startSpace([]);
  const note = { parent: "Notes", name: "pin" };
  await run((tx) => tx.put("Notes", "pin", child("8642-secret", "sovereign")));
  await run(async (tx) => tx.record("operation", "recall", await tx.get("Notes", "pin")));
  expect(await run((tx) => tx.retire("Notes", "pin"))).toBe(true);
  expect(await run((tx) => tx.status(note))).toMatchObject({ state: "Tombstone", provenance: { actor: "tester" } });
  expect(await run((tx) => tx.history(note))).toMatchObject([{ event: "death" }, { text: '"8642-secret"' }]);
  expect(await run((tx) => tx.forget("Notes", "pin"))).toBe(true);
  expect(JSON.stringify(await store.entries({}))).not.toContain("8642-secret");
  expect((await run((tx) => tx.history(note))).at(-1)).toMatchObject({ event: "birth", text: undefined });
  expect(await run((tx) => tx.forget("Notes", "pin"))).toBe(false);
});

test("a count is not committed on once another request has added a child", async () => {
  const { run } = await startSpace([]);
  const addNext = async (tx) => tx.put("Rows", `row ${await tx.count("Rows")} of ${Math.random()}`, child("x"));
  await Promise.all([run(addNext), run(addNext), run(addNext)]);
  expect((await run((tx) => tx.list("Rows"))).map((name) => name.split(" ")[1])).toEqual(["0", "1", "2"]);
});

const names = fc.constantFrom("a", "b", "b.c", "d", "é", "f", "g", "h");
const step = fc.oneof(
  {
    weight: 3,
    arbitrary: fc.tuple(
      fc.constant("put"),
      names,
      fc.constantFrom("mutable", "mutable", "let", "verified", "hardened", "sovereign"),
    ),
  },
  fc.tuple(fc.constantFrom("get", "get", "retire", "list"), names),
);
const request = fc.record({
  who: fc.nat(1),
  steps: fc.array(step, { maxLength: 6 }),
  fails: fc.boolean(),
  wait: fc.constantFrom(0, 0, 40_000, 70_000),
});

test("two processes with little room behave as one map, through any history", async () => {
  const store = await storeAt();
  let programs = 0;
  const property = fc.asyncProperty(fc.array(request, { minLength: 10, maxLength: 30 }), async (requests) => {
    const options = {
      store,
      program: `p${programs++}`,
      limits: { awake: 3, awakeBytes: 100, staticBytes: 300, sovereigns: 1 },
    };
    const spaces = [await startSpace([], options), await startSpace([], options)];
    let committed = new Map();
    let serial = 0;
    for (const { who, steps, fails, wait } of requests) {
      const model = new Map(committed);
      const undo = new Error("undo");
      const done = spaces[who].run(async (tx) => {
        for (const [action, name, tier] of steps) {
          if (action === "get") expect((await tx.get("P", name))?.text).toBe(model.get(name)?.text);
          if (action === "retire") expect(await tx.retire("P", name)).toBe(model.delete(name));
          if (action === "list") {
            const after = [...model.keys()].filter((other) => other > name).sort();
            expect(await tx.list("P", { after: name, limit: 2 })).toEqual(after.slice(0, 2));
            expect(await tx.count("P")).toBe(model.size);
          }
          if (action !== "put") continue;
          const value = child(`value ${serial++}`, tier);
          const put = (async () => tx.put("P", name, value))();
          if ((model.get(name)?.tier ?? "mutable") !== "mutable") await expect(put).rejects.toThrow("immutable");
          else await put.then(() => model.set(name, value));
        }
        if (fails) throw undo;
      });
      await done.catch((error) => expect(error).toBe(undo));
      if (!fails) committed = model;
      if (wait) await spaces[who].pass(wait);
    }
    expect(spaces.flatMap(({ repairs }) => repairs)).toEqual([]);
  });
  await fc.assert(property, { seed: 2, numRuns: 40 });
});
