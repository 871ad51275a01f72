import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { DATA, ROOT, scratch, tardygrada } from "../support/cli.ts";

const OXIGRAPH = join(ROOT, "build/tools/oxigraph/bin/oxigraph");
const EUROPE = ["mondial-europe.ttl", "mondial-meta.ttl"].map((name) => join(DATA, "graphs/europe", name));
const CLAIMS = join(DATA, "claims/europe.jsonl");

let stop = () => {};
let address = "";

async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

beforeAll(async () => {
  const [location, bind] = [scratch(), `127.0.0.1:${await freePort()}`];
  execFileSync(OXIGRAPH, ["load", "--lenient", "--location", location, "--file", ...EUROPE], { stdio: "pipe" });
  const server = spawn(OXIGRAPH, ["serve-read-only", "--location", location, "--bind", bind], { stdio: "ignore" });
  stop = () => server.kill();
  address = `http://${bind}/query`;
  await vi.waitFor(() => fetch(`${address}?query=ASK{}`), 30_000);
});
afterAll(() => stop());

function verdicts(sources) {
  const { stdout } = tardygrada([
    "verify",
    "--batch",
    CLAIMS,
    "--json",
    ...sources.flatMap((source) => ["--graph", source]),
  ]);
  return stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

test("claims about Europe get the same verdicts from an Oxigraph server as from the files", () => {
  const [remote, local] = [verdicts([address]), verdicts(EUROPE)];
  const outcome = ({ claim, verdict }) => `${verdict}: ${claim}`;
  expect(remote).toHaveLength(readFileSync(CLAIMS, "utf8").trim().split("\n").length);
  expect(remote.map(outcome)).toEqual(local.map(outcome));
  expect(new Set(remote.map(({ verdict }) => verdict))).toEqual(new Set(["grounded", "contradicted", "unknown"]));
}, 180_000);
