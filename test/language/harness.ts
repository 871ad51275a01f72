import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { compile } from "../../src/compile.ts";
import { openEngine } from "../../src/engine/open.ts";
import { renderDiagnostics } from "../../src/syntax/render.ts";

export const CALLER = { name: "tester", via: "test" };

export const PROGRAMS = globSync("**/*.tardy", { cwd: import.meta.dirname })
  .sort()
  .map((name) => ({
    name,
    path: join(import.meta.dirname, name),
    text: readFileSync(join(import.meta.dirname, name), "utf8"),
  }));

export function compiled(text) {
  const { program, diagnostics, files } = compile({ name: "test.tardy", text });
  if (!program) throw new Error(renderDiagnostics(diagnostics, files));
  return program;
}

/** A running program on a store of its own, unless the launch names one. */
export async function started(text, launch = {}, folder = import.meta.dirname) {
  const engine = await openEngine({ store: ":memory:", ...launch }, { program: compiled(text), id: "test", folder });
  return {
    engine,
    ask: async (name, args = {}) => (await engine.ask(name, args, CALLER)).data,
    tool: async (name, args = {}) => (await engine.tools.find((tool) => tool.name === name).run(args, CALLER)).data,
    [Symbol.asyncDispose]: () => engine.close(),
  };
}
