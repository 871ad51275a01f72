import { LIMITS } from "../ledger/contract.ts";
import { GROWTH, grown } from "./columns.ts";
import { NO_CELL } from "./vault.ts";

const LENGTH_BYTES = 2;
const MOST_SPARE_BYTES = 2 ** 28;
const sought = Buffer.alloc(LIMITS.nameBytes);

/**
 * A map from addresses to cells that lies outside JavaScript's heap. A `Map` of a million strings takes twice the
 * room, and lets the collector leave several times as much garbage beside it.
 */
export class Names {
  size = 0;
  /** Open addressing with linear probing. Each place holds a cell plus one, or 0. */
  #places = new Uint32Array(8);
  /** Each name after its length. The first two bytes are unused, so that no name starts at 0. */
  #bytes = Buffer.alloc(0);
  #used = LENGTH_BYTES;
  #garbage = 0;
  #highest = -1;
  /** By cell. */
  #starts = new Uint32Array(0);
  #hashes = new Uint32Array(0);
  readonly #seed: number;

  /** Callers choose names, so the seed must be one that they cannot know. */
  constructor(seed: number) {
    this.#seed = seed;
  }

  get heldBytes(): number {
    return this.#used - this.#garbage;
  }

  get(address: string): number {
    if (this.size === 0) return NO_CELL;
    const length = sought.write(address);
    const hash = this.#hash(length);
    const mask = this.#places.length - 1;
    for (let place = hash & mask; this.#places[place] !== 0; place = (place + 1) & mask) {
      const cell = this.#places[place] - 1;
      if (this.#hashes[cell] === hash && this.nameOf(cell) === address) return cell;
    }
    return NO_CELL;
  }

  nameOf(cell: number): string | undefined {
    const start = this.#starts[cell];
    if (!start) return undefined;
    return this.#bytes.toString(undefined, start + LENGTH_BYTES, start + this.#sizeAt(start));
  }

  *cells(): Generator<number> {
    for (let cell = 0; cell <= this.#highest; cell++) if (this.#starts[cell] !== 0) yield cell;
  }

  /** Neither the address nor the cell may be in the map. */
  add(address: string, cell: number): void {
    const length = sought.write(address);
    if (this.#used + LENGTH_BYTES + length > this.#bytes.length) this.#repack(LENGTH_BYTES + length);
    if (this.size * 4 >= this.#places.length * 3) this.#rehash();
    this.#starts = grown(this.#starts, cell + 1);
    this.#hashes = grown(this.#hashes, cell + 1);
    this.#starts[cell] = this.#used;
    this.#hashes[cell] = this.#hash(length);
    this.#used = this.#bytes.writeUInt16LE(length, this.#used);
    this.#used += sought.copy(this.#bytes, this.#used, 0, length);
    this.#place(cell);
    this.#highest = Math.max(this.#highest, cell);
    this.size++;
  }

  delete(cell: number): void {
    if (!this.#starts[cell]) return;
    const [places, hashes] = [this.#places, this.#hashes];
    const mask = places.length - 1;
    let gap = hashes[cell] & mask;
    while (places[gap] !== cell + 1) gap = (gap + 1) & mask;
    // Later entries of the run move up, unless that would put one before its home.
    for (let next = (gap + 1) & mask; places[next] !== 0; next = (next + 1) & mask) {
      if (((next - hashes[places[next] - 1]) & mask) < ((next - gap) & mask)) continue;
      places[gap] = places[next];
      gap = next;
    }
    places[gap] = 0;
    this.#garbage += this.#sizeAt(this.#starts[cell]);
    this.#starts[cell] = 0;
    this.size--;
  }

  #sizeAt(start: number): number {
    return LENGTH_BYTES + this.#bytes.readUInt16LE(start);
  }

  #hash(length: number): number {
    let hash = this.#seed;
    for (let at = 0; at < length; at++) {
      hash = Math.imul(hash ^ sought[at], 0x9e3779b1);
      hash ^= hash >>> 15;
    }
    return hash >>> 0;
  }

  #place(cell: number): void {
    const mask = this.#places.length - 1;
    let place = this.#hashes[cell] & mask;
    while (this.#places[place] !== 0) place = (place + 1) & mask;
    this.#places[place] = cell + 1;
  }

  #rehash(): void {
    this.#places = new Uint32Array(this.#places.length * 2);
    for (const cell of this.cells()) this.#place(cell);
  }

  #repack(extra: number): void {
    const live = this.#used - this.#garbage + extra;
    // With much garbage the names are only turning over, and spare room would fill with more of it.
    const size = this.#garbage * 4 > live ? live * 2 : Math.min(live * GROWTH, live + MOST_SPARE_BYTES);
    const bytes = Buffer.alloc(size + this.#highest + 1);
    let used = LENGTH_BYTES;
    for (const cell of this.cells()) {
      const start = this.#starts[cell];
      this.#starts[cell] = used;
      used += this.#bytes.copy(bytes, used, start, start + this.#sizeAt(start));
    }
    [this.#bytes, this.#used, this.#garbage] = [bytes, used, 0];
  }
}
