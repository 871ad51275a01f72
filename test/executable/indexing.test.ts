import * as fc from "fast-check";
import { expect, test } from "vitest";
import { withIndexing } from "../../scripts/executable/indexing.ts";

/** Each is the body of a function of `items()`, which makes an iterable, and of `log`. */
const BODIES = [
  "for (const item of items()) log(item)",
  "for (let item of items()) { if (item === 1) continue; if (item === 2) break; item += 1; log(item) }",
  "for (const item of items()) if (item === 3) return item; else log(item)",
  "for (const item of items()) for (const other of items()) log([item, other])",
  "for (const item of items()) if (item === 2) throw new RangeError()",
  "outer: for (const item of items()) for (const other of items()) { if (other === item) continue outer; log(other) }",
  "if (items().length) for (const item of items()) log(item); else log('none')",
  "const later = []; for (const item of items()) later.push(() => item); log(later.map((get) => get()))",
  "const all = items(); for (const item of all) { log(item); if (item === 1) (all.push ?? all.add)?.call(all, 9) }",
  "const all = items(); for (const item of all) break; log([...all])",
  "for (const [index, item] of items().entries()) log([index, item])",
  "for (const entry of items().entries()) log(entry)",
  "for (const [first, , third = 'none'] of items()) log([first, third])",
  "for (const [first, ...rest] of items()) log([first, rest])",
  "const all = items(); const [first, second = 7] = all; log([first, second, [...all]])",
  "const [[inner], { length }] = items(); log([inner, length])",
  "let [a, b] = [log(1), (log(2), items())]; [a, b] = [b, a]; log([[...a], b])",
  "const [a, b] = [...items()], [c] = [1, log(2)], [d, e] = [3]; log([a, b, c, d, e])",
  "log([items(), items()].map(([first, second], index) => ({ first, second, index })))",
  "log([...items().flatMap((item, index) => (item === 1 ? [] : [item, [index], , undefined]))])",
  "log([...items().flatMap((item) => item)])",
  "log([1, , 2].flatMap((item) => [...items()].flatMap(() => item)))",
];

const KINDS = {
  array: (items) => [...items],
  set: (items) => new Set(items),
  map: (items) => new Map(items.entries()),
  text: (items) => items.join("😀"),
  bytes: (items) => Uint8Array.from(items, Number),
  nothing: () => undefined,
  *generator(items, log) {
    try {
      yield* items;
    } finally {
      log("closed");
    }
  },
};

function outcome(module, kind, items) {
  const logged = [];
  const log = (value) => logged.push(value);
  try {
    return {
      logged,
      result: new Function(`"use strict"; ${module}; return run`)()(() => KINDS[kind](items, log), log),
    };
  } catch (error) {
    return { logged, error: error.name };
  }
}

test.each(BODIES)("indexing does not change what this does: %s", async (body) => {
  const module = `function run(items, log) { ${body} }`;
  const indexed = withIndexing(module);
  const items = fc.array(fc.oneof(fc.nat(3), fc.array(fc.nat(3), { maxLength: 3 }), fc.constant("ab")), {
    maxLength: 5,
  });
  const property = fc.property(fc.constantFrom(...Object.keys(KINDS)), items, (kind, given) => {
    expect(outcome(indexed, kind, given)).toStrictEqual(outcome(module, kind, given));
  });
  await fc.assert(property, { seed: 1, numRuns: 150 });
});

test("an array is read with no iterator", () => {
  const module =
    "function run(items, log) { for (const [a] of items()) { const [b] = a; log([a].map(([c]) => b + c)) } }";
  const bare = (array) => Object.assign(array, { [Symbol.iterator]: undefined });
  const logged = [];
  new Function(`${withIndexing(module)}; return run`)()(
    () => bare([bare([bare([2])])]),
    (value) => logged.push(value),
  );
  expect(logged).toEqual([[4]]);
});
