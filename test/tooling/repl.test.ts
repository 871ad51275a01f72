import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { entriesOf, isUnfinished } from "../../src/repl/input.ts";
import { isolatedEnv, scratch, tardygrada } from "../support/cli.ts";

/** Each reply but those to declarations and statements: its value, or its error's message. */
function repl(input, args = [], options = {}) {
  const { stdout, status } = tardygrada(["repl", "--json", ...args], { input, ...options });
  const replies = stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const shown = replies.filter(({ declared, type }) => !declared && type !== "nothing");
  return { status, replies: shown, values: shown.map(({ value, error }) => error?.message ?? value) };
}

test("state carries over, and no effect is repeated", () => {
  const cwd = scratch();
  const env = isolatedEnv();
  const { values, replies, status } = repl(
    `let said = exec("echo once | tee -a log")
    n: int = 1
    let before = n * 10 @sovereign
    n += 1; n
    fn next() -> int {
        n +
            1
    }
    [before, next()]
    said
    :why before`,
    ["--allow-run=echo,tee"],
    { cwd, env },
  );
  expect(values).toEqual([2, [10, 3], "once\n", 10]);
  expect(replies.slice(2)).toMatchObject([{ strength: "Attested" }, { tier: "sovereign" }]);
  expect(readFileSync(join(cwd, "log"), "utf8")).toBe("once\n");
  expect([status, existsSync(env.TARDYGRADA_STORE)]).toEqual([0, false]);
});

test("a failed entry leaves nothing behind, and the session goes on", () => {
  const { values, status } = repl(`n: int = 1
    invariant(n < 5)
    n = 9
    invariant(n > 3)
    let z = n / 0
    z
    let z = "again"
    z = "changed"
    if true { n = 2; fail "no" }
    :nothing
    test "t" {}
    "{n} {z}"
    (1 +`);
  expect(values).toEqual([
    "invariant(n < 5) does not hold with n = 9",
    expect.stringContaining("invariant(n > 3) does not hold"),
    "division by zero",
    "cannot find `z`",
    "`z` is immutable",
    "no",
    expect.stringContaining(":help"),
    expect.stringContaining("tardygrada test"),
    "1 again",
    expect.stringContaining("expected a value"),
  ]);
  expect(status).toBe(1);
});

test("a name can be declared again, unless that breaks what uses it", () => {
  const { values } = repl(`let a = 1; fn f() -> int { a + 1 }
    let a = 5; f()
    let a = "text"
    f()
    agent B { x: int = 1 }
    B.x = 2
    agent B { x: str = "new" }
    B.x
    children kids: int
    kids.set("k", 3); let c = 0; kids["k"]`);
  expect(values).toEqual([6, expect.stringContaining("cannot take"), 6, "new", 3]);
});

test("with a program, entries stand inside its agent", () => {
  const program = `let unit = "kg"
agent Scale { weight: int = 1; invariant(range: 0, 9); invariant(non_empty); let tag = "a" @verified; invariant(trust_min: @verified)
  private fn double() { weight *= 2 } }`;
  const cwd = scratch({ "scale.tardy": program });
  const { values, replies } = repl('\ufeffdouble()\r\n"{weight} {unit}"\r\n100\r\n""\r\nwieght', ["scale.tardy"], {
    cwd,
  });
  expect(values).toEqual(["2 kg", 100, "", "cannot find `wieght`"]);
  expect(replies[3].diagnostics).toMatchObject([{ line: 1, column: 1, replacement: "weight" }]);
});

test("a file's forks are verified, and an entry cannot add one", () => {
  const cwd = scratch({
    "main.tardy": 'fork "good.tardy" as Good',
    "other.tardy": 'fork "bad.tardy" as Bad',
    "good.tardy": "fn two() -> int { 2 }",
    "bad.tardy": 'test "t" { assert false }',
  });
  expect(repl('Good.two()\nagent A { fork "bad.tardy" as Bad }', ["main.tardy"], { cwd }).values).toEqual([
    2,
    expect.stringContaining("in a file"),
  ]);
  expect(repl("1", ["other.tardy"], { cwd })).toMatchObject({
    status: 1,
    values: [expect.stringContaining("is refused")],
  });
});

test.each([
  ["fn f() {", true],
  ["1 + // more", true],
  ["/// about it", true],
  ["1 /// about it", false],
  ["`raw", true],
  ['"{" // (', false],
  ['"open (', false],
  ["x: int? = none", false],
  [")", false],
])("%j is unfinished: %s", (text, expected) => {
  expect(isUnfinished(`${text}\n`)).toBe(expected);
});

test("only semicolons outside brackets and strings part entries", () => {
  expect(entriesOf(';a; if b { c; d };; "e;f" // g; h')).toEqual(["a", "if b { c; d }", '"e;f"']);
});
