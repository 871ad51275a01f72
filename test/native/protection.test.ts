import { spawnSync } from "node:child_process";
import { closeSync, openSync, readFileSync, readSync, writeSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { nativePages } from "../../src/host/native/pages.ts";
import { declare, startSpace } from "../agents/support.ts";

const onLinux = test.runIf(process.platform === "linux");

function open(path, flags) {
  const file = openSync(path, flags);
  onTestFinished(() => closeSync(file));
  return file;
}

test.skipIf(process.platform === "win32")("the kernel refuses to write to a let value", async () => {
  const { space, find, run } = await startSpace([declare("n", "let", 5), declare("s", "let", "hello")]);
  const source = open(import.meta.filename, "r");
  expect(readSync(source, new Float64Array(1), 0, 8, 0)).toBe(8);
  for (const view of [space.numbers, find("hello").segment.area(0)]) {
    expect(() => readSync(source, view, 0, 4, 0)).toThrow("EFAULT");
  }
  expect(await run((tx) => [tx.number(0), tx.text(1)])).toEqual([5, '"hello"']);
});

test("a write from JavaScript ends the process", () => {
  const script = `
    import { nativePages } from ${JSON.stringify(new URL("../../src/host/native/pages.ts", import.meta.url))};
    const segment = nativePages.draft(8);
    segment.area(0)[0] = 1;
    segment.seal();
    console.log("sealed");
    segment.area(0)[0] = 2;
    console.log("written");`;
  const result = spawnSync(process.execPath, ["--input-type=module", "-e", script], { encoding: "utf8" });
  expect(result.stdout).toBe("sealed\n");
  expect(result.status).not.toBe(0);
});

function sealedMappings() {
  return readFileSync("/proc/self/maps", "utf8")
    .split("\n")
    .filter((line) => line.includes("memfd:tardygrada"));
}

onLinux("a program's values are write-sealed, each replica in a file of its own, even against a debugger", async () => {
  const before = new Set(sealedMappings());
  const { run } = await startSpace([declare("n", "let", 5), declare("s", "let", "hello"), declare("h", "hardened", 6)]);
  const added = sealedMappings().filter((line) => !before.has(line));
  // The table of numbers, the let text, three replicas and their digests.
  expect(new Set(added.map((line) => line.split(/\s+/)[4])).size).toBe(6);
  const memory = open("/proc/self/mem", "r+");
  for (const line of added) {
    expect(() => writeSync(memory, Buffer.of(1), 0, 1, Number.parseInt(line, 16))).toThrow("EIO");
  }
  expect(await run((tx) => [tx.number(0), tx.text(1), tx.number(2)])).toEqual([5, '"hello"', 6]);
});

onLinux("a released segment's memory goes back to the system", () => {
  const shared = () => Number(/RssShmem:\s+(\d+)/.exec(readFileSync("/proc/self/status", "utf8"))[1]) / 1024;
  const size = 16 * 2 ** 20;
  const start = shared();
  const segment = nativePages.segment(2, size, 0);
  segment.append(Buffer.alloc(size, 1), Uint32Array.of(size));
  expect(segment.seal()).toBe(true);
  expect(shared() - start).toBeGreaterThan(30);
  segment.release();
  expect(shared() - start).toBeLessThan(2);
  expect(segment.area(1)[size - 1]).toBe(0);
});
