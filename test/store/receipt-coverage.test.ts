import { join } from "node:path";
import { expect, test } from "vitest";
import { checkContent } from "../../vm/ledger/receipt-content.ts";
import { ROOT, tardygrada } from "../support/cli.ts";

function verdictOn(triple) {
  return tardygrada([
    "verify",
    "--triple",
    triple,
    "--graph",
    join(ROOT, "examples/atlas.ttl"),
    "--certificates",
    "--json",
  ]).json();
}

async function findings(entry) {
  return (await checkContent(entry, {})).map(({ check, status }) => `${check} ${status}`);
}

test("a valid proof of another statement does not pass for the claim's, in a verdict or in a list of Facts", async () => {
  const paris = verdictOn("France|capital|Paris");
  const swapped = { ...paris, certificates: verdictOn("Austria|capital|Vienna").certificates };
  expect(await findings({ kind: "verdict", body: paris })).toEqual(["proof pass", "coverage pass"]);
  expect(await findings({ kind: "verdict", body: swapped })).toEqual(["proof pass", "coverage fail"]);
  const value = JSON.stringify([paris, swapped].map((verdict) => ({ proof: { verdict } })));
  expect(await findings({ kind: "change", body: { type: "[Fact]", tier: "mutable", value } })).toEqual([
    "proof pass",
    "coverage pass",
    "proof pass",
    "coverage fail",
  ]);
});
