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

test("forget reaches the same words in a claim, a search and an error, and names what it leaves", () => {
  const { run, store } = capped();
  const call = (tool, args) => serve(run, [callLine(1, tool, args)])[0].result;
  const { task_handle } = call("task_open", { description: "Look up the code secret-a1" }).structuredContent;
  call("verify", { claim: "THE door code is secret-b1!" });
  call("search", { text: "door  code is secret-b1", task_handle });
  call("recall", { name: "the door code is secret-b1" });
  call("verify_document", { text: "The secret-c fee is $5.\n\nThe secret-c fee is $9." });
  call("verify", { claim: "The door code is secret-d1 in Paris" });
  const value = { text: "The door code is secret-b1. The secret-c fee is $5.", city: "Paris", code: "secret-a1" };
  call("remember", { name: "door", value });
  call("remember", { name: "door", value: "changed" });
  const { structuredContent, content } = call("forget", { name: "door" });
  expect(secretsIn(store)).toEqual(["secret-a", "secret-d"]);
  expect(structuredContent).toMatchObject({
    value: true,
    notes: [/^Also erased.* entries \d+(, \d+){3}\.$/, /^Not erased.* entries \d+, \d+\.$/, /does not reach/].map(
      (note) => expect.stringMatching(note),
    ),
  });
  expect(content[0].text).toContain(structuredContent.notes.join("\n"));
  expect(run(["ledger", "verify"]).status).toBe(0);
});

test("forget erases a payload that quotes the value, and ends a session only if the payload still waits in it", () => {
  const { run, store } = capped({
    "p.tardy": `children notes: str
      protocol Relay {
        roles a, b, keeper
        a -> b: tell(str)
        a -> keeper: fetch(str)
        keeper -> a: note(str)
        a -> b: again(str)
      }
      protocol Late {
        roles a, b, c
        c -> b: first()
        a -> b: tell(str)
      }
      role Relay.keeper { on fetch(name: str) from a { send note(notes[name]) to a } }
      fn keep(name: str, text: str) { notes.spawn(name, text) }
      fn drop(name: str) -> bool { notes.forget(name) }`,
  });
  const call = (tool, args) => serve(run, [callLine(1, tool, args)], ["p.tardy"])[0].result;
  const open = (protocol) => call("session_open", { protocol }).structuredContent.handles;
  const send = (handle, label, payload) => call("session_send", { handle, label, payload });
  call("keep", { name: "long", text: "my word is secret-a" });
  call("keep", { name: "short", text: "secret-b" });
  const [relay, late] = [open("Relay"), open("Late")];
  send(relay.a, "tell", "Psst: my word is secret-a.");
  send(relay.a, "fetch", "short");
  send(late.a, "tell", "my word is secret-a");
  expect(secretsIn(store)).toEqual(["secret-a", "secret-b"]);
  call("drop", { name: "long" });
  expect(run(["ask", "p.tardy", "drop", '{"name": "short"}'])).toMatchObject({
    stdout: "true\n",
    said: expect.stringContaining("Also erased"),
  });
  expect(secretsIn(store)).toEqual([]);
  send(relay.a, "again", "hello");
  expect(call("session_read", { handle: relay.b }).structuredContent.messages).toEqual([
    { number: 1, forgotten: true },
    { number: 2, from: "a", label: "again", payload: "hello" },
  ]);
  expect(send(late.c, "first").content[0].text).toContain("forgotten");
  expect(run(["ledger", "verify"]).status).toBe(0);
}, 60_000);
