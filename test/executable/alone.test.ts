import { execFileSync, spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { dirname, join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { ROOT, scratch } from "../support/cli.ts";
import { BIN, bareEnv, connect, copyAlone, FALSE_CLAIM, GRAPH, isBuilt, TRUE_CLAIM } from "./support.ts";

const BINDINGS = `let a: int = 5
b: int = 5
let c: int = 5 @verified
let d: int = 5 @hardened
let e: int = 5 @sovereign
`;
const NOBODY = 65534;
const onLinux = process.platform === "linux";
const asRoot = process.getuid?.() === 0;

describe.skipIf(!isBuilt)("the executable, alone in a folder with spaces and accents", () => {
  const files = scratch({ "five.tardy": BINDINGS, "nörge graph.ttl": GRAPH });
  const graph = join(files, "nörge graph.ttl");
  const hello = join(ROOT, "examples/hello.tardy");
  let executable = "";
  beforeAll(() => {
    executable = copyAlone(join(files, "Mes outils é"));
  });

  /** Needs the native library, the store and the sidecar. */
  async function expectMainJob(server) {
    expect(await server.call("remember", { name: "n", value: "kept", tier: "verified" })).not.toHaveProperty("error");
    expect((await server.call("recall", { name: "n" })).value).toBe("kept");
    expect((await server.call("verify", { claim: TRUE_CLAIM })).verdict).toBe("grounded");
    expect((await server.call("verify", { claim: FALSE_CLAIM })).verdict).toBe("contradicted");
    expect(server.errors()).toBe("");
  }

  test("serves hello world and the five kinds of binding to the SDK's client", async () => {
    const greeter = await connect([executable, "serve", hello]);
    expect(await greeter.call("ask", { name: "greeting" })).toMatchObject({ value: "hello world", tier: "let" });
    const [{ uri }] = (await greeter.client.listResources()).resources;
    expect((await greeter.client.readResource({ uri })).contents[0].text).toContain("hello world");
    const five = await connect([executable, "serve", join(files, "five.tardy")]);
    const answers = await Promise.all([..."abcde"].map((name) => five.call("ask", { name })));
    expect(answers.map(({ value, tier }) => `${value} ${tier}`)).toEqual([
      "5 let",
      "5 mutable",
      "5 verified",
      "5 hardened",
      "5 sovereign",
    ]);
    expect(fs.readdirSync(dirname(executable))).toHaveLength(1);
  });

  test("starts twice at once on first use", async () => {
    const env = bareEnv();
    const starts = [1, 2].map(() => connect([executable, "serve", "--graph", graph], { env }));
    const verdicts = starts.map(async (start, index) => {
      const { call } = await start;
      await call("remember", { name: `n${index}`, value: "v" });
      return (await call("verify", { claim: TRUE_CLAIM })).verdict;
    });
    expect(await Promise.all(verdicts)).toEqual(["grounded", "grounded"]);
    expect((await (await starts[0]).call("recall", { name: "n1" })).value).toBe("v");
  });

  test("replaces unpacked files that were altered", async () => {
    const cache = scratch();
    const env = { ...bareEnv(), TARDYGRADA_CACHE: cache };
    const first = await connect([executable, "serve", "--graph", graph], { env });
    await expectMainJob(first);
    await first.call("forget", { name: "n" });
    await first.client.close();
    const unpacked = fs.readdirSync(join(cache, "bin")).map((name) => join(cache, "bin", name));
    expect(unpacked.length).toBeGreaterThanOrEqual(3);
    for (const path of unpacked) fs.writeFileSync(path, Buffer.alloc(fs.statSync(path).size));
    await expectMainJob(await connect([executable, "serve", "--graph", graph], { env }));
  });

  test("takes no code from NODE_OPTIONS, and keeps no path of the machine that built it", () => {
    const home = scratch({ "inject.cjs": 'console.log("injected")' });
    const env = { ...bareEnv(home), NODE_OPTIONS: `--require ${join(home, "inject.cjs")}` };
    expect(execFileSync(executable, ["ask", hello, "greeting"], { env, encoding: "utf8" })).toBe("hello world\n");
    expect(fs.readdirSync(home, { recursive: true }).join()).toContain("tardygrada");
  });

  /** The arguments that start a server as an ordinary user, in a working folder that it cannot write to. */
  function asOrdinaryUser(home) {
    if (!asRoot) return [executable, "serve", "--graph", graph];
    for (const folder of [dirname(files), files]) fs.chmodSync(folder, 0o755);
    fs.chownSync(home, NOBODY, NOBODY);
    const ids = [`--reuid=${NOBODY}`, `--regid=${NOBODY}`, "--clear-groups"];
    return ["/usr/bin/setpriv", ...ids, executable, "serve", "--graph", graph];
  }

  test.skipIf(!onLinux)("runs as an ordinary user in a read-only working folder", async () => {
    const home = scratch();
    await expectMainJob(await connect(asOrdinaryUser(home), { env: bareEnv(home), cwd: "/usr" }));
  });

  const canMount = onLinux && asRoot && spawnSync("unshare", ["--mount", "true"]).status === 0;
  test.skipIf(!canMount).each(["TMPDIR", "TARDYGRADA_CACHE"])("runs when %s is mounted noexec", async (variable) => {
    const [home, noexec] = [scratch(), scratch()];
    const mounting = '/bin/mount -t tmpfs -o noexec,mode=1777 tmpfs "$0" && exec "$@"';
    const command = ["/usr/bin/unshare", "--mount", "/bin/sh", "-c", mounting, noexec, ...asOrdinaryUser(home)];
    await expectMainJob(await connect(command, { env: { ...bareEnv(home), TMPDIR: home, [variable]: noexec } }));
  });

  test.skipIf(!onLinux)("needs no newer glibc than Node does", () => {
    const newest = (path) => {
      const versions = execFileSync("readelf", ["--version-info", "--wide", path], {
        encoding: "utf8",
        maxBuffer: 2 ** 28,
      });
      return Math.max(0, ...[...versions.matchAll(/GLIBC_2\.(\d+)/g)].map(([, minor]) => Number(minor)));
    };
    const assets = fs.readdirSync(join(ROOT, "build/assets")).map((name) => join(ROOT, "build/assets", name));
    const binaries = [BIN, ...assets.filter((path) => /(sidecar|\.so|\.node)$/.test(path))];
    expect(binaries).toHaveLength(4);
    const nodeNeeds = newest(process.execPath);
    for (const path of binaries) expect(newest(path), path).toBeLessThanOrEqual(nodeNeeds);
  });
});
