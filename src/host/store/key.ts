import {
  createHmac,
  createPrivateKey,
  createPublicKey,
  createSecretKey,
  generateKeyPairSync,
  type KeyObject,
  sign,
  verify,
} from "node:crypto";
import { readFileSync, statSync } from "node:fs";
import type { Signer } from "../../../vm/ledger/contract.ts";
import { signedBytes } from "../../../vm/ledger/format.ts";
import { messageOf, Refusal } from "../../../vm/refusal.ts";

/** The one secret of a store. It signs checkpoints and receipts, and authenticates each row. */
export class StoreKey implements Signer {
  readonly publicKey: string;
  readonly #private: KeyObject;
  readonly #public: KeyObject;
  readonly #seed: Buffer;
  readonly #rowKey: KeyObject;

  /** `text` is a JSON Web Key (RFC 8037). */
  constructor(text: string) {
    this.#private = createPrivateKey({ key: JSON.parse(text), format: "jwk" });
    if (this.#private.asymmetricKeyType !== "ed25519") throw new Error("not Ed25519");
    this.#public = createPublicKey(this.#private);
    const { d = "", x = "" } = this.#private.export({ format: "jwk" });
    this.#seed = Buffer.from(d, "base64url");
    this.publicKey = Buffer.from(x, "base64url").toString("hex");
    this.#rowKey = createSecretKey(createHmac("sha256", this.#seed).update("rows").digest());
  }

  static generate(): StoreKey {
    return new StoreKey(JSON.stringify(generateKeyPairSync("ed25519").privateKey.export({ format: "jwk" })));
  }

  /** The secret itself, to be saved. */
  reveal(): string {
    return JSON.stringify(this.#private.export({ format: "jwk" }));
  }

  sign(purpose: string, payload: Uint8Array): Buffer {
    return sign(null, signedBytes(purpose, payload), this.#private);
  }

  verify(purpose: string, payload: Uint8Array, signature: Uint8Array): boolean {
    return verify(null, signedBytes(purpose, payload), this.#public, signature);
  }

  derive(label: string): Buffer {
    return createHmac("sha256", this.#seed).update(`derived ${label}`).digest();
  }

  /** A 132-bit tag, which costs a hundredth of a signature. */
  mac(text: string): string {
    return createHmac("sha256", this.#rowKey).update(text).digest("base64").slice(0, 22);
  }
}

export function readKeyFile(path: string): StoreKey {
  let text: string;
  try {
    text = readFileSync(path, "utf8");
  } catch (error) {
    throw new Refusal(`cannot read the store's key: ${messageOf(error)}. Restore it, or set TARDYGRADA_KEY_FILE`);
  }
  if (process.platform !== "win32" && statSync(path).mode & 0o077) {
    throw new Refusal(`the store's key is open to other users. Run: chmod 600 ${path}`);
  }
  try {
    return new StoreKey(text);
  } catch {
    // The parser's message could quote the secret.
    throw new Refusal(`${path} is not an Ed25519 JSON Web Key`);
  }
}
