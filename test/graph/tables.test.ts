import { describe, expect, test } from "vitest";
import { literal, literalOf, XSD } from "../../vm/knowledge/terms.ts";
import { find, openFiles } from "./support.ts";

/** What a graph says of a thing, as `label: value`, with links marked by an arrow. */
async function about(knowledge, name) {
  const [[{ term }]] = await knowledge.lookUp([name]);
  const [[{ links }], { properties }] = await Promise.all([knowledge.things([term]), knowledge.vocabulary()]);
  const entries = links.flatMap(({ property, incoming, values }) => {
    const { labels, unit, naming } = properties.find(({ iri }) => iri === property);
    const shown = values.map(({ term, label }) => (literalOf(term) ? label : `→ ${label}`)).join(" | ");
    return incoming || naming ? [] : [[labels[0], unit ? `${shown} ${unit}` : shown]];
  });
  return Object.fromEntries(entries);
}

const cell = async (column, options = {}) => {
  const rows = column.map((text, at) => `Row ${"abcdef"[at]}\t${text}`);
  return (await about(openFiles({ "t.tsv": ["name\tvalue", ...rows].join("\n") }, options), "Row a")).value;
};
const failure = (files, options = {}) =>
  openFiles(files, options)
    .summary()
    .then(
      () => "it loaded",
      (error) => error.message,
    );

const PRICES = `Product,Price (€),Weight (kg),In stock,Since,Colour
Anvil,1249.5,50,yes,2021-03-15,black
"Rope, long",12,0.75,no,2020-11-02,white
`;
const ANVIL = {
  product: "Anvil",
  price: "1249.5 €",
  weight: "50 kg",
  "in stock": "true",
  since: "2021-03-15",
  colour: "black",
};
const RECORD = {
  Product: "Anvil",
  "Price (€)": 1249.5,
  "Weight (kg)": 50,
  "In stock": true,
  Since: "2021-03-15",
  Colour: "black",
};

describe("one table, however it was saved", () => {
  test.each([
    ["clean", "prices.csv", PRICES],
    ["from Windows", "prices.csv", `\ufeff${PRICES.replaceAll("\n", "\r\n")}`],
    ["as UTF-16", "prices.txt", Buffer.from(`\ufeff${PRICES.replaceAll(",", "\t")}`, "utf16le")],
    [
      "with a title, gaps and a total",
      "prices.csv",
      `Price list,,,,,\n\n${PRICES.replace("black\n", "black\n,,,,,\n")}Total,1261.5,,,,\n`,
    ],
    ["with spaces", "prices.csv", PRICES.replaceAll(/,(?! long)/g, " , ").replace("Anvil", '  "Anvil"')],
    [
      "from a European spreadsheet",
      "prices.csv",
      "sep=;\nProduct;Price (€);Weight (kg);In stock;Since;Colour\nAnvil;1.249,50 €;50;Y;15.03.2021;black\nRope;12;0,75;N;2.11.2020;white",
    ],
    ["pasted from a chat", "prices.csv", `\`\`\`csv\n${PRICES.replace("1249.5", "１２４９．５")}\`\`\`\n`],
    ["as JSON", "prices.json", JSON.stringify([RECORD], null, 2)],
    ["as wrapped JSON", "prices.json", JSON.stringify({ data: [RECORD] })],
    ["as JSON Lines", "prices.jsonl", `${JSON.stringify(RECORD)}\n\n{"Product": "Rope", "Colour": null}\n`],
    ["as JSON rows", "prices.json", JSON.stringify([Object.keys(RECORD), Object.values(RECORD)])],
  ])("%s", async (_, name, content) => expect(await about(openFiles({ [name]: content }), "anvil")).toEqual(ANVIL));
});

test.each([
  [["1,234.50"], "1234.5"],
  [["1 234,5"], "1234.5"],
  [["1'234"], "1234"],
  [["1,234", "2,5"], "1.234"],
  [["1.234", "2.500.000"], "1234"],
  [["12,34,567"], "1234567"],
  [["(12.50)"], "-12.5"],
  [["−3"], "-3"],
  [["1.2E+05"], "120000"],
  [["$4.50", "$3"], "4.5 $"],
  [["15%"], "15 %"],
  [["12 kg", "3kg"], "12 kg"],
  [["00123", "456", "789"], "00123"],
  [["5/3/2024", "25/3/2024"], "2024-03-05"],
  [["5/3/2024", "3/25/2024"], "2024-05-03"],
  [["Tue, 5th March 2024"], "2024-03-05"],
  [["Mar 5, 2024 12:00 AM"], "2024-03-05"],
  [["2024-03-05T09:30:00Z"], "2024-03-05T09:30:00Z"],
  [["N/A", "4"], undefined],
])("a column of %j starts with %s", async (column, value) => expect(await cell(column)).toBe(value));

test("a version is not a number", async () => {
  const graph = openFiles({ "t.csv": "name,version\nAuth,2.10\nMail,1.4\n" });
  expect(await about(graph, "Auth")).toEqual({ version: "2.10" });
});

test("what has two readings is refused until an option settles it", async () => {
  const dates = { "t.csv": "name,since\nAnn,01/02/2024\n" };
  expect(await failure(dates)).toMatch(/t\.csv:2: "01\/02\/2024" in column "since" .*--dates dmy/);
  expect(await about(openFiles(dates, { dates: "mdy" }), "Ann")).toEqual({ since: "2024-01-02" });
  const numbers = { "t.csv": "name;pay\nAnn;1.234\n" };
  expect(await failure(numbers)).toMatch(/t\.csv:2: "1\.234" .*--decimal comma/);
  expect(await about(openFiles(numbers, { decimal: "comma" }), "Ann")).toEqual({ pay: "1234" });
});

test.each([
  ["a row that is too long", "name,pay\nAnn,1\nBob,1,200\nCy,3\nDi,4", /t\.csv:3: .*more cells/],
  ["an open quote", 'name,pay\n"Ann,1\nBob,2\n', /t\.csv:2: a quote/],
  ["no header", "Ann,12\nBob,13\n", /t\.csv:1: .*add a header/],
  ["no rows", "name,pay\n", /has no rows/],
  ["another encoding", Buffer.from("name\nZo\xeb\n", "latin1"), /t\.csv:2: .*save the file as UTF-8/],
])("%s is refused", async (_, content, message) => expect(await failure({ "t.csv": content })).toMatch(message));

test("the limits on columns and on nesting hold at their edges", async () => {
  const wide = (count) => ({ "t.csv": `${Array.from({ length: count }, (_, at) => `c${at}`)}\nAnn,x` });
  expect(await failure(wide(16_384))).toBe("it loaded");
  expect(await failure(wide(16_385))).toMatch(/limit of 16384 columns/);
  const deep = (depth) => ({ "t.json": `[${'{"a":'.repeat(depth)}1${"}".repeat(depth)}]` });
  expect(await failure(deep(32))).toBe("it loaded");
  expect(await failure(deep(33))).toMatch(/deeper than the limit of 32/);
});

describe("a staff list", () => {
  const files = {
    "staff.csv":
      'id,First name,Last name,Team,Manager ID,Salary,Note\n1,Ann,Lee,Sales,,52000,"two\nlines"\n\n2,Bob,Ray,Sales,1,48000,\n3,Cy,Orr,Legal,1,TBD,\n',
    "teams.json": '{"Sales": {"floor": 2, "lead": "Ann Lee", "tags": ["a", "b"], "site": {"city": "Graz"}}}',
  };
  const claim = async (knowledge, name, header, object) => {
    const [[{ term }]] = await knowledge.lookUp([name]);
    const { iri } = (await knowledge.vocabulary()).properties.find(({ labels }) => labels[0] === header);
    const value = literalOf(object) ? object : (await knowledge.lookUp([object]))[0][0].term;
    return find(knowledge, { triple: [term, iri, value] });
  };
  const staff = openFiles(files);

  test("cells that name rows link to them, across files too", async () => {
    expect(await about(staff, "Bob Ray")).toMatchObject({ team: "→ Sales", manager: "→ Ann Lee", salary: "48000" });
    expect(await about(staff, "Cy Orr")).toMatchObject({ team: "Legal", salary: "TBD" });
    expect(await about(staff, "Sales")).toEqual({
      key: "Sales",
      floor: "2",
      lead: "→ Ann Lee",
      tags: "a | b",
      "site city": "Graz",
    });
    expect((await staff.summary()).warnings).toEqual([expect.stringMatching(/staff\.csv:6: "TBD" is kept as text/)]);
  });

  test("a number column has one value, and evidence cites the row's line", async () => {
    const { status, evidence } = await claim(staff, "Bob Ray", "salary", literal("1", `${XSD}integer`));
    expect([status, evidence[0].file, evidence[0].line]).toEqual(["refuted", "staff.csv", 5]);
  });

  test("a text column has one value only when it is marked", async () => {
    expect((await claim(staff, "Cy Orr", "team", literal("Audit"))).status).toBe("unknown");
    expect((await claim(openFiles(files, { single: ["staff:TEAM"] }), "Cy Orr", "team", literal("Audit"))).status).toBe(
      "refuted",
    );
    expect(await failure(files, { single: ["tema"] })).toMatch(
      /no table has the column "tema": there are id, First name/,
    );
  });

  test("rows with one key are one thing, and two values never make two people one", async () => {
    const twice = openFiles({ "t.csv": "name,boss,age\nAnn,Bob,30\nAnn,Cy,30\nBob,,50\nCy,,\n" }, { single: ["boss"] });
    expect((await claim(twice, "Ann", "boss", "Bob")).status).toBe("contested");
    expect((await claim(twice, "Ann", "age", literal("30", `${XSD}integer`))).status).toBe("entailed");
    expect((await claim(twice, "Cy", "age", literal("50", `${XSD}integer`))).status).toBe("unknown");
  });

  test("a row with no name is left out, and is not named by another column", async () => {
    const gap = openFiles({ "t.json": '[{"name": null, "team": "Legal"}, {"name": "Ann", "team": "Sales"}]' });
    expect(await gap.lookUp(["Legal", "Sales"])).toEqual([[], []]);
    expect((await gap.summary()).warnings).toEqual([expect.stringContaining('rows with no "name" are left out')]);
  });

  test("a spreadsheet's day numbers are pointed out", async () => {
    const { warnings } = await openFiles({ "t.csv": "name,start date\nAnn,44270\n" }).summary();
    expect(warnings).toEqual([expect.stringMatching(/t\.csv:2: "44270" looks like a spreadsheet's day number/)]);
  });

  test("the key can be named", async () => {
    const rooms = { "t.csv": "Floor,Colour,Room\nFirst,red,Blue Room\nSecond,red,Hall\n" };
    expect(await about(openFiles(rooms, { keys: ["room"] }), "Hall")).toMatchObject({ floor: "Second" });
  });

  test("cells in different units keep their own", async () => {
    const mixed = openFiles({ "t.csv": "name,weight\nAnvil,50 kg\nRope,2 lb\n" });
    expect((await claim(mixed, "Rope", "weight", literal("2", "urn:table:unit#lb"))).status).toBe("entailed");
    expect((await claim(mixed, "Rope", "weight", literal("2", "urn:table:unit#kg"))).status).toBe("unknown");
  });
});
