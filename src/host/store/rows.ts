import { hash, randomUUID } from "node:crypto";
import { Damaged, type Entry } from "../../../vm/ledger/contract.ts";
import { type Header, leafText, saltedBody } from "../../../vm/ledger/format.ts";
import { Frontier } from "../../../vm/ledger/merkle.ts";
import type { StoreKey } from "./key.ts";

/** A row of the ledger table, without the tree's nodes. */
export interface LedgerRow extends Header {
  readonly mac: string;
  readonly salt: string;
  readonly body: string;
}

export const ROW_COLUMNS = "seq, time, kind, program, subject, actor, digest, mac, salt, body";

/** As long as a real salt, so that erasing never moves a row. */
export const ERASED_SALT = "-".repeat(36);

export function sha256(bytes: Uint8Array | string): Buffer {
  return hash("sha256", bytes, "buffer");
}

export function emptyTree(): Frontier {
  return new Frontier(sha256);
}

export function hashOfLeaf(leaf: string): Buffer {
  return sha256(`\0${leaf}`);
}

export function saltAndDigest(body: string): { salt: string; digest: string } {
  const salt = randomUUID();
  return { salt, digest: hash("sha256", saltedBody(salt, body)) };
}

/** The tag covers whether the body is there, so that only the key's holder can pass a removal off as forgetting. */
export function macOf(key: StoreKey, leaf: string, erased: boolean): string {
  return key.mac(erased ? `erased ${leaf}` : leaf);
}

export function isErased(row: Pick<LedgerRow, "salt">): boolean {
  return row.salt === ERASED_SALT;
}

/** What is wrong with a row, if anything. */
export function faultIn(key: StoreKey, row: LedgerRow, leaf = leafText(row)): string | undefined {
  const erased = isErased(row);
  if (row.mac !== macOf(key, leaf, erased)) return "was not written with this store's key";
  const intact = erased
    ? String(row.body).trim() === ""
    : row.digest === hash("sha256", saltedBody(row.salt, row.body));
  return intact ? undefined : "has content that does not match its digest";
}

export function authenticate(key: StoreKey, row: LedgerRow): void {
  const fault = faultIn(key, row);
  if (fault) throw new Damaged(`the store was altered: entry ${row.seq} (${row.subject}) ${fault}`, row.seq);
}

export function headerOf({ seq, time, kind, program, subject, actor, digest }: Header): Header {
  return { seq, time, kind, program, subject, actor, digest };
}

export function entryOf<Body>(key: StoreKey, row: LedgerRow): Entry<Body> {
  authenticate(key, row);
  const { seq, time, kind, program, subject, actor, digest } = row;
  return { seq, time, kind, program, subject, actor, digest, body: isErased(row) ? undefined : JSON.parse(row.body) };
}
