import { readFile } from "node:fs/promises";
import { join } from "node:path";
import writeWhole from "write-file-atomic";
import { compile } from "../../src/compile.ts";
import { renderDiagnostics } from "../../src/syntax/render.ts";

/** Compiles the built-in program, so that starting it costs no compiler. */
export default async function buildBuiltin(folder: string): Promise<void> {
  const text = await readFile(join(import.meta.dirname, "../../src/engine/builtin.tardy"), "utf8");
  const { program, diagnostics, files } = compile({ name: "builtin.tardy", text });
  if (!program || diagnostics.length > 0) throw new Error(renderDiagnostics(diagnostics, files));
  await writeWhole(join(folder, "builtin.json"), JSON.stringify(program));
}
