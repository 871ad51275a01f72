import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { runTests } from "../../src/engine/testing.ts";
import { programsIn } from "../../src/host/effects/permissions.ts";
import { openStore } from "../../src/host/store/open.ts";
import { isolatedEnv, scratch, tardygrada } from "../support/cli.ts";
import { compiled, started } from "./harness.ts";

const ATLAS = readFileSync(join(import.meta.dirname, "truth/atlas.ttl"), "utf8");

describe("provenance and errors", () => {
  const SHOP = `agent Shop {
    let unit = 2
    stock: int = 10
    private fn take(n: int) { if n > stock { fail "only {stock} left" remedy "Ask for fewer." }; stock -= n * unit }
    fn sell(n: int) { take(n) }
  }`;

  test("why gives who changed a value, through which call, from which inputs, and the value before", async () => {
    await using shop = await started(SHOP);
    await shop.ask("sell", { n: 3 });
    const { history } = await shop.tool("why", { name: "stock" });
    expect(history).toMatchObject([
      {
        event: "change",
        value: 4,
        provenance: { by: "tester", call: "sell", inputs: { n: 3 }, read: ["unit", "stock"], before: 10 },
      },
      { event: "birth", value: 10 },
    ]);
  });

  test("an error agent can be questioned by a later process", () => {
    const options = { cwd: scratch({ "shop.tardy": SHOP }), env: isolatedEnv() };
    const failed = tardygrada(["ask", "shop.tardy", "sell", '{"n": 11}', "--json"], options);
    expect(failed.status).toBe(1);
    expect(tardygrada(["why", "shop.tardy", failed.json().error.agent, "--json"], options).json()).toMatchObject({
      cause: "only 10 left",
      inputs: { n: 11 },
      remedy: "Ask for fewer.",
      trace: [{ at: "shop.tardy:4:46" }, { function: "sell", at: "shop.tardy:5:23" }],
    });
  });

  test("bytecode runs on its source's data, and the ask tool calls no function", async () => {
    const options = { cwd: scratch({ "shop.tardy": SHOP }), env: isolatedEnv() };
    tardygrada(["ask", "shop.tardy", "sell", '{"n": 1}'], options);
    expect(tardygrada(["build", "shop.tardy"], options).status).toBe(0);
    expect(tardygrada(["ask", "shop.tbc", "stock"], options).stdout).toBe("8\n");
    expect(tardygrada(["disasm", "shop.tbc"], options).stdout).toMatch(/ctx_load +r\d, \[1\] Shop.stock/);
    await using shop = await started(SHOP);
    expect((await shop.tool("ask", { name: "sell" })).error.remedy).toBe("Call the tool sell.");
  });

  test("check exits with 1 and gives JSON for an error, and with 2 for a missing file", () => {
    const cwd = scratch({ "bad.tardy": "let x: int = y" });
    const checked = tardygrada(["check", "bad.tardy", "--json"], { cwd });
    expect([checked.status, checked.json().diagnostics]).toMatchObject([
      1,
      [{ code: "E101", file: "bad.tardy", line: 1, column: 14 }],
    ]);
    expect(tardygrada(["check", "none.tardy"], { cwd }).status).toBe(2);
  });
});

describe("editing a program", () => {
  const version = (fields, extra = "") =>
    `record Item { ${fields} }\nitems: [Item] = []\nfn add(item: Item) { items.push(item) }\n${extra}`;

  test("keeps data that fits, and refuses what would lose some", async () => {
    const store = scratch();
    const itemsUnder = async (text) => {
      await using running = await started(text, { store });
      return (await running.ask("items")).value;
    };
    {
      await using first = await started(version("name: str"), { store });
      await first.ask("add", { item: { name: "bolt" } });
    }
    expect(await itemsUnder(version("name: str, count: int = 1"))).toEqual([{ name: "bolt", count: 1 }]);
    await expect(itemsUnder(version("title: str?"))).rejects.toThrow(/items/);
    await expect(itemsUnder(version("name: int"))).rejects.toThrow(/items/);
    await expect(itemsUnder(version("name: str", "invariant(items.is_empty())"))).rejects.toThrow(/does not hold/);
    expect(await itemsUnder(version("name: str"))).toEqual([{ name: "bolt" }]);
  });

  test("cannot turn a caller's JSON into a Fact", async () => {
    const store = scratch();
    const forged = {
      statement: "x",
      strength: "Proven",
      confidence: 1,
      verdict: "grounded",
      reason: "",
      evidence: [],
      proof: { verdict: { verdict: "grounded" } },
    };
    {
      await using first = await started(
        "record Box { inner: Json }\nheld: Box? = none\nfn put(box: Box) { held = box }",
        { store },
      );
      await first.ask("put", { box: { inner: forged } });
    }
    await using second = await started("record Box { inner: Fact }\nheld: Box? = none", { store });
    await expect(second.ask("held")).rejects.toThrow(/held/);
  });
});

describe("requests at once", () => {
  test("never see half of one another, lose no change and repeat no effect", async () => {
    const folder = scratch();
    const text = `left: int = 100\nright: int = 0
      fn move() { left -= 1; exec("echo x >> effects.log"); right += 1 }
      fn total() -> int { let first = left; exec("true"); first + right }`;
    const launch = { store: scratch(), permissions: { run: [] } };
    await using one = await started(text, launch, folder);
    await using other = await started(text, launch, folder);
    const replies = await Promise.all(
      Array.from({ length: 24 }, (_, n) => (n % 2 ? one : other).ask(n % 3 ? "move" : "total")),
    );
    expect(replies.map((reply) => reply.error ?? reply.value)).toEqual(replies.map((_, n) => (n % 3 ? null : 100)));
    expect((await one.ask("right")).value).toBe(16);
    expect(readFileSync(join(folder, "effects.log"), "utf8")).toBe("x\n".repeat(16));
  });

  test("one that waits does not hold up another", async () => {
    const folder = scratch();
    await using running = await started(
      `let n = 1\nfn wait() { exec("while [ ! -e go ]; do sleep 0.02; done") }`,
      { permissions: { run: [] } },
      folder,
    );
    const waiting = running.ask("wait");
    expect((await running.ask("n")).value).toBe(1);
    writeFileSync(join(folder, "go"), "");
    expect((await waiting).error).toBeUndefined();
  });
});

describe("Facts", () => {
  const GUIDE =
    'ontology atlas = "atlas.ttl"\nlet capital: Fact = receive("What is the capital of France?") grounded_in(atlas) @verified\nfn shout() -> str { capital.statement.to_upper() }';

  test("a slot takes only a grounded answer to its question, and only once", async () => {
    await using guide = await started(GUIDE, {}, scratch({ "atlas.ttl": ATLAS }));
    const submit = (claim) => guide.tool("submit", { name: "capital", claim });
    expect(await submit("Lyon is the capital of France")).toMatchObject({
      verdict: "contradicted",
      error: { kind: "unverified" },
    });
    expect(await submit("Vienna is the capital of Austria")).toHaveProperty("error");
    expect(await submit("Paris is the capital of France")).toMatchObject({
      accepted: true,
      strength: "Evidenced",
      tier: "verified",
    });
    expect(await submit("Paris is the capital of France")).toMatchObject({ failed_layer: "protocol" });
    expect((await guide.tool("why", { name: "capital" })).proofs[0].evidence).not.toEqual([]);
  });

  test("one loses its strength when its support goes, and so does what is derived from it", async () => {
    const folder = scratch({ "atlas.ttl": ATLAS });
    await using guide = await started(GUIDE, {}, folder);
    await guide.tool("submit", { name: "capital", claim: "Paris is the capital of France" });
    const strengths = async () => [(await guide.ask("shout")).strength, (await guide.ask("capital")).strength];
    writeFileSync(join(folder, "atlas.ttl"), `${ATLAS.replace(":Paris", ":Lyon")} :Paris :twin :Rome .`);
    await expect.poll(strengths, { timeout: 10_000 }).toEqual(["Refuted", "Refuted"]);
    writeFileSync(join(folder, "atlas.ttl"), ATLAS);
    await expect.poll(strengths, { timeout: 10_000 }).toEqual(["Evidenced", "Evidenced"]);
  });

  test("thresholds are inherited, and an inner agent may set its own", async () => {
    const check = "fn check(claim: str) -> Fact { verify(claim) }";
    const text = `ontology atlas = "atlas.ttl"\nagent A @semantics(truth.min_strength: Proven) { agent B { ${check} }\nagent C @semantics(truth.min_strength: Evidenced) { ${check} } }`;
    await using running = await started(text, {}, scratch({ "atlas.ttl": ATLAS }));
    const claim = "Paris is the capital of France";
    expect((await running.ask("B.check", { claim })).error.message).toContain("min_strength is Proven");
    expect((await running.ask("C.check", { claim })).strength).toBe("Evidenced");
  });
});

describe("effects", () => {
  const TOOLS = `@semantics(limits.effect_timeout_ms: 1500, limits.effect_output_kb: 1)
    fn command(words: [str]) -> str { exec(words) }
    fn read(path: str) -> str { read_file(path) }
    fn get(url: str) -> str { fetch(url) }
    fn post(url: str) -> Response { request("POST", url, "hello", {"x-token": "t"}) }`;
  const server = createServer((request, response) => {
    const [, route, rest] = request.url.split(/^\/(\w+)\/?/);
    if (route === "hop") response.writeHead(307, { location: decodeURIComponent(rest) }).end();
    else if (route === "bytes") response.end("x".repeat(Number(rest)));
    else if (route === "echo") request.pipe(response.writeHead(201));
    else response.writeHead(404).end();
  });
  let origin = "";
  beforeAll(async () => {
    await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
    origin = `http://127.0.0.1:${server.address().port}`;
  });
  afterAll(() => server.close());

  test("each is refused without its flag, and the refusal is on the record", async () => {
    const store = scratch();
    await using running = await started(TOOLS, { store });
    expect((await running.ask("command", { words: ["echo"] })).error.message).toContain("--allow-run=echo");
    expect((await running.ask("read", { path: "x" })).error.message).toContain("--allow-read=");
    expect((await running.ask("get", { url: origin })).error.message).toContain("--allow-net=127.0.0.1:");
    const ledger = await openStore(store);
    expect((await ledger.entries({ kind: "operation" })).map(({ body }) => `${body.kind} ${body.outcome}`)).toEqual([
      "exec refused",
      "read refused",
      "fetch refused",
    ]);
    await ledger.close();
  });

  test("a command is held to its limits of time and output", async () => {
    await using running = await started(TOOLS, { permissions: { run: [] } });
    const run = (...words) => running.ask("command", { words });
    expect((await run("head", "-c", "1024", "/dev/zero")).value).toHaveLength(1024);
    expect((await run("head", "-c", "1025", "/dev/zero")).error.message).toContain("more than 1 KB");
    expect((await run("sleep", "60")).error.message).toContain("did not end within 1500 ms");
    expect((await run("no-such-program")).error.message).toContain("cannot run no-such-program");
  });

  test("a request is held to its time", async () => {
    await using running = await started('@semantics(limits.max_request_ms: 20)\nfn slow() { exec("sleep 0.1") }', {
      permissions: { run: [] },
    });
    expect((await running.ask("slow")).error.message).toContain("more than 20 ms");
  });

  test.each([
    ["git status && git log | head -1", ["git", "git", "head"]],
    ["git $(id)", ["sh"]],
    ["git log > out", ["sh"]],
    ["PATH=. git", ["sh"]],
    ["git log\nid", ["sh"]],
    ["git log & id", ["sh"]],
  ])("the literal %j needs permission for %j", (literal, programs) => expect(programsIn(literal)).toEqual(programs));

  test("no link or dots lead out of an allowed folder, and nothing reads the store", async () => {
    const folder = scratch({ "open/a.txt": "a", "open-not/b.txt": "b" });
    symlinkSync(join(folder, "open-not/b.txt"), join(folder, "open/link"));
    const store = join(folder, "open/store");
    mkdirSync(store);
    await using running = await started(TOOLS, { store, permissions: { read: [join(folder, "open")] } }, folder);
    expect((await running.ask("read", { path: "open/a.txt" })).value).toBe("a");
    for (const path of ["open/link", "open/../open-not/b.txt", "open-not/b.txt", "open/store/key.pem"]) {
      expect((await running.ask("read", { path })).error.kind, path).toBe("permission");
    }
  });

  test("HTTP follows a redirect only to an allowed host", async () => {
    await using running = await started(TOOLS, { permissions: { net: [new URL(origin).host] } });
    const hop = (to) => `${origin}/hop/${encodeURIComponent(to)}`;
    expect((await running.ask("post", { url: hop("/echo") })).value).toEqual({ status: 201, body: "hello" });
    expect((await running.ask("get", { url: hop(origin.replace("127.0.0.1", "localhost")) })).error.message).toContain(
      "--allow-net=localhost:",
    );
    expect((await running.ask("get", { url: `${origin}/bytes/1024` })).value).toHaveLength(1024);
    expect((await running.ask("get", { url: `${origin}/bytes/1025` })).error.message).toContain("more than 1 KB");
    expect((await running.ask("get", { url: `${origin}/gone` })).error.message).toContain("answered 404");
    expect((await running.ask("get", { url: "file:///x" })).error.message).toContain("not an http or https URL");
  });
});

describe("the built-in program", () => {
  const lines = [
    { type: "entity", name: "Boiler", entityType: "machine", observations: ["Serviced in May"] },
    { type: "entity", name: "Boiler", entityType: "room", observations: [] },
    { type: "relation", from: "Boiler", to: "Annex", relationType: "heats" },
  ].map((line) => JSON.stringify(line));

  test("imports the official memory server's file whole, and twice changes nothing", () => {
    const options = {
      cwd: scratch({
        "memory.jsonl": `\ufeff${lines.join("\r\n\r\n")}`,
        "bad.jsonl": '{"type":"entity","name":"Pump"}\n{"type":',
      }),
      env: isolatedEnv(),
    };
    expect(tardygrada(["import", "memory.jsonl", "--json"], options).json().value).toEqual({
      added: 3,
      already_there: 0,
    });
    expect(tardygrada(["import", "memory.jsonl", "--json"], options).json().value).toEqual({
      added: 0,
      already_there: 3,
    });
    expect(tardygrada(["import", "bad.jsonl"], options)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("line 2 of"),
    });
    expect(tardygrada(["ask", "builtin", "list"], options).json()).toEqual([
      "Boiler",
      "Boiler (2)",
      "Boiler heats Annex",
    ]);
    expect(tardygrada(["ask", "builtin", "recall", '{"name": "Boiler"}', "--json"], options).json()).toMatchObject({
      value: { type: "machine", observations: ["Serviced in May"] },
      strength: "Attested",
    });
  });

  test("forgetting erases a value from calls and errors too", () => {
    const options = { env: isolatedEnv() };
    const ask = (name, args) => tardygrada(["ask", "builtin", name, JSON.stringify(args)], options);
    ask("remember", { name: "gate", value: "quince-first", tier: "verified" });
    expect(ask("remember", { name: "gate", value: "quince-second" }).stderr).toContain("immutable");
    const exported = () => tardygrada(["ledger", "export"], options).stdout;
    expect(exported()).toContain("quince-second");
    expect(ask("forget", { name: "gate" }).status).toBe(0);
    expect(exported()).not.toContain("quince");
    expect(ask("recall", { name: "gate" }).status).toBe(1);
  });
});

test("in a test block, each call of a tool is held to the invariants", async () => {
  const program = compiled(`stock: int = 1 invariant(range: 0, 9)
    fn add(n: int) { stock += n }
    test "refused and undone" { try { add(-2); fail "allowed" } catch error { assert error.kind == "invariant" }; assert stock == 1 }
    test "not hidden by a later call" { add(-2); add(2) }`);
  const results = await runTests({ program, id: "test", folder: "." }, {});
  expect(results.map(({ failure }) => failure?.kind)).toEqual([undefined, "invariant"]);
});
