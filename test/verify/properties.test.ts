import { join } from "node:path";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { calculate } from "../../vm/verify/arithmetic.ts";
import { dateAt } from "../../vm/verify/english/dates.ts";
import { quantityAt } from "../../vm/verify/english/quantities.ts";
import { ATLAS, FIXTURES, graph, verifierOn } from "./support.ts";

const verify = verifierOn(graph(ATLAS));
const holds = (property, numRuns = 200) => fc.assert(property, { seed: 6, numRuns });

test.each([
  ["0.1 + 0.2 = 0.3", true],
  ["15% of 80 is 12.", true],
  ["2^3^2 = 512", true],
  ["-2^2 = -4", true],
  ["(1 + 2) x 3 = 9 = 3 squared", true],
  ["seven times six is forty-two", true],
  ["the square root of 144 is 12", true],
  ["1,000 + 1,000 = 2,000", true],
  ["2^64 = 18446744073709551616", true],
  ["1/3 is about 0.33", true],
  ["2^64 = 18446744073709551617", false],
  ["7 / 2 = 3", false],
  ["1 < 2 < 2", false],
  ["2 + 2 is not 4", false],
  ["1/3 = 0.33", undefined],
  ["1/0 = 1", undefined],
  ["80 + 10% = 88", undefined],
])("%s is %s", (claim, expected) => {
  expect(calculate(claim)).toHaveProperty("holds", expected);
});

test("arithmetic leaves other text alone, and refuses what is too big or deep", () => {
  for (const text of ["2 + 2", "2 + 2 = 4?", "a is a", "2 + = 4", "2 apples = 2"])
    expect(calculate(text)).toBeUndefined();
  const nested = (depth) => `${"(".repeat(depth)}1${")".repeat(depth)} = 1`;
  expect(calculate(nested(64)).holds).toBe(true);
  expect(() => calculate(nested(65))).toThrow("nesting");
  expect(() => calculate("9^9^9 = 1")).toThrow("bits");
});

test("arithmetic agrees with big integers", async () => {
  const whole = fc.bigInt(0n, 10n ** 25n);
  await holds(
    fc.property(whole, whole, whole, fc.bigInt(-1n, 1n), (a, b, c, error) => {
      expect(calculate(`${a} * ${b} - ${c} = ${a * b - c + error}`).holds).toBe(error === 0n);
    }),
  );
});

test("a number reads the same however its thousands are set off", async () => {
  await holds(
    fc.property(fc.nat(2 ** 31 - 1), fc.constantFrom(",", " ", "'", ""), (number, separator) => {
      const text = number.toLocaleString("en").replaceAll(",", separator);
      expect(quantityAt(text, 0).quantity.amount.valueOf()).toBe(number);
    }),
  );
});

test("a date reads the same in each of its spellings", async () => {
  const dates = fc.date({ min: new Date("1000-01-01"), max: new Date("2999-12-31"), noInvalidDate: true });
  await holds(
    fc.property(
      dates,
      fc.constantFrom("en-GB", "en-US"),
      fc.constantFrom("long", "medium"),
      (date, locale, dateStyle) => {
        const expected = [{ year: date.getUTCFullYear(), month: date.getUTCMonth() + 1, day: date.getUTCDate() }];
        for (const text of [
          date.toLocaleDateString(locale, { dateStyle, timeZone: "UTC" }),
          date.toISOString().slice(0, 10),
        ])
          expect(dateAt(text, 0).when.readings).toEqual(expected);
      },
    ),
  );
});

const WORDS =
  `Paris France Seine Lyon the a of in is was has not and or which whose where it its there by than with , . ( ) 's "
  capital city flows into borders population 520,000 1905 km about respectively neither nor each other constructor __proto__`.split(
    /\s+/,
  );

test("any text gets a verdict", async () => {
  const soup = fc.array(fc.constantFrom(...WORDS), { minLength: 1, maxLength: 25 }).map((words) => words.join(" "));
  await holds(
    fc.asyncProperty(fc.oneof({ arbitrary: soup, weight: 5 }, fc.string({ unit: "grapheme" })), async (text) => {
      expect((await verify({ claim: `${text} .`, advise: false })).reason).toBeTruthy();
    }),
    1500,
  );
});

test("no true claim stays grounded when two of its names or figures change places", async () => {
  const verifyFirms = verifierOn(graph(join(FIXTURES, "syntax.ttl")));
  const claims = [
    "[Norda Motors] was founded by [Emil Sorrel] and is owned by [Atlas Holdings].",
    "[Ines Calloway], who succeeded [Emil Sorrel], was succeeded by [Dara Quill].",
    "[Emil Sorrel] was born in [Brackwater] and died in [Ormstad].",
    "[The Salt Road], directed by [Dara Quill] and produced by [Ines Calloway], has music by [Emil Sorrel].",
    "Norda Motors has [3100] employees, a revenue of [880000000] and a net income of [41000000].",
    "Production of the Norda Kestrel began in [1968] and ended in [1974].",
    "[Karsk] comes from [Veldmark], whose capital is [Ormstad] and whose leader is [Ines Calloway].",
  ].map((claim) => claim.split(/[[\]]/));
  const verdictOn = async (parts) => (await verifyFirms({ claim: parts.join(""), advise: false })).verdict;
  for (const parts of claims) expect([parts, await verdictOn(parts)]).toEqual([parts, "grounded"]);
  await holds(
    fc.asyncProperty(fc.constantFrom(...claims), fc.nat(), fc.nat(), async (parts, ...picks) => {
      const [a, b] = picks.map((pick) => 1 + 2 * (pick % (parts.length >> 1)));
      fc.pre(a !== b);
      const swapped = parts.with(a, parts[b]).with(b, parts[a]);
      expect([swapped, await verdictOn(swapped)]).not.toEqual([swapped, "grounded"]);
    }),
  );
});

test("no true claim stays grounded with a foreign word put anywhere in it", async () => {
  const claims = [
    "Paris is the capital of France",
    "The Danube , which is 2850 km long , flows into the Black Sea",
    "Lyon has a population of 520,000 and is in France",
  ];
  const words = [
    "allegedly",
    "fake",
    "formerly",
    "only",
    "never",
    "Qwerty",
    "almost",
    "second",
    "northern",
    "hates",
    "without",
    "not",
    "1999",
  ];
  await holds(
    fc.asyncProperty(fc.constantFrom(...claims), fc.constantFrom(...words), fc.nat(), async (claim, word, place) => {
      const parts = claim.split(" ");
      const changed = parts.toSpliced(place % (parts.length + 1), 0, word).join(" ");
      expect([changed, (await verify({ claim: changed, advise: false })).verdict]).not.toEqual([changed, "grounded"]);
    }),
    900,
  );
});
