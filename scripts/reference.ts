import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { bytecodePage } from "./reference/bytecode.ts";
import { diagnosticsPage } from "./reference/diagnostics.ts";
import { libraryPage } from "./reference/library.ts";
import { semanticsPage } from "./reference/semantics.ts";
import { ROOT } from "./support/project.ts";
import { packageBin, runScript } from "./support/script.ts";

const PAGES: Readonly<Record<string, () => string>> = {
  "docs/semantics.md": semanticsPage,
  "docs/library.md": libraryPage,
  "docs/bytecode.md": bytecodePage,
  "docs/diagnostics.md": diagnosticsPage,
};

/** The pages that are made from the compiler's tables. */
export const REFERENCE_PATHS: readonly string[] = Object.keys(PAGES);

/** Laid out as the linter wants it. */
export function referencePage(path: string): string {
  const args = [packageBin("@biomejs/biome", "biome"), "format", `--stdin-file-path=${path}`, "--colors=off"];
  return execFileSync(process.execPath, args, { cwd: ROOT, input: PAGES[path](), encoding: "utf8" });
}

if (import.meta.main) {
  runScript(async () => {
    for (const path of REFERENCE_PATHS) writeFileSync(join(ROOT, path), referencePage(path));
  });
}
