import { hash } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { startWitness } from "../../bench/consensus/witnesses.ts";
import { withLoweredQuorum } from "../../scripts/proofs/mutant.ts";
import { simulateMany } from "../../scripts/proofs/simulation.ts";
import { DEFAULT_SEMANTICS } from "../../src/bytecode/semantics/index.ts";
import { openCertifier } from "../../src/host/consensus/open.ts";
import { connectWitnesses } from "../../src/host/consensus/witness-client.ts";
import { openStore } from "../../src/host/store/open.ts";
import { createCertifier } from "../../vm/consensus/certifier.ts";
import { checkQuorumCertificate } from "../../vm/consensus/independent.ts";
import { replicaKey } from "../../vm/consensus/keys.ts";
import { voteMessage } from "../../vm/consensus/statements.ts";
import { witnessReplica } from "../../vm/consensus/voting.ts";
import { COMMAND, scratch, tardygrada } from "../support/cli.ts";

const RULES = DEFAULT_SEMANTICS.immutability;
const [A, B] = ["a", "b"].map((text) => hash("sha256", text));
const cleanups = [];
afterAll(() => Promise.all(cleanups.map((cleanup) => cleanup())));

async function newStore(place = ":memory:") {
  const store = await openStore(place);
  cleanups.push(() => store.close());
  return store;
}
const honestReplicas = (count) =>
  Promise.all(Array.from({ length: count }, async () => witnessReplica(await newStore())));

/** A replica that signs whatever it is shown. */
function liar(seed) {
  const key = replicaKey(Buffer.alloc(32, seed));
  return {
    publicKey: key.publicKey,
    name: `liar ${seed}`,
    ask: async (proposal) => ({ reply: "vote", signature: key.sign(voteMessage(proposal)) }),
  };
}
const unreachable = (link) => ({ ...link, ask: () => Promise.reject(new Error("cut off")) });

describe("replicas in the process", () => {
  test("make a certificate that both checkers accept, and no altered one", async () => {
    const store = await newStore();
    const certifier = await openCertifier(store);
    const good = await certifier.certify("p/x#0", A, RULES);
    const expected = { proposer: store.signer.publicKey, subject: "p/x#0", digest: A };
    expect(certifier.objectionTo(good, "p/x#0", A)).toBeUndefined();
    expect(await checkQuorumCertificate(good, expected)).toBeUndefined();
    const [first, second, third] = good.votes;
    const stranger = await createCertifier(await newStore()).certify("p/x#0", A, RULES);
    const altered = [
      [{ ...good, digest: B }, /another value/],
      [{ ...good, subject: "p/y#0" }, /another slot/],
      [{ ...good, attempt: 1 }, /proposer's signature/],
      [{ ...good, votes: [first, second] }, /2 of the 3 votes/],
      [{ ...good, votes: [first, second, second] }, /2 of the 3 votes/],
      [{ ...good, votes: [first, second], quorum: 2 }, /too small/],
      [{ ...good, votes: [first, second, { ...third, signature: first.signature }] }, /vote of replica/],
      [{ ...good, committee: good.committee.with(3, good.committee[0]) }, /different replicas/],
      [{ ...good, committee: stranger.committee, votes: stranger.votes }, /proposer's signature/],
      [stranger, /another store's key/],
      [{ ...good, version: 2 }, /newer tardygrada/],
      [{ ...good, votes: [null] }, /malformed/],
      [null, /malformed/],
    ];
    for (const [certificate, reason] of altered) {
      expect(certifier.objectionTo(certificate, "p/x#0", A)).toMatch(reason);
      expect(await checkQuorumCertificate(certificate, expected)).toMatch(reason);
    }
    expect(await checkQuorumCertificate(good, { ...expected, witnesses: stranger.committee })).toMatch(
      /named witnesses/,
    );
  });

  test("keep their votes across a restart, and between processes that race", async () => {
    const folder = scratch();
    const [one, other] = [await newStore(folder), await newStore(folder)];
    const raced = await Promise.all([
      createCertifier(one).certify("s", A, RULES),
      createCertifier(other).certify("s", B, RULES),
    ]);
    expect(raced.map(({ attempt }) => attempt).sort()).toEqual([0, 1]);
    expect(await createCertifier(await newStore(folder)).certify("s", B, RULES)).toEqual(raced[1]);
  });

  test("follow the replica count and the quorum ratio", async () => {
    const certifier = createCertifier(await newStore());
    const sizes = async (sovereign_replica_count, sovereign_quorum_ratio) => {
      const { committee, votes } = await certifier.certify("s", A, {
        ...RULES,
        sovereign_replica_count,
        sovereign_quorum_ratio,
      });
      return [committee.length, votes.length];
    };
    expect([await sizes(7, 0.67), await sizes(10, 0.7), await sizes(4, 1), await sizes(16, 0.67)]).toEqual([
      [7, 5],
      [10, 7],
      [4, 4],
      [16, 11],
    ]);
  });
});

describe("a proposer that equivocates", () => {
  test("cannot fill one slot twice with one liar's help, and the liar is named", async () => {
    const store = await newStore();
    const [first, second, third] = await honestReplicas(3);
    const named = [];
    const seal = (digest, witnesses) =>
      createCertifier(store, { witnesses, onEquivocation: (_, who) => named.push(who) }).certify("s", digest, RULES);
    expect((await seal(A, [first, second, unreachable(third), liar(1)])).attempt).toBe(0);
    expect((await seal(B, [first, second, third, liar(1)])).attempt).toBe(1);
    expect(named).toEqual(["liar 1"]);
  });

  test("with two liars of four makes two receipts, from which `blame` names just those two", async () => {
    const { signer } = await newStore();
    const [first, second] = await honestReplicas(2);
    const seal = async (digest, witnesses) => {
      const forgetful = await newStore();
      const journal = {
        signer,
        append: (...args) => forgetful.append(...args),
        entries: (query) => forgetful.entries(query),
      };
      return createCertifier(journal, { witnesses }).certify("s", digest, RULES);
    };
    const one = await seal(A, [first, unreachable(second), liar(1), liar(2)]);
    const other = await seal(B, [unreachable(first), second, liar(1), liar(2)]);
    const store = await newStore();
    const state = { parent: "", type: "int", tier: "sovereign", value: "1", meta: { certificate: one } };
    const { records } = await store.commit({ program: "p", actor: "test", writes: [{ address: "x", state }] });
    const framed = { ...one, digest: B };
    const files = {
      one: JSON.stringify(await store.receipt(records[0].version)),
      other: JSON.stringify(other),
      framed: JSON.stringify(framed),
      notes: "hello",
    };
    const cwd = scratch(files);
    const blamed = tardygrada(["blame", "one", "other", "--json"], { cwd });
    expect(blamed.status).toBe(1);
    expect(blamed.json().equivocations.map(({ replica }) => replica)).toEqual([liar(1).publicKey, liar(2).publicKey]);
    expect(tardygrada(["blame", "-"], { input: blamed.stdout }).stdout).toContain(
      `Replica ${liar(1).publicKey} signed two values`,
    );
    expect(tardygrada(["blame", "one", "framed"], { cwd }).status).toBe(0);
    expect(tardygrada(["blame", "notes"], { cwd })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("holds no quorum certificate"),
    });
  });
});

describe("four witnesses on loopback", () => {
  const folder = scratch();
  let running = [];
  let store = null;
  async function start(index, ...flags) {
    const witness = await startWitness(COMMAND, join(folder, `w${index}`), flags);
    cleanups.push(witness.kill);
    return witness;
  }
  async function seal(subject, digest, addresses = running.map(({ address }) => address), rules = RULES) {
    const certifier = await openCertifier(store, addresses);
    return certifier.certify(subject, digest, rules).finally(() => certifier.close());
  }
  /** Stands in for the last witness, under its key. */
  async function impostor(respond) {
    const server = createServer(respond).listen(0, "127.0.0.1");
    await once(server, "listening");
    cleanups.push(() => server.close().closeAllConnections());
    return running.map(({ address }) => address).with(3, running[3].address.replace(/\d+$/, server.address().port));
  }
  beforeAll(async () => {
    running = await Promise.all([0, 1, 2, 3].map((index) => start(index)));
    store = await newStore();
  });

  test("seal what an outsider can check against their keys", async () => {
    const certificate = await seal("plain", A);
    const witnesses = running.map(({ address }) => address.slice(0, 64));
    expect(await checkQuorumCertificate(certificate, { proposer: store.signer.publicKey, witnesses })).toBeUndefined();
    const certifier = await openCertifier(store, [running.map(({ address }) => address).join()]);
    expect([
      certifier.isCurrent(certificate),
      certifier.isCurrent(await createCertifier(store).certify("local", A, RULES)),
    ]).toEqual([true, false]);
  });

  test.each([
    ["a false signature", (_, response) => response.end(JSON.stringify({ reply: "vote", signature: "0".repeat(128) }))],
    ["nonsense", (_, response) => response.end("<html>")],
    ["a flood", (_, response) => response.write("x".repeat(100_000))],
    ["nothing", () => {}],
  ])("go on sealing while one replies with %s", async (what, respond) => {
    const { votes, attempt } = await seal(what, A, await impostor(respond));
    expect([votes.map(({ replica }) => replica).sort(), attempt]).toEqual([
      running
        .slice(0, 3)
        .map(({ address }) => address.slice(0, 64))
        .sort(),
      0,
    ]);
  });

  test("give up on a silent one at the time-out when every vote is needed", async () => {
    const links = connectWitnesses(await impostor(() => {}), 300);
    const sealing = createCertifier(store, links).certify("all", A, { ...RULES, sovereign_quorum_ratio: 1 });
    await expect(sealing.finally(links.close)).rejects.toThrow(/no reply within 300 ms/);
  });

  test("ignore what is not a signed proposal", async () => {
    const url = `http://${running[0].address.slice(65)}/v1/vote`;
    const post = async (body) => (await (await fetch(url, { method: "POST", body })).json()).reason;
    const unsigned = {
      proposer: store.signer.publicKey,
      slot: A,
      digest: B,
      committee: [],
      quorum: 3,
      signature: "0".repeat(128),
    };
    expect(await post(JSON.stringify(unsigned))).toMatch(/signature is not valid/);
    expect(await post(JSON.stringify(unsigned).padEnd(8192))).toMatch(/signature is not valid/);
    expect(await post(JSON.stringify(unsigned).padEnd(8193))).toMatch(/not a proposal/);
    expect(await post("null")).toMatch(/not a proposal/);
  });

  test("go on with one killed, refuse with two, and remember their votes when started again", async () => {
    await running[3].kill();
    expect((await seal("kept", A)).votes).toHaveLength(3);
    await running[2].kill();
    await expect(seal("refused", A)).rejects.toThrow(
      /2 of 4 replicas answered and 3 must \(witness 127\.0\.0\.1:\d+: .*ECONNREFUSED/,
    );
    await Promise.all([running[1].kill(), running[0].kill()]);
    const key = running[0].address.slice(0, 64);
    running = await Promise.all([start(0), start(1), start(2), start(3, "--proposer", A)]);
    expect(running[0].address.slice(0, 64)).toBe(key);
    expect((await seal("kept", B)).attempt).toBe(1);
    await expect(seal("all", A, undefined, { ...RULES, sovereign_quorum_ratio: 1 })).rejects.toThrow(
      `--proposer ${store.signer.publicKey}`,
    );
  });

  test("must be named in full, once each, and be enough", async () => {
    const addresses = running.map(({ address }) => address);
    await expect(seal("s", A, addresses.with(0, "127.0.0.1:1"))).rejects.toThrow(/is not KEY@HOST:PORT/);
    await expect(seal("s", A, addresses.slice(1))).rejects.toThrow(/from 4 to 16 witnesses, not 3/);
    await expect(seal("s", A, addresses.with(0, addresses[1]))).rejects.toThrow(/one key twice/);
    await expect(seal("s", A, addresses, { ...RULES, sovereign_replica_count: 7 })).rejects.toThrow(/names only 4/);
  });
});

test("a liar cannot make a fresh slot look taken", async () => {
  const key = replicaKey(Buffer.alloc(32, 9));
  let asked = 0;
  const ask = async (proposal) => {
    const earlier = { ...proposal, digest: B };
    asked++;
    return { reply: "taken", earlier, signature: key.sign(voteMessage(earlier)) };
  };
  const [first, second, third] = await honestReplicas(3);
  const witnesses = [first, second, unreachable(third), { publicKey: key.publicKey, name: "liar", ask }];
  await expect(createCertifier(await newStore(), { witnesses }).certify("s", A, RULES)).rejects.toThrow(/never made/);
  expect(asked).toBe(1);
});

describe("simulation", () => {
  test("finds no disagreement", () => {
    const { failures, certificates } = simulateMany(500);
    expect(failures).toEqual([]);
    expect(certificates).toBeGreaterThan(500);
  });

  test("names more than f liars, and only liars, when there are too many", () => {
    const { failures, forks } = simulateMany(500, 2);
    expect(failures).toEqual([]);
    expect(forks).toBeGreaterThan(20);
  });

  test("fails with the quorum lowered by one", async () => {
    const mutant = await withLoweredQuorum(scratch());
    expect(mutant.simulateMany(100).failures[0]).toMatch(/two values were certified/);
  });
});
