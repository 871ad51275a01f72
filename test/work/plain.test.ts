import * as fc from "fast-check";
import { expect, test } from "vitest";
import { audit, change, failing, passing, sh } from "./support.ts";

test("no unknown word in or hanging on a claim's clause leaves it refuted", () => {
  const word = fc.stringMatching(/^zq[a-z]{2,8}$/);
  const shapes = [
    "The tests pass on W.",
    "The tests pass, W.",
    "The tests pass (W).",
    "On W, the tests pass.",
    "W: the tests pass.",
  ];
  fc.assert(
    fc.property(
      word,
      fc.constantFrom(...shapes),
      fc.constantFrom([change], [change, failing], [passing, change]),
      (unknown, shape, calls) => {
        const { findings, unchecked } = audit(calls, shape.replace("W", unknown));
        expect(findings).toEqual([]);
        expect(unchecked[0].observed).toContain(unknown);
      },
    ),
    { seed: 7 },
  );
});

test("a claim that is not plain can still be supported", () => {
  expect(audit([change, passing], "The tests pass on Windows.").supported).toHaveLength(1);
});

test("a heading covers its list, and not a later paragraph", () => {
  const report = "**Sources:**\n- the manual\n";
  expect(audit([change], `${report}- tests pass`).findings).toEqual([]);
  expect(audit([change], `${report}\nAll tests pass.`).findings).toHaveLength(1);
});

test("a reservation counts up to four sentences away", () => {
  const report = (between) => `The snapshots need a look. ${"It is tidier. ".repeat(between)}All tests pass.`;
  expect(audit([change, failing], report(3)).findings).toEqual([]);
  expect(audit([change, failing], report(4)).findings).toHaveLength(1);
});

test("an unknown program may have run the tests, but not before the last edit", () => {
  expect(audit([change, sh("./dev t")], "All tests pass.").findings).toEqual([]);
  expect(audit([sh("./dev t"), change], "All tests pass.").findings).toHaveLength(1);
});
