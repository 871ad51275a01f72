import { createPrivateKey, createPublicKey, hash, type KeyObject, sign, verify } from "node:crypto";
import type { Primitives } from "./statements.ts";

/** RFC 8410's wrapping of a 32-byte Ed25519 seed. */
const PKCS8_PREFIX = "302e020100300506032b657004220420";

export interface ReplicaKey {
  readonly publicKey: string;
  sign(message: Uint8Array): string;
}

export function replicaKey(seed: Uint8Array): ReplicaKey {
  const der = Buffer.concat([Buffer.from(PKCS8_PREFIX, "hex"), seed]);
  const secret = createPrivateKey({ key: der, format: "der", type: "pkcs8" });
  return {
    publicKey: Buffer.from(createPublicKey(secret).export({ format: "jwk" }).x as string, "base64url").toString("hex"),
    sign: (message) => sign(null, message, secret).toString("hex"),
  };
}

function publicKeyFrom(hex: string): KeyObject {
  const x = Buffer.from(hex, "hex").toString("base64url");
  return createPublicKey({ key: { kty: "OKP", crv: "Ed25519", x }, format: "jwk" });
}

export const nodePrimitives: Primitives = {
  sha256: (text) => hash("sha256", text),
  verify: (key, message, signature) => verify(null, message, publicKeyFrom(key), Buffer.from(signature, "hex")),
};
