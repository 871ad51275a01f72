import { randomBytes } from "node:crypto";
import { existsSync, statSync } from "node:fs";
import { glob } from "node:fs/promises";
import { basename, resolve } from "node:path";
import type { Store } from "../../../vm/ledger/contract.ts";
import { Refusal } from "../../../vm/refusal.ts";
import { countLines } from "../../../vm/work/dashcam.ts";
import { type Opening, TASK_LIMITS, Tasks } from "../../../vm/work/tasks.ts";

/** `mayLook` limits which paths a report can learn the existence of. */
export function openTasks(store: Store, mayLook: (path: string) => boolean = () => true): Tasks {
  return new Tasks(store, {
    now: Date.now,
    randomHex: () => randomBytes(12).toString("hex"),
    exists: (folder, path) => !mayLook(resolve(folder, path)) || existsSync(resolve(folder, path)),
  });
}

function isFile(path: string): boolean {
  return statSync(path, { throwIfNoEntry: false })?.isFile() ?? false;
}

/** Expands a path or glob below a folder, and counts each file's lines with the caller's own way of reading. */
export function surveyOf(folder: string, read: (path: string) => Promise<string>): Opening["survey"] {
  return async (pattern) => {
    const paths = isFile(resolve(folder, pattern)) ? [pattern] : [];
    const exclude = (path: string): boolean => basename(path) === "node_modules" && !pattern.includes("node_modules");
    for await (const path of paths.length > 0 ? [] : glob(pattern, { cwd: folder, exclude })) {
      if (isFile(resolve(folder, path))) paths.push(path);
      if (paths.length > TASK_LIMITS.requirements)
        throw new Refusal(`${pattern} names more than ${TASK_LIMITS.requirements} files`);
    }
    const files: { path: string; lines: number }[] = [];
    for (const path of paths.sort()) files.push({ path, lines: countLines(await read(resolve(folder, path))) });
    return files;
  };
}
