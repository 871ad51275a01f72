import * as fc from "fast-check";

const pick = fc.constantFrom;

/** Well-typed programs over ints, nested lists, a map, an agent, loops, calls and caught failures. */
const { statements } = fc.letrec((tie) => {
  const choice = (...options) => fc.oneof({ maxDepth: 5, depthIdentifier: "program", depthSize: "large" }, ...options);
  const form = (parts, write) =>
    fc.tuple(...parts.map((part) => (typeof part === "string" ? tie(part) : part))).map((values) => write(...values));
  return {
    int: choice(
      fc.oneof(
        pick("a", "b", "n", "total", "xs.len()", "fixed", "4503599627370497"),
        fc.integer({ min: -3, max: 9 }).map((n) => `(${n})`),
      ),
      form(["int", pick("+", "-", "*", "/", "%"), "int"], (x, op, y) => `(${x} ${op} ${y})`),
      form(["bool", "int", "int"], (c, x, y) => `(if ${c} { ${x} } else { ${y} })`),
      form(["list", "int"], (xs, i) => `(${xs}.get(${i}) ?? 0)`),
      form(["int"], (i) => `xs[${i} % 3]`),
      form(["int"], (x) => `helper(${x} % 5)`),
      form(["int", "int"], (x, y) => `(try { ${x} } catch { ${y} })`),
      form(["int", "int", "int"], (s, x, y) => `(match ${s} { 0 | 1 => ${x}, v if v < 0 => v, _ => ${y} })`),
      form(["list"], (xs) => `${xs}.sum()`),
    ),
    bool: choice(
      form(
        [pick("a", "b", "n"), pick("<", "<=", "==", "!=", ">", ">="), pick("a", "b", "2")],
        (x, op, y) => `(${x} ${op} ${y})`,
      ),
      form(["int", pick("<", "==", ">="), "int"], (x, op, y) => `(${x} ${op} ${y})`),
      form(["bool", pick("&&", "||"), "bool"], (x, op, y) => `(${x} ${op} ${y})`),
      form(["bool"], (x) => `!${x}`),
    ),
    list: choice(
      pick("xs", "grid[0]", "grid[1]", "[1, 2]", "kept"),
      form(["list", "int"], (xs, x) => `${xs}.slice(0, 4).map(|item| item + ${x} % 7)`),
      form(["list", "bool"], (xs, c) => `${xs}.slice(0, 4).filter(|item| item > 1 || ${c})`),
    ),
    statement: choice(
      form(
        [pick("a", "b", "total", "xs[0]", "grid[1][0]", "table[a % 3]"), pick("=", "+="), "int"],
        (to, op, x) => `${to} ${op} ${x}`,
      ),
      form([pick("xs", "grid[0]", "kept"), "int"], (to, x) => `${to}.push(${x})`),
      form([pick("xs", "grid[0]", "grid[1]", "kept"), "list"], (to, xs) => `${to} = ${xs}`),
      form(["bool", "statements", "statements"], (c, x, y) => `if ${c} {\n${x}\n} else {\n${y}\n}`),
      form(
        ["statements", "bool", pick("break", "continue"), "statements"],
        (x, c, jump, y) => `for i in 0..3 {\n${x}\nif ${c} { ${jump} }\n${y}\n}`,
      ),
      form(["bool", "statements"], (c, x) => `while ${c} {\n${x}\n}`),
      form(["statements", "statements"], (x, y) => `try {\n${x}\n} catch {\n${y}\n}`),
      form(["bool", pick('fail "stop {a}"', "return [[a]]")], (c, leave) => `if ${c} { ${leave} }`),
    ),
    statements: fc
      .array(tie("statement"), { maxLength: 4, depthIdentifier: "program" })
      .map((lines) => lines.join("\n")),
  };
});

export const randomProgram = fc.array(statements, { minLength: 3, maxLength: 3 }).map(
  (parts) => `@semantics(limits.max_steps: 20000)
let fixed = 3
total: int = 0
kept: [int] = [5]
private fn helper(n: int) -> int { total += 1; if n <= 0 { 1 } else { n + helper(n - 1) } }
fn main(n: int) -> [[int]] {
a: int = n; b: int = 1; xs: [int] = [1, 2, 3]; grid: [[int]] = [[1], [2]]; table: {int: int} = {0: 0, 1: 1, 2: 2}
for once in 0..1 {
${parts.join("\n")}
}
return [[a, b, total], xs, kept, table.values()] + grid
}`,
);
