import { type Pages, padded, type Segment } from "./pages.ts";

const LOG_BYTES = 256 * 1024;
/** `tardy_read` in asm/tardy.h. */
const HEADER_BYTES = 24;
const MOST_ENTRIES = Math.ceil(LOG_BYTES / HEADER_BYTES);
/** Below this, a loop beats the call that `Buffer.copy` makes. */
const SHORT_COPY_BYTES = 64;

const NO_BYTES = Buffer.alloc(0);

/**
 * The bytes that were read from checked cells, kept until C has hashed them. Checking this copy, and not the pages,
 * also catches a value that was altered and put back in between.
 */
export class ReadLog {
  bytes: Buffer = NO_BYTES;
  numbers: Float64Array = new Float64Array(0);
  #words: Uint32Array = new Uint32Array(0);
  #segment: Segment | undefined;
  #used = 0;
  #count = 0;
  /** By entry: its cell, and where its bytes start. */
  #cells = new Uint32Array(0);
  #starts = new Uint32Array(0);
  readonly #pages: Pages;
  readonly #onFailure: (cell: number) => void;

  constructor(pages: Pages, onFailure: (cell: number) => void) {
    this.#pages = pages;
    this.#onFailure = onFailure;
  }

  /** Whether an entry is a read of this cell that has not been checked yet. */
  holds(entry: number, cell: number): boolean {
    return entry < this.#count && this.#cells[entry] === cell;
  }

  /** Where in `bytes` an entry's copy of the value lies. */
  startOf(entry: number): number {
    return this.#starts[entry];
  }

  /** Starts an entry and returns its number, which fits in 16 bits. The caller must copy in what it read. */
  add(segment: number, offset: number, length: number, index: number, cell: number): number {
    const size = HEADER_BYTES + padded(length);
    if (this.#used + size > LOG_BYTES || !this.#segment) this.#makeRoom(size);
    const at = this.#used;
    const words = this.#words;
    const word = at >> 2;
    this.numbers[at >> 3] = segment;
    words[word + 2] = offset;
    words[word + 3] = length;
    words[word + 4] = index;
    words[word + 5] = cell;
    this.#used = at + size;
    this.#cells[this.#count] = cell;
    this.#starts[this.#count] = at + HEADER_BYTES;
    return this.#count++;
  }

  copyIn(at: number, source: Uint32Array, offset: number, length: number): void {
    const [to, from, count] = [at >> 2, offset >> 2, (length + 3) >> 2];
    const words = this.#words;
    if (length > SHORT_COPY_BYTES) words.set(source.subarray(from, from + count), to);
    else for (let word = 0; word < count; word++) words[to + word] = source[from + word];
  }

  check(): void {
    if (this.#used === 0 || !this.#segment) return;
    const failures = this.#pages.checkReads(this.#segment, this.#used);
    this.#used = 0;
    this.#count = 0;
    for (let failure = 0; failure < failures; failure++) this.#onFailure(this.#words[failure]);
  }

  /** Gives back the room that one large value took. */
  shrink(): void {
    if (this.bytes.length > LOG_BYTES) this.release();
  }

  release(): void {
    this.check();
    this.#segment?.release();
    this.#segment = undefined;
    this.bytes = NO_BYTES;
  }

  #makeRoom(size: number): void {
    this.check();
    if (size <= this.bytes.length) return;
    this.release();
    this.#segment = this.#pages.draft(Math.max(LOG_BYTES, size));
    const bytes = this.#segment.area(0);
    this.bytes = bytes;
    this.#cells = new Uint32Array(MOST_ENTRIES);
    this.#starts = new Uint32Array(MOST_ENTRIES);
    this.numbers = new Float64Array(bytes.buffer, bytes.byteOffset, bytes.length >> 3);
    this.#words = new Uint32Array(bytes.buffer, bytes.byteOffset, bytes.length >> 2);
  }
}
