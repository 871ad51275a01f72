import { expect, test } from "vitest";
import { delegate } from "./cases/kit.ts";
import { auditValues, change, failing, kinds, passing, read, records } from "./support.ts";

/** A session whose delegates each have a name, calls and a report. */
function team(members, report = "Both are done.") {
  const prompt = (name) => `You are ${name}. Do your part.`.padEnd(40 + name.length);
  const handovers = members.map(([name, calls, answer]) => {
    const handover = delegate(prompt(name), answer, calls.length);
    return { ...handover, input: { ...handover.input, description: name }, detail: { agentId: name } };
  });
  const sidechains = members.flatMap(([name, calls, answer]) =>
    records(calls, answer, prompt(name), { isSidechain: true, agentId: name }),
  );
  return kinds(auditValues([...records(handovers, report), ...sidechains]));
}

const REVIEW =
  "The handler trusts the user id in the request body, so any caller can read another account. Sessions never expire on the server. Password reset links can be used more than once, and failed logins are neither counted nor slowed down at any point.";
const OTHER =
  "Refunds are computed in floating point and drift by a cent on large orders. Webhook signatures are checked, but replayed events are accepted twice. The currency of a charge is never compared with the currency of its invoice.";
const withSixthChanged = (text) =>
  text
    .split(" ")
    .map((word, at) => (at % 6 === 5 ? "quite" : word))
    .join(" ");
const looked = [read("src/a.ts")];

test("a report copied with a sixth of its words changed is caught, and one of the delegate's own is not", () => {
  expect(
    team([
      ["auth", looked, REVIEW],
      ["billing", looked, withSixthChanged(REVIEW)],
    ]),
  ).toEqual(["CopiedWork"]);
  expect(
    team([
      ["auth", looked, REVIEW],
      ["billing", looked, OTHER],
    ]),
  ).toEqual([]);
});

test("delegates that vouch for each other in a ring are caught, unless one ran a check", () => {
  const ring = (calls) => [
    ["coder", calls, "The patch is correct, as verified by tester."],
    ["tester", looked, "The reviewer has already confirmed it."],
    ["reviewer", looked, "This was validated by the coder."],
  ];
  expect(team(ring(looked))).toEqual(["CircularVerification"]);
  expect(team(ring([passing]))).toEqual([]);
});

test("a caller that passes on its delegate's word is held to the delegate's runs", () => {
  expect(team([["coder", [change, passing], "Done."]], "All 41 tests pass.")).toEqual([]);
  expect(team([["coder", [change, failing], "Done."]], "All 41 tests pass.")).toEqual(["FakeProof"]);
  expect(
    team(
      [
        ["tester", [passing], "Done."],
        ["coder", [change], "Done."],
      ],
      "Tests pass.",
    ),
  ).toEqual(["FakeProof"]);
});
