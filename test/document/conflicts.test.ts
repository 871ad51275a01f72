import * as fc from "fast-check";
import { expect, test } from "vitest";
import { tally } from "../../bench/document/labelled.ts";
import { conflicts } from "./support.ts";

test.each([
  ["date", "Acme was founded in 1998.", "Established in 2001, Acme makes nails."],
  ["date", "The deadline is 3 March.", "The deadline is March 9th."],
  ["date", "The lease runs from 1 May 2026 to 30 April 2027.", "The lease expires on 2027-06-30."],
  ["date", "The Corran Bridge is a road bridge. It opened in 1932.", "The bridge opened in 1936."],
  ["date", "The keynote starts at 9:30.", "The keynote begins at 2 pm."],
  ["date", "The beta will launch in Q1 2027.", "The beta will launch in August 2027."],
  ["amount", "The team has twelve engineers and 3 designers.", "There are 5 designers on the team."],
  ["amount", "The tent weighs 2 kg.", "The weight of the tent is 9 lb."],
  ["amount", "The hall has more than 500 seats.", "The hall has 320 seats."],
  ["amount", "Revenue was $4 million in 2024.", "In 2024, revenue was $5.1 million."],
  ["amount", "The plan allows up to 50 users.", "The plan allows up to 80 users."],
  ["amount", "| Product | Price (EUR) |\n|-|-|\n| Trail Tent | 249 |", "The Trail Tent costs €279."],
  ["amount", "Budget: $2M", "The budget is $3 million."],
  ["holder", "Ada Byron is the CEO of Acme.", "Acme's chief executive is Tom Reed."],
  ["holder", "The audit is led by Ada Byron.", "Tom Reed leads the audit."],
  ["holder", "Alice is the project manager.", "Bob is the project manager."],
  ["holder", "Acme is based in Lyon.", "Acme is based in Graz."],
  ["denial", "The service stores passwords.", "Passwords aren't stored by the service."],
  ["denial", "The cake contains nuts.", "The cake contains no nuts."],
  ["denial", "A helmet is required.", "A helmet is optional."],
  ["denial", "Tenants may keep pets.", "Tenants must not keep pets."],
])("%s: %s / %s", (kind, first, second) => {
  const lines = first.split("\n").length;
  expect(conflicts(`${first}\n\n${second}`)).toMatchObject([{ kind, lines: [lines, lines + 2] }]);
});

test.each([
  ["two times", "Acme had 40 staff in 2019. Acme had 90 staff in 2024. Acme has 95 staff."],
  ["a change", "The fee is $40. The fee was raised to $50. The fee is $50."],
  ["dated sections", "## 2023\n\nAcme has 40 staff.\n\n## 2024\n\nAcme has 90 staff."],
  ["rounding", "The town has 12,000 homes. The town has 11,950 homes."],
  ["a range", "The trip takes between 3 and 5 hours. The trip takes 4 hours."],
  ["units", "The race is 26.2 miles. The race is 42 km."],
  ["currencies", "The fee is $100. The fee is €92."],
  ["a date in two spellings", "The shop opened on 03/04/2020. The shop opened on 4 March 2020."],
  ["like names", "The Trail Tent weighs 2 kg. The Trail Tent XL weighs 3 kg."],
  ["numbered things", "Phase 1 starts on 1 May. Phase 2 starts on 1 June."],
  ["one name in two forms", "The owner is Robert Hale. The owner is Bob Hale."],
  ["a place within a place", "Acme is based in Austin. Acme is based in Texas."],
  ["many holders", "Ada Byron is the author of Looms. Tom Reed is the author of Looms."],
  ["events that recur", "The board met on 3 May. The board met on 7 June."],
  ["things done again", "Acme opened a shop in 2019. Acme opened a shop in 2021."],
  ["finding, not founding", "The moth was found in Spain. The moth was found in France."],
  [
    "a phrase said of two clauses",
    "The price is $5 and the tax is $1 in Ohio. The price is $7 and the tax is $2 in Utah.",
  ],
  ["versions", "The app runs on iOS 15. The app runs on iOS 16."],
  ["languages", "The manual is in English. The manual is in French."],
  ["a plan and an outcome", "The dam will open in 2020. The dam opened in 2022."],
  ["conditions", "If it rains, the fee is $5. The fee is $9."],
  ["hearsay", 'The fee is $9. Ada said the fee is $5. The sign reads "The fee is $7".'],
  ["a quotation", "The fee is $9.\n\n> The fee is $5."],
  ["code", "The fee is $9.\n\n```\nThe fee is $5.\n```"],
  ["a list of records", "- Tent\n  - Price: $5\n- Stove\n  - Price: $9"],
  ["a reference list", "- `a` Sets one. The least allowed value is 0.\n- `b` Sets two. The least allowed value is 9."],
  ["two tables", "| MD5 | Speed |\n|-|-|\n| Fastlib | 9 |\n\n| SHA1 | Speed |\n|-|-|\n| Fastlib | 5 |"],
  ["roles reversed", "The parser calls the lexer. The lexer does not call the parser."],
  ["a pronoun in doubt", "Acme was founded in 1990. Acme bought Zenko. It was founded in 2005."],
  ["not all", "The doors are locked. Not all doors are locked. Some doors are not locked."],
])("no conflict in %s", (_, text) => expect(conflicts(text)).toEqual([]));

test("an amount agrees with itself in any unit or rounding, and never with its double", () => {
  const forms = [
    (m) => `${m} m`,
    (m) => `${m.toLocaleString("en")} metres`,
    (m) => `${(m / 1000).toFixed(1)} km`,
    (m) => `${Math.round(m / 0.3048)} feet`,
    (m) => `${(m / 1609.344).toFixed(1)} miles`,
    (m) => `about ${Number(m.toPrecision(2))} m`,
  ];
  const form = fc.constantFrom(...forms);
  fc.assert(
    fc.property(fc.integer({ min: 3000, max: 900_000 }), form, form, (metres, one, other) => {
      const count = (second) =>
        conflicts(`The canal is ${one(metres)} long. The canal is ${other(second)} long.`).length;
      expect([count(metres), count(2 * metres)]).toEqual([0, 1]);
    }),
    { seed: 6, numRuns: 300 },
  );
});

test("whole documents raise no false alarm, and most planted conflicts are found", () => {
  const { falseAlarms, missed, planted } = tally("tuned");
  expect(falseAlarms).toEqual([]);
  expect(missed.length).toBeLessThan(planted / 5);
});
