import { globSync, readFileSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { expect, test } from "vitest";

const ROOT = resolve(import.meta.dirname, "..");
const COMPILER = /^src\/(syntax|check|emit|format|compile\.ts)/;

/** Every import of the product's source, as a pair of paths from the root, or of a path and a package. */
const IMPORTS = globSync(["src/**/*.ts", "vm/**/*.ts"], { cwd: ROOT }).flatMap((file) =>
  [
    ...readFileSync(join(ROOT, file), "utf8").matchAll(/(?:^(?:import|export|\}) [^"\n]*from |\bimport\()"([^"]+)"/gm),
  ].map(([, target]) => ({
    file: file.replaceAll("\\", "/"),
    target: target.startsWith(".")
      ? relative(ROOT, resolve(ROOT, dirname(file), target)).replaceAll("\\", "/")
      : target,
  })),
);

test.each([
  ["the VM takes nothing from src but the bytecode format", /^vm\//, /^src\/(?!bytecode\/)/],
  ["the VM does no I/O", /^vm\//, /^(node:(fs|net|http|child_process|sqlite|os|worker_threads)|pg$|ffi-rs)/],
  [
    "the compiler takes nothing from the VM or the host, and does no I/O",
    COMPILER,
    /^(vm\/|src\/(host|engine|cli|mcp|lsp|modules)|node:)/,
  ],
  ["the bytecode format stands alone", /^src\/bytecode\//, /^(vm\/|src\/(?!bytecode\/))/],
  ["the host knows nothing of the engine or the ways in", /^src\/host\//, /^src\/(engine|cli|lsp)\//],
  [
    "the engine knows nothing of the ways in",
    /^src\/(engine|modules)\//,
    /^(src\/(cli|mcp|lsp)\/|@modelcontextprotocol)/,
  ],
  ["LSP types stay in their folder", /^(?!src\/lsp\/)/, /^vscode-languageserver/],
  [
    "the certificate checker takes nothing from the host or the verifier",
    /^vm\/certificate\//,
    /^(src\/|vm\/verify\/)/,
  ],
])("%s", (_, from, forbidden) => {
  const own = IMPORTS.filter(({ file }) => from.test(file));
  expect(own).not.toEqual([]);
  expect(own.filter(({ target }) => forbidden.test(target))).toEqual([]);
});
