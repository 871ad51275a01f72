import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { afterAll } from "vitest";

export const ROOT = resolve(import.meta.dirname, "../..");
export const DATA = resolve(process.env.TARDYGRADA_DATA ?? join(ROOT, "../shared/data"));

/** The built executable under `npm test`; otherwise the source, which needs no build. */
export const COMMAND = process.env.TARDYGRADA_BIN
  ? [resolve(process.env.TARDYGRADA_BIN)]
  : [process.execPath, join(ROOT, "src/cli/main.ts")];

const base = mkdtempSync(join(tmpdir(), "tardygrada-test-"));
afterAll(() => rmSync(base, { recursive: true, force: true }));

/** A new folder with these files in it, removed after the test file. */
export function scratch(files = {}) {
  const folder = mkdtempSync(join(base, "case-"));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

/** An environment with its own home, store and cache. */
export function isolatedEnv(home = scratch()) {
  return { PATH: process.env.PATH, HOME: home, TARDYGRADA_STORE: join(home, "store"), NO_COLOR: "1" };
}

export function tardygrada(args, options = {}) {
  const { status, stdout, stderr } = spawnSync(COMMAND[0], [...COMMAND.slice(1), ...args], {
    encoding: "utf8",
    maxBuffer: 1 << 28,
    timeout: 120_000,
    ...options,
    env: options.env ?? isolatedEnv(),
  });
  return { status, stdout, stderr, json: () => JSON.parse(stdout) };
}
