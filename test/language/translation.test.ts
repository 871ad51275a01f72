import * as fc from "fast-check";
import { expect, test } from "vitest";
import { Image } from "../../vm/interpreter/image.ts";
import { compiled, started } from "./harness.ts";
import { randomProgram } from "./random-program.ts";

function translatedSource(text) {
  const image = new Image(compiled(text), new Float64Array(8), true);
  const main = image.routines.find(({ info }) => info.name === "main");
  return image.translate(main) ? String(main.native) : undefined;
}

test("seeded random programs give the same replies interpreted and translated, to the step at which they run out", async () => {
  const kinds = new Set();
  await fc.assert(
    fc.asyncProperty(randomProgram, async (text) => {
      expect(translatedSource(text)).toBeDefined();
      await using interpreted = await started(text, { interpret: true });
      await using translated = await started(text);
      for (const n of [0, 2, -1]) {
        const reply = await interpreted.ask("main", { n });
        expect(await translated.ask("main", { n })).toEqual(reply);
        kinds.add(reply.error?.kind ?? "ok");
      }
    }),
    { seed: Number(process.env.FUZZ_SEED ?? 11), numRuns: Number(process.env.FUZZ_RUNS ?? 150) },
  );
  expect([...kinds].sort()).toEqual(["arithmetic", "budget", "fail", "index", "ok"]);
}, 600_000);

test("no text of a program becomes code", () => {
  const source = translatedSource(
    'fn main(secret_name: int) -> str { let secret_local = "secret\\"); process.exit(1); //"; secret_local + "{secret_name}" }',
  );
  expect(source).toContain("return");
  expect(source).not.toContain("secret");
});

test("a function that waits stays interpreted", () => {
  expect(translatedSource('fn main() -> str { inner() }\nfn inner() -> str { read_file("x") }')).toBeUndefined();
});
