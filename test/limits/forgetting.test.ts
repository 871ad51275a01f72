import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { setTimeout } from "node:timers/promises";
import { expect, test } from "vitest";
import { child, startSpace, temporaryFolder } from "../agents/support.ts";
import { callLine, capped, serve } from "./support.ts";

function secretsIn(store) {
  const files = readdirSync(store, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const text = files.map(({ parentPath, name }) => readFileSync(join(parentPath, name), "latin1")).join("");
  return [...new Set(text.match(/secret-[a-z]/g))].sort();
}

test.each(["pin", "n".repeat(1000)])("forget reaches the calls that failed to store a value (%#)", (name) => {
  const { run, store } = capped();
  const call = (...calls) =>
    serve(
      run,
      calls.map(([tool, args], id) => callLine(id, tool, args)),
    );
  call(["remember", { name, value: "secret-a", tier: "let" }]);
  const refused = call(
    ["remember", { name, value: "secret-b" }],
    ["remember", { name, value: "secret-c", tier: "no such tier" }],
    ["remember", { value: "secret-d", name, tags: [] }],
    ["remember", { name: "another", value: "secret-e", tags: [] }],
  );
  expect(refused.map(({ result }) => result.isError)).toEqual([true, true, true, true]);
  expect(secretsIn(store)).toEqual(["secret-a", "secret-b", "secret-c", "secret-d", "secret-e"]);
  call(["forget", { name }]);
  expect(secretsIn(store)).toEqual(["secret-e"]);
  expect(run(["ledger", "verify"]).status).toBe(0);
});

test("forget reaches an earlier effect, a Fact's verdict and a coordination", () => {
  const { run, store } = capped({
    "facts.ttl": `<http://e/s> <http://www.w3.org/2000/01/rdf-schema#label> "secret-b" ; a <http://e/City> .`,
    "p.tardy": `ontology facts = "facts.ttl"
      children notes: str
      agent Oracle { fn answer(question: str) -> str { "no idea" } }
      participant outsider = caller
      fn keep(title: str, text: str, fact: Fact) { notes.spawn(title, exec(["echo", text]) + fact.statement) }
      fn debate(title: str) -> Outcome { coordinate {Oracle, outsider} on(notes[title]) consensus(ProofWeight) }
      fn drop(title: str) -> bool { notes.forget(title) }`,
  });
  const ask = (name, args) => run(["ask", "p.tardy", name, JSON.stringify(args), "--allow-run=echo", "--json"]);
  expect(ask("keep", { title: "t", text: "secret-a", fact: "secret-b is a city" })).toMatchObject({ status: 0 });
  const [{ handle }] = JSON.parse(ask("debate", { title: "t" }).stdout).value.handles;
  const answer = () => serve(run, [callLine(1, "coordination_answer", { handle, claim: "secret-c" })], ["p.tardy"]);
  expect(answer()[0].result.isError).toBeUndefined();
  expect(secretsIn(store)).toEqual(["secret-a", "secret-b", "secret-c"]);
  expect(ask("drop", { title: "t" }).status).toBe(0);
  expect(secretsIn(store)).toEqual([]);
  expect(answer()[0].result.isError).toBe(true);
});

test("while forget waits for another reader of the store, reads go on", async () => {
  const place = temporaryFolder();
  const { run } = await startSpace([], { place });
  await run((tx) => tx.put("Notes", "pin", child("secret-a")));
  await run((tx) => tx.put("Notes", "other", child("secret-b")));
  const reader = new DatabaseSync(join(place, "store.db"));
  reader.exec("BEGIN; SELECT count(*) FROM ledger");
  const forgotten = run((tx) => tx.forget("Notes", "pin"));
  expect(await Promise.race([forgotten, setTimeout(100, "waiting")])).toBe("waiting");
  expect((await run((tx) => tx.get("Notes", "other"))).text).toBe('"secret-b"');
  reader.close();
  expect(await forgotten).toBe(true);
  expect(secretsIn(place)).toEqual(["secret-b"]);
});
