import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { DATA, tardygrada } from "../support/cli.ts";

function verdicts(claims, graph) {
  const parse = (text) =>
    text
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
  const results = parse(
    tardygrada(["verify", "--batch", join(DATA, claims), "--graph", join(DATA, graph), "--json"]).stdout,
  );
  return parse(readFileSync(join(DATA, claims), "utf8")).map((row, index) => ({
    ...row,
    verdict: results[index].verdict,
  }));
}

test("every claim about Europe is right", () => {
  const rows = verdicts("claims/europe.jsonl", "graphs/europe");
  expect(
    rows.filter(({ label, verdict }) => (label === "not-grounded" ? verdict === "grounded" : verdict !== label)),
  ).toEqual([]);
});

test("the rates on WebNLG do not fall back", () => {
  const rows = verdicts("claims/webnlg/claims.jsonl", "claims/webnlg/graph.ttl");
  const count = (labels, verdict) => rows.filter((row) => labels.includes(row.label) && row.verdict === verdict).length;
  expect(count(["contradicted", "unknown", "not-grounded"], "grounded")).toBeLessThanOrEqual(4);
  expect(count(["grounded", "unknown"], "contradicted")).toBeLessThanOrEqual(5);
  expect(count(["contradicted"], "contradicted")).toBeGreaterThanOrEqual(350);
  expect(count(["grounded"], "grounded")).toBeGreaterThanOrEqual(355);
});
