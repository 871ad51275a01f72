import { DIGEST_BYTES, type Pages, type Segment } from "../../../vm/agents/pages.ts";
import { Refusal } from "../../../vm/refusal.ts";
import { loadNative } from "./library.ts";

const NO_MEMORY = -1;

/** Addresses are given up only when no view of them is left, since a read of an unmapped view ends the process. */
const unreachable = new FinalizationRegistry<number>((address) => loadNative().segment_free(address));
const ownerOfView = new WeakMap<ArrayBufferLike, Segment>();

function checked(status: number): number {
  if (status === NO_MEMORY) throw new Refusal("the system has no more memory for protected values");
  if (status < 0) throw new Error("a native memory call was out of range");
  return status;
}

function bufferOf(view: Uint8Array | Uint32Array): Buffer {
  return Buffer.from(view.buffer, view.byteOffset, view.byteLength);
}

class NativeSegment implements Segment {
  readonly address: number;
  readonly #sizes: readonly number[];
  readonly #views: Buffer[] = [];

  constructor(address: number, sizes: readonly number[]) {
    if (address === 0) checked(NO_MEMORY);
    this.address = address;
    this.#sizes = sizes;
    unreachable.register(this, address);
  }

  area(index: number): Buffer {
    if (!this.#views[index]) {
      if (!this.#sizes[index]) throw new RangeError(`the segment has no area ${index}`);
      const native = loadNative();
      this.#views[index] = native.view(native.segment_area(this.address, index), this.#sizes[index]);
      ownerOfView.set(this.#views[index].buffer, this);
    }
    return this.#views[index];
  }

  append(cells: Uint8Array, lengths: Uint32Array): void {
    checked(loadNative().segment_append(this.address, bufferOf(cells), bufferOf(lengths), lengths.length));
  }

  patch(area: number, offset: number, bytes: Uint8Array): void {
    checked(loadNative().segment_patch(this.address, area, offset, bufferOf(bytes), bytes.length));
  }

  seal(): boolean {
    return loadNative().segment_seal(this.address) === 1;
  }

  release(): void {
    loadNative().segment_discard(this.address);
  }
}

/** The library is loaded on the first call. */
export const nativePages: Pages = {
  segment: (copies, capacity, digests) =>
    new NativeSegment(loadNative().segment_new(copies, capacity, digests), [
      ...new Array<number>(copies).fill(capacity),
      digests * DIGEST_BYTES,
    ]),
  draft: (capacity) => new NativeSegment(loadNative().segment_draft(capacity), [capacity]),
  checkReads: (log, used) => checked(loadNative().check_reads(log.address, used)),
};
