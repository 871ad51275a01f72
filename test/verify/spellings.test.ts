import { join } from "node:path";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { dateAt } from "../../vm/verify/english/dates.ts";
import { ordinalOf } from "../../vm/verify/english/numerals.ts";
import { quantityAt } from "../../vm/verify/english/quantities.ts";
import { rangeAt } from "../../vm/verify/english/ranges.ts";
import { convert, unitNamed } from "../../vm/verify/english/units.ts";
import { FIXTURES, graph, verifierOn } from "./support.ts";

const verify = verifierOn(graph(join(FIXTURES, "names.ttl")));
const holds = (property, numRuns = 200) => fc.assert(property, { seed: 6, numRuns });

const UNITS = "first second third fourth fifth sixth seventh eighth ninth".split(" ");
const DAYS = [
  ...UNITS,
  ..."tenth eleventh twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth".split(
    " ",
  ),
  ...UNITS.map((unit) => `twenty-${unit}`),
  "thirtieth",
  "thirty-first",
];

test("ordinals in words are their numbers, and other words are none", () => {
  expect(DAYS.map(ordinalOf)).toEqual(DAYS.map((_, i) => i + 1));
  for (const word of ["twenty", "twenty-tenth", "party", "partyfirst", "11", ""])
    expect(ordinalOf(word)).toBeUndefined();
});

test("a date reads the same with its day in words, odd commas or its weekday", async () => {
  const dates = fc.date({ min: new Date("1000-01-01"), max: new Date("2999-12-31"), noInvalidDate: true });
  await holds(
    fc.property(dates, (date) => {
      const [year, month, day] = [date.getUTCFullYear(), date.getUTCMonth() + 1, date.getUTCDate()];
      const [name, weekday] = ["month", "weekday"].map((part) =>
        date.toLocaleString("en", { [part]: "long", timeZone: "UTC" }),
      );
      for (const text of [
        `${DAYS[day - 1]} of ${name}, ${year}`,
        `${name} the ${DAYS[day - 1]} ${year}`,
        `${name}, ${day},${year}`,
        `${weekday}, ${day} ${name} ${year}`,
        `${year} ${name} ${day}`,
      ])
        expect([text, dateAt(text, 0)]).toEqual([
          text,
          { when: { readings: [{ year, month, day }], bound: "in" }, end: text.length },
        ]);
    }),
  );
});

test("a range of years has the same ends however it is written", async () => {
  await holds(
    fc.property(fc.integer({ min: 1000, max: 2090 }), fc.integer({ min: 1, max: 9 }), (first, length) => {
      const last = first + length;
      for (const text of [`${first}–${String(last).slice(2)}`, `${first}-${last}`, `between ${first} and ${last}`]) {
        const { from, to, end } = rangeAt(text, 0);
        expect([from.when.readings, to.when.readings, end]).toEqual([[{ year: first }], [{ year: last }], text.length]);
      }
    }),
  );
  for (const text of ["1974-05", "1974-05-01", "1931–1927"]) expect(rangeAt(text, 0)).toBeUndefined();
});

test("the start of a range borrows the year of its end", () => {
  expect(dateAt("19 July to 10 December 1877", 0).when.readings).toEqual([{ year: 1877, month: 7, day: 19 }]);
  expect(dateAt("from 3 to 5 May 1877", 5).when.readings).toEqual([{ year: 1877, month: 5, day: 3 }]);
  expect(dateAt("19 December to 10 July 1877", 0)).toBeUndefined();
});

test("scientific notation is exact", async () => {
  await holds(
    fc.property(
      fc.integer({ min: 10, max: 99 }),
      fc.integer({ min: 1, max: 40 }),
      fc.constantFrom("e", "E+", " × 10^"),
      (digits, power, sign) => {
        const { amount } = quantityAt(`${(digits / 10).toFixed(1)}${sign}${power}`, 0).quantity;
        expect(amount.toFraction()).toBe(String(BigInt(digits) * 10n ** BigInt(power - 1)));
      },
    ),
  );
});

test.each([
  ["0 °C", "K", 273.15],
  ["212 °F", "kelvin", 373.15],
  ["1 knot", "km/h", 1.852],
  ["1 g/cm³", "kilogramPerCubicMetre", 1000],
  ["1 sq mi", "acres", 640],
  ["1 MW", "mW", 1e9],
  ["1 hour 1 minute 1 second", "s", 3661],
  ["1 hp", "kW", undefined],
  ["1 ton", "tonne", undefined],
])("%s in %s is %s", (text, target, expected) => {
  const { amount, unit } = quantityAt(text, 0).quantity;
  expect(convert(amount, unit, unitNamed(target))?.valueOf()).toBe(expected);
});

test("a loosely written name is another name once a letter is changed", async () => {
  const claims = [
    ["The employer of Ilse Vorst is ", "Tarn Bank"],
    ["The party of Ilse Vorst is the ", "Norwegian Coastal Party"],
    ["The employer of Seymour Tace is the ", "Brell Labor Research Center"],
    ["The spouse of Ilse Vorst is ", "Corwin Pell"],
    ["The manager of Quellby FC is ", "Brannick"],
  ];
  const verdictOf = async (claim) => (await verify({ claim, advise: false })).verdict;
  for (const parts of claims) expect(await verdictOf(parts.join(""))).toBe("grounded");
  await holds(
    fc.asyncProperty(
      fc.constantFrom(...claims),
      fc.nat(),
      fc.constantFrom(..."bdfgjxz"),
      async ([lead, name], place, letter) => {
        const at = place % name.length;
        fc.pre(name[at].toLowerCase() !== letter);
        const claim = lead + name.slice(0, at) + letter + name.slice(at + 1);
        expect([claim, await verdictOf(claim)]).not.toEqual([claim, "grounded"]);
      },
    ),
  );
});

test("any jumble of the parts of names and figures gets a verdict", async () => {
  const parts =
    `Ilse Vorst Dr. Bank of Tarn 's Orm FC ( ) , . - – " and counties Tayle North the in 1927 31 between May first BC
    $ 5 ft K e9 # C++ ? Inc U.S. constructor`.split(/\s+/);
  const jumbles = fc.array(fc.tuple(fc.constantFrom(...parts), fc.constantFrom(" ", " ", "")), {
    minLength: 1,
    maxLength: 14,
  });
  await holds(
    fc.asyncProperty(jumbles, async (pieces) => {
      expect((await verify({ claim: `${pieces.flat().join("")} is`, advise: false })).reason).toBeTruthy();
    }),
    1500,
  );
});
