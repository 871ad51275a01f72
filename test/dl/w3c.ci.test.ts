import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { forgeries } from "../../bench/dl/forgeries.ts";
import { reasonerIn } from "../../bench/dl/reasoner.ts";
import { printedByHermit, subsumptions } from "../../bench/dl/taxonomy.ts";
import { runW3c } from "../../bench/dl/w3c.ts";
import { checkCertificate } from "../../vm/certificate/check.ts";
import { DATA, scratch, tardygrada } from "../support/cli.ts";

const outcomes = [];
beforeAll(async () => {
  outcomes.push(...(await runW3c(DATA, reasonerIn(scratch()))));
});

const ids = (score) => outcomes.filter((outcome) => outcome.score === score).map(({ id }) => id);
const proved = () => outcomes.filter(({ kind, score }) => score === "right" && /^(inconsistency|positive)/.test(kind));

test("no W3C check of species DL is answered wrongly, and only those with a malformed list are left open", () => {
  expect(outcomes).toHaveLength(329);
  expect(ids("wrong")).toEqual([]);
  expect(ids("unknown")).toEqual(["New-Feature-Rational-002#inconsistency", "New-Feature-Rational-003#consistency"]);
});

test("every inconsistency and entailment has a certificate that is accepted", () => {
  expect(proved()).toHaveLength(157);
  expect(
    proved()
      .filter(({ certificate }) => !checkCertificate(certificate).valid)
      .map(({ id }) => id),
  ).toEqual([]);
});

test("each is rejected with a step, an axiom or a premise falsified", () => {
  const forged = proved().flatMap(({ id, certificate }) =>
    forgeries(certificate, 12).map((forgery) => ({ id, ...forgery })),
  );
  expect(forged.length).toBeGreaterThan(2000);
  expect(forged.filter(({ accepted }) => accepted)).toEqual([]);
});

test.each(["pizza", "wine", "galen"])("the taxonomy of %s equals HermiT's", (name) => {
  const stem = join(DATA, `graphs/classic/hermit-${name}`);
  const result = tardygrada(["graph", "classify", "--json", "--graph", `${stem}.rdf`]);
  expect(result.status).toBe(0);
  const [ours, theirs] = [result.json(), printedByHermit(readFileSync(`${stem}.taxonomy.ofn`, "utf8"))];
  const links = ({ classes }) =>
    classes.map(({ iri, equivalents, parents }) => [iri, equivalents.toSorted(), parents.toSorted()].join(" ")).sort();
  expect(subsumptions(ours)).toEqual(subsumptions(theirs));
  expect(links(ours)).toEqual(links(theirs));
});
