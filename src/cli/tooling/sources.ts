import { globSync, statSync } from "node:fs";
import { basename, join, normalize } from "node:path";
import { Refusal } from "../../../vm/refusal.ts";

function sourcesIn(folder: string): string[] {
  const exclude = (path: string): boolean => basename(path) === "node_modules";
  const found = globSync("**/*.tardy", { cwd: folder, exclude })
    .map((path) => join(folder, path))
    .filter((path) => statSync(path, { throwIfNoEntry: false })?.isFile());
  if (found.length === 0) throw new Refusal(`there are no .tardy files in ${folder}`);
  return found.sort();
}

/** The files that the operands name, each once. Hidden folders and node_modules are passed over. */
export function sourcePaths(operands: readonly string[]): string[] {
  const paths = (operands.length > 0 ? operands : ["."]).flatMap((path) =>
    path !== "-" && statSync(path, { throwIfNoEntry: false })?.isDirectory() ? sourcesIn(path) : [normalize(path)],
  );
  return [...new Set(paths)];
}
