import { expect, test, vi } from "vitest";
import { createCertifier } from "../../vm/consensus/certifier.ts";
import { Refusal } from "../../vm/refusal.ts";
import { child, content, declare, startSpace, storeAt } from "./support.ts";

test("initialisers read earlier slots, and are not asked for what the store has", async () => {
  const late = { type: "int" };
  const program = [
    declare("a", "let", 2),
    declare("b", "hardened", undefined, late),
    declare("c", "mutable", undefined, late),
  ];
  const asked = [];
  const initialise = (boot) => {
    for (const slot of [0, 1, 2].filter((slot) => boot.needs(slot))) {
      asked.push(slot);
      boot.define(slot, content(boot.number(slot - 1) * 10));
    }
  };
  const { store, run, space } = await startSpace(program, { initialise });
  expect(await run((tx) => [space.numbers[0], tx.number(1), tx.number(2)])).toEqual([2, 20, 200]);
  await startSpace(program, { initialise, store });
  expect(asked).toEqual([1, 2, 1]);
});

test("a slot whose initialiser gave nothing stays Empty, and the rest serve", async () => {
  const late = { type: "int" };
  const { run, space } = await startSpace([
    declare("a", "let", undefined, late),
    declare("b", "mutable", undefined, late),
  ]);
  expect(await run((tx) => [tx.text(0), tx.text(1), space.numbers[0]])).toEqual([undefined, undefined, Number.NaN]);
  await expect(run((tx) => tx.number(0))).rejects.toMatchObject({ kind: "empty" });
  await run((tx) => tx.write(1, content(4)));
  expect(await run((tx) => tx.number(1))).toBe(4);
});

test("a restart records nothing new, and reads no child", async () => {
  const program = ["mutable", "let", "verified", "hardened", "sovereign"].map((tier) => declare(tier, tier, "v"));
  const { store, run } = await startSpace(program);
  await run((tx) => tx.put("Notes", "a", child("x")));
  const size = await store.cursor();
  const get = vi.spyOn(store, "get");
  const again = await startSpace(program, { store });
  expect(get.mock.calls.map(([, address]) => address)).toEqual(program.map(({ address }) => address));
  expect(await store.cursor()).toBe(size);
  expect((await again.run((tx) => tx.status(4))).certificate.votes.length).toBeGreaterThanOrEqual(3);
});

test("started twice at once on a new store, each agent is born once", async () => {
  const store = await storeAt();
  const program = [declare("a", "sovereign", 1), declare("b", "mutable", 2), declare("c", "let", "x")];
  const spaces = await Promise.all([startSpace(program, { store }), startSpace(program, { store })]);
  for (const { run } of spaces)
    expect(await run((tx) => [0, 1, 2].map((slot) => tx.text(slot)))).toEqual(["1", "2", '"x"']);
  expect(await store.entries({ kind: ["birth", "change"] })).toHaveLength(3);
});

test("two versions of a program share data, each serves its own constants, and they do not fight", async () => {
  const old = await startSpace([declare("price", "sovereign", 10), declare("sold", "mutable", 0)]);
  await old.run((tx) => tx.write(1, content(3)));
  const { store } = old;
  const edited = await startSpace([declare("sold", "mutable", 99), declare("price", "sovereign", 12)], { store });
  expect(await edited.run((tx) => [tx.number(0), tx.number(1)])).toEqual([3, 12]);
  await old.run(async (tx) => tx.write(1, content(tx.number(1) + tx.number(0), { provenance: await tx.status(0) })));
  const size = await store.cursor();
  for (const { pass } of [old, edited]) await pass(100_000);
  expect(await edited.run((tx) => [tx.number(0), tx.number(1)])).toEqual([13, 12]);
  expect(await old.run((tx) => tx.number(0))).toBe(10);
  expect(await edited.run((tx) => tx.history(1))).toMatchObject([{ text: "12" }, { text: "10" }]);
  expect(await store.cursor()).toBe(size);
});

test("an edit that does not fit the data is refused, and loses nothing", async () => {
  const program = [declare("count", "mutable", 0)];
  const { store, run } = await startSpace(program);
  await run((tx) => tx.write(0, content(5)));
  const size = await store.cursor();
  for (const edit of [declare("count", "mutable", "none"), declare("count", "let", 6)]) {
    const starting = startSpace([declare("added", "let", 1), edit], { store });
    await expect(starting).rejects.toThrow(Refusal);
    await expect(starting).rejects.toThrow(/int for count.*Nothing was changed/);
  }
  expect(await store.cursor()).toBe(size);
  expect(await (await startSpace(program, { store })).run((tx) => tx.number(0))).toBe(5);
});

test("a binding that no request has written may change its type and tier freely", async () => {
  const store = await storeAt();
  const first = await startSpace([declare("x", "mutable", 1)], { store });
  for (const [tier, value] of [
    ["mutable", "one"],
    ["let", 2],
    ["mutable", 3],
  ]) {
    const { run } = await startSpace([declare("x", tier, value)], { store });
    expect(await run((tx) => [tx.text(0), tx.tier(0)])).toEqual([JSON.stringify(value), tier]);
    if (tier === "let") expect(await first.run((tx) => tx.number(0))).toBe(1);
  }
});

test("a value that another version wrote and this one cannot hold fails only its own agent", async () => {
  const old = await startSpace([declare("x", "mutable", 1), declare("y", "mutable", 2)]);
  await old.run((tx) => tx.write(0, content(4)));
  const widened = await startSpace([declare("x", "mutable", 1, { type: "float" })], {
    store: old.store,
    fits: () => true,
  });
  await widened.run((tx) => tx.write(0, content(tx.number(0) + 0.5)));
  await expect(old.run((tx) => tx.number(0))).rejects.toMatchObject({ kind: "misfit" });
  await expect(old.run((tx) => tx.write(0, content(1)))).rejects.toMatchObject({ kind: "misfit" });
  expect(await old.run((tx) => tx.number(1))).toBe(2);
});

test("raising the tier of a filled slot seals its value anew", async () => {
  const slot = (tier) => [declare("answer", tier, undefined, { type: "str", receives: true })];
  const { store, run } = await startSpace(slot("let"));
  await run((tx) => tx.fill(0, content("Nile", { provenance: "a caller" })));
  const status = await (await startSpace(slot("sovereign"), { store })).run((tx) => tx.status(0));
  expect(status).toMatchObject({ tier: "sovereign", provenance: "a caller", certificate: { quorum: 3 } });
});

test("a sovereign is refused without a quorum, is not served without a good certificate, and is sealed by new witnesses", async () => {
  const { store, run } = await startSpace([]);
  await run((tx) => tx.put("Laws", "one", child("v", "sovereign")));
  const real = createCertifier(store);
  const withCertifier = (changed) => {
    const certifier = {
      certify: (...all) => real.certify(...all),
      objectionTo: () => undefined,
      isCurrent: () => true,
      ...changed,
    };
    return startSpace([], { store, certifier });
  };
  const down = await withCertifier({ certify: () => Promise.reject(new Refusal("2 of 4 voted")) });
  await expect(down.run((tx) => tx.put("Laws", "two", child("w", "sovereign")))).rejects.toThrow("2 of 4 voted");
  expect(await store.get("test", "Laws.two")).toBeUndefined();
  const doubting = await withCertifier({ objectionTo: () => "a vote is forged" });
  await expect(doubting.run((tx) => tx.get("Laws", "one"))).rejects.toMatchObject({ kind: "uncertified" });
  const witnessed = await withCertifier({ isCurrent: () => false });
  expect(await witnessed.run((tx) => tx.get("Laws", "one"))).toMatchObject({ text: '"v"' });
  expect(await run((tx) => tx.history({ parent: "Laws", name: "one" }))).toHaveLength(2);
});
