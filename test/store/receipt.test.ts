import { createPublicKey, verify } from "node:crypto";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { receiptTool } from "../../src/engine/tools/receipt.ts";
import { RECEIPT_TYPE } from "../../vm/ledger/format.ts";
import { checkReceipt } from "../../vm/ledger/receipt-check.ts";
import { Refusal } from "../../vm/refusal.ts";
import { commit, entry, open, PROGRAM, put, write } from "./support.ts";

async function issued() {
  const store = await open(":memory:");
  await put(store, { a: "one", b: "two", c: "three" });
  return { store, key: store.signer.publicKey, receipt: await store.receipt(2) };
}

/** The receipt with another payload, as the key's holder could make it. */
function signedAgain(store, receipt, edit) {
  const payload = JSON.parse(Buffer.from(receipt.payload, "base64"));
  edit(payload);
  const bytes = Buffer.from(JSON.stringify(payload));
  const sig = store.signer.sign(RECEIPT_TYPE, bytes).toString("base64");
  return { ...receipt, payload: bytes.toString("base64"), signatures: [{ sig }] };
}

async function failedCheck(receipt, trust) {
  return (await checkReceipt(receipt, trust)).checks.find(({ status }) => status === "fail");
}

test("the envelope is plain DSSE", async () => {
  const { key, receipt } = await issued();
  const payload = Buffer.from(receipt.payload, "base64");
  const signed = `DSSEv1 ${receipt.payloadType.length} ${receipt.payloadType} ${payload.length} ${payload}`;
  const jwk = { kty: "OKP", crv: "Ed25519", x: Buffer.from(key, "hex").toString("base64url") };
  const signature = Buffer.from(receipt.signatures[0].sig, "base64");
  expect(verify(null, Buffer.from(signed), createPublicKey({ key: jwk, format: "jwk" }), signature)).toBe(true);
});

test("only the trusted key makes it valid", async () => {
  const [{ key, receipt }, other] = [await issued(), await issued()];
  const results = await Promise.all([{ key }, { key: other.key }, {}].map((trust) => checkReceipt(receipt, trust)));
  expect(results.map(({ result }) => result)).toEqual(["valid", "invalid", "untrusted"]);
  expect(results[1].entry).toBeUndefined();
});

test("no flipped bit of the payload or signature passes", async () => {
  const { key, receipt } = await issued();
  const flip = (text, at) => {
    const bytes = Buffer.from(text, "base64");
    bytes[(at >> 3) % bytes.length] ^= 1 << (at & 7);
    return bytes.toString("base64");
  };
  const property = fc.asyncProperty(fc.nat(8000), fc.boolean(), async (at, inPayload) => {
    const altered = inPayload
      ? { payload: flip(receipt.payload, at) }
      : { signatures: [{ sig: flip(receipt.signatures[0].sig, at) }] };
    expect((await checkReceipt({ ...receipt, ...altered }, { key })).result).toBe("invalid");
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

test.for([
  { check: "content", edit: ({ content }) => Object.assign(content, { body: content.body.replace("two", "six") }) },
  { check: "inclusion", edit: ({ entry }) => Object.assign(entry, { actor: "another" }) },
  { check: "inclusion", edit: ({ entry }) => Object.assign(entry, { seq: 1 }) },
  { check: "inclusion", edit: ({ proof }) => proof.reverse() },
  { check: "checkpoint", edit: ({ checkpoint }) => Object.assign(checkpoint, { size: 4 }) },
  { check: "format", edit: (payload) => Object.assign(payload, { proof: "none" }) },
])("a well-signed envelope still fails the $check check", async ({ check, edit }) => {
  const { store, key, receipt } = await issued();
  expect(await failedCheck(signedAgain(store, receipt, edit), { key })).toMatchObject({ check });
});

test("a newer format is refused, and arbitrary JSON is refused or invalid", async () => {
  const { store, key, receipt } = await issued();
  const newer = signedAgain(store, receipt, (payload) => Object.assign(payload, { format: 2 }));
  await expect(checkReceipt(newer, { key })).rejects.toThrow("format 2");
  const wrapped = fc.json().map((text) => ({ ...receipt, payload: Buffer.from(text).toString("base64") }));
  const property = fc.asyncProperty(fc.oneof(fc.jsonValue(), wrapped), async (value) => {
    const outcome = await checkReceipt(value, {}).catch((error) => error);
    expect(outcome instanceof Refusal || outcome.result === "invalid").toBe(true);
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

test("the store's word alone makes no value sovereign and no verdict Proven", async () => {
  const { store, key, receipt } = await issued();
  await commit(store, [write("d", "four", { tier: "sovereign" })]);
  const proven = { verdict: "grounded", strength: "Proven", graph_digest: "0".repeat(64), triples: [] };
  await store.append([entry("verdict", "v", proven), entry("verdict", "v", { ...proven, certificates: [{}] })]);
  expect(await failedCheck(await store.receipt(4), { key })).toMatchObject({ check: "quorum" });
  expect(await failedCheck(await store.receipt(5), { key })).toMatchObject({ check: "proof" });
  expect(await failedCheck(await store.receipt(6), { key })).toMatchObject({ check: "proof" });
  expect(await failedCheck(receipt, { key, witnesses: [key] })).toMatchObject({ check: "quorum" });
});

test("the tool gives receipts for its own program's values and verdicts, and nothing else", async () => {
  const { store } = await issued();
  const own = { program: PROGRAM };
  await store.append([
    entry("verdict", "v", {}, own),
    entry("task", "t", {}, own),
    entry("verdict", "v", {}, { program: "x" }),
  ]);
  const versionOf = async (name) => (await store.get(PROGRAM, name))?.version ?? 0;
  const tool = receiptTool({ program: PROGRAM, store: async () => store, versionOf });
  const ask = (args) => tool.run(args, { name: "tester", via: "test" });
  expect((await ask({ name: "b" })).data.receipt).toEqual(await store.receipt(2));
  expect([(await ask({})).data.entry, (await ask({ entry: 1 })).data.entry]).toEqual([4, 1]);
  for (const args of [{ entry: 5 }, { entry: 6 }, { entry: 99 }, { name: "z" }])
    await expect(ask(args)).rejects.toThrow(Refusal);
});
