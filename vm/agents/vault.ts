import { hash } from "node:crypto";
import { Arena, type Block, type CellValue, type Protection } from "./arena.ts";
import { grown } from "./columns.ts";
import { CELL_ALIGN, DIGEST_BYTES, type Pages, padded } from "./pages.ts";
import { ReadLog } from "./read-log.ts";

export const NO_CELL = -1;

/** How much one sweep hashes. */
const SCRUB_BYTES = 2 * 2 ** 20;
const HASH_BLOCK_BYTES = 64;

/** The columns of one cell's row in `Vault.#rows`. The offset is counted in steps of `CELL_ALIGN`. */
const BLOCK = 0;
const OFFSET = 1;
const INDEX = 2;
/** The log's entry for its last read. */
const ENTRY = 3;
const ROW = 4;

function footprint(length: number, { copies, hashed }: Protection): number {
  return padded(length) * copies + (hashed ? DIGEST_BYTES : 0);
}

/** Values in protected pages. A cell is a small integer that stays the same when compaction moves its bytes. */
export class Vault {
  /** Cells that failed a check and await repair. */
  readonly failed = new Set<number>();
  /** Grows with every failure. A request that saw it grow may have read bad bytes. */
  failures = 0;
  /** Of the cells that have an owner, with their replicas and digests. */
  heldBytes = 0;
  readonly #arena: Arena;
  readonly #log: ReadLog;
  /** Decoded text of the first cells, which hold the program's own values; and of later ones, few of which are awake. */
  #firstTexts: (string | undefined)[] = [];
  readonly #laterTexts = new Map<number, string>();
  #count = 0;
  readonly #free: number[] = [];
  #scrubbed = 0;
  #rows = new Uint16Array(0);
  #lengths = new Uint32Array(0);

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
      this.heldBytes += footprint(length, protection);
      cells.push(cell);
    });
    return cells;
  }

  /** Reads a hashed cell that holds a number. What it returns is always a value that the log holds. */
  number(cell: number): number {
    const log = this.#log;
    const rows = this.#rows;
    const row = cell * ROW;
    const block = this.#blockOf(cell) as Block;
    const value = block.numbers[rows[row + OFFSET]];
    if (log.holds(rows[row + ENTRY], cell)) {
      const logged = log.numbers[log.startOf(rows[row + ENTRY]) >> 3];
      if (logged === value) return logged;
    }
    const entry = log.add(block.address, rows[row + OFFSET] * CELL_ALIGN, 8, rows[row + INDEX], cell);
    log.numbers[log.startOf(entry) >> 3] = value;
    rows[row + ENTRY] = entry;
    return value;
  }

  /** A hashed cell is logged once between checks, and decoded from the log's copy. */
  text(cell: number): string {
    const known = this.#knownText(cell);
    const block = this.#blockOf(cell) as Block;
    const { hashed } = block.protection;
    if (known !== undefined && (!hashed || this.#isLogged(cell))) return known;
    const start = hashed ? this.#logBytes(cell, block) : this.#offsetOf(cell);
    const bytes = hashed ? this.#log.bytes : block.bytes;
    // Logging may have run a check that threw the known text out.
    const text = this.#knownText(cell) ?? bytes.toString(undefined, start, start + this.#lengths[cell]);
    if (cell < this.#firstTexts.length) this.#firstTexts[cell] = text;
    else this.#laterTexts.set(cell, text);
    return text;
  }

  lengthOf(cell: number): number {
    return this.#lengths[cell];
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
    if (cell < this.#firstTexts.length) this.#firstTexts[cell] = undefined;
    else this.#laterTexts.delete(cell);
  }

  remove(cell: number): void {
    if (this.#isLogged(cell)) this.check();
    const block = this.#blockOf(cell) as Block;
    const length = this.#lengths[cell];
    block.held -= padded(length);
    this.heldBytes -= footprint(length, block.protection);
    this.#rows[cell * ROW + BLOCK] = 0;
    this.cool(cell);
    this.failed.delete(cell);
    this.#free.push(cell);
    if (block.held === 0 && block.sealed) this.#arena.release(block);
  }

  /** Each copy of a hashed cell, and its digest, as they are now. */
  inspect(cell: number): { copies: Buffer[]; digest: Buffer } {
    const { segment, protection } = this.#blockOf(cell) as Block;
    const [offset, length, index] = [this.#offsetOf(cell), this.#lengths[cell], this.#rows[cell * ROW + INDEX]];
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
    const block = this.#blockOf(cell) as Block;
    const [offset, length, index] = [this.#offsetOf(cell), this.#lengths[cell], this.#rows[cell * ROW + INDEX]];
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
    const count = this.#count;
    for (let step = 0, budget = SCRUB_BYTES; step < count && budget > 0; step++) {
      this.#scrubbed = (this.#scrubbed + 1) % count;
      const block = this.#blockOf(this.#scrubbed);
      if (!block?.protection.hashed) continue;
      this.#logBytes(this.#scrubbed, block);
      budget -= HASH_BLOCK_BYTES + this.#lengths[this.#scrubbed];
    }
    this.check();
  }

  /** Moves cells out of blocks that are mostly garbage, and gives those blocks back to the system. */
  compact(): void {
    this.check();
    const sparse = new Map<Block, number[]>();
    for (const block of this.#arena.blocks) if (block.held * 2 < block.used) sparse.set(block, []);
    for (let cell = 0; sparse.size > 0 && cell < this.#count; cell++)
      sparse.get(this.#blockOf(cell) as Block)?.push(cell);
    for (const block of sparse.keys()) this.#arena.close(block);
    for (const [block, cells] of sparse) this.#evacuate(block, cells);
    this.#log.shrink();
  }

  /** Seals what was added since the last time. The next value to be added unseals its block. */
  seal(): void {
    this.#arena.seal(false);
  }

  /** Seals the program's own values for good. */
  finishProgram(): void {
    this.#arena.seal(true);
    this.#laterTexts.clear();
    this.#firstTexts = Array.from({ length: this.#count });
  }

  close(): void {
    this.#log.release();
    for (const block of this.#arena.blocks) this.#arena.release(block);
  }

  /** A move makes a new digest, so the bytes are checked first. A cell that fails stays behind for repair. */
  #evacuate(block: Block, cells: readonly number[]): void {
    const { hashed } = block.protection;
    const copies = cells.map((cell) => {
      const start = hashed ? this.#logBytes(cell, block) : this.#offsetOf(cell);
      const source = hashed ? this.#log.bytes : block.bytes;
      return { cell, bytes: Buffer.from(source.subarray(start, start + this.#lengths[cell])) };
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

  #blockOf(cell: number): Block | undefined {
    return this.#arena.byId[this.#rows[cell * ROW + BLOCK]];
  }

  #offsetOf(cell: number): number {
    return this.#rows[cell * ROW + OFFSET] * CELL_ALIGN;
  }

  #isLogged(cell: number): boolean {
    return this.#log.holds(this.#rows[cell * ROW + ENTRY], cell);
  }

  #knownText(cell: number): string | undefined {
    return cell < this.#firstTexts.length ? this.#firstTexts[cell] : this.#laterTexts.get(cell);
  }

  #logBytes(cell: number, block: Block): number {
    const rows = this.#rows;
    const row = cell * ROW;
    const offset = this.#offsetOf(cell);
    const entry = this.#log.add(block.address, offset, this.#lengths[cell], rows[row + INDEX], cell);
    const start = this.#log.startOf(entry);
    this.#log.copyIn(start, block.words, offset, this.#lengths[cell]);
    rows[row + ENTRY] = entry;
    return start;
  }

  #newCell(): number {
    const cell = this.#count++;
    this.#rows = grown(this.#rows, (cell + 1) * ROW);
    this.#lengths = grown(this.#lengths, cell + 1);
    return cell;
  }

  #locate(cell: number, block: Block, offset: number, length: number, index: number): void {
    this.#rows[cell * ROW + BLOCK] = block.id;
    this.#rows[cell * ROW + OFFSET] = offset / CELL_ALIGN;
    this.#lengths[cell] = length;
    this.#rows[cell * ROW + INDEX] = index;
  }
}
