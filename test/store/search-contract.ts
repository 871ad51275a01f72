import { describe, expect, test } from "vitest";
import { NEEDLES, notes } from "../../bench/store/notes.ts";
import { SEARCH_LIMITS } from "../../src/host/search/search.ts";
import { commit, found, open, PROGRAM, put, sql, write } from "./support.ts";

export function filler(count) {
  return Object.fromEntries(notes(count).map((note, at) => [`A.note${at}`, note]));
}

export function searchContract(newPlace) {
  const fresh = async (options) => open(await newPlace(), options);

  describe("search", () => {
    test.for([
      { how: "a scan", scanLimit: undefined },
      { how: "the graph", scanLimit: 0 },
    ])("$how finds by meaning what shares no word", async ({ scanLimit }) => {
      const store = await fresh({ scanLimit });
      await put(store, { ...filler(150), ...Object.fromEntries(NEEDLES.map(({ note }, at) => [`A.n${at}`, note])) });
      const search = await store.searcher();
      await expect.poll(() => search.index(PROGRAM, true), { timeout: 30_000 }).toBe(0);
      for (const [at, { question }] of NEEDLES.entries()) expect((await found(store, question))[0]).toBe(`A.n${at}`);
    });

    test("a pronoun in common does not outrank the subject", async () => {
      const store = await fresh();
      await put(store, { "A.x": "Earns 80k a year", "A.y": "She paid 90 euros to repair her piano" });
      expect(await found(store, "What is her salary?")).toEqual(["A.x", "A.y"]);
    });

    test("a code is found exactly among its near twins, and an agent by its name", async () => {
      const store = await fresh();
      const tickets = Array.from({ length: 250 }, (_, at) => [`A.t${at}`, `Ticket ZX-${4300 + at} is open`]);
      await put(store, { ...Object.fromEntries(tickets), "A.max_stops": 12, "A.homeTown": { city: ["Graz"] } });
      expect((await found(store, "what is the state of zx-4411?"))[0]).toBe("A.t111");
      expect((await found(store, "how many stops at most"))[0]).toBe("A.max_stops");
      expect((await found(store, "GRAZ"))[0]).toBe("A.homeTown");
    });

    test("it follows writes, changes and deaths from another process at once", async () => {
      const place = await newPlace();
      const [writer, reader] = [await open(place), await open(place)];
      expect(await found(reader, "pets")).toEqual([]);
      await put(writer, { "A.x": "Owns a cat", "A.y": "Drives a van" });
      expect(await found(reader, "pets")).toEqual(["A.x", "A.y"]);
      await put(writer, { "A.x": "Files taxes late", "A.y": "Owns a hamster" });
      expect(await found(reader, "pets")).toEqual(["A.y", "A.x"]);
      await commit(writer, [{ address: "A.y", forget: false }]);
      expect(await found(reader, "hamster")).toEqual(["A.x"]);
    });

    test("it keeps to its scope and its program, and leaves out bookkeeping", async () => {
      const store = await fresh();
      await put(store, { "A.in.x": "tea", "A.in.deep.y": "coffee", "A.inner.z": "tea", "B.w": "tea" });
      await commit(store, [write("A.in.hidden", "tea", { unsearchable: true })]);
      await store.commit({ program: "another", actor: "tester", writes: [write("A.in.v", "tea")] });
      expect(await found(store, "tea", { scope: "A.in" })).toEqual(["A.in.x", "A.in.deep.y"]);
      expect(await found(store, "tea")).toHaveLength(4);
      expect(await found(store, "tea", { limit: 1 })).toHaveLength(1);
    });

    test("the end of a long value is found", async () => {
      const store = await fresh();
      await put(store, {
        ...filler(30),
        "A.long": `${notes(60, 2).join(". ")}.\n\n${"The puppy is a beagle. ".repeat(12)}`,
      });
      expect((await found(store, "What breed is their dog?"))[0]).toBe("A.long");
    });

    test("an altered value is reported, and not returned", async () => {
      const store = await fresh();
      await put(store, { "A.x": "Allergic to penicillin" });
      await found(store, "allergy");
      await sql(store, "UPDATE ledger SET body = replace(body, 'penicillin', 'nothing')");
      const result = await store.search({ program: PROGRAM, text: "allergy" });
      expect(result).toEqual({ hits: [], notes: [expect.stringContaining("A.x")] });
    });

    test("what is forgotten leaves every index", async () => {
      const store = await fresh();
      await put(store, { "A.x": "Allergic to penicillin" });
      await found(store, "allergy");
      await commit(store, [{ address: "A.x", forget: true }]);
      expect(await sql(store, "SELECT * FROM search_docs")).toEqual([]);
      const vectors = await sql(store, "SELECT vector FROM search_vectors");
      expect(vectors.filter(({ vector }) => [...vector].some(Boolean))).toEqual([]);
      expect(await found(store, "penicillin")).toEqual([]);
    });

    test("a query is only ever text, within its limits", async () => {
      const store = await fresh();
      await put(store, { "A.x": "東京タワー near the café" });
      const odd = [
        '" OR NEAR(a b) * ^ -',
        "'; --",
        "\0",
        "\ud800",
        "?",
        "東京",
        "CAFE",
        "x".repeat(SEARCH_LIMITS.characters),
      ];
      for (const text of odd) expect(await found(store, text)).toEqual(["A.x"]);
      expect(await found(store, "x", { limit: SEARCH_LIMITS.results })).toEqual(["A.x"]);
      await expect(found(store, "x".repeat(SEARCH_LIMITS.characters + 1))).rejects.toThrow("limit");
      await expect(found(store, "x", { limit: SEARCH_LIMITS.results + 1 })).rejects.toThrow("from 1 to");
      await expect(found(store, " ")).rejects.toThrow("no text");
    });
  });
}
