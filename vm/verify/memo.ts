const CAPACITY = 50_000;

/** A cache that empties itself when it is full. Its reads are hot, and keeping an order of use costs more than it saves. */
export class Memo<Key, Value> extends Map<Key, Value> {
  override set(key: Key, value: Value): this {
    if (this.size >= CAPACITY) this.clear();
    return super.set(key, value);
  }
}
