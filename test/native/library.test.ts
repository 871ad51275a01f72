import { spawnSync } from "node:child_process";
import { hash } from "node:crypto";
import { statSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { compileTests, hostCompiler } from "../../scripts/native/compile.ts";
import { builtAssetPath } from "../../src/host/assets.ts";
import { libraryName, loadNative } from "../../src/host/native/library.ts";
import { temporaryFolder } from "../agents/support.ts";

test("SHA-256 agrees with OpenSSL's on every engine that this CPU has", async () => {
  const native = loadNative();
  for (const engine of [0, native.sha256_best()]) {
    expect(native.sha256_use(engine)).toBe(0);
    const agrees = (bytes) => {
      const digest = Buffer.alloc(32);
      // ffi-rs cannot pass an empty buffer.
      native.sha256(Buffer.from([...bytes, 0]), bytes.length, 1, digest);
      return digest.toString("hex") === hash("sha256", bytes);
    };
    for (let length = 0; length <= 130; length++) expect(agrees(Buffer.alloc(length, 0xa7)), `${length}`).toBe(true);
    await fc.assert(fc.property(fc.uint8Array({ maxLength: 1000, size: "max" }), agrees), { seed: 3, numRuns: 200 });
  }
});

test("the library passes its own C tests", () => {
  const program = join(temporaryFolder(), "tests.exe");
  compileTests(hostCompiler(), process.platform, program);
  expect(spawnSync(program, { encoding: "utf8" })).toMatchObject({ status: 0, stderr: "" });
});

test("the library is under 100 KB", () => {
  expect(statSync(builtAssetPath(libraryName())).size).toBeLessThan(100_000);
});
