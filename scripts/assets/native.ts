import { mkdirSync, mkdtempSync, renameSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { libraryName } from "../../src/host/native/library.ts";
import { compileLibrary, hostCompiler, libraryInputs, type System } from "../native/compile.ts";
import { ASSETS } from "../support/project.ts";

export default async function buildNativeLibrary(folder: string): Promise<void> {
  const output = join(folder, libraryName());
  const built = statSync(output, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  if (libraryInputs().every((file) => statSync(file).mtimeMs < built)) return;
  mkdirSync(folder, { recursive: true });
  // A running process may have the old file mapped, so it is replaced and not rewritten.
  const drafts = mkdtempSync(join(folder, ".native-"));
  try {
    compileLibrary(hostCompiler(), process.platform as System, join(drafts, libraryName()));
    renameSync(join(drafts, libraryName()), output);
  } finally {
    rmSync(drafts, { recursive: true });
  }
}

if (import.meta.main) void buildNativeLibrary(ASSETS);
