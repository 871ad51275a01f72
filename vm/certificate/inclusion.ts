import { hash } from "node:crypto";
import type { Premise } from "./format.ts";

const HASH_BYTES = 32;

/** The root that a premise's audit path leads to (RFC 9162, section 2.1.3.2), or undefined if the path is malformed. */
export function rootOf({ triple, index, path }: Premise, size: number): string | undefined {
  const [subject, property, object] = triple;
  // With no line break in the first two terms, no two triples have the same leaf.
  if (`${subject}${property}`.includes("\n") || !triple.every((term) => term.isWellFormed())) return undefined;
  if (!Number.isSafeInteger(size) || !Number.isSafeInteger(index) || index < 0 || index >= size) return undefined;
  const siblings = Buffer.from(path, "base64");
  const node = Buffer.allocUnsafe(1 + 2 * HASH_BYTES).fill(1);
  // A character for each byte, which costs far less to make than a buffer.
  let digest = hash("sha256", `\0${subject}\n${property}\n${object}`, "binary");
  let used = 0;
  for (let place = index, width = size; width > 1; place = Math.floor(place / 2), width = Math.ceil(width / 2)) {
    const isRight = place % 2 === 1;
    if (!isRight && place === width - 1) continue;
    if (used + HASH_BYTES > siblings.length) return undefined;
    const ownAt = isRight ? 1 + HASH_BYTES : 1;
    const siblingAt = isRight ? 1 : 1 + HASH_BYTES;
    for (let byte = 0; byte < HASH_BYTES; byte++) {
      node[ownAt + byte] = digest.charCodeAt(byte);
      node[siblingAt + byte] = siblings[used + byte];
    }
    digest = hash("sha256", node, "binary");
    used += HASH_BYTES;
  }
  return used === siblings.length ? Buffer.from(digest, "binary").toString("hex") : undefined;
}
