import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { expect, test } from "vitest";
import { inferProtocol } from "../../src/cli/consensus/infer-protocol.ts";
import { openStore } from "../../src/host/store/open.ts";
import { Miner } from "../../vm/consensus/miner/miner.ts";
import { COMMAND, isolatedEnv, scratch, tardygrada } from "../support/cli.ts";

const stateOf = (value) => {
  const type = Array.isArray(value) ? "[int]" : typeof value === "string" ? "str" : "int";
  return { parent: "(program)", type, tier: "mutable", value: JSON.stringify(value) };
};

function recorder() {
  const breaches = [];
  const miner = new Miner(10, (breach) => breaches.push(breach));
  let seq = 0;
  const add = (time, kind, subject, body) =>
    miner.observe({ seq: ++seq, time, kind, subject, program: "p", actor: "test", body });
  return {
    breaches,
    found: () => miner.programs.get("p"),
    commit(values) {
      const time = seq;
      for (const [name, value] of Object.entries(values)) add(time, "change", `Shop.${name}`, stateOf(value));
      miner.settle();
    },
    session(id, messages) {
      for (const [index, text] of messages.entries()) {
        const [from, to, label, type = null] = text.split(/[>:]/);
        add(seq, "message", `s${id}`, {
          protocol: "Review",
          from,
          to,
          label,
          type,
          last: index === messages.length - 1,
        });
      }
    },
  };
}

test("proposes what has always held, and flags the first event that breaks it", () => {
  const { commit, found, breaches } = recorder();
  for (let sold = 0; sold < 40; sold++)
    commit({ sold, stock: 100 - sold, queue: Array(sold % 3).fill(1), mode: sold % 2 ? "open" : "shut" });
  expect(
    found()
      .agents.get("Shop")
      .proposals()
      .map(({ source }) => source),
  ).toEqual([
    "invariant(sold >= 0)",
    "// sold never falls",
    "invariant(stock >= 0)",
    "// stock never rises",
    "invariant(queue.len() >= 0 && queue.len() <= 2)",
    "invariant(mode.len() > 0)",
    'invariant(mode == "open" || mode == "shut")',
    "invariant(sold + stock == 100)",
    "invariant(queue.len() <= sold)",
  ]);
  expect(breaches).toEqual([]);
  commit({ sold: 40 });
  commit({ sold: 41 });
  expect(breaches).toMatchObject([
    { entry: 161, rule: "invariant(sold + stock == 100)", support: 40, observed: "sold = 40, stock = 61" },
  ]);
});

test("says nothing of a rule that was broken before it was established", () => {
  const { commit, found, breaches } = recorder();
  for (const level of [1, 2, -1, ...Array(20).keys()]) commit({ level });
  expect([found().agents.get("Shop").proposals(), breaches]).toEqual([[], []]);
});

test("recovers a protocol from its sessions, and flags a new order", () => {
  const { session, found, breaches } = recorder();
  const revision = ["a>r:draft:str", "r>a:revise:str", "r>c:wait"];
  for (let id = 0; id < 15; id++)
    session(id, [
      ...Array(id % 3)
        .fill(revision)
        .flat(),
      "a>r:draft:str",
      "r>a:accept",
      "r>c:check:Fact",
    ]);
  const orders = found().protocols.get("Review");
  expect(inferProtocol("Review", orders.start)).toBe(`protocol Review {
    roles a, r, c
    loop Round1 {
        a -> r: draft(str)
        choice at r {
            r -> a: accept()
            r -> c: check(Fact)
        } or {
            r -> a: revise(str)
            r -> c: wait()
            continue Round1
        }
    }
}`);
  expect(breaches).toEqual([]);
  session(99, ["a>r:draft:str", "r>a:accept"]);
  expect(breaches).toMatchObject([
    { rule: "// after r -> a: accept() comes r -> c: check(Fact)", observed: "the end in session s99" },
  ]);
  expect(inferProtocol("Review", orders.start)).toBeUndefined();
});

test("`mine --follow` flags a breach in a store that another process writes", async () => {
  const folder = scratch();
  const store = await openStore(folder);
  const write = (stock) =>
    store.commit({ program: "p", actor: "till", writes: [{ address: "Shop.stock", state: stateOf(stock) }] });
  for (let stock = 11; stock >= 0; stock--) await write(stock);
  expect(tardygrada(["mine", "--store", folder])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("invariant(stock >= 0)  // held 12 times"),
  });
  expect(tardygrada(["mine", "--store", folder, "--min-support", "many"]).status).toBe(2);

  const child = spawn(COMMAND[0], [...COMMAND.slice(1), "mine", "--store", folder, "--follow", "--json"], {
    env: isolatedEnv(),
  });
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  try {
    expect(JSON.parse((await lines.next()).value).breaches).toEqual([]);
    await write(-1);
    expect(JSON.parse((await lines.next()).value).breach).toMatchObject({
      rule: "invariant(stock >= 0)",
      actor: "till",
      observed: "stock = -1",
    });
  } finally {
    child.kill("SIGINT");
    await store.close();
  }
  expect((await once(child, "exit"))[0]).toBe(1);
});
