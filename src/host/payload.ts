// A compiled program is a copy of the executable with this after it:
//   parts | manifest (JSON) | SHA-256 of the manifest (32) | its length (4) | format (4) | "TARDYEXE"
import { hash } from "node:crypto";
import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { isSea } from "node:sea";
import { Refusal } from "../../vm/refusal.ts";

const FORMAT = 1;
const MAGIC = "TARDYEXE";
const TRAILER_BYTES = 48;

interface Part {
  readonly size: number;
  readonly sha256: string;
}

export interface Payload<Manifest = unknown> {
  readonly manifest: Manifest;
  /** The part's bytes, checked against their digest. */
  part(index: number): Buffer;
}

/** What to append to the executable. */
export function encodePayload(manifest: unknown, contents: readonly Uint8Array[]): Uint8Array[] {
  const parts: Part[] = contents.map((bytes) => ({ size: bytes.length, sha256: hash("sha256", bytes) }));
  const index = Buffer.from(JSON.stringify({ manifest, parts }));
  const trailer = Buffer.alloc(TRAILER_BYTES);
  hash("sha256", index, "buffer").copy(trailer);
  trailer.writeUInt32LE(index.length, 32);
  trailer.writeUInt32LE(FORMAT, 36);
  trailer.write(MAGIC, 40, "latin1");
  return [...contents, index, trailer];
}

/** The program inside the running executable, if it has one. */
export function readPayload(): Payload | undefined {
  if (!isSea()) return undefined;
  const path = process.execPath;
  const file = openSync(path, "r");
  const indexEnd = fstatSync(file).size - TRAILER_BYTES;
  const damaged = (): Refusal => new Refusal(`the program inside ${path} has been altered or damaged`, 1);
  const read = (start: number, size: number): Buffer => {
    if (start < 0) throw damaged();
    const bytes = Buffer.allocUnsafe(size);
    if (readSync(file, bytes, 0, size, start) !== size) throw damaged();
    return bytes;
  };
  const trailer = read(indexEnd, TRAILER_BYTES);
  if (trailer.toString("latin1", 40) !== MAGIC) {
    closeSync(file);
    return undefined;
  }
  const format = trailer.readUInt32LE(36);
  if (format !== FORMAT) throw new Refusal(`${path} holds a program in format ${format}; this version reads ${FORMAT}`);
  const indexStart = indexEnd - trailer.readUInt32LE(32);
  const index = read(indexStart, indexEnd - indexStart);
  if (!hash("sha256", index, "buffer").equals(trailer.subarray(0, 32))) throw damaged();
  const { manifest, parts }: { manifest: unknown; parts: Part[] } = JSON.parse(index.toString());
  const starts = parts.map(() => indexStart);
  for (let at = parts.length - 1; at >= 0; at--) starts[at] = (starts[at + 1] ?? indexStart) - parts[at].size;
  // The file stays open, so an upgrade that replaces it cannot mix two programs.
  return {
    manifest,
    part(wanted: number): Buffer {
      const { size, sha256 } = parts[wanted];
      const bytes = read(starts[wanted], size);
      if (hash("sha256", bytes) !== sha256) throw damaged();
      return bytes;
    },
  };
}
