/**
 * A registry is static files:
 *
 *     NAME/index.json       the module's versions and their digests, signed by its publisher
 *     NAME/DIGEST.json.gz   one version's files
 */
import { createPublicKey, verify } from "node:crypto";
import { gunzipSync, gzipSync } from "node:zlib";
import { z } from "zod";
import type { Signer } from "../../vm/ledger/contract.ts";
import { signedBytes } from "../../vm/ledger/format.ts";
import { messageOf, Refusal } from "../../vm/refusal.ts";
import { HEX_256 } from "./lock.ts";
import { escapes, PACKAGE_LIMITS, type Package, parseJson, tooLarge } from "./package.ts";

export const INDEX_FORMAT = 1;
/** Base64 takes four bytes for three, and the names take some more. */
export const MAX_ARCHIVE_BYTES = PACKAGE_LIMITS.bytes * 1.4;
const PURPOSE = "application/vnd.tardygrada.index+json";

const INDEX = z.object({
  format: z.int(),
  name: z.string(),
  publisher: HEX_256,
  versions: z.record(z.string(), HEX_256),
  signature: z.hex(),
});
export type Index = Pick<z.infer<typeof INDEX>, "name" | "publisher" | "versions">;

export function indexPath(name: string): string {
  return `${name}/index.json`;
}

export function archivePath(name: string, digest: string): string {
  return `${name}/${digest}.json.gz`;
}

function signedPart({ name, publisher, versions }: Index): Buffer {
  return Buffer.from(JSON.stringify([INDEX_FORMAT, name, publisher, Object.entries(versions).sort()]));
}

export function signIndex(name: string, versions: Index["versions"], signer: Signer): string {
  const index = { name, publisher: signer.publicKey, versions };
  const signature = Buffer.from(signer.sign(PURPOSE, signedPart(index))).toString("hex");
  return `${JSON.stringify({ format: INDEX_FORMAT, ...index, signature }, null, 2)}\n`;
}

/** The index, if the key that it names has signed it. Whether to trust that key is the lock file's matter. */
export function readIndex(bytes: Uint8Array, name: string): Index {
  const { format } = parseJson(bytes, INDEX.pick({ format: true }), indexPath(name));
  if (format !== INDEX_FORMAT)
    throw new Refusal(`${indexPath(name)} is in format ${format}, and this release reads format ${INDEX_FORMAT}`);
  const index = parseJson(bytes, INDEX, indexPath(name));
  const key = createPublicKey({
    key: { kty: "OKP", crv: "Ed25519", x: Buffer.from(index.publisher, "hex").toString("base64url") },
    format: "jwk",
  });
  if (
    index.name === name &&
    verify(null, signedBytes(PURPOSE, signedPart(index)), key, Buffer.from(index.signature, "hex"))
  )
    return index;
  throw new Refusal(`the registry's index of ${name} was altered: its signature does not hold`, 1);
}

export function packArchive(files: Package): Buffer {
  return gzipSync(JSON.stringify([...files].map(([name, bytes]) => [name, bytes.toString("base64")])));
}

export function unpackArchive(archive: Uint8Array, name: string): Package {
  let json: Buffer;
  try {
    json = gunzipSync(archive, { maxOutputLength: Math.floor(MAX_ARCHIVE_BYTES) });
  } catch (error) {
    throw new Refusal(`${name} was altered: ${messageOf(error)}`, 1);
  }
  const entries = parseJson(json, z.array(z.tuple([z.string().min(1), z.string()])), name);
  if (entries.length > PACKAGE_LIMITS.files + 1) throw tooLarge();
  const stray = entries.find(([path]) => escapes(path) || /[\0:]/.test(path));
  if (stray) throw new Refusal(`"${stray[0]}" in ${name} escapes its package`, 1);
  return new Map(entries.map(([path, content]) => [path, Buffer.from(content, "base64")]));
}
