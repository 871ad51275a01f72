/**
 * Each program states what it expects in comments, which run in order on one store:
 *
 *     // ask NAME [JSON] => VALUE [STRENGTH]      // ask NAME [JSON] fails KIND: TEXT
 *     code  // E201                               the one diagnostic of that line
 *
 * Its test blocks run too. All of it runs both interpreted and translated.
 */
import { dirname } from "node:path";
import { describe, expect, test } from "vitest";
import { BUILTINS } from "../../src/bytecode/builtins.ts";
import { instructionsOf, OP_NAMES } from "../../src/bytecode/opcodes.ts";
import { compile } from "../../src/compile.ts";
import { DIAGNOSTICS } from "../../src/syntax/diagnostic.ts";
import { renderDiagnostics, reportsOf } from "../../src/syntax/render.ts";
import { PROGRAMS, started } from "./harness.ts";

const ASK = /^\s*\/\/ ask (\S+)(?: (\{.*?\}))? (?:=> (.*?)(?: ([A-Z][a-z]+))?|fails (\w+): (.*))$/gm;
const PERMISSIONS = { run: ["echo", "false"], read: [import.meta.dirname] };

function expectedDiagnostics(text) {
  return text
    .split("\n")
    .flatMap((line, index) => /\/\/ ([EW]\d{3})$/.exec(line)?.[1].concat(` at line ${index + 1}`) ?? []);
}

/** Test blocks become functions, so that they too go through the public entry point. */
function withTestsAsFunctions(text) {
  let count = 0;
  return text.replace(
    /^test "(.*)" \{/gm,
    (_, title) => `// ask case_${++count} => null\n/// ${title}\nfn case_${count}() {`,
  );
}

describe.each(PROGRAMS)("$name", ({ name, path, text }) => {
  const { program, diagnostics, files } = compile({ name, text });

  test("has the diagnostics that it marks, each with a hint", () => {
    const reports = reportsOf(diagnostics, files);
    expect(
      reports.map(({ code, line }) => `${code} at line ${line}`),
      renderDiagnostics(diagnostics, files),
    ).toEqual(expectedDiagnostics(text));
    expect(reports.filter(({ hint }) => !hint)).toEqual([]);
  });

  if (name.startsWith("errors")) return;

  test.each([true, false])("answers as it says (interpret: %s)", async (interpret) => {
    const source = withTestsAsFunctions(text);
    await using running = await started(source, { interpret, permissions: PERMISSIONS }, dirname(path));
    const asks = [...source.matchAll(ASK)];
    expect(asks).toHaveLength(source.match(/\/\/ ask /g).length);
    for (const [line, asked, args, value, strength, kind, message] of asks) {
      // Calls are repeated until they are hot, unless the program has state that a repeat would change.
      const times =
        interpret ||
        program.slots.some(({ tier }) => tier === "mutable") ||
        program.families.length > 0 ||
        kind ||
        /effects|truth/.test(name)
          ? 1
          : 66;
      for (let time = 0; time < times; time++) {
        const reply = await running.ask(asked, JSON.parse(args ?? "{}"));
        if (kind) expect(reply.error, line).toMatchObject({ kind, message: expect.stringContaining(message) });
        else
          expect({ error: reply.error, value: reply.value ?? reply.results ?? null }, line).toEqual({
            value: JSON.parse(value),
          });
        if (strength) expect(reply.strength, line).toBe(strength);
      }
    }
  });
});

describe("the suite covers", () => {
  const results = PROGRAMS.map(({ name, text }) => compile({ name, text }, { index: true }));
  const running = results.filter(({ program, diagnostics }) => program && diagnostics.length === 0);

  test("every opcode", () => {
    const used = new Set(
      running.flatMap(({ program }) =>
        program.functions.flatMap(({ code }) => instructionsOf(code).map(({ name }) => name)),
      ),
    );
    expect(OP_NAMES.filter((name) => !used.has(name))).toEqual([]);
  });

  test("every built-in", () => {
    const used = new Set(
      running.flatMap(({ program, checker }) => [
        ...program.builtins,
        ...checker.references.map(({ builtin }) => builtin),
      ]),
    );
    expect(Object.keys(BUILTINS).filter((name) => !used.has(name))).toEqual([]);
  });

  test("every diagnostic code", () => {
    const raised = new Set(results.flatMap(({ diagnostics }) => diagnostics.map(({ code }) => code)));
    expect(Object.keys(DIAGNOSTICS).filter((code) => !raised.has(code))).toEqual([]);
  });
});
