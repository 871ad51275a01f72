import type { DataType, JsExternal } from "ffi-rs";
import { loadFfi } from "../ffi.ts";
import { runnablePath } from "../unpack.ts";

/** asm/tardy.h. A segment is its address, which always fits in a double. */
export interface Library {
  sha256_best(): number;
  sha256_use(engine: number): number;
  sha256(messages: Uint8Array, length: number, count: number, digests: Uint8Array): void;
  segment_new(copies: number, capacity: number, digests: number): number;
  segment_draft(capacity: number): number;
  segment_area(segment: number, area: number): JsExternal;
  segment_append(segment: number, cells: Uint8Array, lengths: Uint8Array, count: number): number;
  segment_patch(segment: number, area: number, offset: number, bytes: Uint8Array, length: number): number;
  segment_seal(segment: number): number;
  segment_discard(segment: number): void;
  segment_free(segment: number): void;
  check_reads(log: number, used: number): number;
}

export interface Native extends Library {
  /** A view of native memory that copies nothing. */
  view(start: JsExternal, length: number): Buffer;
}

const HANDLE = "tardy";
let native: Native | undefined;

export function libraryName(): string {
  if (process.platform === "win32") return "tardy.dll";
  return process.platform === "darwin" ? "libtardy.dylib" : "libtardy.so";
}

export function loadNative(): Native {
  native ??= bind();
  return native;
}

function bind(): Native {
  const ffi = loadFfi();
  const { I32, I64, U8Array, External, Void } = ffi.DataType;
  const signatures: Record<keyof Library, [result: DataType, ...parameters: DataType[]]> = {
    sha256_best: [I32],
    sha256_use: [I32, I32],
    sha256: [Void, U8Array, I32, I32, U8Array],
    segment_new: [I64, I32, I32, I32],
    segment_draft: [I64, I32],
    segment_area: [External, I64, I32],
    segment_append: [I32, I64, U8Array, U8Array, I32],
    segment_patch: [I32, I64, I32, I32, U8Array, I32],
    segment_seal: [I32, I64],
    segment_discard: [Void, I64],
    segment_free: [Void, I64],
    check_reads: [I32, I64, I32],
  };
  ffi.open({ library: HANDLE, path: runnablePath(libraryName()) });
  const functions = Object.entries(signatures).map(([name, [retType, ...paramsType]]) => {
    const funcName = `tardy_${name}`;
    return [
      name,
      (...paramsValue: unknown[]) => ffi.load({ library: HANDLE, funcName, retType, paramsType, paramsValue }),
    ];
  });
  return { ...Object.fromEntries(functions), view: ffi.createExternalBuffer };
}
