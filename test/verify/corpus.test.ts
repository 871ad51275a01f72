import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT, scratch } from "../support/cli.ts";
import { FIXTURES, graph, verifierOn } from "./support.ts";

// A claim marked ~ is true, but in words that the reader may not follow.
const ALLOWED = {
  "+": ["grounded"],
  "-": ["contradicted"],
  "?": ["unknown"],
  "!": ["unknown", "contradicted"],
  "~": ["grounded", "unknown"],
};

// Short sets of sentences that come close to being proved or disproved.
const NEAR_MISSES = /^(attached|figures|loose|near)-/;

async function wrongVerdicts(name, source) {
  const verify = verifierOn(graph(source));
  const lines = readFileSync(join(FIXTURES, `${name}.claims`), "utf8")
    .trim()
    .split("\n")
    .filter((line) => line && !line.startsWith("#"));
  const verdicts = await Promise.all(lines.map((line) => verify(line.slice(2))));
  expect(lines.length).toBeGreaterThan(NEAR_MISSES.test(name) ? 5 : 50);
  // Without one that must be grounded, a graph that said nothing would pass.
  expect(lines.some((line) => line[0] === "+")).toBe(true);
  return lines.flatMap((line, i) =>
    ALLOWED[line[0]].includes(verdicts[i].verdict) ? [] : `${line} => ${verdicts[i].reason}`,
  );
}

const NAMES = readdirSync(FIXTURES).flatMap((file) => /^(.*)\.claims$/.exec(file)?.[1] ?? []);

test.each(NAMES)("every claim about %s gets its verdict", async (name) => {
  const sources = [FIXTURES, join(ROOT, "examples")].flatMap((folder) =>
    ["ttl", "csv"].map((ending) => join(folder, `${name}.${ending}`)),
  );
  expect(await wrongVerdicts(name, sources.find(existsSync))).toEqual([]);
});

const FORMS = {
  "semicolons and decimal commas": (csv) => csv.replaceAll(",", ";").replace(/(\d)\.(\d)/g, "$1,$2"),
  "a byte-order mark, CRLF and empty rows": (csv) => `\uFEFF${csv.replaceAll("\n", "\r\n\r\n")}`,
  "headers in capitals": (csv) => csv.replace(/^.*/, (header) => header.toUpperCase()),
  "headers in snake case": (csv) =>
    csv.replace(/^.*/, (header) => header.toLowerCase().replace(/[()]/g, "").replaceAll(" ", "_")),
};

test.each(
  Object.keys(FORMS).flatMap((form) => [
    ["prices", form],
    ["staff", form],
  ]),
)("%s with %s gives the same verdicts", async (name, form) => {
  const file = `${name}.csv`;
  const folder = scratch({ [file]: FORMS[form](readFileSync(join(ROOT, "examples", file), "utf8")) });
  expect(await wrongVerdicts(name, join(folder, file))).toEqual([]);
});
