import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import * as fc from "fast-check";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { createMessageConnection, StreamMessageReader, StreamMessageWriter } from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import { COMMAND, isolatedEnv, ROOT, scratch } from "../support/cli.ts";

const folder = scratch({ "lib/good.tardy": "\nfn help() {}", "lib/bad.tardy": "let a: int = true" });
const server = spawn(COMMAND[0], [...COMMAND.slice(1), "lsp", "--stdio"], {
  env: isolatedEnv(),
  stdio: ["pipe", "pipe", "inherit"],
});
const editor = createMessageConnection(new StreamMessageReader(server.stdout), new StreamMessageWriter(server.stdin));
const waiting = new Map();
editor.onNotification("textDocument/publishDiagnostics", ({ uri, diagnostics }) => waiting.get(uri)?.(diagnostics));
editor.listen();

beforeAll(async () => {
  await editor.sendRequest("initialize", { processId: null, rootUri: null, capabilities: {} });
  await editor.sendNotification("initialized", {});
});
afterAll(() => server.kill());

let opened = 0;

/** Opens a document. `‸` marks the cursor. */
function open(marked, uri = pathToFileURL(join(folder, `file ${opened++}.tardy`)).href) {
  const text = marked.replace("‸", "");
  const document = TextDocument.create(uri, "tardygrada", 1, text);
  const textDocument = { uri };
  const position = document.positionAt(marked.indexOf("‸"));
  editor.sendNotification("textDocument/didOpen", {
    textDocument: { uri, languageId: "tardygrada", version: 1, text },
  });
  return {
    document,
    ask: (method, more = {}) => editor.sendRequest(`textDocument/${method}`, { textDocument, position, ...more }),
    diagnostics: () => new Promise((resolve) => waiting.set(uri, resolve)),
    close: () => editor.sendNotification("textDocument/didClose", { textDocument }),
  };
}

const SHOP = `enum Size { Small, Large(int) }
record Item {
    /// In cents.
    price: int
    tags: [str]
}
ontology atlas = "atlas.ttl"
agent Shop {
    /// The most that one may buy.
    let most: int = 12 @verified
    let twice = most * 2
    let when = time.now()
    sold: int = 0
    children orders: Item
    agent Till { fn open() {}; private fn count() {} }
    fn find(name: str) -> Item? { none }
    fn sell(item: Item, items: [Item]) {
        let before = 1
        if true { let hidden = 2 }
        HERE
        let after = 3
    }
}
`;
const inShop = (line) => open(SHOP.replace("HERE", line));

test("diagnostics follow edits, and a quick fix mends the mistake", async () => {
  const { document, ask, diagnostics, close } = open('\ufeff// 😀\r\nlet total = 1\r\nlet s = "😀{totl}"\r\n');
  const [found, ...others] = await diagnostics();
  expect([found.code, found.severity, document.getText(found.range), others]).toEqual(["E101", 1, "totl", []]);
  const [fix] = await ask("codeAction", { range: found.range, context: { diagnostics: [found] } });
  const [{ range, newText }] = fix.edit.changes[document.uri];
  editor.sendNotification("textDocument/didChange", {
    textDocument: { uri: document.uri, version: 2 },
    contentChanges: [{ range, text: newText }],
  });
  expect(await diagnostics()).toEqual([]);
  await close();
  expect(await ask("hover")).toBeNull();
});

test("an unsaved document gets warnings and related places", async () => {
  const { diagnostics } = open("let a = 1\nfn f() { a = 2; a + 1 }", "untitled:Untitled-1");
  expect(await diagnostics()).toMatchObject([
    {
      code: "E301",
      relatedInformation: [{ message: "declared here", location: { range: { start: { line: 0, character: 4 } } } }],
    },
    { code: "W002", severity: 2 },
  ]);
});

test.each([
  ["mo‸st", ["let most: int", "The most that one may buy.", "tier: verified", "strength: Axiomatic"]],
  ["tw‸ice", ["let twice: int", "tier: let", "strength: Proven"]],
  ["wh‸en", ["bounded by what comes from outside"]],
  ["so‸ld = 1", ["\nsold: int", "tier: mutable", "Axiomatic at first"]],
  ["item.pri‸ce", ["price: int", "In cents."]],
  ['fi‸nd("a")', ["fn find(name: str) -> Item?"]],
  ["items.rever‸sed()", ["fn list.reversed() -> [T]", "In reverse order."]],
  ["bef‸ore", ["let before: int"]],
  ["let f: Fa‸ct? = none", ["record Fact { statement: str"]],
])("hover on %s", async (line, parts) => {
  const { contents } = await inShop(line).ask("hover");
  for (const part of parts) expect(contents.value).toContain(part);
});

test.each([
  ["mo‸st", 9, "most"],
  ["Till.op‸en()", 14, "open"],
  ["it‸em", 16, "item"],
  ["items[0].ta‸gs", 4, "tags"],
  ["Size.Lar‸ge(1)", 0, "Large"],
  ["let x: It‸em = item", 1, "Item"],
])("the definition of %s", async (code, line, name) => {
  const { document, ask } = inShop(code);
  const { range } = await ask("definition");
  expect([range.start.line, document.getText(range)]).toEqual([line, name]);
});

test("the uses of a value leave out a local of the same name", async () => {
  const uses = await inShop("let a = mo‸st; let most = 1; let b = most").ask("references", {
    context: { includeDeclaration: false },
  });
  expect(uses.map(({ range }) => [range.start.line, range.start.character])).toEqual([
    [10, 16],
    [19, 16],
  ]);
});

test("a fork's definitions are in its own file, and its errors show at the fork", async () => {
  const { ask, diagnostics, document } = open(
    'fork "lib/good.tardy" as Good\nfork "lib/bad.tardy" as Bad\nfn f() { Good.he‸lp() }',
  );
  const [found] = await diagnostics();
  expect([document.getText(found.range), found.message]).toEqual([
    "Bad",
    expect.stringContaining("bad.tardy:1: expected `int`"),
  ]);
  expect(await ask("definition")).toMatchObject({
    uri: pathToFileURL(join(folder, "lib/good.tardy")).href,
    range: { start: { line: 1, character: 3 } },
  });
});

describe("completion", () => {
  const labels = async ({ ask }) => (await ask("completion")).map(({ label }) => label);

  test.each([
    ["item.‸", ["price", "tags"], ["len", "most"]],
    ["item.tags.‸", ["push", "map"], ["trim"]],
    ["if items[0].tags[0].tr‸", ["trim"], ["push"]],
    ['let n = math.max(1, find("a")?.‸', ["price"], ["max"]],
    ["let n = items.map(|each| each.‸", ["price"], []],
    ['let s = "cost {item.‸', ["price"], []],
    ['let s = "cost {item.p‸rice} cents"', ["price"], []],
    ["for tag in item.‸ {\n}", ["tags"], []],
    ["while item.‸\n}", ["tags"], []],
    ["nowhere(item.‸)", ["price"], []],
    ["orders.‸", ["spawn", "names"], ["push"]],
    ["Till.‸", ["open", "query"], ["count"]],
    ["self.‸", ["sold", "Till"], ["Item"]],
    ["let s = Size.‸", ["Small", "Large"], ["len"]],
    ["math.‸", ["sqrt"], []],
    ["‸", ["before", "item", "sold", "Size", "verify", "math", "if"], ["hidden", "after"]],
    ["let x = [be‸", ["before"], ["hidden"]],
    ["let x = Item { price: ‸", ["before"], ["float"]],
    ["let x: ‸", ["Item", "Fact", "str"], ["before", "sold"]],
    ['let x = verify("a") grounded_in(‸', ["atlas"], ["sold"]],
    ["freeze sold @ve‸", ["@verified"], ["sold"]],
  ])("%j", async (line, present, absent) => {
    const found = await labels(inShop(line));
    expect(found).toEqual(expect.arrayContaining(present));
    for (const label of absent) expect(found).not.toContain(label);
  });

  test.each([
    ["agent A {\n    ‸\n}", "invariant"],
    ["record R {}\nfn f(a: [‸", "R"],
    ["record R {}\nfn f() -> ‸", "R"],
    ["agent A {\n    fn f(text: str) {\n        text.‸", "trim"],
    ["agent A {\n    n: int = 0\n    invariant(‸\n}", "n"],
    ["agent A @semantics(truth.‸", "truth.min_confidence"],
  ])("%j", async (text, label) => {
    expect(await labels(open(text))).toContain(label);
  });

  test.each(["// item.‸", 'let s = "item.‸"'])("offers nothing in %j", async (line) => {
    expect(await labels(inShop(line))).toEqual([]);
  });
});

test("formatting, but not of broken code", async () => {
  const options = { tabSize: 2, insertSpaces: true };
  const { document, ask } = open("let  a=1 // one\r\n\r\n\r\n");
  expect(TextDocument.applyEdits(document, await ask("formatting", { options }))).toBe("let a = 1 // one\n");
  expect(await open("let  a=(").ask("formatting", { options })).toEqual([]);
});

test("the outline, even around a syntax error", async () => {
  const names = (symbols) => symbols.map(({ name, children }) => (children ? { [name]: names(children) } : name));
  expect(names(await inShop("let = ").ask("documentSymbol"))).toEqual([
    { Size: ["Small", "Large"] },
    { Item: ["price", "tags"] },
    "atlas",
    { Shop: ["most", "twice", "when", "sold", "orders", { Till: ["open", "count"] }, "find", "sell"] },
  ]);
});

test("every request is answered wherever typing has stopped", async () => {
  const sources = ["stock", "review"].map((name) => readFileSync(join(ROOT, `examples/${name}.tardy`), "utf8"));
  const typing = fc.asyncProperty(
    fc.constantFrom(...sources),
    fc.nat(),
    fc.nat(200),
    async (source, place, missing) => {
      const cut = place % source.length;
      const { ask, close } = open(`${source.slice(0, cut)}‸${source.slice(cut + missing)}`);
      const [completions, outline] = await Promise.all(
        ["completion", "documentSymbol", "hover", "definition"].map((each) => ask(each)),
      );
      await close();
      return Array.isArray(completions) && Array.isArray(outline);
    },
  );
  await fc.assert(typing, { seed: 3, numRuns: 80 });
});

test("it exits with 0 after a shutdown", async () => {
  await editor.sendRequest("shutdown");
  editor.sendNotification("exit");
  expect((await once(server, "exit"))[0]).toBe(0);
});
