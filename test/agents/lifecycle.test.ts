import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { semanticsWith } from "../../src/bytecode/semantics/index.ts";
import { openAgentSpace } from "../../src/host/agents.ts";
import { alterOnDisk, child, declare, flip, startSpace, storeAt, temporaryFolder } from "./support.ts";

const quick = semanticsWith({
  "lifecycle.demotion_idle_ms": 100,
  "lifecycle.temp_ttl_ms": 30,
  "lifecycle.sovereign_dump_idle_ms": 500,
});

test.each(["slot", "child"].flatMap((kind) => ["mutable", "let", "hardened"].map((tier) => [kind, tier])))(
  "a %s of tier %s goes Live, Static, Temp and Static, and keeps its provenance",
  async (kind, tier) => {
    const more = { semantics: quick, provenance: "from me" };
    const { run, pass, space } = await startSpace(kind === "slot" ? [declare("v", tier, "x", more)] : []);
    if (kind === "child") await run((tx) => tx.put("P", "v", child("x", tier, more)));
    const ref = kind === "slot" ? 0 : { parent: "P", name: "v" };
    await pass(99);
    expect(space.census()).toMatchObject({ live: 1, static: 0 });
    await pass(1);
    expect(space.census()).toMatchObject({ live: 0, static: 1 });
    expect(await run((tx) => tx.status(ref))).toMatchObject({ state: "Static", provenance: "from me", tier });
    await pass(29);
    expect(space.census()).toMatchObject({ temp: 1, static: 0 });
    await pass(1);
    expect(space.census()).toMatchObject({ temp: 0, static: 1 });
    expect(await run(async (tx) => (kind === "slot" ? tx.text(0) : (await tx.get("P", "v")).text))).toBe('"x"');
  },
);

test("a sovereign stays Live, is dumped when idle, and its dump goes when it is forgotten", async () => {
  const place = temporaryFolder();
  const dumps = join(place, "sovereigns");
  const { run, pass, space } = await startSpace([], { place, semantics: quick });
  await run((tx) => tx.put("P", "v", child("x", "sovereign")));
  await pass(499);
  expect(existsSync(dumps)).toBe(false);
  await pass(1);
  expect(readdirSync(dumps)).toHaveLength(1);
  expect(space.census()).toMatchObject({ live: 1, static: 0 });
  await (await startSpace([], { place })).run((tx) => tx.forget("P", "v"));
  expect(readdirSync(dumps)).toEqual([]);
  await pass(1);
  expect(space.census().live).toBe(0);
});

test("an idle sovereign mends its row in the store", async () => {
  const place = temporaryFolder();
  const { pass, store, repairs } = await startSpace([declare("v", "sovereign", "true value")], { place });
  alterOnDisk(place, "true value", "fake value");
  await pass(60_000);
  expect(repairs).toMatchObject([{ damaged: ["store"], source: "memory" }]);
  expect((await store.get("test", "v")).state.value).toBe('"true value"');
});

test("a sweep finds damage in values that nobody reads", async () => {
  const { pass, find, repairs } = await startSpace([declare("v", "hardened", "unread")]);
  flip(find("unread"), [2]);
  await pass(1);
  expect(repairs).toMatchObject([{ damaged: ["replica 3"], source: "replicas" }]);
});

test("memory goes back when most agents die, and moving the rest launders no damage", async () => {
  const { run, pass, space, find, repairs } = await startSpace([]);
  const names = Array.from({ length: 600 }, (_, index) => `n${index}`);
  const note = (name) => `${name} `.padEnd(2000, "x");
  const kept = names.filter((_, index) => index % 20 === 0);
  await run((tx) => Promise.all(names.map((name) => tx.put("P", name, child(note(name), "hardened")))));
  const full = space.census().mappedBytes;
  expect(full).toBeGreaterThan(600 * 2000 * 3);
  await run((tx) => Promise.all(names.filter((name) => !kept.includes(name)).map((name) => tx.retire("P", name))));
  flip(find(note("n40")), [0, 1, 2], 800);
  await pass(1);
  await pass(1);
  expect(space.census().mappedBytes).toBeLessThan(full / 15);
  expect(repairs).toMatchObject([{ address: "P.n40", source: "store" }]);
  for (const name of kept) expect(JSON.parse((await run((tx) => tx.get("P", name))).text)).toBe(note(name));
});

test("past its limits the space holds fewer children, and still finds them all", async () => {
  const { run, space } = await startSpace([], { limits: { awake: 8, awakeBytes: 1000, staticBytes: 20 * 80 } });
  for (let index = 0; index < 200; index++) await run((tx) => tx.put("P", `${index}`, child(`v${index}`, "verified")));
  const census = space.census();
  expect(census.live).toBeLessThanOrEqual(8);
  expect(census.static).toBeLessThanOrEqual(20);
  for (let index = 0; index < 200; index++)
    expect((await run((tx) => tx.get("P", `${index}`))).text).toBe(`"v${index}"`);
});

test("a few large values cannot stay awake past the limit", async () => {
  const { run, space } = await startSpace([], { limits: { awake: 8, awakeBytes: 1000, staticBytes: 2 ** 20 } });
  await run((tx) => tx.put("P", "a", child("x".repeat(998))));
  expect(space.census()).toMatchObject({ live: 1, static: 0 });
  await run((tx) => tx.put("P", "b", child("")));
  expect(space.census()).toMatchObject({ live: 0, static: 2 });
});

test("the host sweeps at the shortest gc_interval_ms of the program", async () => {
  const store = await storeAt();
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
  onTestFinished(() => vi.useRealTimers());
  const declarations = [declare("v", "let", 1, { semantics: semanticsWith({ "lifecycle.gc_interval_ms": 70 }) })];
  const space = openAgentSpace(store, { program: "test", declarations, semantics: quick });
  const sweep = vi.spyOn(space, "sweep");
  vi.advanceTimersByTime(209);
  await space.close();
  vi.advanceTimersByTime(1000);
  expect(sweep).toHaveBeenCalledTimes(2);
});

test("sovereigns that memory has no room for are dumped, dropped, and healed from their dumps", async () => {
  const place = temporaryFolder();
  const { space, run, pass, repairs } = await startSpace([], { place, limits: { sovereigns: 2 } });
  for (let n = 0; n < 6; n++) await run((tx) => tx.put("Deeds", `${n}`, child(`plot ${n}`, "sovereign")));
  await run((tx) => tx.get("Deeds", "0"));
  await pass(1);
  expect([space.census().live, readdirSync(join(place, "sovereigns")).length]).toEqual([2, 4]);
  alterOnDisk(place, "plot 1", "plot X");
  expect((await run((tx) => tx.get("Deeds", "1"))).text).toBe('"plot 1"');
  expect(repairs).toMatchObject([{ address: "Deeds.1", source: "dump" }]);
});

test.each([{ sovereigns: 2 }, { sovereignBytes: 18 }])(
  "with no sweep, sovereigns stay within 4 times %o",
  async (limits) => {
    const { space, run } = await startSpace([], { limits });
    const names = Array.from({ length: 30 }, (_, n) => `${10 + n}`);
    await run(async (tx) => {
      for (const name of names) await tx.put("Deeds", name, child(`plot ${name}`, "sovereign"));
    });
    const read = await run((tx) => Promise.all(names.map((name) => tx.get("Deeds", name))));
    expect(read.map(({ text }) => text)).toEqual(names.map((name) => `"plot ${name}"`));
    expect(space.census().live).toBe(8);
  },
);
