import { Refusal } from "../refusal.ts";
import { CELL_ALIGN, DIGEST_BYTES, type Pages, padded, type Segment } from "./pages.ts";

/** The kernel allows a process only so many mappings, so values share them. A cell's place must fit in 16 bits. */
const SEGMENT_BYTES = 256 * 1024;
const MOST_BLOCKS = 0xffff;

export interface Protection {
  readonly copies: number;
  readonly hashed: boolean;
}

/** A segment, with its first copy in view and the count of what it holds. */
export class Block {
  readonly id: number;
  readonly segment: Segment;
  readonly address: number;
  readonly protection: Protection;
  readonly bytes: Buffer;
  readonly words: Uint32Array;
  readonly numbers: Float64Array;
  used = 0;
  cells = 0;
  /** Bytes of the cells that still have an owner. */
  held = 0;
  sealed = false;

  constructor(id: number, pages: Pages, protection: Protection, capacity: number) {
    this.id = id;
    this.segment = pages.segment(protection.copies, capacity, protection.hashed ? mostCells(capacity) : 0);
    this.address = this.segment.address;
    this.protection = protection;
    this.bytes = this.segment.area(0);
    this.words = new Uint32Array(this.bytes.buffer, this.bytes.byteOffset, capacity >> 2);
    this.numbers = new Float64Array(this.bytes.buffer, this.bytes.byteOffset, capacity >> 3);
  }

  get mappedBytes(): number {
    return this.used * this.protection.copies + (this.protection.hashed ? this.cells * DIGEST_BYTES : 0);
  }

  seal(): void {
    if (!this.sealed) this.segment.seal();
    this.sealed = true;
  }
}

/** A block past the usual size is made for one value. */
function mostCells(capacity: number): number {
  return capacity > SEGMENT_BYTES ? 1 : capacity / CELL_ALIGN;
}

export type CellValue = string | number | Buffer;

function lengthOf(value: CellValue): number {
  return typeof value === "number" ? Float64Array.BYTES_PER_ELEMENT : Buffer.byteLength(value);
}

function pack(values: readonly CellValue[], lengths: Uint32Array, size: number): Buffer {
  const bytes = Buffer.alloc(size);
  let at = 0;
  for (const [index, value] of values.entries()) {
    if (typeof value === "number") bytes.writeDoubleLE(value, at);
    else if (typeof value === "string") bytes.write(value, at);
    else value.copy(bytes, at);
    at += padded(lengths[index]);
  }
  return bytes;
}

/** Packs values into blocks. Each kind of protection has one open block; a full one is sealed. */
export class Arena {
  readonly blocks = new Set<Block>();
  /** Place 0 is unused, so that 0 can stand for no block. */
  readonly byId: (Block | undefined)[] = [undefined];
  readonly #freeIds: number[] = [];
  readonly #open = new Map<Protection, Block>();
  readonly #pages: Pages;

  constructor(pages: Pages) {
    this.#pages = pages;
  }

  /** Makes one native call for each block that it fills. `placed` is told where each value went. */
  place(
    protection: Protection,
    values: readonly CellValue[],
    placed: (value: number, block: Block, offset: number, length: number, index: number) => void,
  ): void {
    const lengths = Uint32Array.from(values, lengthOf);
    for (let first = 0; first < values.length; ) {
      const block = this.#blockFor(protection, padded(lengths[first]));
      let [end, size] = [first, 0];
      while (end < values.length && block.used + size + padded(lengths[end]) <= block.bytes.length) {
        size += padded(lengths[end++]);
      }
      const batch = lengths.subarray(first, end);
      block.segment.append(pack(values.slice(first, end), batch, size), batch);
      block.sealed = false;
      block.held += size;
      for (; first < end; first++) {
        placed(first, block, block.used, lengths[first], block.cells++);
        block.used += padded(lengths[first]);
      }
      if (block.used === block.bytes.length) block.seal();
    }
  }

  /** Seals the open blocks too. They are unsealed again by the next value, unless `finish` is true. */
  seal(finish: boolean): void {
    for (const block of this.#open.values()) block.seal();
    if (finish) this.#open.clear();
  }

  /** No more values go into it. */
  close(block: Block): void {
    if (this.#open.get(block.protection) === block) this.#open.delete(block.protection);
  }

  release(block: Block): void {
    this.close(block);
    this.blocks.delete(block);
    this.byId[block.id] = undefined;
    this.#freeIds.push(block.id);
    block.segment.release();
  }

  #blockFor(protection: Protection, size: number): Block {
    const open = this.#open.get(protection);
    if (open && open.used + size <= open.bytes.length) return open;
    const id = this.#freeIds.pop() ?? this.byId.length;
    if (id > MOST_BLOCKS) throw new Refusal(`protected memory is full: it may have at most ${MOST_BLOCKS} segments`);
    const block = new Block(id, this.#pages, protection, Math.max(SEGMENT_BYTES, size));
    this.byId[id] = block;
    this.blocks.add(block);
    if (size <= SEGMENT_BYTES) {
      open?.seal();
      this.#open.set(protection, block);
    }
    return block;
  }
}
