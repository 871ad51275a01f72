import { clipped, Failure } from "../interpreter/failure.ts";
import { outOfBounds, tooManyItems } from "../interpreter/support.ts";
import {
  ascending,
  Entries,
  Items,
  type Key,
  listOfShared,
  MAX_ITEMS,
  type Meter,
  share,
  type Value,
} from "../interpreter/values.ts";

function equal(meter: Meter, first: Value | undefined, second: Value | undefined): boolean {
  if (first === second) return true;
  if (typeof first !== "object" || typeof second !== "object" || first === null || second === null) return false;
  if (first instanceof Entries && second instanceof Entries) {
    meter.spend(first.keys.length * 4);
    return (
      first.keys.length === second.keys.length &&
      first.keys.every((key, place) => equal(meter, first.values[place], second.get(key)))
    );
  }
  const [left, right] = [first, second].map((side) => (side instanceof Items ? side.items : side));
  if (Array.isArray(left) && Array.isArray(right)) {
    meter.spend(8 + left.length);
    return left.length === right.length && left.every((item, index) => equal(meter, item, right[index]));
  }
  const asMap = (object: object): Entries => Entries.of(Object.entries(object));
  return !Array.isArray(left) && !Array.isArray(right) && equal(meter, asMap(left), asMap(right));
}

function indexOf(meter: Meter, { items }: Items, wanted: Value): number {
  const index =
    typeof wanted === "object" ? items.findIndex((item) => equal(meter, item, wanted)) : items.indexOf(wanted);
  meter.spend((index < 0 ? items.length : index) >> 1);
  return index;
}

function sorted<T>(meter: Meter, items: T[], order: (first: T, second: T) => number): T[] {
  meter.spend(items.length * Math.log2(items.length + 1) * 4);
  return items.sort(order);
}

function sortKeys(meter: Meter, keys: Key[]): Key[] {
  if (keys.length < 64 || typeof keys[0] !== "number") return sorted(meter, keys, ascending);
  meter.spend(keys.length * 32);
  // A typed array sorts without calling back.
  Float64Array.from(keys as number[])
    .sort()
    .forEach((key, index) => {
      keys[index] = key;
    });
  return keys;
}

function extreme(meter: Meter, { items }: Items<Key>, sign: number): Value {
  meter.spend(items.length);
  return items.length === 0 ? null : items.reduce((best, item) => (ascending(item, best) === sign ? item : best));
}

function entry(_: Meter, map: Entries, key: Key): Value {
  const value = map.get(key);
  if (value !== undefined) return value;
  throw new Failure(
    "index",
    `the map has no key ${clipped(JSON.stringify(key))}`,
    "Check it with has(), or use get(), which gives none.",
  );
}

export const COLLECTIONS = {
  $equal: equal,
  $append(vm: Meter, first: Items, second: Items): Items {
    if (first.items.length + second.items.length > MAX_ITEMS) tooManyItems();
    return listOfShared(vm, first.items.concat(second.items));
  },
  $order(vm: Meter, { items }: Items, { items: keys }: Items<Key>): Items {
    const order = sorted(vm, [...keys.keys()], (first, second) => ascending(keys[first], keys[second]));
    return listOfShared(
      vm,
      order.map((index) => items[index]),
    );
  },
  "list.is_empty": (_: Meter, list: Items): boolean => list.items.length === 0,
  "list.pop": (_: Meter, list: Items): Value => list.items.pop() ?? null,
  "list.insert"(vm: Meter, { items }: Items, index: number, item: Value): null {
    if (index < 0 || index > items.length) outOfBounds(index, items.length);
    if (items.length >= MAX_ITEMS) tooManyItems();
    vm.spend((items.length - index) >> 3);
    vm.allocate(16);
    items.splice(index, 0, item);
    return null;
  },
  "list.remove"(vm: Meter, { items }: Items, index: number): Value {
    if (index < 0 || index >= items.length) outOfBounds(index, items.length);
    vm.spend((items.length - index) >> 3);
    return items.splice(index, 1)[0];
  },
  "list.clear"(_: Meter, list: Items): null {
    list.items = [];
    return null;
  },
  "list.sort"(vm: Meter, list: Items<Key>): null {
    sortKeys(vm, list.items);
    return null;
  },
  "list.get": (_: Meter, list: Items, index: number): Value => list.items[index] ?? null,
  "list.first": (_: Meter, list: Items): Value => list.items[0] ?? null,
  "list.last": (_: Meter, list: Items): Value => list.items.at(-1) ?? null,
  "list.contains": (vm: Meter, list: Items, item: Value): boolean => indexOf(vm, list, item) >= 0,
  "list.index_of"(vm: Meter, list: Items, item: Value): number | null {
    const index = indexOf(vm, list, item);
    return index < 0 ? null : index;
  },
  "list.slice": (vm: Meter, list: Items, start: number, end: number | null): Items =>
    listOfShared(vm, list.items.slice(start, end ?? undefined)),
  "list.reversed": (vm: Meter, list: Items): Items => listOfShared(vm, list.items.toReversed()),
  "list.sorted": (vm: Meter, list: Items<Key>): Items => listOfShared(vm, sortKeys(vm, list.items.slice())),
  "list.unique"(vm: Meter, list: Items): Items {
    vm.spend(list.items.length * 8);
    return listOfShared(vm, [...new Set(list.items)]);
  },
  "list.min": (vm: Meter, list: Items<Key>): Value => extreme(vm, list, -1),
  "list.max": (vm: Meter, list: Items<Key>): Value => extreme(vm, list, 1),

  $map(vm: Meter, { items }: Items): Entries {
    vm.allocate(400 + items.length * 28);
    const map = new Entries();
    for (let index = 0; index < items.length; index += 2) map.set(items[index] as Key, items[index + 1]);
    return map;
  },
  $entry: entry,
  $own_entry(vm: Meter, map: Entries, key: Key): Value {
    const value = entry(vm, map, key) as Items | Entries;
    if (!value.shared) return value;
    const copy = value.copy(vm);
    map.set(key, copy);
    return copy;
  },
  $set_entry(vm: Meter, map: Entries, key: Key, value: Value): null {
    if (!map.set(key, value)) return null;
    vm.allocate(56);
    return map.keys.length > MAX_ITEMS ? tooManyItems() : null;
  },
  "map.len": (_: Meter, map: Entries): number => map.keys.length,
  "map.is_empty": (_: Meter, map: Entries): boolean => map.keys.length === 0,
  "map.get": (_: Meter, map: Entries, key: Key): Value => map.get(key) ?? null,
  "map.has": (_: Meter, map: Entries, key: Key): boolean => map.get(key) !== undefined,
  "map.remove"(_: Meter, map: Entries, key: Key): Value {
    const value = map.get(key) ?? null;
    map.delete(key);
    return value;
  },
  "map.keys": (vm: Meter, map: Entries): Items => listOfShared(vm, sortKeys(vm, map.keys.slice())),
  "map.values": (vm: Meter, map: Entries): Items =>
    new Items(COLLECTIONS["map.keys"](vm, map).items.map((key) => share(map.get(key as Key) as Value))),
};
