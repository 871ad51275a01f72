import { hash } from "node:crypto";
import { deflateRawSync, gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { decodeBytecode, encodeBytecode } from "../../src/bytecode/file.ts";
import { capped } from "./support.ts";

const DEEP = 50_000;
const CITY = "<http://e/Lyon> a <http://e/City> .";
const laughs = Array.from({ length: 11 }, (_, n) => `<!ENTITY a${n + 1} "${`&a${n};`.repeat(10)}">`).join("");
const doctype = `<?xml version="1.0"?><!DOCTYPE r [<!ENTITY a0 "aaaaaaaaaa">${laughs}]>`;
const nested = (open, middle, close) => open.repeat(DEEP) + middle + close.repeat(DEEP);
const columns = (count) => `${Array.from({ length: count }, (_, n) => `c${n}`)}\n${Array(count).fill(1)}\n`;
const bomb = (text) => Buffer.concat(Array(400).fill(gzipSync(text.repeat(2_000_000))));

test.each([
  [
    "laughs.rdf",
    () =>
      `${doctype}<r:RDF xmlns:r="http://www.w3.org/1999/02/22-rdf-syntax-ns#"><r:Description r:about="http://e/&a11;"/></r:RDF>`,
    "64 times",
  ],
  [
    "laughs.owx",
    () =>
      `${doctype}<Ontology xmlns="http://www.w3.org/2002/07/owl#"><Declaration><Class IRI="http://e/&a11;"/></Declaration></Ontology>`,
    "64 times",
  ],
  ["bomb.ttl.gz", () => bomb("    "), "200 times"],
  ["bomb.csv.gz", () => bomb("a,b\n"), "200 times"],
  ["deep.json", () => `[${nested('{"a":', "1", "}")}]`, "limit of 32"],
  [
    "deep.ofn",
    () => `Ontology(SubClassOf(<http://e/a> ${nested("ObjectComplementOf(", "<http://e/b>", ")")}))`,
    "64 deep",
  ],
  ["deep.jsonld", () => `{"@id": "http://e/a", "http://e/p": ${nested('{"http://e/p":', "1", "}")}}`, "limit of 200"],
  ["prefix.ttl", () => `@prefix : <http://e/${"a".repeat(1_000_000)}> . :a :p :b .`, "16 KB"],
  ["wide.csv", () => columns(16_385), "16384 columns"],
])("the graph %s is refused with its limit", (name, make, cause) => {
  const { status, said } = capped({ [name]: make() }).run(["graph", "check", "--graph", name]);
  expect([status, said]).toEqual([2, expect.stringContaining(cause)]);
});

test.each([
  ["wide.csv", () => columns(16_384)],
  ["deep.ttl", () => `<http://e/a> <http://e/p> ${nested("[ <http://e/p> ", "1", "]")} .`],
  ["literal.ttl", () => `<http://e/a> <http://e/p> "${"x".repeat(16_000_000)}" .`],
])("the graph %s is within the limits", (name, make) => {
  expect(capped({ [name]: make() }).run(["graph", "check", "--graph", name]).status).toBe(0);
});

test("long and hostile claims each get an answer or a limit, and the batch goes on", () => {
  const claims = [
    [`Lyon is a${" ".repeat(2000 - 13)}city`, "grounded"],
    [`Lyon is a${" ".repeat(2001 - 13)}city`, "2000 characters"],
    [`${"Lyon, ".repeat(299)}Lyon are rivers`, "unknown"],
    [`${"1,".repeat(300)}1 is a city`, "unknown"],
    [`${"the city of ".repeat(150)}Lyon is a river`, "unknown"],
    [`${"(".repeat(900)}1${")".repeat(900)} = 1`, "64 levels"],
    ["9^9^9^9 = 1", "65536 bits"],
  ];
  const { run } = capped({ "city.ttl": CITY });
  const { stdout } = run(
    ["verify", "--batch", "-", "--graph", "city.ttl", "--json"],
    claims.map(([claim]) => claim).join("\n"),
  );
  const answers = stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(answers.map(({ verdict, error }) => error?.message ?? verdict)).toEqual(
    claims.map(([, answer]) => expect.stringContaining(answer)),
  );
});

test.each([["check"], ["audit"], ["receipt", "check"], ["blame"], ["verify", "--batch"]])(
  "%s stops reading an endless file",
  (...command) => {
    const { status, said } = capped().run([...command, "/dev/zero"]);
    expect([status, said]).toEqual([2, expect.stringContaining("larger than the limit")]);
  },
);

test.each([
  [`ASK { FILTER(1${"+1".repeat(DEEP)}) }`, "5000 operators"],
  [`ASK { ?a ${"a/".repeat(DEEP)}a ?b }`, "5000 operators"],
  [`ASK ${nested("{", "", "}")}`, "limit of 200"],
])("query %# is refused, and does not end the reasoner", (query, cause) => {
  const { status, said } = capped({ "city.ttl": CITY }).run(["graph", "query", "-", "--graph", "city.ttl"], query);
  expect([status, said]).toEqual([2, expect.stringContaining(cause)]);
});

test("a small bytecode file cannot inflate to a large one, but a repetitive program still loads", async () => {
  const body = deflateRawSync(`[${"{},".repeat(6_000_000)}1]`);
  const bomb = Buffer.concat([encodeBytecode({}).subarray(0, 8), hash("sha256", body, "buffer"), body]);
  expect((await decodeBytecode(bomb)).fault).toContain("limit of 16 MB");
  const { run } = capped({ "p.tardy": `fn f() -> int { "${"\t".repeat(9_000_000)}".len() }` });
  expect(run(["build", "p.tardy", "-o", "p.tdy"]).status).toBe(0);
  expect(run(["ask", "p.tdy", "f"]).stdout).toBe("9000000\n");
});

test.each(["--graph", "--store"])("an empty %s is refused, and does not stand for a folder", (flag) => {
  const { status, said } = capped({ "city.ttl": CITY }).run([
    "verify",
    "Lyon is a city",
    "--graph",
    "city.ttl",
    flag,
    "",
  ]);
  expect([status, said]).toEqual([2, expect.stringContaining("empty value")]);
});
