import { expect, test } from "vitest";
import { callLine, capped, serve } from "./support.ts";

const RUNAWAYS = `@semantics(limits.max_steps: 300000000, limits.max_memory_mb: 200)
  record Node { below: [Node] }
  kept: [str] = []
  private fn many() -> [str] {
    let text = "x".repeat(10000000)
    texts: [str] = []
    for i in 0..10000 { texts.push(text) }
    return texts
  }
  private fn tree() -> Node {
    node: Node = Node { below: [] }
    for i in 0..80 { node = Node { below: [node, node] } }
    return node
  }
  fn spin() { while true { try { fail "again" } catch {} } }
  fn recurse() -> int { recurse() + 1 }
  fn double() { text: str = "a"; while true { text = text + text } }
  fn hoard() {
    lists: [[int]] = []
    while true { list: [int] = []; for i in 0..100000 { list.push(i) }; lists.push(list) }
  }
  fn compare() -> bool { tree() == tree() }
  fn give() -> [str] { many() }
  fn keep() { kept = many() }
  fn encode() -> int { json.stringify(many()).len() }
  fn share() -> [Json] {
    let value = json.from({"key": "x".repeat(1000000)})
    values: [Json] = []
    for i in 0..10000 { values.push(value) }
    return values
  }
  fn text(length: int) -> int { "x".repeat(length).len() }
  fn store(length: int) { kept = ["x".repeat(length)] }
  fn size() -> int { kept.len() }`;

test("each kind of runaway fails alone with its cause, and the server goes on", () => {
  const causes = {
    spin: "steps",
    recurse: "10000 deep",
    double: "67108864 characters",
    hoard: "200 MB",
    compare: "steps",
    give: "67108864 characters",
    keep: "67108864 characters",
    encode: "67108864 characters",
    share: "67108864 characters",
  };
  const lines = [...Object.keys(causes), "size"].map((name, id) => callLine(id, name, {}));
  const results = serve(capped({ "p.tardy": RUNAWAYS }).run, lines, ["p.tardy"]).map(({ result }) => result);
  expect(results.pop().structuredContent.value).toBe(0);
  expect(results.map(({ structuredContent }) => structuredContent.error.message)).toEqual(
    Object.values(causes).map((cause) => expect.stringContaining(cause)),
  );
});

test("a string and a stored value work up to their limits", () => {
  const calls = [
    ["text", 2 ** 26],
    ["text", 2 ** 26 + 1],
    ["store", 2 ** 24 - 30_000],
    ["store", 2 ** 24],
  ];
  const lines = calls.map(([name, length], id) => callLine(id, name, { length }));
  const replies = serve(capped({ "p.tardy": RUNAWAYS }).run, lines, ["p.tardy"]);
  expect(replies.map(({ result }) => result.structuredContent.error?.message)).toEqual([
    undefined,
    expect.stringContaining("67108864"),
    undefined,
    expect.stringContaining("16 M"),
  ]);
});

test("a flood of failures gives each its own error agent", () => {
  const { run } = capped({ "p.tardy": `fn refuse(n: int) { fail "number {n}" }` });
  const lines = Array.from({ length: 3000 }, (_, n) => callLine(n, "refuse", { n }));
  const errors = serve(run, lines, ["p.tardy"]).map(({ result }) => result.structuredContent.error);
  expect(errors.map(({ message }) => message)).toEqual(lines.map((_, n) => `number ${n}`));
  const [{ result }] = serve(run, [callLine(1, "why", { name: errors[1234].agent })], ["p.tardy"]);
  expect(result.structuredContent.inputs).toEqual({ n: 1234 });
});

test("a message is served up to 16 MB and 256 levels, and refused one past either", () => {
  const padded = (id, bytes) =>
    callLine(id, "one", {}).replace(/}}$/, `${" ".repeat(bytes - callLine(id, "one", {}).length)}}}`);
  const nested = (id, depth) =>
    callLine(id, "one", { x: 0 }).replace('"x":0', `"x":${"[".repeat(depth - 1)}${"]".repeat(depth - 1)}`);
  const lines = [
    padded(1, 2 ** 24),
    padded(2, 2 ** 24 + 1),
    nested(3, 256),
    nested(4, 257),
    nested(5, 1_000_000),
    callLine(6, "one", {}),
  ];
  const replies = serve(capped({ "p.tardy": "fn one() -> int { 1 }" }).run, lines, ["p.tardy"]);
  expect(replies.map(({ result, error }) => error?.message ?? result.structuredContent.error?.message)).toEqual([
    undefined,
    expect.stringContaining("16 MB"),
    expect.stringContaining('no place for "x"'),
    expect.stringContaining("limit of 256"),
    expect.stringContaining("limit of 256"),
    undefined,
  ]);
});

test("a sovereign that cannot be sealed at the start is a refusal that names the cause", () => {
  const { run } = capped({ "p.tardy": `let s: str = "x" @sovereign` });
  const { status, said } = run(["ask", "p.tardy", "s", "--witness", "nobody"]);
  expect([status, said]).toEqual([2, expect.stringContaining("is not KEY@HOST:PORT")]);
});
