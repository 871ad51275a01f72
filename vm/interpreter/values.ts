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

export class Entries {
  readonly entries: Map<Key, Value>;
  shared = false;

  constructor(entries: Map<Key, Value>) {
    this.entries = entries;
  }

  copy(meter: Meter): Entries {
    meter.spend(this.entries.size * 8);
    meter.allocate(this.entries.size * 40);
    for (const value of this.entries.values()) share(value);
    return new Entries(new Map(this.entries));
  }

  /** Keys come in order, so that a map is the same after a trip through the store. */
  sortedKeys(): Key[] {
    return [...this.entries.keys()].sort(ascending);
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
