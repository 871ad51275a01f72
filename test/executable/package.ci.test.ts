import { execFileSync } from "node:child_process";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { packageBin } from "../../scripts/support/script.ts";
import { isolatedEnv, ROOT, scratch } from "../support/cli.ts";
import { connect, FALSE_CLAIM, GRAPH, TRUE_CLAIM } from "./support.ts";

const BUILD_MS = 15 * 60_000;
/** A user's PATH has the machine's own Node, and nothing of the checkout. */
const PATH = process.env.PATH.split(":")
  .filter((folder) => !folder.startsWith(ROOT))
  .join(":");

const USE_OF_THE_API = `import { execFileSync } from "node:child_process";
import { checkReceipt, compile, executablePath, TardygradaError, verify, verifyAll } from "tardygrada";

const graphs = ["graph.ttl"];
const verdicts = [await verify("${TRUE_CLAIM}", { graphs }), ...(await verifyAll(["${FALSE_CLAIM}", "--help"], { graphs }))];
const run = (...args: string[]): string => execFileSync(executablePath, args, { encoding: "utf8" }).trim();
const receipt = run("receipt", "issue", "--verdict");
const reports = [await checkReceipt(receipt, { key: run("ledger", "key") }), await checkReceipt(receipt, { key: "0".repeat(64) })];
await compile("hello.tardy", { output: "hello", graphs });
const refusal = (error: unknown): number | false => error instanceof TardygradaError && error.exitCode;
const failures = [
  await compile("graph.ttl", { output: "bad.tbc", format: "bytecode" }).catch(refusal),
  await verify("${TRUE_CLAIM}", { graphs: ["absent.ttl"] }).catch(refusal),
];
console.log(JSON.stringify([verdicts.map(({ verdict }) => verdict), reports.map(({ result }) => result), failures]));
`;

function npm(args, cwd, more = {}) {
  const env = { ...process.env, PATH, ...more };
  return execFileSync("npm", [...args, "--no-audit", "--no-fund", "--loglevel=error"], { cwd, env, encoding: "utf8" });
}

async function expectMainJobAfterInstalling(spec, more) {
  const cwd = scratch({
    "package.json": '{"type": "module"}',
    "graph.ttl": GRAPH,
    "hello.tardy": readFileSync(join(ROOT, "examples/hello.tardy")),
    "use.ts": USE_OF_THE_API,
  });
  npm(["install", spec], cwd, more);
  const { call } = await connect([
    join(cwd, "node_modules/.bin/tardygrada"),
    "serve",
    "--graph",
    join(cwd, "graph.ttl"),
  ]);
  expect((await call("verify", { claim: TRUE_CLAIM })).verdict).toBe("grounded");

  const types = ["--types", "node", "--typeRoots", join(ROOT, "node_modules/@types")];
  execFileSync(
    process.execPath,
    [packageBin("typescript", "tsc"), "use.ts", "--strict", "--module", "nodenext", ...types],
    { cwd, stdio: "inherit" },
  );
  expect(JSON.parse(execFileSync("node", ["use.js"], { cwd, env: { ...isolatedEnv(), PATH } }))).toEqual([
    ["grounded", "contradicted", "unknown"],
    ["valid", "invalid"],
    [1, 2],
  ]);
  expect((await (await connect([join(cwd, "hello")])).call("ask", { name: "greeting" })).value).toBe("hello world");

  const notices = readFileSync(join(cwd, "node_modules/tardygrada/dist/THIRD-PARTY-NOTICES.txt"), "utf8");
  for (const work of [/horned-owl .*\n +LGPL/, /all-MiniLM-L6-v2/, /WordNet/, /Node\.js/, /commander/])
    expect(notices).toMatch(work);
}

test("installed from its tarball, the package does the main job", { timeout: BUILD_MS }, async () => {
  const folder = scratch();
  const name = npm(["pack", "--pack-destination", folder], ROOT).trim().split("\n").at(-1);
  await expectMainJobAfterInstalling(join(folder, name));
});

test("installed from a git URL, the package builds itself and does the main job", { timeout: BUILD_MS }, async () => {
  // Only other people's crates are reused: cargo compiles ours again, as the clone is newer.
  const target = scratch();
  const built = join(process.env.CARGO_TARGET_DIR ?? join(ROOT, "ontology-bridge/target"), "release");
  cpSync(built, join(target, "release"), {
    recursive: true,
    preserveTimestamps: true,
    filter: (path) => !path.endsWith("incremental"),
  });
  await expectMainJobAfterInstalling(`git+${pathToFileURL(ROOT)}`, { CARGO_TARGET_DIR: target });
});
