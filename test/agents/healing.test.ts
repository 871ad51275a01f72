import { hash } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import * as fc from "fast-check";
import { expect, test, vi } from "vitest";
import { semanticsWith } from "../../src/bytecode/semantics/index.ts";
import { NoLiveAgent } from "../../vm/agents/contract.ts";
import { alterOnDisk, child, content, declare, flip, startSpace, storeAt, temporaryFolder } from "./support.ts";

const CHECKED = ["verified", "hardened", "sovereign"];
const cases = CHECKED.flatMap((tier) => [
  [tier, 123_456],
  [tier, "allergic to penicillin"],
]);
const read = (tx, value) => (typeof value === "number" ? tx.number(0) : JSON.parse(tx.text(0)));

test.each(cases)("an altered %s value (%s) reaches no reply, error, effect or commit", async (tier, value) => {
  const { run, find, store } = await startSpace([declare("v", tier, value), declare("copy", "mutable", value)]);
  const place = find(value);
  const seen = [];
  const altered = (use) => {
    flip(place, [0], 42);
    return run((tx) => {
      seen.push(read(tx, value));
      return use(tx, seen.at(-1));
    });
  };
  const effects = [];
  expect(await altered((_, got) => got)).toBe(value);
  expect(seen[0]).not.toBe(value);
  await expect(altered((_, got) => Promise.reject(got))).rejects.toBe(value);
  await altered((tx, got) => {
    tx.checkReads();
    effects.push(got);
  });
  expect(effects).toEqual([value]);
  await altered((tx, got) => tx.write(1, content(got)));
  expect((await run((tx) => tx.history(1))).map(({ text }) => JSON.parse(text))).toEqual([value, value]);
  expect(await store.entries({ kind: "repair", subject: "v" })).toHaveLength(4);
});

test.each(cases)("a %s value (%s) that is altered, read and put back is caught", async (tier, value) => {
  const { run, find, repairs } = await startSpace([declare("v", tier, value)]);
  const place = find(value);
  const reply = await run((tx) => {
    if (tx.attempt === 0) flip(place, [0], 42);
    const got = read(tx, value);
    place.segment.patch(0, place.offset, place.bytes);
    return got;
  });
  expect(reply).toBe(value);
  expect(repairs).toMatchObject([{ damaged: ["read"] }]);
});

test("a number that is altered between two reads of one request is caught", async () => {
  const { run, find } = await startSpace([declare("v", "verified", 1000)]);
  const place = find(1000);
  const reply = await run((tx) => {
    const first = tx.number(0);
    if (tx.attempt === 0) flip(place, [0], 50);
    return first + tx.number(0);
  });
  expect(reply).toBe(2000);
});

test("a fault is caught when the log fills long before the request ends", async () => {
  const program = Array.from({ length: 40 }, (_, slot) =>
    declare(`v${slot}`, "verified", `${slot}:`.padEnd(20_000, "x")),
  );
  const { run, find } = await startSpace(program);
  flip(find(JSON.parse(program[0].initial)), [0], 800);
  const texts = await run((tx) => program.map((_, slot) => tx.text(slot)));
  expect(texts).toEqual(program.map(({ initial }) => initial));
});

test("of many values of mixed lengths, exactly the altered ones are repaired", async () => {
  const store = await storeAt();
  const value = fc.record({ length: fc.oneof(fc.nat(50), fc.nat(50), fc.nat(140)), altered: fc.boolean() });
  const property = fc.asyncProperty(fc.array(value, { maxLength: 70, size: "max" }), async (values) => {
    const texts = values.map(({ length }, slot) => `${slot}:`.padEnd(length, "x"));
    const program = texts.map((text, slot) => declare(`v${slot}`, "verified", text));
    const { run, find, repairs } = await startSpace(program, { store });
    const altered = [...values.keys()].filter((slot) => values[slot].altered);
    const places = altered.map((slot) => find(texts[slot]));
    for (const place of places) flip(place, [0], place.bytes.length * 8 - 1);
    expect(await run((tx) => texts.map((_, slot) => tx.text(slot)))).toEqual(program.map(({ initial }) => initial));
    expect(repairs.map(({ address }) => address)).toEqual(altered.map((slot) => `v${slot}`));
  });
  await fc.assert(property, { seed: 5, numRuns: 25 });
});

const scenario = fc
  .oneof(
    fc.record({ tier: fc.constant("hardened"), copies: fc.integer({ min: 3, max: 15 }) }),
    fc.record({ tier: fc.constant("sovereign"), copies: fc.integer({ min: 4, max: 16 }) }),
  )
  .chain(({ tier, copies }) =>
    fc.record({
      tier: fc.constant(tier),
      copies: fc.constant(copies),
      hit: fc.subarray([...Array(copies).keys()], { minLength: 1 }),
      bit: fc.nat(63),
      alike: fc.boolean(),
      kind: fc.constantFrom("number", "text", "child"),
    }),
  );

test("seeded faults: a minority is healed by the vote, a majority is reported, and no wrong value is served", async () => {
  const store = await storeAt();
  const outcomes = { minority: 0, majority: 0 };
  const property = fc.asyncProperty(scenario, async ({ tier, copies, hit, bit, alike, kind }) => {
    const semantics = semanticsWith({ [`immutability.${tier}_replica_count`]: copies });
    const value = kind === "number" ? 987_654 : "the right value";
    const program = `p${outcomes.minority + outcomes.majority}`;
    const slots = kind === "child" ? [] : [declare("P.v", tier, value, { semantics })];
    const { run, find, repairs, space } = await startSpace(slots, { store, program });
    if (kind === "child") await run((tx) => tx.put("P", "v", child(value, tier, { semantics })));
    const ask = () =>
      run(async (tx) => (kind === "child" ? JSON.parse((await tx.get("P", "v")).text) : read(tx, value)));
    const place = find(value);
    expect(place.copies).toBe(copies);
    for (const copy of hit) flip(place, [copy], alike ? bit : bit + copy);

    expect([await ask(), await ask()]).toEqual([value, value]);
    const majority =
      copies - hit.length < (tier === "hardened" ? Math.floor(copies / 2) + 1 : Math.ceil(copies * 0.67));
    const damaged = hit.map((copy) => `replica ${copy + 1}`);
    expect(repairs).toEqual([{ address: "P.v", tier, damaged, majority, source: majority ? "store" : "replicas" }]);
    expect((await store.entries({ kind: "repair", program })).map((entry) => entry.body)).toEqual(repairs);
    outcomes[majority ? "majority" : "minority"]++;
    await space.close();
  });
  await fc.assert(property, { seed: 4, numRuns: 200 });
  expect(Math.min(outcomes.minority, outcomes.majority)).toBeGreaterThan(30);
});

test("the quorum ratio decides when a sovereign's vote is lost", async () => {
  const semantics = semanticsWith({ "immutability.sovereign_quorum_ratio": 1 });
  const { run, find, repairs } = await startSpace([declare("v", "sovereign", 77, { semantics })]);
  flip(find(77), [2]);
  expect(await run((tx) => tx.number(0))).toBe(77);
  expect(repairs).toMatchObject([{ majority: true, source: "store" }]);
});

function forge(place, copies, text) {
  for (const copy of copies) place.segment.patch(copy, place.offset, Buffer.from(text));
  place.segment.patch(place.copies, 0, hash("sha256", text, "buffer"));
}

test("a majority that was altered to agree, digest and all, does not outvote the store", async () => {
  const { run, find, repairs } = await startSpace([declare("v", "hardened", "true value")]);
  forge(find("true value"), [0, 1], '"fake value"');
  expect(await run((tx) => tx.text(0))).toBe('"true value"');
  expect(repairs).toMatchObject([{ damaged: ["replica 1", "replica 2", "digest"], majority: true, source: "store" }]);
});

test("with the store altered too, a sovereign's certificate still stops a forged quorum", async () => {
  const place = temporaryFolder();
  const { run, find } = await startSpace([declare("v", "sovereign", "true value"), declare("w", "let", 1)], { place });
  forge(find("true value"), [0, 1, 2], '"fake value"');
  alterOnDisk(place, "true value", "fake value");
  await expect(run((tx) => tx.text(0))).rejects.toMatchObject({ kind: "damaged" });
});

test("the replicas mend a store that was altered", async () => {
  const place = temporaryFolder();
  const { run, find, store, repairs } = await startSpace([], { place });
  await run((tx) => tx.put("P", "v", child("true value", "hardened", { provenance: "me" })));
  flip(find("true value"), [0]);
  alterOnDisk(place, "true value", "fake value");
  expect(await run((tx) => tx.get("P", "v"))).toMatchObject({ text: '"true value"' });
  expect(repairs.map((repair) => repair.source)).toEqual(["replicas", "memory"]);
  expect((await store.get("test", "P.v")).state).toMatchObject({
    parent: "P",
    value: '"true value"',
    meta: { provenance: "me" },
  });
});

test("what cannot be healed fails alone, and can be retired; the last agent's loss is fatal", async () => {
  const place = temporaryFolder();
  const program = [declare("a", "verified", "first value"), declare("b", "hardened", "second value")];
  const { run, find, repairs } = await startSpace(program, { place });
  await run((tx) => tx.put("P", "c", child("third value", "verified")));
  const destroy = (value, copies) => {
    flip(find(value), copies);
    alterOnDisk(place, value, "other");
  };
  destroy("first value", [0]);
  destroy("third value", [0]);
  await expect(run((tx) => tx.text(0))).rejects.toMatchObject({ kind: "damaged", address: "a" });
  await expect(run((tx) => tx.get("P", "c"))).rejects.toMatchObject({ kind: "damaged", address: "P.c" });
  expect(await run(async (tx) => [(await tx.status(0)).state, tx.text(1)])).toEqual(["Broken", '"second value"']);
  expect(repairs.map((repair) => repair.source)).toEqual([undefined, undefined]);
  expect(await run((tx) => tx.retire("P", "c"))).toBe(true);
  destroy("second value", [1, 2]);
  await expect(run((tx) => tx.text(1))).rejects.toThrow(NoLiveAgent);
});

test("after a restart, altered rows are never served: a constant is mended, and a mutable agent awaits a new value", async () => {
  const place = temporaryFolder();
  const program = [declare("fixed", "let", "written in"), declare("free", "mutable", "initial")];
  await (await startSpace(program, { place })).run((tx) => tx.write(1, content("written later")));
  alterOnDisk(place, "written", "altered");
  const { run, store, repairs } = await startSpace(program, { place });
  expect(await run((tx) => tx.text(0))).toBe('"written in"');
  expect((await store.get("test", "fixed")).state.value).toBe('"written in"');
  await expect(run((tx) => tx.text(1))).rejects.toMatchObject({ kind: "damaged" });
  expect(repairs).toMatchObject([
    { address: "free", majority: true },
    { address: "fixed", source: "program" },
  ]);
  await run((tx) => tx.write(1, content("anew")));
  expect(await run((tx) => tx.text(1))).toBe('"anew"');
});

test("a sovereign's dump brings it back after a restart, unless the dump was altered too", async () => {
  const place = temporaryFolder();
  const first = await startSpace([], { place });
  for (const name of ["a", "b"]) await first.run((tx) => tx.put("P", name, child(`true ${name}`, "sovereign")));
  await first.pass(60_000);
  for (const name of readdirSync(join(place, "sovereigns"))) {
    const file = join(place, "sovereigns", name);
    writeFileSync(file, readFileSync(file, "utf8").replace("true b", "fake b"));
  }
  alterOnDisk(place, "true ", "fake ");
  const { run, store, repairs } = await startSpace([], { place });
  expect(await run((tx) => tx.get("P", "a"))).toMatchObject({ text: '"true a"', tier: "sovereign" });
  expect(repairs).toMatchObject([{ source: "dump" }]);
  expect((await store.get("test", "P.a")).state.value).toBe('"true a"');
  expect(await run((tx) => tx.get("P", "a"))).toMatchObject({ text: '"true a"' });
  await expect(run((tx) => tx.get("P", "b"))).rejects.toMatchObject({ kind: "damaged" });
});

test("a row that is turned back under a running program is reported, and not built upon", async () => {
  const place = temporaryFolder();
  const { run } = await startSpace([declare("n", "mutable", 1), declare("other", "let", 1)], { place });
  const { version } = await run((tx) => tx.status(0));
  const increment = (tx) => tx.write(0, content(tx.number(0) + 1));
  await run(increment);
  const database = new DatabaseSync(join(place, "store.db"));
  database.prepare("UPDATE agents SET version = ? WHERE address = 'n'").run(version);
  database.close();
  await expect(run(increment)).rejects.toThrow("its stored value was altered");
});

test("a repair that the store could not record is recorded later", async () => {
  const { run, find, store } = await startSpace([declare("v", "verified", 5)]);
  vi.spyOn(store, "append").mockRejectedValueOnce(new Error("the disk is full"));
  flip(find(5), [0]);
  expect(await run((tx) => tx.number(0))).toBe(5);
  expect(await store.entries({ kind: "repair" })).toHaveLength(0);
  await run(() => {});
  expect(await store.entries({ kind: "repair" })).toHaveLength(1);
});

test("memory that goes bad on every run fails the request", async () => {
  const { run, find } = await startSpace([declare("v", "verified", 5)]);
  const place = find(5);
  const reply = run((tx) => {
    flip(place, [0]);
    return tx.number(0);
  });
  await expect(reply).rejects.toThrow("damaged again");
});
