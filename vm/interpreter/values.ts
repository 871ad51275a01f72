/**
 * How values are held: ints, floats and the variants of a plain enum as numbers; none as null; lists, records and other
 * variants (tag first) as `Items`; maps as `Entries`; `Json` as what `JSON.parse` gives, never changed.
 *
 * Collections behave as values. One that two holders may reach is marked `shared`, and is copied before it is changed.
 */
export type Value = number | string | boolean | null | object;

export type Key = string | number;

export const MAX_ITEMS = 10_000_000;
export const MAX_TEXT_LENGTH = 2 ** 26;

/** What work on values is charged to. */
export interface Meter {
  spend(steps: number): void;
  allocate(bytes: number): void;
}

export class Items<T extends Value = Value> {
  items: T[];
  shared = false;

  constructor(items: T[]) {
    this.items = items;
  }

  copy(meter: Meter): Items<T> {
    return listOfShared(meter, this.items.slice());
  }
}

/** A map. It remembers where the last key was, since a read is so often followed by a write to the same key. */
export class Entries {
  readonly keys: Key[] = [];
  readonly values: Value[] = [];
  shared = false;
  private readonly places = new Map<Key, number>();
  private last = 0;

  static of(pairs: Iterable<readonly [Key, Value]>): Entries {
    const map = new Entries();
    for (const [key, value] of pairs) map.set(key, value);
    return map;
  }

  get(key: Key): Value | undefined {
    const place = this.places.get(key);
    if (place === undefined) return undefined;
    this.last = place;
    return this.values[place];
  }

  /** True if the key is new. */
  set(key: Key, value: Value): boolean {
    const place = this.last < this.keys.length && this.keys[this.last] === key ? this.last : this.places.get(key);
    if (place !== undefined) {
      this.values[place] = value;
      return false;
    }
    this.places.set(key, this.keys.push(key) - 1);
    this.values.push(value);
    return true;
  }

  delete(key: Key): void {
    const place = this.places.get(key);
    if (place === undefined) return;
    this.places.delete(key);
    const [lastKey, lastValue] = [this.keys.pop() as Key, this.values.pop() as Value];
    if (place === this.keys.length) return;
    this.keys[place] = lastKey;
    this.values[place] = lastValue;
    this.places.set(lastKey, place);
  }

  copy(meter: Meter): Entries {
    meter.spend(this.keys.length * 16);
    meter.allocate(this.keys.length * 56);
    return Entries.of(this.keys.map((key, place) => [key, share(this.values[place])]));
  }

  /** In the order of the keys, so that a map is the same after a trip through the store. */
  pairs(): [Key, Value][] {
    return this.keys
      .map((key, place): [Key, Value] => [key, this.values[place]])
      .sort(([first], [second]) => ascending(first, second));
  }
}

export function ascending(first: Key, second: Key): number {
  return first < second ? -1 : first > second ? 1 : 0;
}

export function share<T extends Value | undefined>(value: T): T {
  if (value instanceof Items || value instanceof Entries) value.shared = true;
  return value;
}

/** A new list of items that something else may still hold. */
export function listOfShared<T extends Value>(meter: Meter, items: T[]): Items<T> {
  meter.spend(items.length);
  meter.allocate(64 + items.length * 8);
  for (const item of items) share(item);
  return new Items(items);
}
