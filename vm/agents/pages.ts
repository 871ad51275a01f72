/** Cells start on multiples of this. */
export const CELL_ALIGN = 8;
export const DIGEST_BYTES = 32;

/** Read-only memory in one or more copies, each a mapping of its own. The layout is in asm/tardy.h. */
export interface Segment {
  /** How a read log names it. */
  readonly address: number;
  /** A view of a copy; the area after the last copy holds the digests. Writing through it ends the process. */
  area(index: number): Buffer;
  /** Adds cells, each padded to `CELL_ALIGN`, to every copy, and records their digests. */
  append(cells: Uint8Array, lengths: Uint32Array): void;
  /** Overwrites part of one area, to repair it. */
  patch(area: number, offset: number, bytes: Uint8Array): void;
  /** False if the system can only make the pages read-only. */
  seal(): boolean;
  /** Gives the memory back. Views of it then read as zeros. */
  release(): void;
}

/** Protected memory, as the host supplies it. */
export interface Pages {
  /** `digests` is the most cells that it may hold, or 0 to keep no digests. */
  segment(copies: number, capacity: number, digests: number): Segment;
  /** One copy, writable through its view until it is sealed. */
  draft(capacity: number): Segment;
  /** Checks a read log. Returns how many entries failed, and leaves their tags at its start. */
  checkReads(log: Segment, used: number): number;
}

export function padded(length: number): number {
  return (length + CELL_ALIGN - 1) & -CELL_ALIGN;
}
