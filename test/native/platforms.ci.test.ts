import { execFileSync } from "node:child_process";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { compileLibrary, compileTests } from "../../scripts/native/compile.ts";
import { ROOT } from "../../scripts/support/project.ts";
import { temporaryFolder } from "../agents/support.ts";

const zig = (target) => [process.env.ZIG ?? join(ROOT, "build/tools/zig/bin/zig"), "cc", "-target", target];
const exported = [...readFileSync(join(ROOT, "asm/tardy.h"), "utf8").matchAll(/^TARDY_API .*?(tardy_\w+)\(/gm)];

test.each([
  ["x86_64-linux-none", "linux", "libtardy.so"],
  ["aarch64-linux-none", "linux", "libtardy.so"],
  ["x86_64-macos", "darwin", "libtardy.dylib"],
  ["aarch64-macos", "darwin", "libtardy.dylib"],
  ["x86_64-windows-gnu", "win32", "tardy.dll"],
])("asm/ compiles for %s with no warning", { timeout: 300_000 }, (target, system, name) => {
  const library = join(temporaryFolder(), name);
  compileLibrary(zig(target), system, library);
  expect(statSync(library).size).toBeLessThan(100_000);
  expect(exported.length).toBeGreaterThan(10);
  for (const [, symbol] of exported) expect(readFileSync(library).includes(symbol), symbol).toBe(true);
  if (system === "linux")
    expect(execFileSync("readelf", ["-d", library], { encoding: "utf8" })).not.toContain("NEEDED");
});

test("the C tests pass on arm64 Linux, with its SHA-2 instructions and the portable path", { timeout: 300_000 }, () => {
  const program = join(temporaryFolder(), "tests");
  compileTests(["aarch64-linux-gnu-gcc", "-static"], "linux", program);
  expect(execFileSync("qemu-aarch64", [program], { encoding: "utf8" })).toMatch(/^best engine 2\n\d+ checks passed\n$/);
});

test("an x86-64 CPU without SHA-NI takes the portable path", { timeout: 300_000 }, () => {
  const program = join(temporaryFolder(), "tests");
  compileTests(["cc"], "linux", program);
  expect(execFileSync("qemu-x86_64", ["-cpu", "Nehalem", program], { encoding: "utf8" })).toMatch(/^best engine 0\n/);
});
