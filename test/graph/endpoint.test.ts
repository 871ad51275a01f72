import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { afterAll, beforeEach, describe, expect, test } from "vitest";
import { connect } from "../../src/host/knowledge/connection.ts";
import { openKnowledge } from "../../src/host/knowledge/open.ts";
import { scratch } from "../support/cli.ts";
import { EX, find, PREFIXES, triple } from "./support.ts";

const crowd = Array.from({ length: 600 }, (_, at) => `:person${at} :livesIn :Brume .`).join(" ");
const folder = scratch({
  "remote.ttl": `${PREFIXES}
    :capital a owl:FunctionalProperty ; rdfs:range :City . :in a owl:TransitiveProperty .
    :code a owl:InverseFunctionalProperty . :City rdfs:subClassOf [ owl:onProperty :twin ; owl:allValuesFrom :City ] .
    :Ardor rdfs:label "Ardor"@en ; :capital :Pell . :Pell :name "Péll" ; :twin :Lume ; :code "P" ; :in :Vale .
    :Pellburg :code "P" . :Vale :in :North . :North :in :Ardor . ${crowd}`,
  "local.ttl": `${PREFIXES} :City rdfs:subClassOf :Place .`,
});

/** Stands in for a server: it runs queries on the stated triples, and then lets a test spoil the reply. */
const engine = connect({ sources: [join(folder, "remote.ttl")], unreasoned: true }, {});
let [spoil, requests] = [undefined, []];
const server = createServer(async (request, response) => {
  const query = new URLSearchParams(await text(request)).get("query");
  requests.push({ query, authorization: request.headers.authorization });
  const { value } = await engine("query", query);
  if (!spoil?.(response, value, query)) response.end(JSON.stringify(value));
}).listen(0, "127.0.0.1");
await once(server, "listening");
const ADDRESS = `http://127.0.0.1:${server.address().port}/query`;
afterAll(() => server.close().closeAllConnections());
beforeEach(() => {
  [spoil, requests] = [undefined, []];
});

const remote = openKnowledge([ADDRESS]);

test.each([
  [":Ardor :capital :Pell", "entailed"],
  [":Lume a :City", "entailed"],
  [":Pell :in :Ardor", "entailed"],
  [":Ardor :capital :Lume", "refuted"],
  // Refuted on the claim's own neighbourhood, and overturned by a key one edge further.
  [":Ardor :capital :Pellburg", "entailed"],
  [":Lume :twin :Pell", "unknown"],
])("%s is %s", async (claim, status) => expect((await find(remote, claim)).status).toBe(status));

test("names are found as they are in a file", async () => {
  const { things, edges } = await remote.survey("PELL is the capital of ardor, and not lume");
  expect([...things.keys()]).toEqual(expect.arrayContaining([`${EX}Pell`, `${EX}Ardor`, `${EX}Lume`]));
  expect(edges).toContainEqual({ triple: triple(":Ardor :capital :Pell"), stated: true });
});

test("an endpoint that will not list its names is asked for the claim's, as escaped terms", async () => {
  spoil = (response, _, query) => query.includes("NamedIndividual") && response.writeHead(503).end();
  const { things } = await openKnowledge([ADDRESS]).survey('ardor" } ?a ?b ?c { \\u0022 x\\" \n # y');
  expect([...things.keys()]).toEqual([`${EX}Ardor`]);
  expect((await find(remote, { triple: [`${EX}a> } <x:y`, `${EX}capital`, `${EX}Pell`] })).status).toBe("unknown");
  expect(requests.some(({ query }) => query.includes("<x:y"))).toBe(false);
});

test("a local file adds to it, and the answer records what it returned, but not the password", async () => {
  const knowledge = openKnowledge([ADDRESS.replace("//", "//ann:s3cret@"), join(folder, "local.ttl")]);
  const checked = await knowledge.check([{ triple: triple(":Pell a :Place") }]);
  expect(new Set(checked.findings[0].evidence.map(({ file }) => file))).toEqual(new Set([ADDRESS, "local.ttl"]));
  expect(checked.fetched).toContainEqual(expect.objectContaining({ endpoint: ADDRESS, purpose: "the schema" }));
  expect(requests[0].authorization).toBe(`Basic ${btoa("ann:s3cret")}`);
  expect(JSON.stringify(checked)).not.toContain("s3cret");
});

test("a hub is sampled: what is proved stands, and silence is called partial", async () => {
  expect((await find(remote, ":person599 :livesIn :Brume")).status).toBe("entailed");
  expect(await find(remote, ":Lume :livesIn :Brume")).toMatchObject({ status: "unknown", why: "partial" });
});

describe("a reply that is not whole gives unknown", () => {
  const withoutLastRow = (value) => {
    const { bindings } = value.results;
    const last = bindings.findLastIndex((row) => !row.total);
    return JSON.stringify({ ...value, results: { bindings: bindings.filter((_, at) => at !== last) } });
  };

  test.each([
    ["rows dropped without a word", (response, value) => response.end(withoutLastRow(value)), /cut its reply short/],
    ["no rows at all", (response) => response.end('{"results":{"bindings":[]}}'), /cut its reply short/],
    ["a first page", (response) => response.writeHead(200, { link: '<?page=2>; rel="next"' }).end(), /only part/],
    ["half the bytes", (response, value) => response.end(JSON.stringify(value).slice(0, 50)), /whole SPARQL JSON/],
    ["a dropped connection", (response) => response.destroy(), /could not be read/],
    ["an error", (response) => response.writeHead(500).end(), /HTTP 500/],
    ["a redirect", (response) => response.writeHead(307, { location: "/elsewhere" }).end(), /HTTP 307/],
  ])("%s", async (_, fault, note) => {
    await remote.vocabulary();
    spoil = fault;
    const finding = await find(remote, ":Ardor :capital :Lume");
    expect(finding).toMatchObject({ status: "unknown", why: "partial", notes: [expect.stringMatching(note)] });
    await expect(remote.survey("Ardor")).rejects.toMatchObject({ exitCode: 3 });
  });

  test("no reply", async () => {
    spoil = () => true;
    const finding = await find(openKnowledge([ADDRESS], { endpointTimeoutMs: 50 }), ":Ardor :capital :Pell");
    expect(finding).toMatchObject({ status: "unknown", notes: [expect.stringContaining("took over")] });
  });
});
