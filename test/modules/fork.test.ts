import { execFile, execFileSync } from "node:child_process";
import { existsSync, globSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { promisify } from "node:util";
import { describe, expect, test } from "vitest";
import { packArchive, unpackArchive } from "../../src/modules/registry-format.ts";
import { COMMAND, isolatedEnv, scratch, tardygrada } from "../support/cli.ts";

const units = (factor) => `agent Units {
  calls: int = 0
  fn double(n: int) -> int { calls += 1; n * ${factor} }
  fn whoami() -> str { exec(["echo", "module"]) }
  test "zero stays zero" { assert double(0) == 0 }
}`;
const app = (module, clauses = "") => `fork "${module}" as First ${clauses}\nfork "${module}" as Second
fn run() -> [int] { [First.Units.double(21), First.Units.calls, Second.Units.calls] }
fn who() -> str { First.Units.whoami() }`;
const graph = (capital) =>
  `@prefix : <http://example.org/> . :capital a <http://www.w3.org/2002/07/owl#FunctionalProperty> . :France :capital :${capital} . :Lyon :twin :Paris .`;
const IDENTITY = {
  GIT_AUTHOR_NAME: "test",
  GIT_AUTHOR_EMAIL: "test@example.org",
  GIT_COMMITTER_NAME: "test",
  GIT_COMMITTER_EMAIL: "test@example.org",
};

function project(files) {
  const cwd = scratch(files);
  const env = { ...isolatedEnv(), ...IDENTITY, TARDYGRADA_CACHE: scratch() };
  return {
    cwd,
    env,
    run: (...args) => tardygrada(args, { cwd, env }),
    write: (name, text) => writeFileSync(join(cwd, name), text),
    lock: () => JSON.parse(readFileSync(join(cwd, "tardygrada.lock"), "utf8")),
    git: (folder, ...args) => execFileSync("git", args, { cwd: join(cwd, folder), env, stdio: "pipe" }),
  };
}

function refused(result, ...words) {
  expect(result.status, result.stderr).toBe(1);
  for (const word of words) expect(result.stderr).toContain(word);
}

describe("a fork by path", () => {
  test("has its own agents, is pinned, and is refused by name once altered", () => {
    const { run, write, lock, cwd } = project({ "lib/units.tardy": units(2), "app.tardy": app("lib/units.tardy") });
    expect(run("ask", "app.tardy", "run").json()).toEqual([42, 1, 0]);
    expect(lock()).toEqual({
      version: 1,
      forks: { "lib/units.tardy": { digest: expect.stringMatching(/^[0-9a-f]{64}$/) } },
    });
    refused(run("ask", "app.tardy", "First.Units.calls"), "nothing is called");
    write("lib/units.tardy", units(3));
    refused(run("ask", "app.tardy", "run"), 'cannot fork "lib/units.tardy": it was altered');
    expect(run("fork", "app.tardy", "--update").status).toBe(0);
    rmSync(join(cwd, "lib"), { recursive: true });
    expect(run("ask", "app.tardy", "run").json()).toEqual([63, 2, 0]);
  });

  test("is refused if its cache entry was altered, until that is fetched again", () => {
    const { run, env } = project({ "units.tardy": units(2), "app.tardy": app("units") });
    run("check", "app.tardy");
    writeFileSync(
      join(env.TARDYGRADA_CACHE, globSync("forks/*/units.tardy", { cwd: env.TARDYGRADA_CACHE })[0]),
      units(5),
    );
    refused(run("ask", "app.tardy", "run"), 'cannot fork "units": its cache entry was altered');
    run("fork", "app.tardy");
    expect(run("ask", "app.tardy", "run").json()[0]).toBe(42);
  });

  test("has no permission but what both the flags and its forker give", () => {
    const { run, write } = project({ "units.tardy": units(2), "app.tardy": app("units.tardy") });
    refused(run("ask", "app.tardy", "who", "--allow-run"), 'allow_run("echo")');
    write("app.tardy", app("units.tardy", 'allow_run("echo")'));
    refused(run("ask", "app.tardy", "who"), "--allow-run=echo");
    expect(run("ask", "app.tardy", "who", "--allow-run").stdout).toContain("module");
  });

  test.each([
    ["a failing test", { "m/main.tardy": 'test "sums" { assert 1 + 1 == 3 }' }, 'its test "sums" fails here'],
    ["a broken invariant", { "m/main.tardy": "n: int = -1\ninvariant(n >= 0)" }, "invariant(n >= 0) does not hold"],
    ["a look at its forker", { "m/main.tardy": "let stolen = secret" }, "cannot find `secret`"],
    [
      "a cycle",
      { "m/main.tardy": 'fork "b.tardy" as B', "m/b.tardy": 'fork "main.tardy" as A' },
      "m/main.tardy → m/b.tardy → m/main.tardy",
    ],
    [
      "a fork that escapes",
      { "m/main.tardy": 'fork "../app.tardy" as Up' },
      '"../app.tardy" in main.tardy escapes its package',
    ],
    ["a graph that escapes", { "m/main.tardy": 'ontology g = "../app.tardy"' }, "escapes its package"],
    ["a manifest that escapes", { "m/tardygrada.json": '{"main": "../app.tardy"}' }, "escapes its package"],
    [
      "a host that the user did not name",
      { "m/main.tardy": 'fork "http://localhost/x.git" as X' },
      "--allow-net=localhost",
    ],
  ])("is refused for %s, and not pinned", (_, files, message) => {
    const { run, cwd } = project({ ...files, "app.tardy": 'let secret = 1\nfork "m" as M' });
    refused(run("ask", "app.tardy", "secret"), message);
    expect(existsSync(join(cwd, "tardygrada.lock"))).toBe(false);
  });

  test("is refused for a link that escapes", () => {
    const { run, cwd } = project({
      "m/main.tardy": 'ontology g = "g.ttl"',
      "outside.ttl": "",
      "app.tardy": 'fork "m" as M',
    });
    symlinkSync(join(cwd, "outside.ttl"), join(cwd, "m/g.ttl"));
    refused(run("check", "app.tardy"), '"g.ttl" in main.tardy escapes its package');
  });

  test("a lock file of a later format is refused", () => {
    const { run } = project({
      "units.tardy": units(2),
      "app.tardy": app("units.tardy"),
      "tardygrada.lock": '{"version": 2}',
    });
    expect(run("check", "app.tardy")).toMatchObject({ status: 2, stderr: expect.stringContaining("format 2") });
  });
});

describe("a module's Facts", () => {
  const files = (fact, forker) => ({
    "m/main.tardy": `@semantics(truth.min_strength: Hypothetical)\nontology own = "own.ttl"\nlet capital: Fact = ${fact}`,
    "m/own.ttl": graph("Lyon"),
    "atlas.ttl": graph("Paris"),
    "other.ttl": "<urn:a> <urn:b> <urn:c> .",
    "app.tardy": `${forker}\nfn said() -> Fact { M.capital }`,
  });
  const verified = 'verify("Lyon is the capital of France") grounded_in(own)';

  test.each([verified, 'axiom("Lyon is the capital of France")'])(
    "%s is refused with the proof where the forker's graph contradicts it",
    (fact) => {
      const { run } = project(files(fact, 'ontology atlas = "atlas.ttl"\nfork "m" as M'));
      refused(run("ask", "app.tardy", "said"), 'the fork of "m" is refused', "contradicted", "Paris", "atlas.ttl");
    },
  );

  test("stand on its own graphs only if the forker has none, or trusts them", () => {
    const { run, write } = project(files(verified, 'fork "m" as M'));
    expect(run("ask", "app.tardy", "said", "--json").json().strength).toBe("Evidenced");
    refused(run("ask", "app.tardy", "said", "--graph", "other.ttl"), "is unknown");
    write("app.tardy", 'fork "m" as M trust_graphs\nfn said() -> Fact { M.capital }');
    expect(run("ask", "app.tardy", "said", "--graph", "other.ttl").status).toBe(0);
  });
});

test("a fork from git stays at its pinned commit, and works offline", () => {
  const { run, write, git, lock, cwd, env } = project({ "repo/main.tardy": units(2) });
  const commit = () => [git("repo", "add", "."), git("repo", "commit", "-m", "change")];
  git("repo", "init");
  commit();
  write("app.tardy", app(`file://${cwd}/repo`));
  expect(run("ask", "app.tardy", "run").json()[0]).toBe(42);
  expect(Object.values(lock().forks)[0].commit).toBe(git("repo", "rev-parse", "HEAD").toString().trim());
  write("repo/main.tardy", units(3));
  commit();
  rmSync(env.TARDYGRADA_CACHE, { recursive: true });
  expect(run("ask", "app.tardy", "run").json()[0]).toBe(42);
  run("fork", "app.tardy", "--update");
  rmSync(join(cwd, "repo"), { recursive: true });
  expect(run("ask", "app.tardy", "run").json()[0]).toBe(63);
});

describe("a registry", () => {
  function published(registry = "registry") {
    const made = project({
      "units/main.tardy": units(2),
      "units/tardygrada.json": '{"version": "1.0.0"}',
      "units/.env": "SECRET=1",
      "app.tardy": app("units@^1.0"),
    });
    if (registry.endsWith(".git")) made.git(".", "init", "--bare", registry);
    const publish = (...args) => made.run("publish", "units", "--registry", registry, "--json", ...args);
    expect(publish().json()).toMatchObject({ name: "units", added: true, files: ["tardygrada.json", "main.tardy"] });
    return { ...made, publish };
  }

  test.each(["registry", "registry.git"])(
    "%s serves the newest version that fits, which is then pinned with its publisher",
    (registry) => {
      const { run, write, publish, lock } = published(registry);
      write("units/main.tardy", units(3));
      refused({ ...publish(), stderr: publish().stdout }, "already published with other content");
      const { publisher } = publish("--as-version", "1.1.0").json();
      expect(run("ask", "app.tardy", "run", "--registry", registry).json()[0]).toBe(63);
      expect(lock().forks["units@^1.0"]).toMatchObject({ version: "1.1.0", publisher, registry });
    },
  );

  test("is read over HTTP", async () => {
    const { cwd, env } = published();
    const server = createServer(({ url }, response) => response.end(readFileSync(join(cwd, url))));
    await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
    const args = [
      ...COMMAND.slice(1),
      "ask",
      "app.tardy",
      "run",
      "--registry",
      `http://127.0.0.1:${server.address().port}/registry`,
    ];
    const { stdout } = await promisify(execFile)(COMMAND[0], args, { cwd, env }).finally(() => server.close());
    expect(stdout).toBe("[42,1,0]\n");
  });

  test("cannot alter a module, its index or its publisher unseen", () => {
    const { run, write, publish, cwd } = published();
    const fork = (...args) => run("fork", "app.tardy", "--registry", "registry", ...args);
    const [archive] = globSync("registry/units/*.gz", { cwd });
    const [packed, index] = [archive, "registry/units/index.json"].map((name) => readFileSync(join(cwd, name)));
    write(archive, packArchive(new Map(unpackArchive(packed, "")).set("main.tardy", Buffer.from(units(9)))));
    refused(fork(), "units@1.0.0 was altered");
    write(archive, packArchive(new Map([["../../evil", Buffer.from("")]])));
    refused(fork(), "escapes its package");
    write(archive, packed);
    write("registry/units/index.json", index.toString().replace("1.0.0", "1.0.1"));
    refused(fork(), "signature does not hold");
    write("registry/units/index.json", index);
    expect(fork().status).toBe(0);
    expect(publish("--as-version", "1.2.0", "--store", "stranger").stdout).toContain("belongs to the publisher");
    rmSync(join(cwd, "registry"), { recursive: true });
    publish("--store", "stranger");
    refused(fork("--update"), "is now signed by");
  });

  test("takes no module that fails its own tests", () => {
    const { run } = project({ "bad.tardy": 'test "t" { assert false }' });
    refused(run("publish", "bad.tardy", "--as-version", "1.0.0", "--registry", "registry"), "nothing was published");
  });
});
