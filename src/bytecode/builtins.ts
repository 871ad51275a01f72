/**
 * - `mutates` changes its receiver.        - `waits` may suspend the request.
 * - `effect` may not run in an invariant.  - `outside` brings in what the program did not compute.
 * - `scoped` is also passed the calling agent, and `typed` the type that `T` stands for.
 * - `inline` is compiled to instructions, and has no implementation in the VM.
 */
export type Trait = "mutates" | "waits" | "effect" | "outside" | "scoped" | "typed" | "inline";

export interface Builtin {
  /** Without the receiver. `T`, `K` and `V` come from the receiver or the arguments. */
  readonly signature: string;
  readonly doc: string;
  readonly traits: readonly Trait[];
}

function fn(signature: string, doc: string, ...traits: Trait[]): Builtin {
  return { signature, doc, traits };
}

const EFFECT: Trait[] = ["waits", "effect", "outside", "scoped"];
const CHILD_READ: Trait[] = ["waits", "outside"];
const CHILD_WRITE: Trait[] = ["waits", "outside", "effect"];

/** Prefixes that are modules. Any other prefix is the kind of the receiver. A name with `$` is the compiler's own. */
export const MODULES: ReadonlySet<string> = new Set(["math", "json", "time"]);

export const BUILTINS = {
  verify: fn(
    "(claim: str) -> Fact",
    "Runs the pipeline, and fails below the agent's thresholds.",
    "waits",
    "outside",
    "scoped",
  ),
  axiom: fn("(statement: str) -> Fact", "Makes a Fact of a string literal.", "waits", "outside", "scoped"),
  exec: fn("(command: [str]) -> str", "Runs a command and gives its output. Fails unless it exits with 0.", ...EFFECT),
  run: fn("(command: [str]) -> Output", "Runs a command, whatever its exit code.", ...EFFECT),
  read_file: fn("(path: str) -> str", "A file's text.", ...EFFECT),
  list_files: fn("(folder: str) -> [str]", "The names in a folder, sorted.", ...EFFECT),
  fetch: fn("(url: str) -> str", "The body of an HTTP GET. Fails unless the status is 2xx.", ...EFFECT),
  request: fn(
    "(method: str, url: str, body: str? = none, headers: {str: str} = {}) -> Response",
    "Any HTTP request, whatever its status.",
    ...EFFECT,
  ),
  caller: fn("() -> str", "The name of whoever made this request.", "outside"),

  "str.len": fn("() -> int", "The number of Unicode code points."),
  "str.is_empty": fn("() -> bool", "True for the empty string."),
  "str.contains": fn("(part: str) -> bool", "Whether the part occurs."),
  "str.starts_with": fn("(part: str) -> bool", "Whether it starts with the part."),
  "str.ends_with": fn("(part: str) -> bool", "Whether it ends with the part."),
  "str.index_of": fn("(part: str) -> int?", "Where the part first occurs."),
  "str.slice": fn("(start: int, end: int? = none) -> str", "From start up to end. Negative bounds count from the end."),
  "str.split": fn("(separator: str) -> [str]", "The pieces between separators."),
  "str.lines": fn("() -> [str]", "The lines, without their endings."),
  "str.words": fn("() -> [str]", "The pieces between white space."),
  "str.chars": fn("() -> [str]", "The code points."),
  "str.trim": fn("() -> str", "Without white space at either end."),
  "str.to_upper": fn("() -> str", "In upper case."),
  "str.to_lower": fn("() -> str", "In lower case."),
  "str.replace": fn("(old: str, new: str) -> str", "With every occurrence replaced."),
  "str.repeat": fn("(times: int) -> str", "Repeated."),
  "str.pad_start": fn('(width: int, fill: str = " ") -> str', "Padded on the left to the width."),
  "str.pad_end": fn('(width: int, fill: str = " ") -> str', "Padded on the right to the width."),
  "str.to_int": fn("() -> int?", "The whole number that it spells, if any."),
  "str.to_float": fn("() -> float?", "The number that it spells, if any."),

  "number.to_str": fn("() -> str", "As interpolation shows it.", "typed"),
  "number.to_float": fn("() -> float", "The same number, as a float."),
  "number.to_int": fn("() -> int", "Truncated toward zero."),
  "number.round": fn("() -> int", "The nearest int. Halves go away from zero."),
  "number.floor": fn("() -> int", "Rounded down."),
  "number.ceil": fn("() -> int", "Rounded up."),
  "number.abs": fn("() -> T", "Without its sign."),
  "number.fixed": fn("(digits: int) -> str", "With this many digits after the point."),

  "list.len": fn("() -> int", "The number of items.", "inline"),
  "list.is_empty": fn("() -> bool", "True if there are no items."),
  "list.push": fn("(item: T)", "Adds an item at the end.", "mutates", "inline"),
  "list.pop": fn("() -> T?", "Removes the last item.", "mutates"),
  "list.insert": fn("(index: int, item: T)", "Adds an item before the index.", "mutates"),
  "list.remove": fn("(index: int) -> T", "Removes the item at the index.", "mutates"),
  "list.clear": fn("()", "Removes every item.", "mutates"),
  "list.sort": fn("()", "Sorts numbers or strings in place.", "mutates"),
  "list.get": fn("(index: int) -> T?", "The item at the index, if there is one."),
  "list.first": fn("() -> T?", "The first item."),
  "list.last": fn("() -> T?", "The last item."),
  "list.contains": fn("(item: T) -> bool", "Whether an equal item is there."),
  "list.index_of": fn("(item: T) -> int?", "Where an equal item first occurs."),
  "list.slice": fn(
    "(start: int, end: int? = none) -> [T]",
    "From start up to end. Negative bounds count from the end.",
  ),
  "list.reversed": fn("() -> [T]", "In reverse order."),
  "list.sorted": fn("() -> [T]", "Numbers or strings, least first."),
  "list.unique": fn("() -> [T]", "Numbers or strings, each once, in their order."),
  "list.min": fn("() -> T?", "The least number or string."),
  "list.max": fn("() -> T?", "The greatest number or string."),
  "list.sum": fn("() -> T", "The total of the numbers.", "typed"),
  "list.join": fn("(separator: str) -> str", "The items as interpolation shows them, with separators.", "typed"),
  "list.map": fn("(|item| U) -> [U]", "The result for each item.", "inline"),
  "list.filter": fn("(|item| bool) -> [T]", "The items that pass.", "inline"),
  "list.find": fn("(|item| bool) -> T?", "The first item that passes.", "inline"),
  "list.any": fn("(|item| bool) -> bool", "Whether some item passes.", "inline"),
  "list.all": fn("(|item| bool) -> bool", "Whether every item passes.", "inline"),
  "list.count": fn("(|item| bool) -> int", "How many items pass.", "inline"),
  "list.fold": fn("(start: U, |total, item| U) -> U", "Combines the items, first to last.", "inline"),
  "list.sorted_by": fn(
    "(|item| key) -> [T]",
    "In the order of a number or string for each. Ties keep their order.",
    "inline",
  ),

  "map.len": fn("() -> int", "The number of keys."),
  "map.is_empty": fn("() -> bool", "True if there are no keys."),
  "map.get": fn("(key: K) -> V?", "The key's value, if it is there."),
  "map.has": fn("(key: K) -> bool", "Whether the key is there."),
  "map.remove": fn("(key: K) -> V?", "Removes the key, and gives its value.", "mutates"),
  "map.keys": fn("() -> [K]", "The keys, least first."),
  "map.values": fn("() -> [V]", "The values, in the order of their keys."),

  "math.sqrt": fn("(x: float) -> float", "The square root."),
  "math.pow": fn("(base: T, exponent: T) -> T", "A power. With two ints it is exact.", "typed"),
  "math.exp": fn("(x: float) -> float", "e to the power."),
  "math.log": fn("(x: float) -> float", "The natural logarithm."),
  "math.sin": fn("(radians: float) -> float", "The sine."),
  "math.cos": fn("(radians: float) -> float", "The cosine."),
  "math.atan2": fn("(y: float, x: float) -> float", "The angle of a point, in radians."),
  "math.pi": fn("() -> float", "π."),
  "math.min": fn("(a: T, b: T) -> T", "The lesser number."),
  "math.max": fn("(a: T, b: T) -> T", "The greater number."),

  "json.parse": fn(
    "(text: str) -> T",
    "Reads JSON as the type that is wanted, or as `Json`. Fails if it does not fit.",
    "typed",
  ),
  "json.stringify": fn("(value: T) -> str", "Any value as JSON text.", "typed"),
  "json.from": fn("(value: T) -> Json", "Any value as `Json`.", "typed"),
  "Json.get": fn("(key: str) -> Json", "An object's member, or null."),
  "Json.at": fn("(index: int) -> Json", "An array's item, or null."),
  "Json.keys": fn("() -> [str]", "An object's keys; none for anything else."),
  "Json.is_null": fn("() -> bool", "True for null."),
  "Json.as_str": fn("() -> str?", "The string, if it is one."),
  "Json.as_int": fn("() -> int?", "The whole number, if it is one."),
  "Json.as_float": fn("() -> float?", "The number, if it is one."),
  "Json.as_bool": fn("() -> bool?", "The boolean, if it is one."),
  "Json.as_list": fn("() -> [Json]?", "The array, if it is one."),

  "time.now": fn("() -> int", "Milliseconds since 1970.", "outside", "effect"),
  "time.format": fn("(milliseconds: int) -> str", "As ISO 8601, in UTC."),
  "time.parse": fn("(text: str) -> int?", "Reads an ISO 8601 date or time. With no offset it is UTC."),

  "children.spawn": fn(
    "(name: str, value: T, tier: Tier? = none)",
    "Creates a child. Fails if the name is taken.",
    ...CHILD_WRITE,
  ),
  "children.set": fn(
    "(name: str, value: T, tier: Tier? = none)",
    "Creates a child, or changes a mutable one.",
    ...CHILD_WRITE,
  ),
  "children.retire": fn("(name: str) -> bool", "Ends a child, and keeps its history.", ...CHILD_WRITE),
  "children.forget": fn("(name: str) -> bool", "Ends a child, and erases all that it ever held.", ...CHILD_WRITE),
  "children.get": fn("(name: str) -> T?", "The child's value, if it lives.", ...CHILD_READ),
  "children.has": fn("(name: str) -> bool", "Whether the child lives.", ...CHILD_READ),
  "children.ask": fn(
    "(name: str) -> Reading",
    "The child's value, with its tier, strength and provenance.",
    ...CHILD_READ,
  ),
  "children.len": fn("() -> int", "The number of living children.", ...CHILD_READ),
  "children.names": fn("(after: str? = none, limit: int = 1000) -> [str]", "A page of names, in order.", ...CHILD_READ),
  "children.query": fn(
    "(text: str, limit: int = 10) -> [Match]",
    "Searches the children by meaning.",
    ...CHILD_READ,
    "effect",
  ),
  "agent.query": fn(
    "(text: str, limit: int = 10) -> [Match]",
    "Searches the agent's context by meaning.",
    ...CHILD_READ,
    "effect",
  ),

  $show: fn("(value: T) -> str", "Interpolation.", "typed"),
  $equal: fn("(a: T, b: T) -> bool", "Deep equality."),
  $append: fn("(a: [T], b: [T]) -> [T]", "`+` on lists."),
  $order: fn("(items: [T], keys: [K]) -> [T]", "The end of `sorted_by`."),
  $map: fn("(pairs: [T]) -> T", "A map literal."),
  $entry: fn("(map: T, key: K) -> V", "`map[key]`."),
  $own_entry: fn("(map: T, key: K) -> V", "`map[key]`, to change in place."),
  $set_entry: fn("(map: T, key: K, value: V)", "`map[key] = value`.", "mutates"),
  $child: fn("(family: int, name: str) -> T", "`children[name]`.", ...CHILD_READ),
  $fail: fn("(message: str, remedy: str?, kind: str)", "`fail`, and a false `assert`."),
  $uphold: fn("()", "In a test, checks the invariants after a call of a tool, as a request would.", "waits"),
  $savepoint: fn("() -> T", "The start of `try`."),
  $recover: fn("(savepoint: T, failure: T) -> Error", "The start of `catch`."),
  $freeze: fn("(slot: int, tier: Tier)", "`freeze`.", "effect"),
  $refresh: fn(
    "(value: T) -> T",
    "Grounds stored Facts again if their graph has changed.",
    "waits",
    "outside",
    "scoped",
    "typed",
  ),
  $shell: fn("(command: str, lenient: bool) -> T", "`exec` and `run` on a literal.", ...EFFECT),
  $verify_in: fn("(claim: str, graphs: [int]) -> Fact", "`verify` with `grounded_in`.", "waits", "outside", "scoped"),
  $coordinate: fn("(question: str, panel: int) -> Outcome", "`coordinate`.", ...EFFECT),
  $send: fn("(to: str, label: str, payload: T)", "`send`.", "effect", "typed"),
} as const satisfies Record<string, Builtin>;

export type BuiltinName = keyof typeof BUILTINS;

export function builtinNamed(name: string): Builtin | undefined {
  return Object.hasOwn(BUILTINS, name) ? BUILTINS[name as BuiltinName] : undefined;
}

/** The values that a call passes: the receiver, the arguments, the agent if `scoped` and the type if `typed`. */
export function arityOf(name: BuiltinName): number {
  const { signature, traits } = BUILTINS[name];
  const [prefix, method] = name.split(".");
  const hidden = [method && !MODULES.has(prefix), traits.includes("scoped"), traits.includes("typed")];
  return (signature.startsWith("()") ? 0 : signature.split(", ").length) + hidden.filter(Boolean).length;
}
