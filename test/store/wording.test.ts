import * as fc from "fast-check";
import { expect, test } from "vitest";
import { Wording } from "../../vm/ledger/wording.ts";

function likeness(value, text) {
  const wording = new Wording();
  wording.add(value);
  return wording.likenessOf(text);
}

const fact = (statement) => ({ statement, verdict: "grounded", reason: "The graph states it." });

test.each([
  ["Ada takes insulin. She is ten.", "Is it so that ada TAKES\ninsulin?", "quotes"],
  ["Note that Ada takes insulin", "Ada takes insulin.", "quotes"],
  ["Ada Lovelace", "Ada Lovelace was born in London", "quotes"],
  [{ password: "hunter2" }, "Try hunter2.", "quotes"],
  [["ada@example.org"], "Write to Ada@Example.org", "quotes"],
  ["4111 1111 1111 1111", "4111-1111-1111-1111", "quotes"],
  ["她对青霉素过敏", "医生说她对青霉素过敏。", "quotes"],
  [fact("Lyon is in France"), "Lyon is in France", "quotes"],
  ["Paris", "Paris is in France", "shares"],
  [2024, "It opened in 2024", "shares"],
  ["2024-05-01", "It opened on 2024-05-01", "shares"],
  [{ type: "organization" }, "Acme is an organization", "shares"],
  ["Paris is the capital of France", "Paris is the capital of Texas", undefined],
  ["Ada takes insulin", "Nevada takes insulin", undefined],
  [fact("Lyon is in France"), fact("Graz is in Austria"), undefined],
  ["", "Anything at all", undefined],
  ["... --- ...", "! ? !", undefined],
])("%j and %j: %s", (value, text, expected) => expect(likeness(value, text)).toBe(expected));

test("a value of three words is found in any text that holds it", async () => {
  const words = fc.array(fc.stringMatching(/^[a-c]{1,2}$/), { minLength: 3 }).map((each) => each.join(" "));
  await fc.assert(
    fc.property(
      fc.string(),
      words,
      fc.string(),
      (a, value, b) => likeness(value, [{ a: `${a} ${value} ${b}` }]) === "quotes",
    ),
    { seed: 11 },
  );
});
