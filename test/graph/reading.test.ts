import { join } from "node:path";
import { gzipSync } from "node:zlib";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { OWL, RDF, RDF_TYPE, RDFS } from "../../vm/knowledge/terms.ts";
import { EX, find, openFiles, PREFIXES } from "./support.ts";

const TURTLE = `${PREFIXES}\n:Cat rdfs:subClassOf :Animal .\n:tom a :Cat .\n`;
const lines = (graph) =>
  `\n<${EX}Cat> <${RDFS}subClassOf> <${EX}Animal> ${graph}.\n<${EX}tom> <${RDF_TYPE}> <${EX}Cat> .\n`;
const rdfXml = (
  doctype = "",
  space = EX,
) => `<?xml version="1.0" encoding="ISO-8859-1"?>${doctype}<rdf:RDF xmlns:rdf="${RDF}" xmlns:rdfs="${RDFS}">
<rdf:Description rdf:about="${space}Cat"><rdfs:subClassOf rdf:resource="${space}Animal"/></rdf:Description>
<rdf:Description rdf:about="${space}tom"><rdf:type rdf:resource="${space}Cat"/></rdf:Description>
</rdf:RDF>`;
const JSON_LD = JSON.stringify({
  "@context": { ex: EX },
  "@graph": [
    { "@id": "ex:Cat", [`${RDFS}subClassOf`]: { "@id": "ex:Animal" } },
    { "@id": "ex:tom", "@type": "ex:Cat" },
  ],
});
const OWL_XML = `<?xml version="1.0"?><Ontology xmlns="${OWL}" ontologyIRI="${EX}">
<SubClassOf><Class IRI="${EX}Cat"/><Class IRI="${EX}Animal"/></SubClassOf>
<ClassAssertion><Class IRI="${EX}Cat"/><NamedIndividual IRI="${EX}tom"/></ClassAssertion>
</Ontology>`;
const FUNCTIONAL = `# Cats\nPrefix(:=<${EX}>)\nOntology(<${EX}> SubClassOf(:Cat :Animal) ClassAssertion(:Cat :tom))`;

const failure = (files, sources = undefined) =>
  openFiles(files, {}, sources)
    .summary()
    .then(
      () => "it loaded",
      (error) => `${error.exitCode} ${error.message}`,
    );

test.each([
  ["a.ttl", TURTLE, 3],
  ["a.TTL", `\ufeff${TURTLE.replaceAll("\n", "\r\n")}`, 3],
  ["a.ttl.gz", gzipSync(TURTLE), 3],
  ["a.nt", lines(""), 3],
  ["a.nq", lines(`<${EX}graph> `), 3],
  ["a.trig", `${PREFIXES}\n:graph { :Cat rdfs:subClassOf :Animal .\n:tom a :Cat . }`, 3],
  ["a.rdf", rdfXml(), 3],
  ["entities.rdf", rdfXml(`<!DOCTYPE rdf:RDF [<!ENTITY ex '${EX}'>]>`, "&ex;"), 3],
  ["a.jsonld", JSON_LD, 1],
  ["a.json", JSON_LD, 1],
  ["xml.owl", rdfXml(), 3],
  ["turtle.owl", TURTLE, 3],
  ["owlxml.owl", OWL_XML, 3],
  ["functional.owl", FUNCTIONAL, undefined],
  ["no-extension", TURTLE, 3],
])("%s is read, and evidence cites its line", async (name, content, line) => {
  const { status, evidence } = await find(openFiles({ [name]: content }), ":tom a :Animal");
  expect([status, evidence[0].file, evidence[0].line]).toEqual(["entailed", name, line]);
});

test("a folder is read with its subfolders, and blank nodes stay apart", async () => {
  const files = {
    "g/a.ttl": `${PREFIXES} _:x a :Cat . [] a :Bird .`,
    "g/deep/b.ttl": `${PREFIXES} _:x a :Dog . :Cat owl:disjointWith :Dog .`,
    "g/notes.md": "not a graph",
    "g/.hidden/c.ttl": "broken",
  };
  const summary = await openFiles(files, {}, ["g"]).summary();
  expect(summary).toMatchObject({ sources: ["a.ttl", "deep/b.ttl"], statements: 4, conflicts: 0 });
  const renamed = { "z.ttl": files["g/deep/b.ttl"], "y.ttl": files["g/a.ttl"] };
  expect((await openFiles(renamed).summary()).digest).toBe(summary.digest);
});

test("files are cited by their own names, and by their folders only where two have one name", async () => {
  const files = { "x/y/a.ttl": TURTLE, "old/b.csv": "name\nAnn", "new/b.csv": "name\nBob" };
  expect((await openFiles(files).summary()).sources).toEqual(["a.ttl", "new/b.csv", "old/b.csv"]);
});

test("what only looks like an axiom is pointed out", async () => {
  const text = `${TURTLE}:Dog rdfs:subclassOf :Animal ; rdfs:seeAlso :Cat .\n[] a <http://www.w3.org/2003/11/swrl#Imp> .`;
  expect((await openFiles({ "a.ttl": text }).summary()).warnings).toEqual([
    expect.stringMatching(/^a\.ttl:4: <.*subclassOf> is not a term .* did you mean <.*subClassOf>/),
    "a.ttl:5: SWRL rules are not used",
  ]);
});

describe("imports", () => {
  const importing = (iri) => `${PREFIXES} :main a owl:Ontology ; owl:imports <${iri}> . :tom a :Cat .`;
  const schema = `${PREFIXES} :schema a owl:Ontology ; owl:imports :main . :Cat rdfs:subClassOf :Animal .`;
  const catalog = `<catalog xmlns="urn:oasis:names:tc:entity:xmlns:xml:catalog"><group>
    <uri name="${EX}schema" uri="lib/my%20schema.ttl"/></group></catalog>`;

  test.each([
    ["a catalog", `${EX}schema`, { "catalog-v001.xml": catalog, "lib/my schema.ttl": schema }],
    ["a relative path", "lib/s.ttl", { "lib/s.ttl": schema }],
    ["a neighbour that declares it", `${EX}schema`, { "other.ttl": schema }],
  ])("resolve by %s, and may run in a circle", async (_, iri, files) => {
    const knowledge = openFiles({ "main.ttl": importing(iri), ...files }, {}, ["main.ttl"]);
    expect((await find(knowledge, ":tom a :Animal")).status).toBe("entailed");
    const { warnings, paths } = await knowledge.summary();
    expect(warnings).toEqual([]);
    expect(paths).toEqual(["main.ttl", ...Object.keys(files)].map((name) => join(knowledge.folder, name)));
  });

  test("a missing one is reported, even where another folder had it", async () => {
    const { warnings } = await openFiles({ "main.ttl": importing(`${EX}schema`) }).summary();
    expect(warnings).toEqual([expect.stringContaining(`the import <${EX}schema> was not found`)]);
  });
});

describe("bad input is refused with its file and line", () => {
  test.each([
    ["a.ttl", `${TURTLE}:tom :likes .\n`, /^2 .*a\.ttl:4: /],
    ["a.ttl", `${TURTLE}no:such :p :o .\n`, /a\.ttl:4: .*prefix/],
    ["a.ttl", `${TURTLE}:a :p <${EX}unclosed .\n:b :p <${EX}c> .`, /a\.ttl:[45]: /],
    ["a.nt", `${lines("")}<relative> <${EX}p> "x" .\n`, /a\.nt:4: /],
    ["a.rdf", rdfXml().replace("</rdf:RDF>", "</oops>"), /a\.rdf:4: /],
    ["a.rdf", rdfXml().replace("</rdf:RDF>", ""), /a\.rdf:3: /],
    ["a.jsonld", '{"@context": "https://schema.org",\n"name": "x"}', /a\.jsonld:\d: .*never fetched/],
    ["a.owl", "Prefix: : <x:y>\nOntology: <x:z>", /Manchester/],
    ["a.ttl.gz", gzipSync(TURTLE).subarray(0, 60), /broken gzip/],
    ["a.xlsx", "PK\x03\x04", /save each sheet as CSV/],
    ["a.pdf", "%PDF", /cannot tell its syntax/],
  ])("%s %#", async (name, content, message) => expect(await failure({ [name]: content })).toMatch(message));

  test("a missing file, and a folder with no graph", async () => {
    expect(await failure({}, ["gone.ttl"])).toMatch(/^2 cannot read .*gone\.ttl/);
    expect(await failure({ "g/notes.md": "" }, ["g"])).toMatch(/has no graph or table/);
  });

  test("entities that multiply", async () => {
    const levels = Array.from({ length: 9 }, (_, at) => `<!ENTITY e${at + 1} "${`&e${at};`.repeat(10)}">`);
    const doctype = `<!DOCTYPE rdf:RDF [<!ENTITY e0 "laugh">${levels.join("")}]>`;
    expect(await failure({ "a.rdf": rdfXml(doctype, "&e9;") })).toMatch(/XML entities make it more than the limit/);
  });

  test("an IRI may be 16 KB long, and JSON-LD 200 deep", async () => {
    const long = (bytes) => ({ "a.ttl": `@prefix : <${EX.padEnd(bytes - 1, "x")}> . :a :p :b .` });
    expect(await failure(long(16_384))).toBe("it loaded");
    expect(await failure(long(16_385))).toMatch(/a\.ttl:1: .*limit of 16 KB/);
    const deep = (depth) => ({ "a.jsonld": `${`{"${EX}p":`.repeat(depth)}"]\\"["${"}".repeat(depth)}` });
    expect(await failure(deep(200))).toBe("it loaded");
    expect(await failure(deep(201))).toMatch(/limit of 200/);
  });

  test("gzip may unpack to 64 MB whatever its size, and no more", async () => {
    const comment = `#${" ".repeat(1022)}\n`;
    const [edge, megabyte] = [64, gzipSync(comment.repeat(1024))];
    const members = Array(edge).fill(megabyte);
    expect(await failure({ "a.ttl.gz": Buffer.concat(members) })).toBe("it loaded");
    expect(await failure({ "a.ttl.gz": Buffer.concat([...members, gzipSync("\n")]) })).toMatch(/unpacks to more than/);
  });

  test("no damage to a file gets anything but a graph or a refusal", async () => {
    const samples = Object.entries({
      "a.ttl": TURTLE,
      "a.rdf": rdfXml(),
      "a.owl": FUNCTIONAL,
      "a.owx": OWL_XML,
      "a.jsonld": JSON_LD,
    });
    const tables = {
      "a.csv": 'name,price (€),since\n"A, b",1.5,2020-01-02 10:30\nC,"1,200",3 May 2021',
      "a.json": '[{"name":"A","x":{"y":[1,2]}}]',
    };
    const noise = fc.oneof(fc.string({ maxLength: 3 }), fc.string({ unit: "binary", maxLength: 2 }));
    await fc.assert(
      fc.asyncProperty(
        fc.constantFrom(...samples, ...Object.entries(tables)),
        fc.nat(),
        fc.nat(8),
        noise,
        async ([name, text], at, cut, put) => {
          const start = at % text.length;
          expect(await failure({ [name]: text.slice(0, start) + put + text.slice(start + cut) })).toMatch(
            /^(it loaded|2 )/,
          );
        },
      ),
      { seed: 3, numRuns: Number(process.env.GRAPH_RUNS ?? 300) },
    );
  });
});
