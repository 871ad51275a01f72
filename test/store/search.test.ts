import { join } from "node:path";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { notes } from "../../bench/store/notes.ts";
import { Embedder } from "../../src/host/search/embedder.ts";
import { keywordsOf } from "../../src/host/search/keywords.ts";
import { loadModel } from "../../src/host/search/model.ts";
import { MOST_PASSAGES, PASSAGE_TOKENS, WordPieces } from "../../src/host/search/word-pieces.ts";
import { SEARCHED_CHARACTERS } from "../../src/host/search/wording.ts";
import { sharedSidecar } from "../../src/host/sidecar/client.ts";
import { auditStore } from "../../src/host/store/audit.ts";
import { scratch } from "../support/cli.ts";
import { filler, searchContract } from "./search-contract.ts";
import { bytesIn, commit, found, open, PROGRAM, put, sql } from "./support.ts";

const newPlace = () => join(scratch(), "store");
searchContract(newPlace);

const model = loadModel(undefined);
const pieces = new WordPieces(model.vocabulary, true);

// The expected tokens and cosines are what the `tokenizers` library and ONNX Runtime give for the full-precision model.
test("text is cut as the model's own tokenizer cuts it", () => {
  expect(pieces.passages("Allergic to penicillin")).toEqual([[101, 27395, 2000, 7279, 28775, 21202, 102]]);
  expect(pieces.tokens("Café déjà-vu: naïve İstanbul, 東京タワー & $4.50 (über_cool) 😀")).toEqual([
    7668, 2139, 3900, 1011, 24728, 1024, 15743, 9960, 1010, 1879, 1755, 1709, 30262, 30265, 1004, 1002, 1018, 1012,
    2753, 1006, 19169, 1035, 4658, 1007, 100,
  ]);
});

test("cosines are those of the full-precision model", async () => {
  const expected = {
    "Allergic to penicillin": 0.341,
    "Avoid the motorway on Friday": 0.194,
    "The quarterly report is due in March": 0,
    "She takes the 8:15 train to work": 0.291,
  };
  const texts = ["Which medicine must she avoid?", ...Object.keys(expected)];
  const embedded = await new Embedder(sharedSidecar(), model).embed(texts, 2);
  const [question, ...vectors] = embedded.map(([vector]) => [...new Int8Array(vector)]);
  for (const [at, cosine] of Object.values(expected).entries()) {
    const product = vectors[at].reduce((sum, value, dimension) => sum + value * question[dimension], 0);
    expect(Math.abs(product / Math.hypot(...question) / Math.hypot(...vectors[at]) - cosine)).toBeLessThan(0.015);
  }
});

test("any text gives passages that fit the model, and keywords", async () => {
  const property = fc.property(fc.string({ unit: "binary", maxLength: 200 }), fc.nat(60), (text, times) => {
    const passages = pieces.passages(text.repeat(times));
    expect(passages.length).toBeLessThanOrEqual(MOST_PASSAGES);
    expect(Math.max(...passages.map((tokens) => tokens.length))).toBeLessThanOrEqual(PASSAGE_TOKENS);
    expect(keywordsOf(text).filter((word) => /^$|\s/.test(word))).toEqual([]);
  });
  await fc.assert(property, { seed: 1, numRuns: 100 });
  expect(keywordsOf("The Allergies, CAFÉS and baked")).toEqual(keywordsOf("allergy cafe baking"));
});

test("words are matched up to the limit on a value's length", async () => {
  const store = await open(":memory:");
  const padding = " ".repeat(SEARCHED_CHARACTERS - 4);
  await put(store, { "A.inside": `${padding}7431`, "A.past": `${padding} 7431` });
  const { hits } = await store.search({ program: PROGRAM, text: "7431" });
  expect(hits.filter(({ score }) => score > 0.7).map(({ record }) => record.address)).toEqual(["A.inside"]);
});

test("no byte of a forgotten value or its vector stays in the folder, while another process has it open", async () => {
  const place = newPlace();
  const [store, other] = [await open(place), await open(place)];
  const secretOf = (at, version) => `qzv${at}w${version}kxj`;
  const count = 120;
  const texts = notes(count);
  for (const version of [0, 1]) {
    const value = (at) => `${secretOf(at, version)} ${texts[at]}${" ".repeat((at % 7) ** 5)}${secretOf(at, version)}`;
    await put(store, Object.fromEntries(texts.map((_, at) => [`A.n${at}`, value(at)])));
    await found(other, "anything");
  }
  const vectors = await sql(store, "SELECT address, vector FROM search_vectors JOIN search_docs USING (version)");
  const order = texts.map((_, at) => (at * 49) % count);
  for (const at of order.slice(0, 100)) await commit(store, [{ address: `A.n${at}`, forget: true }]);

  const bytes = bytesIn(place);
  const kept = order.slice(100).sort();
  const left = (test) => order.filter(test).sort();
  for (const version of [0, 1]) expect(left((at) => bytes.includes(secretOf(at, version)))).toEqual(kept);
  const vectorOf = (at) => vectors.find(({ address }) => address === `A.n${at}`).vector;
  expect(left((at) => bytes.includes(vectorOf(at).subarray(0, 24)))).toEqual(kept);
  expect(await found(other, "anything", { limit: 100 })).toHaveLength(20);
  expect((await auditStore(store)).ok).toBe(true);
});

test("search goes on after the sidecar has stopped", async () => {
  const store = await open(newPlace());
  await put(store, { "A.x": "Owns a cat", "A.y": "Drives a van" });
  await found(store, "pets");
  sharedSidecar().close();
  expect(await store.search({ program: PROGRAM, text: "pets" })).toMatchObject({
    hits: [{ record: { address: "A.x" } }, {}],
    notes: [],
  });
});

test("a server embeds a backlog unasked", async () => {
  const store = await open(newPlace(), { indexInBackground: true });
  await put(store, filler(300));
  const embedded = async () => (await sql(store, "SELECT id FROM search_vectors")).length;
  expect(await embedded()).toBe(0);
  await expect.poll(embedded, { timeout: 30_000 }).toBe(300);
});

test("a folder that holds no usable model is named, and words still match if only its weights are bad", async () => {
  const config = JSON.stringify(model.config);
  const search = async (files) => {
    const store = await open(":memory:", { model: scratch(files) });
    await put(store, { "A.x": "Owns a cat" });
    return store.search({ program: PROGRAM, text: "cats" });
  };
  await expect(search({})).rejects.toThrow(/cannot use the model in .*config.json/);
  await expect(search({ "config.json": '{"model_type": "mpnet"}' })).rejects.toThrow("not a BERT model");
  expect(
    await search({ "config.json": config, "vocab.txt": model.vocabulary, "model.safetensors": "version lfs" }),
  ).toMatchObject({
    hits: [{ record: { address: "A.x" } }],
    notes: [expect.stringMatching(/words only.*not a safetensors file/)],
  });
});
