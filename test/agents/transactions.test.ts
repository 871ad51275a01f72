import { setImmediate as turn } from "node:timers/promises";
import { expect, test, vi } from "vitest";
import { child, content, declare, startSpace, temporaryFolder } from "./support.ts";

const TIERS = ["mutable", "let", "verified", "hardened", "sovereign"];

test.each(TIERS)("a %s slot gives back numbers, bools and text", async (tier) => {
  const { run } = await startSpace([
    declare("n", tier, -(2 ** 53 - 1)),
    declare("yes", tier, true),
    declare("s", tier, "Grüße 🐻"),
    declare("zero", tier, 0, { type: "float", initial: "-0" }),
    declare("large", tier, "x".repeat(700_000)),
  ]);
  const read = (tx) => [
    tx.number(0),
    tx.text(0),
    tx.number(1),
    tx.text(1),
    tx.text(2),
    tx.number(3),
    tx.text(4).length,
  ];
  const expected = [-(2 ** 53 - 1), "-9007199254740991", 1, "true", '"Grüße 🐻"', -0, 700_002];
  expect(await run(read)).toEqual(expected);
  expect(await run(read)).toEqual(expected);
});

test("a read-only request writes nothing", async () => {
  const { run, store } = await startSpace(TIERS.map((tier) => declare(tier, tier, 5)));
  const before = await store.cursor();
  await run((tx) => TIERS.map((_, slot) => tx.number(slot)));
  expect(await store.cursor()).toBe(before);
});

test("a request that expects only constants leaves the store alone, and runs again if it reads more", async () => {
  const program = [declare("fixed", "verified", 1), declare("n", "mutable", 1)];
  const { space, store } = await startSpace(program);
  await (await startSpace(program, { store })).run((tx) => tx.write(1, content(2)));
  const asked = vi.spyOn(store, "changesSince");
  const hinted = (body) => space.transact("tester", body, { constantsOnly: true });
  expect(await hinted((tx) => [tx.number(0), tx.strength(0)])).toEqual([1, "Axiomatic"]);
  expect(asked).not.toHaveBeenCalled();
  expect(await hinted((tx) => tx.number(1))).toBe(2);
});

test("a failed request keeps nothing", async () => {
  const { run, store } = await startSpace([declare("n", "mutable", 1)]);
  const failing = run(async (tx) => {
    tx.write(0, content(2));
    await tx.put("Notes", "a", child("x"));
    tx.record("note", "n", {});
    throw new Error(`saw ${tx.number(0)}`);
  });
  await expect(failing).rejects.toThrow("saw 2");
  expect(await run(async (tx) => [tx.number(0), await tx.get("Notes", "a")])).toEqual([1, undefined]);
  expect(await store.entries({ kind: "note" })).toEqual([]);
});

test("concurrent requests in two processes lose no update and never show half of one", async () => {
  const place = temporaryFolder();
  const program = [declare("left", "mutable", 100), declare("right", "mutable", 0)];
  const spaces = [await startSpace(program, { place }), await startSpace(program, { place })];
  const move = async (tx) => {
    tx.write(0, content(tx.number(0) - 1));
    await turn();
    tx.write(1, content(tx.number(1) + 1));
  };
  const sums = new Set();
  const look = async (tx) => {
    const left = tx.number(0);
    for (let wait = 0; wait < 3; wait++) await turn();
    sums.add(left + tx.number(1));
  };
  const client = async (index) => {
    for (let step = 0; step < 10; step++) await spaces[index % 2].run(index < 4 ? move : look);
  };
  await Promise.all(Array.from({ length: 8 }, (_, index) => client(index)));
  expect([...sums]).toEqual([100]);
  for (const { run } of spaces) expect(await run((tx) => [tx.number(0), tx.number(1)])).toEqual([60, 40]);
});

test("a request that catches its Rerun is run again all the same", async () => {
  const { run } = await startSpace([declare("a", "mutable", 0), declare("b", "mutable", 0)]);
  const reply = await run(async (tx) => {
    const a = tx.number(0);
    if (tx.attempt === 0) await run((other) => [0, 1].map((slot) => other.write(slot, content(1))));
    try {
      return [a, tx.number(1)];
    } catch {
      return "swallowed";
    }
  });
  expect(reply).toEqual([1, 1]);
});

test("a savepoint takes back writes, freezes and children", async () => {
  const { run } = await startSpace([declare("n", "mutable", 1)]);
  await run(async (tx) => {
    await tx.put("Notes", "kept", child("1"));
    const outer = tx.savepoint();
    tx.write(0, content(2));
    await tx.put("Notes", "kept", child("2"));
    const inner = tx.savepoint();
    tx.write(0, content(3));
    tx.freeze(0, "verified");
    tx.rollbackTo(inner);
    expect([tx.number(0), tx.tier(0)]).toEqual([2, "mutable"]);
    await tx.put("Notes", "dropped", child("3"));
    tx.rollbackTo(outer);
    expect(await tx.count("Notes")).toBe(1);
  });
  const state = await run(async (tx) => [tx.number(0), await tx.list("Notes"), (await tx.get("Notes", "kept")).text]);
  expect(state).toEqual([1, ["kept"], '"1"']);
});

test.each(TIERS.slice(1))("freezing to %s holds, also after a restart", async (tier) => {
  const program = [declare("n", "mutable", 1)];
  const first = await startSpace(program);
  await first.run((tx) => {
    tx.write(0, content(2));
    tx.freeze(0, tier);
  });
  for (const { run } of [first, await startSpace(program, { store: first.store })]) {
    expect(await run((tx) => [tx.number(0), tx.tier(0)])).toEqual([2, tier]);
    await expect(run((tx) => tx.write(0, content(3)))).rejects.toMatchObject({ kind: "immutable" });
    await expect(run((tx) => tx.freeze(0, "sovereign"))).rejects.toMatchObject({ kind: "immutable" });
  }
});

test("of two callers who fill one slot at once, one is refused", async () => {
  const { run } = await startSpace([declare("river", "sovereign", undefined, { type: "str", receives: true })]);
  expect(await run(async (tx) => [tx.text(0), (await tx.status(0)).state])).toEqual([undefined, "Empty"]);
  const results = await Promise.allSettled(["Nile", "Rhine"].map((name) => run((tx) => tx.fill(0, content(name)))));
  expect(results.map((result) => result.reason?.kind)).toEqual([undefined, "filled"]);
  expect(await run((tx) => tx.text(0))).toBe('"Nile"');
});

test("status and history give provenance, and a recorded entry learns its place", async () => {
  const { run, store } = await startSpace([declare("n", "mutable", 1, { provenance: "line 1" })]);
  const note = await run(async (tx) => {
    tx.write(0, content(2, { provenance: "add()" }));
    expect(await tx.status(0)).toMatchObject({ state: "Born", entry: undefined });
    return tx.record("note", "n", "hello");
  });
  expect(await store.entries({ kind: "note" })).toMatchObject([{ seq: note.entry, body: "hello", actor: "tester" }]);
  const { version } = await store.get("test", "n");
  expect(await run((tx) => tx.status(0))).toMatchObject({ state: "Live", entry: version, provenance: "add()" });
  expect(await run((tx) => tx.history(0))).toMatchObject([
    { event: "change", text: "2", strength: "Attested", provenance: "add()" },
    { event: "birth", text: "1", strength: "Axiomatic", provenance: "line 1" },
  ]);
});

test("grounding again changes the proof of an immutable agent and keeps its tier", async () => {
  const { run } = await startSpace([declare("fact", "sovereign", "proved")]);
  await run((tx) => tx.put("Facts", "f", child("proved", "hardened")));
  const weaker = content("unsupported", { strength: "Hypothetical" });
  await run(async (tx) => {
    tx.reground(0, weaker);
    await tx.reground({ parent: "Facts", name: "f" }, weaker);
    expect(tx.text(0)).toBe(weaker.text);
  });
  expect(await run((tx) => [tx.text(0), tx.strength(0), tx.tier(0)])).toEqual([
    weaker.text,
    "Hypothetical",
    "sovereign",
  ]);
  expect(await run((tx) => tx.get("Facts", "f"))).toMatchObject({ ...weaker, tier: "hardened" });
});

test("a request that is open when its space closes gets no answer from released pages", async () => {
  const { run, space } = await startSpace([declare("n", "let", 7)]);
  const reply = run(async () => {
    await space.close();
    return space.numbers[0];
  });
  await expect(reply).rejects.toThrow("closed");
});
