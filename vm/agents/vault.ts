import { hash } from "node:crypto";
import { Arena, type Block, type CellValue, type Protection } from "./arena.ts";
import { DIGEST_BYTES, type Pages, padded } from "./pages.ts";
import { ReadLog } from "./read-log.ts";

export const NO_CELL = -1;

/** How much one sweep hashes. */
const SCRUB_BYTES = 2 * 2 ** 20;
const HASH_BLOCK_BYTES = 64;

/** The columns of one cell's row in `Vault.#rows`. */
const OFFSET = 0;
const LENGTH = 1;
const INDEX = 2;
/** Where its last read lies in the log. */
const LOGGED_AT = 3;
const ROW = 4;

export function grown<T extends Uint32Array | Float64Array>(array: T, length: number): T {
  if (length <= array.length) return array;
  const larger = new (array.constructor as new (length: number) => T)(Math.max(64, Math.ceil(length * 1.5)));
  larger.set(array);
  return larger;
}

/** Values in protected pages. A cell is a small integer that stays the same when compaction moves its bytes. */
export class Vault {
  /** Cells that failed a check and await repair. */
  readonly failed = new Set<number>();
  /** Grows with every failure. A request that saw it grow may have read bad bytes. */
  failures = 0;
  /** Of the cells that have an owner, in all their copies. */
  heldBytes = 0;
  readonly #arena: Arena;
  readonly #log: ReadLog;
  readonly #blocks: (Block | undefined)[] = [];
  readonly #decoded: (string | undefined)[] = [];
  readonly #free: number[] = [];
  #scrubbed = 0;
  #rows = new Uint32Array(0);
  /** The round of the log in which each cell was last read. */
  #rounds = new Float64Array(0);

  constructor(pages: Pages) {
    this.#arena = new Arena(pages);
    this.#log = new ReadLog(pages, (cell) => this.condemn(cell));
  }

  get mappedBytes(): number {
    return this.#arena.blocks.values().reduce((sum, block) => sum + block.mappedBytes, 0);
  }

  add(protection: Protection, values: readonly CellValue[]): number[] {
    const cells: number[] = [];
    this.#arena.place(protection, values, (_, block, offset, length, index) => {
      const cell = this.#free.pop() ?? this.#newCell();
      this.#locate(cell, block, offset, length, index);
      this.heldBytes += length * protection.copies;
      cells.push(cell);
    });
    return cells;
  }

  /** Reads a hashed cell that holds a number. What it returns is always a value that the log holds. */
  number(cell: number): number {
    const log = this.#log;
    const rows = this.#rows;
    const row = cell * ROW;
    const block = this.#blocks[cell] as Block;
    const value = block.numbers[rows[row + OFFSET] >> 3];
    if (this.#rounds[cell] === log.round) {
      const logged = log.numbers[rows[row + LOGGED_AT]];
      if (logged === value) return logged;
    }
    const at = log.add(block.address, rows[row + OFFSET], 8, rows[row + INDEX], cell) >> 3;
    log.numbers[at] = value;
    rows[row + LOGGED_AT] = at;
    this.#rounds[cell] = log.round;
    return value;
  }

  /** A hashed cell is logged once between checks, and decoded from the log's copy. */
  text(cell: number): string {
    const known = this.#decoded[cell];
    const block = this.#blocks[cell] as Block;
    const { hashed } = block.protection;
    if (known !== undefined && (!hashed || this.#rounds[cell] === this.#log.round)) return known;
    const start = hashed ? this.#logBytes(cell, block) : this.#rows[cell * ROW + OFFSET];
    const bytes = hashed ? this.#log.bytes : block.bytes;
    // Logging may have run a check that threw the known text out.
    const text = this.#decoded[cell] ?? bytes.toString(undefined, start, start + this.#rows[cell * ROW + LENGTH]);
    this.#decoded[cell] = text;
    return text;
  }

  check(): void {
    this.#log.check();
  }

  condemn(cell: number): void {
    this.failures++;
    this.failed.add(cell);
    this.cool(cell);
  }

  /** Lets the decoded text be collected. */
  cool(cell: number): void {
    this.#decoded[cell] = undefined;
  }

  remove(cell: number): void {
    if (this.#rounds[cell] === this.#log.round) this.check();
    const block = this.#blocks[cell] as Block;
    const length = this.#rows[cell * ROW + LENGTH];
    block.held -= padded(length);
    this.heldBytes -= length * block.protection.copies;
    this.#blocks[cell] = this.#decoded[cell] = undefined;
    this.failed.delete(cell);
    this.#free.push(cell);
    if (block.held === 0 && block.sealed) this.#arena.release(block);
  }

  /** Each copy of a hashed cell, and its digest, as they are now. */
  inspect(cell: number): { copies: Buffer[]; digest: Buffer } {
    const { segment, protection } = this.#blocks[cell] as Block;
    const [offset, length, index] = this.#rows.subarray(cell * ROW);
    const slice = (area: number, start: number, size: number): Buffer =>
      Buffer.from(segment.area(area).subarray(start, start + size));
    return {
      copies: Array.from({ length: protection.copies }, (_, copy) => slice(copy, offset, length)),
      digest: slice(protection.copies, index * DIGEST_BYTES, DIGEST_BYTES),
    };
  }

  /** Makes every copy and the digest agree with `good`. True if the cell then passes its check. */
  restore(cell: number, good: Buffer): boolean {
    this.check();
    const block = this.#blocks[cell] as Block;
    const [offset, length, index] = this.#rows.subarray(cell * ROW);
    if (good.length !== length) return false;
    const { copies, digest } = this.inspect(cell);
    for (const [area, copy] of copies.entries()) if (!copy.equals(good)) block.segment.patch(area, offset, good);
    const goodDigest = hash("sha256", good, "buffer");
    if (!digest.equals(goodDigest)) block.segment.patch(copies.length, index * DIGEST_BYTES, goodDigest);
    this.failed.delete(cell);
    this.cool(cell);
    this.#logBytes(cell, block);
    this.check();
    return !this.failed.has(cell);
  }

  /** Checks the next stretch of hashed cells, so that damage is mended even in values that nobody reads. */
  scrub(): void {
    const count = this.#blocks.length;
    for (let step = 0, budget = SCRUB_BYTES; step < count && budget > 0; step++) {
      this.#scrubbed = (this.#scrubbed + 1) % count;
      const block = this.#blocks[this.#scrubbed];
      if (!block?.protection.hashed) continue;
      this.#logBytes(this.#scrubbed, block);
      budget -= HASH_BLOCK_BYTES + this.#rows[this.#scrubbed * ROW + LENGTH];
    }
    this.check();
  }

  /** Moves cells out of blocks that are mostly garbage, and gives those blocks back to the system. */
  compact(): void {
    this.check();
    const sparse = new Map<Block, number[]>();
    for (const block of this.#arena.blocks) if (block.held * 2 < block.used) sparse.set(block, []);
    if (sparse.size > 0) for (const [cell, block] of this.#blocks.entries()) if (block) sparse.get(block)?.push(cell);
    for (const block of sparse.keys()) this.#arena.close(block);
    for (const [block, cells] of sparse) this.#evacuate(block, cells);
    this.#log.shrink();
  }

  seal(finish: boolean): void {
    this.#arena.seal(finish);
  }

  close(): void {
    this.#log.release();
    for (const block of this.#arena.blocks) this.#arena.release(block);
  }

  /** A move makes a new digest, so the bytes are checked first. A cell that fails stays behind for repair. */
  #evacuate(block: Block, cells: readonly number[]): void {
    const { hashed } = block.protection;
    const copies = cells.map((cell) => {
      const start = hashed ? this.#logBytes(cell, block) : this.#rows[cell * ROW + OFFSET];
      const source = hashed ? this.#log.bytes : block.bytes;
      return { cell, bytes: Buffer.from(source.subarray(start, start + this.#rows[cell * ROW + LENGTH])) };
    });
    this.check();
    const good = copies.filter(({ cell }) => !this.failed.has(cell));
    const values = good.map(({ bytes }) => bytes);
    this.#arena.place(block.protection, values, (value, to, offset, length, index) => {
      this.#locate(good[value].cell, to, offset, length, index);
      block.held -= padded(length);
    });
    if (block.held === 0) this.#arena.release(block);
    else block.seal();
  }

  #logBytes(cell: number, block: Block): number {
    const rows = this.#rows;
    const row = cell * ROW;
    const at = this.#log.add(block.address, rows[row + OFFSET], rows[row + LENGTH], rows[row + INDEX], cell);
    this.#log.copyIn(at, block.words, rows[row + OFFSET], rows[row + LENGTH]);
    rows[row + LOGGED_AT] = at >> 3;
    this.#rounds[cell] = this.#log.round;
    return at;
  }

  #newCell(): number {
    const cell = this.#blocks.length;
    this.#blocks.push(undefined);
    this.#decoded.push(undefined);
    this.#rows = grown(this.#rows, (cell + 1) * ROW);
    this.#rounds = grown(this.#rounds, cell + 1);
    return cell;
  }

  #locate(cell: number, block: Block, offset: number, length: number, index: number): void {
    this.#blocks[cell] = block;
    this.#rows[cell * ROW + OFFSET] = offset;
    this.#rows[cell * ROW + LENGTH] = length;
    this.#rows[cell * ROW + INDEX] = index;
  }
}
