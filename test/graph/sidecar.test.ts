import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, rmSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { afterEach, describe, expect, test, vi } from "vitest";
import { connect, filesSpec } from "../../src/host/knowledge/connection.ts";
import { openKnowledge } from "../../src/host/knowledge/open.ts";
import { SidecarClient } from "../../src/host/sidecar/client.ts";
import { ROOT, scratch } from "../support/cli.ts";
import { find, openFiles, openTurtle, PREFIXES } from "./support.ts";

const CATS = `${PREFIXES} :Cat rdfs:subClassOf :Animal . :tom a :Cat .`;
const ENDLESS = `SELECT (COUNT(*) AS ?n) { ${[..."abcdefghijklmnopqrstuvwxyz"].map((v) => `?${v}1 ?${v}2 ?${v}3 .`).join(" ")} }`;

const started = [];
function ownSidecar() {
  started.push(new SidecarClient());
  return started.at(-1);
}
afterEach(() => {
  for (const sidecar of started.splice(0)) sidecar.close();
});

function isRunning(pid) {
  try {
    process.kill(pid, 0);
    // A process that nobody has waited for is still listed.
    return process.platform !== "linux" || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}

describe("the sidecar", () => {
  test("starts on the first question, and again after it dies", async () => {
    const sidecar = ownSidecar();
    const knowledge = openFiles({ "cats.ttl": CATS }, { sidecar });
    expect(sidecar.generation).toBe(0);
    await knowledge.summary();
    process.kill(sidecar.pid, "SIGKILL");
    expect((await find(knowledge, ":tom a :Animal")).status).toBe("entailed");
    expect(sidecar.generation).toBe(2);
  });

  test("answers while slow requests run, and gives up on one that it dies over twice", async () => {
    const sidecar = ownSidecar();
    const knowledge = openFiles({ "cats.ttl": CATS }, { sidecar });
    const ask = connect(filesSpec(knowledge.paths, {}), { sidecar });
    const slow = Array.from({ length: 4 }, () => ask("query", ENDLESS).catch((error) => error));
    expect((await find(knowledge, ":tom a :Animal")).status).toBe("entailed");
    process.kill(sidecar.pid, "SIGKILL");
    await vi.waitUntil(() => sidecar.generation === 2, 10_000);
    process.kill(sidecar.pid, "SIGKILL");
    expect(await slow[0]).toMatchObject({ exitCode: 3, message: expect.stringContaining("stopped twice") });
    expect((await find(knowledge, ":tom a :Animal")).status).toBe("entailed");
  });

  test("ends when its parent is killed, even in the middle of work", async () => {
    const path = join(scratch({ "cats.ttl": CATS }), "cats.ttl");
    const script = `const sidecar = (await import("./src/host/sidecar/client.ts")).sharedSidecar();
      const graph = { sources: [${JSON.stringify(path)}] };
      sidecar.request("graph.query", { graph, with: ${JSON.stringify(ENDLESS)} });
      await sidecar.request("graph.digest", { graph, with: null });
      console.log(sidecar.pid);`;
    const parent = spawn(process.execPath, ["--input-type=module", "-e", script], { cwd: ROOT });
    const pid = Number(String((await once(parent.stdout, "data"))[0]));
    expect(isRunning(pid)).toBe(true);
    parent.kill("SIGKILL");
    await vi.waitUntil(() => !isRunning(pid), 10_000);
  });

  test("refuses a bad request and goes on", async () => {
    const sidecar = ownSidecar();
    await expect(sidecar.request("graph.check", {})).rejects.toMatchObject({ exitCode: 2 });
    expect((await openFiles({ "cats.ttl": CATS }, { sidecar }).summary()).statements).toBe(2);
    expect(sidecar.generation).toBe(1);
  });
});

describe("the cache", () => {
  const summaryOf = (files) => openFiles(files, { sidecar: ownSidecar() }).summary();

  test("is found by content, from any folder, and gives the same proofs", async () => {
    const files = { "cats.ttl": `${CATS} :felix a :Cat .` };
    const [first, second] = [openFiles(files, { sidecar: ownSidecar() }), openFiles(files, { sidecar: ownSidecar() })];
    expect([(await first.summary()).origin, (await second.summary()).origin]).toEqual(["files", "cache"]);
    expect(await find(second, ":felix a :Animal")).toEqual(await find(first, ":felix a :Animal"));
    expect((await summaryOf({ "cats.ttl": `${CATS} :felis a :Cat .` })).origin).toBe("files");
  });

  test("is private, is made again when cut short, and is done without when it cannot be written", async () => {
    const before = process.env.TARDYGRADA_CACHE;
    try {
      process.env.TARDYGRADA_CACHE = scratch();
      const folder = join(process.env.TARDYGRADA_CACHE, "graphs");
      await summaryOf({ "cats.ttl": CATS });
      const entry = join(folder, readdirSync(folder)[0]);
      if (process.platform !== "win32") expect(statSync(entry).mode & 0o077).toBe(0);
      truncateSync(entry, statSync(entry).size - 40);
      writeFileSync(join(folder, "left-by-a-crash.1.partial"), "");
      expect((await summaryOf({ "cats.ttl": CATS })).origin).toBe("files");
      expect(readdirSync(folder)).toHaveLength(1);
      expect((await summaryOf({ "cats.ttl": CATS })).origin).toBe("cache");
      process.env.TARDYGRADA_CACHE = join(scratch({ file: "" }), "file");
      expect((await summaryOf({ "cats.ttl": CATS })).statements).toBe(2);
    } finally {
      process.env.TARDYGRADA_CACHE = before;
    }
  });
});

describe("an open graph notices", () => {
  const edit = async (change) => {
    change();
    await setTimeout(20);
  };

  test("an edit, a broken edit and its repair", async () => {
    const knowledge = openTurtle(":Dog rdfs:subClassOf :Animal . :rex a :Dog .");
    const vocabulary = await knowledge.vocabulary();
    expect(await knowledge.vocabulary()).toBe(vocabulary);
    await edit(() => writeFileSync(knowledge.paths[0], `${PREFIXES} :rex a`));
    await expect(find(knowledge, ":rex a :Animal")).rejects.toThrow(/graph\.ttl:1/);
    await edit(() => writeFileSync(knowledge.paths[0], `${PREFIXES} :Dog rdfs:subClassOf :Animal . :max a :Dog .`));
    expect((await find(knowledge, ":rex a :Animal")).status).toBe("unknown");
    expect((await find(knowledge, ":max a :Animal")).status).toBe("entailed");
    expect(await knowledge.lookUp(["rex"])).toEqual([[]]);
    expect(await knowledge.vocabulary()).not.toBe(vocabulary);
    expect((await knowledge.summary()).origin).toBe("update");
  });

  test("files that come to a folder and go, and an import that turns up", async () => {
    const folder = scratch({ "g/a.ttl": `${PREFIXES} :main owl:imports <lib.txt> . :tom a :Cat .` });
    const knowledge = openKnowledge(["g"], { base: folder });
    const status = async (claim) => (await find(knowledge, claim)).status;
    expect(await status(":tom a :Animal")).toBe("unknown");
    await edit(() => writeFileSync(join(folder, "g/b.ttl"), CATS));
    expect(await status(":tom a :Animal")).toBe("entailed");
    await edit(() => rmSync(join(folder, "g/b.ttl")));
    expect(await status(":tom a :Animal")).toBe("unknown");
    await edit(() => writeFileSync(join(folder, "g/lib.txt"), CATS));
    expect(await status(":tom a :Animal")).toBe("entailed");
  });
});

test("a long load reports its progress, and a long chain is closed and proved", async () => {
  const stages = new Set();
  const filler = Array.from({ length: 140_000 }, (_, at) => `:n${at} a :Cat .`).join("\n");
  const chain = Array.from({ length: 400 }, (_, at) => `:c${at} :in :c${at + 1} .`).join("\n");
  const files = { "big.ttl": `${CATS} :in a owl:TransitiveProperty . ${filler} ${chain}` };
  const knowledge = openFiles(files, { onProgress: ({ stage }) => stages.add(stage) });
  expect((await knowledge.summary()).inferred).toBe(140_001 + (399 * 400) / 2);
  expect([...stages]).toEqual(["reading", "reasoning"]);
  expect((await find(knowledge, ":c0 :in :c40")).evidence).toHaveLength(41);
});
