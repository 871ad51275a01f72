// Checks a receipt with no store. Its hashes and signatures come from other libraries than the signer's.
import { etc, hashes, verify } from "@noble/ed25519";
import { createSHA256, createSHA512 } from "hash-wasm";
import { Refusal } from "../refusal.ts";
import type { Checkpoint, Entry } from "./contract.ts";
import {
  CHECKPOINT_FORMAT,
  CHECKPOINT_TYPE,
  checkpointBytes,
  leafText,
  RECEIPT_FORMAT,
  RECEIPT_TYPE,
  saltedBody,
  signedBytes,
} from "./format.ts";
import { leafHash, provesInclusion, type Sha256 } from "./merkle.ts";
import { checkContent, type Finding } from "./receipt-content.ts";
import { envelopeShape, parseJson, payloadShape, refuseNewer } from "./shapes.ts";

export interface Trust {
  /** The store's public key, in hex. Without it, a receipt can only be found consistent with the key that it names. */
  readonly key?: string;
  /** Witnesses' keys, a quorum of which must have sealed a sovereign. */
  readonly witnesses?: readonly string[];
}

export interface ReceiptReport {
  /** `untrusted`: every check held, but under a key that nobody vouched for. */
  readonly result: "valid" | "invalid" | "untrusted";
  readonly checks: readonly Finding[];
  /** Present unless the receipt is invalid. */
  readonly entry?: Entry;
  readonly checkpoint?: Checkpoint;
}

const utf8 = (text: string): Uint8Array => new TextEncoder().encode(text);

/** DSSE allows either alphabet. Anything else decodes to nothing, which no signature matches. */
function fromBase64(text: string): Uint8Array {
  try {
    const binary = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
    return new Uint8Array(binary.length).map((_, at) => binary.charCodeAt(at));
  } catch {
    return new Uint8Array();
  }
}

function isSigned(key: string, type: string, payload: Uint8Array, signature: Uint8Array): boolean {
  // `zip215: false` is the strict verification of RFC 8032 §5.1.7.
  return (
    signature.length === 64 && verify(signature, signedBytes(type, payload), etc.hexToBytes(key), { zip215: false })
  );
}

async function startHashes(): Promise<Sha256> {
  const [sha256, sha512] = await Promise.all([createSHA256(), createSHA512()]);
  hashes.sha512 ??= (message) => sha512.init().update(message).digest("binary") as Uint8Array<ArrayBuffer>;
  return (bytes) => sha256.init().update(bytes).digest("binary");
}

/** Throws a `Refusal` for what is no receipt at all, or one of a newer format. */
export async function checkReceipt(receipt: unknown, trust: Trust): Promise<ReceiptReport> {
  const envelope = envelopeShape.safeParse(receipt).data;
  if (!envelope) throw new Refusal("this is not a receipt: it needs payloadType, payload and signatures");
  const sha256 = await startHashes();
  const checks: Finding[] = [];
  const holds = (check: string, passed: boolean, otherwise: string): boolean => {
    checks.push(passed ? { check, status: "pass" } : { check, status: "fail", detail: otherwise });
    return passed;
  };
  const invalid: ReceiptReport = { result: "invalid", checks };

  const bytes = fromBase64(envelope.payload);
  const json = parseJson(new TextDecoder().decode(bytes));
  const payload = payloadShape.safeParse(json).data;
  const key = trust.key ?? payload?.checkpoint.publicKey;
  const signed =
    key !== undefined &&
    envelope.payloadType === RECEIPT_TYPE &&
    envelope.signatures.some(({ sig }) => isSigned(key, RECEIPT_TYPE, bytes, fromBase64(sig)));
  // With a trusted key, a payload is believed about its own format only once it is known to be signed.
  if (signed || !trust.key) refuseNewer("receipt", json, RECEIPT_FORMAT);
  if (!holds("signature", signed, "the receipt was altered, or was signed by another key")) return invalid;
  if (!holds("format", payload?.format === RECEIPT_FORMAT, "the payload is malformed") || !payload || !key)
    return invalid;

  const { entry, content, proof, checkpoint } = payload;
  refuseNewer("checkpoint", checkpoint, CHECKPOINT_FORMAT);
  const checkpointSigned =
    checkpoint.publicKey === key &&
    isSigned(key, CHECKPOINT_TYPE, checkpointBytes(checkpoint), etc.hexToBytes(checkpoint.signature));
  if (!holds("checkpoint", checkpointSigned, "the checkpoint is not signed by the key")) return invalid;

  const leaf = { index: entry.seq - 1, hash: leafHash(sha256, utf8(leafText(entry))) };
  const head = { size: checkpoint.size, root: etc.hexToBytes(checkpoint.root) };
  const included = provesInclusion(sha256, leaf, head, proof.map(etc.hexToBytes));
  if (!holds("inclusion", included, "the proof does not lead from the entry to the checkpoint")) return invalid;

  const digestOf = (text: string): string => etc.bytesToHex(sha256(utf8(text)));
  const body = content && parseJson(content.body);
  if (content) {
    const matches = body !== undefined && digestOf(saltedBody(content.salt, content.body)) === entry.digest;
    if (!holds("content", matches, "the content does not match the entry's digest")) return invalid;
  } else {
    checks.push({ check: "content", status: "not-applicable", detail: "it was forgotten; only its digest remains" });
  }
  checks.push(...(await checkContent({ ...entry, body }, { key, witnesses: trust.witnesses, digestOf })));
  if (checks.some(({ status }) => status === "fail")) return invalid;
  return { result: trust.key ? "valid" : "untrusted", checks, entry: { ...entry, body }, checkpoint };
}
