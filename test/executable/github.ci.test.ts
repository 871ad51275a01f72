import { execFileSync, spawnSync } from "node:child_process";
import { hash } from "node:crypto";
import * as fs from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { ROOT, scratch } from "../support/cli.ts";
import { BIN, FALSE_CLAIM, GRAPH, TRUE_CLAIM } from "./support.ts";

const TOOLS = join(ROOT, "build/tools/actionlint/bin");

/** Runs one of the action's steps with the variables that a runner sets. */
function step(script, cwd, inputs) {
  const temp = scratch({ output: "", path: "" });
  const runner = { RUNNER_OS: "Linux", RUNNER_ARCH: "X64", RUNNER_TEMP: temp, HOME: temp };
  const files = { GITHUB_OUTPUT: join(temp, "output"), GITHUB_PATH: join(temp, "path") };
  const env = { PATH: `${dirname(BIN)}:${process.env.PATH}`, ...runner, ...files, OUTPUT: "report", ...inputs };
  const result = spawnSync("bash", [join(ROOT, "scripts/action", script)], { cwd, env, encoding: "utf8" });
  return {
    ...result,
    output: fs.readFileSync(files.GITHUB_OUTPUT, "utf8").trim(),
    path: fs.readFileSync(files.GITHUB_PATH, "utf8").trim(),
  };
}

test("the release workflow, the recipes' workflows and the action's scripts are clean", () => {
  const page = fs.readFileSync(join(ROOT, "docs/recipes.md"), "utf8");
  const recipes = [...page.matchAll(/```yaml\n(.*?)```/gs)].map(([, text]) =>
    text.replace(/OWNER\/tardygrada@\S+/g, "./"),
  );
  expect(recipes.length).toBeGreaterThan(0);
  const cwd = scratch({
    ".git/HEAD": "",
    ...Object.fromEntries(
      ["action.yml", ".github/workflows/release.yml"].map((name) => [name, fs.readFileSync(join(ROOT, name))]),
    ),
    ...Object.fromEntries(recipes.map((text, index) => [`.github/workflows/recipe-${index}.yml`, text])),
  });
  const options = { cwd, env: { PATH: `${TOOLS}:${process.env.PATH}` }, encoding: "utf8" };
  expect(spawnSync("actionlint", options)).toMatchObject({ status: 0, stdout: "" });
  const scripts = ["install.sh", "check.sh"].map((name) => join(ROOT, "scripts/action", name));
  expect(spawnSync("shellcheck", scripts, options)).toMatchObject({ status: 0, stdout: "" });
});

test("the action installs a release only if its checksum holds", () => {
  const archive = "tardygrada-linux-x64.tar.gz";
  const server = scratch({ "us/t/releases/download/v1.2.3/SHA256SUMS": "" });
  const release = join(server, "us/t/releases/download/v1.2.3");
  const contents = scratch();
  fs.writeFileSync(join(contents, "tardygrada"), `#!/bin/sh\nexec "${BIN}" "$@"\n`, { mode: 0o755 });
  execFileSync("tar", ["-czf", join(release, archive), "-C", contents, "tardygrada"]);
  const install = (digest) => {
    fs.writeFileSync(join(release, "SHA256SUMS"), `${digest}  ${archive}\n`);
    return step("install.sh", scratch(), {
      GITHUB_SERVER_URL: pathToFileURL(server).href,
      ACTION_REPOSITORY: "us/t",
      ACTION_REF: "v1.2.3",
    });
  };
  expect(install("0".repeat(64))).toMatchObject({ status: 1, path: "" });
  expect(fs.readdirSync(install(hash("sha256", fs.readFileSync(join(release, archive)))).path)).toContain("tardygrada");
});

test("one job's receipts check in a later job, and not once altered", () => {
  const cwd = scratch({ "my graph.ttl": GRAPH, "true.txt": `${TRUE_CLAIM}\n`, "false.txt": FALSE_CLAIM });
  const GRAPHS = "my graph.ttl\r\n\n";
  expect(step("check.sh", cwd, { GRAPHS, CLAIMS: "false.txt", OUTPUT: "other" }).status).toBe(1);
  expect(step("check.sh", cwd, { TRANSCRIPT: join(ROOT, "examples/agent-run.jsonl"), OUTPUT: "other" }).status).toBe(1);
  const first = step("check.sh", cwd, { GRAPHS, CLAIMS: "true.txt" });
  expect(first.status, first.stderr).toBe(0);

  const later = (KEY) => step("check.sh", cwd, { RECEIPTS: "report/receipts", KEY }).status;
  const key = first.output.replace("key=", "");
  expect([later(key), later("0".repeat(64)), later("")]).toEqual([0, 1, 2]);
  const [name] = fs.readdirSync(join(cwd, "report/receipts"));
  const path = join(cwd, "report/receipts", name);
  fs.writeFileSync(
    path,
    fs
      .readFileSync(path, "utf8")
      .replace(/("payload":".{40})(.)/, (_, start, old) => start + (old === "A" ? "B" : "A")),
  );
  expect(later(key)).toBe(1);
});

test("a document with a contradiction fails the step, and still leaves its report and receipts", () => {
  const cwd = scratch({ "g.ttl": GRAPH, "good.md": `# Norway\n\n${TRUE_CLAIM}.\n`, "bad.md": `${FALSE_CLAIM}.\n` });
  expect(step("check.sh", cwd, { GRAPHS: "g.ttl", DOCUMENT: "good.md", OUTPUT: "other" }).status).toBe(0);
  const { status, output } = step("check.sh", cwd, { GRAPHS: "g.ttl", DOCUMENT: "bad.md" });
  expect([status, fs.readFileSync(join(cwd, "report/document.html"), "utf8")]).toEqual([
    1,
    expect.stringContaining("Bergen"),
  ]);
  expect(step("check.sh", cwd, { RECEIPTS: "report/receipts", KEY: output.replace("key=", "") }).status).toBe(0);
});
