import { etc, hashes, verify } from "@noble/ed25519";
import { createSHA256, createSHA512 } from "hash-wasm";
import { type Expectation, objectionToCertificate } from "./certificate.ts";
import type { Primitives } from "./statements.ts";

/** Hashing and strict RFC 8032 verification that share no code with the signer. */
export async function independentPrimitives(): Promise<Primitives> {
  const [sha256, sha512] = await Promise.all([createSHA256(), createSHA512()]);
  hashes.sha512 ??= (message) => sha512.init().update(message).digest("binary") as Uint8Array<ArrayBuffer>;
  return {
    sha256: (text) => sha256.init().update(text).digest(),
    verify: (key, message, signature) =>
      verify(etc.hexToBytes(signature), message, etc.hexToBytes(key), { zip215: false }),
  };
}

/** The check that needs no store: why the certificate does not hold, or undefined if it does. */
export async function checkQuorumCertificate(value: unknown, expected: Expectation): Promise<string | undefined> {
  return objectionToCertificate(value, expected, await independentPrimitives());
}
