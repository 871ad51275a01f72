import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { BYTECODE_VERSION, decodeBytecode, encodeBytecode } from "../../src/bytecode/file.ts";
import { codeFault } from "../../src/bytecode/validate.ts";
import { compile } from "../../src/compile.ts";
import { openEngine } from "../../src/engine/open.ts";
import { tokenize } from "../../src/syntax/lexer.ts";
import { renderDiagnostics } from "../../src/syntax/render.ts";
import { SOURCE_LIMITS } from "../../src/syntax/source.ts";
import { Refusal } from "../../vm/refusal.ts";
import { CALLER, compiled, PROGRAMS, started } from "./harness.ts";

const runs = (numRuns) => ({
  seed: Number(process.env.FUZZ_SEED ?? 7),
  numRuns: numRuns * Number(process.env.FUZZ_SCALE ?? 1),
});
const VALID = PROGRAMS.filter(({ name }) => !name.startsWith("errors"));
const codesOf = (text) => compile({ name: "x", text }).diagnostics.map(({ code }) => code);

function expectErrorOrValidCode(text) {
  const { program, diagnostics, files } = compile({ name: "x", text });
  if (program) expect(program.functions.map((each) => codeFault(program, each)).filter(Boolean)).toEqual([]);
  else expect(renderDiagnostics(diagnostics, files)).toContain("error[E");
}

describe("source", () => {
  test.each(VALID)("$name compiles the same with a BOM, CRLF and tabs", ({ text }) => {
    const essence = (source) => compiled(source).functions.map(({ code }) => code);
    expect(
      essence(
        `\ufeff${text.replaceAll("\n", "\r\n").replace(/^(?: {4})+/gm, (indent) => "\t".repeat(indent.length / 4))}`,
      ),
    ).toEqual(essence(text));
  });

  test("a name is the same whichever way its accents are encoded", () => {
    expect(codesOf("let caf\u00e9 = 1\nlet again = cafe\u0301")).toEqual([]);
  });

  test("any text gives an error or valid code", async () => {
    await fc.assert(fc.property(fc.string({ unit: "binary", maxLength: 40 }), expectErrorOrValidCode), runs(300));
  });

  test("so does a real program with tokens dropped, swapped or cut off", async () => {
    const pieces = PROGRAMS.map(({ text }) =>
      tokenize({ name: "x", text, base: 0 }).map(({ start }, index, all) => text.slice(start, all[index + 1]?.start)),
    );
    const edits = fc.array(
      fc.tuple(fc.nat(), fc.nat(), fc.constantFrom("drop", "replace", "replace", "replace", "insert", "cut")),
      { minLength: 1, maxLength: 2 },
    );
    await fc.assert(
      fc.property(fc.constantFrom(...pieces), fc.noBias(edits), (original, changes) => {
        const tokens = [...original];
        for (const [where, from, how] of changes) {
          const other = how === "replace" || how === "insert" ? [original[from % original.length]] : [];
          tokens.splice(where % tokens.length, { cut: tokens.length, insert: 0 }[how] ?? 1, ...other);
        }
        expectErrorOrValidCode(tokens.join(""));
      }),
      runs(1500),
    );
  }, 600_000);

  test.each([
    ["brackets", (n) => `let x = ${"(".repeat(n - 2)}1${")".repeat(n - 2)}`],
    ["operators", (n) => `let x = 1${" + 1".repeat(n - 2)}`],
    ["types", (n) => `fn f(x: ${"[".repeat(n - 2)}int${"]".repeat(n - 2)}) {}`],
    ["agents", (n) => `${"agent A {".repeat(n - 1)}${"}".repeat(n - 1)}`],
    ["else if", (n) => `fn f(b: bool) { if b {}${" else if b {}".repeat(n - 5)} }`],
  ])("%s nest up to the limit, and no further", (_, make) => {
    expect(codesOf(make(SOURCE_LIMITS.nesting))).toEqual([]);
    expect(codesOf(make(SOURCE_LIMITS.nesting + 1))).toEqual(["E007"]);
    expect(codesOf(make(100_000))).toEqual(["E007"]);
  });

  test("a file is read up to its limit, and its errors are counted up to theirs", () => {
    expect(codesOf(`//${"x".repeat(SOURCE_LIMITS.characters - 2)}`)).toEqual([]);
    expect(codesOf(`//${"x".repeat(SOURCE_LIMITS.characters - 1)}`)).toEqual(["E007"]);
    expect(codesOf(";".repeat(SOURCE_LIMITS.tokens))).toEqual([]);
    expect(codesOf(";".repeat(SOURCE_LIMITS.tokens + 1))).toEqual(["E007"]);
    expect(codesOf(Array.from({ length: 5000 }, (_, n) => `let a${n} = b${n}`).join("\n"))).toHaveLength(
      SOURCE_LIMITS.errors,
    );
  });

  test("wide programs are not deep ones", async () => {
    const many = (make, separator) => Array.from({ length: 20_000 }, (_, n) => make(n)).join(separator);
    await using running = await started(`fn list(n: int) -> int { [${many((n) => `n + ${n}`, ",")}].len() }
      fn pick(n: int) -> int { match n { ${many((n) => `${n} => ${n * 2}`, ",")}, _ => 0 } }
      fn text(n: int) -> int { "${many(() => "{n}", "")}".len() }`);
    expect(
      await Promise.all(["list", "pick", "text"].map(async (name) => (await running.ask(name, { n: 19_999 })).value)),
    ).toEqual([20_000, 39_998, 100_000]);
  });

  test("a suggested replacement mends the mistake", () => {
    for (const text of [
      "let total = 1\nlet x = totl",
      "let x: string = `a`",
      "let x = [1].length()",
      "fn f(t: str) -> Fact { t }",
      "agent A @semantics(min_confidence: 0.9) {}",
    ]) {
      const [{ span, replacement }] = compile({ name: "x", text }).diagnostics;
      expect(codesOf(text.slice(0, span.start) + replacement + text.slice(span.end))).toEqual([]);
    }
  });

  test("an error shows its file, line, span and what to do", () => {
    const { diagnostics, files } = compile({ name: "shop.tardy", text: 'agent Shop {\n\tlet 価格: int = "ten"\n}' });
    expect(renderDiagnostics(diagnostics, files)).toBe(`error[E201]: expected \`int\`, found \`str\`
 --> shop.tardy:2:16
  |
2 |     let 価格: int = "ten"
  |                     ^^^^^ expected \`int\`, found \`str\`
  |               --- declared here
  = hint: read the number with \`.to_int()\``);
  });
});

describe("bytecode", () => {
  const program = compiled(
    `@semantics(limits.max_steps: 100000, limits.max_memory_mb: 16)\n${PROGRAMS.find(({ name }) => name.endsWith("failures.tardy")).text}\ncount: int = 0\nenum E { A(int) }`,
  );
  const bytes = encodeBytecode(program);

  test.each(VALID)("$name comes back from a file unchanged", async ({ text }) => {
    expect(await decodeBytecode(encodeBytecode(compiled(text)))).toEqual(compiled(text));
  });

  test("every cut and every changed byte is refused", async () => {
    for (let at = 0; at < bytes.length; at++) {
      const changed = Buffer.from(bytes);
      changed[at] ^= 1;
      expect(await decodeBytecode(bytes.subarray(0, at))).toHaveProperty("fault");
      expect(await decodeBytecode(changed)).toHaveProperty("fault");
    }
  });

  test("a later format is refused by its number", async () => {
    const later = Buffer.from(bytes);
    later.writeUInt32LE(BYTECODE_VERSION + 1, 4);
    expect((await decodeBytecode(later)).fault).toContain(`format ${BYTECODE_VERSION + 1}`);
  });

  test("a wrong program with a right digest is refused, or runs to an end", async () => {
    const leaves = (node, path = []) =>
      typeof node === "object" && node
        ? [path, ...Object.keys(node).flatMap((key) => leaves(node[key], [...path, key]))]
        : [path];
    const places = leaves(JSON.parse(JSON.stringify(program))).filter(
      (path) =>
        path.length > 0 && !path.includes("positions") && !path.includes("settings") && path[0] !== "definitions",
    );
    const outcomes = new Set();
    await fc.assert(
      fc.asyncProperty(
        fc.noBias(fc.constantFrom(...places)),
        fc.oneof(
          fc.integer({ min: -4, max: 40 }),
          fc.integer({ min: 0, max: 8 }),
          fc.constantFrom(null, "x", 2 ** 31, [], {}),
        ),
        async (path, value) => {
          const altered = JSON.parse(JSON.stringify(program));
          path.slice(0, -1).reduce((node, key) => node[key], altered)[path.at(-1)] = value;
          const loaded = await decodeBytecode(encodeBytecode(altered));
          outcomes.add("fault" in loaded);
          if ("fault" in loaded) return;
          const engine = await openEngine({ store: ":memory:" }, { program: loaded, id: "test", folder: "." });
          for (const name of ["safe", "unsafe", "wrong", "count"])
            await engine
              .ask(name, name.endsWith("safe") ? { n: -1 } : {}, CALLER)
              .catch((error) => expect(error).toBeInstanceOf(Refusal));
          await engine.close();
        },
      ),
      runs(300),
    );
    expect(outcomes.size).toBe(2);
  }, 600_000);
});
