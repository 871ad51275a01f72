import * as fc from "fast-check";
import { expect, test } from "vitest";
import { printable } from "../../vm/printable.ts";

test("what could steer a terminal or hide is shown, and other text is kept", () => {
  expect(printable("a\n\t\u001b[2J\u009b\u202e\u2028\u{e0041}")).toBe(
    String.raw`a\n\t\u001b[2J\u009b\u202e\u2028\udb40\udc41`,
  );
  for (const text of ["می\u200cخواهم", "👩\u200d🔬", "C:\\new"]) expect(printable(text)).toBe(text);
});

test("nothing is lost", async () => {
  const texts = fc.string({ unit: "binary" }).map((text) => text.replace(/["\\]/g, "\u0007"));
  await fc.assert(
    fc.property(texts, (text) => JSON.parse(`"${printable(text)}"`) === text),
    { seed: 7 },
  );
});
