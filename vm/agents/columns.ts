/** Room that was never written takes no memory, but the allocator keeps outgrown arrays, so the steps are large. */
export const GROWTH = 8;

/** An array with the same contents and at least this length. */
export function grown<T extends Uint16Array | Uint32Array | Float64Array>(array: T, length: number): T {
  if (length <= array.length) return array;
  const larger = new (array.constructor as new (length: number) => T)(length * GROWTH);
  larger.set(array);
  return larger;
}
