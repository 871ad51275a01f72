import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { parse, quote } from "shell-quote";
import { expect, test } from "vitest";
import { parseArguments } from "../../src/cli/parser.ts";
import { COMMANDS, TARDYGRADA } from "../../src/cli/table.ts";
import { COMMAND, isolatedEnv, ROOT, scratch, tardygrada } from "../support/cli.ts";

const shown = COMMANDS.filter((spec) => !spec.hidden);

test("--version prints the package's version and nothing else", () => {
  const { version } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
  expect(tardygrada(["--version"])).toMatchObject({ status: 0, stdout: `tardygrada ${version}\n`, stderr: "" });
});

test("help lists every command, and a command's help shows its examples", () => {
  const { status, stdout } = tardygrada(["--help"]);
  expect(status).toBe(0);
  for (const { name } of shown) expect(stdout).toMatch(new RegExp(`^  ${name.split(" ")[0]} `, "m"));
  expect(tardygrada(["install", "claude-code", "--help"]).stdout).toMatch(
    /Examples:\n {2}tardygrada install claude-code/,
  );
});

test.each(shown.map((spec) => [spec.name, spec]))("the examples of %s parse", (_name, spec) => {
  expect(spec.examples.length).toBeGreaterThan(0);
  for (const example of spec.examples) {
    const words = parse(example.replace(/^eval "\$\((.*)\)"$/, "$1").replace(/ \d?>.*/, ""), (name) => name);
    const plain = words.map((word) => (word.op === "glob" ? word.pattern : word));
    const from = plain.indexOf("tardygrada") + 1;
    const end = plain.findIndex((word, index) => index >= from && typeof word !== "string");
    expect(from, example).toBeGreaterThan(0);
    expect(() => parseArguments(TARDYGRADA, plain.slice(from, end < 0 ? undefined : end)), example).not.toThrow();
  }
});

test.each([
  [[], "Usage:"],
  [["verfy"], "Did you mean verify?"],
  [["install"], "claude-desktop"],
  [["init", "a", "b"], "too many arguments"],
  [["serve", "--stor", "x"], "Did you mean --store?"],
  [["completion"], "missing required argument"],
])("%j is a usage error", (args, hint) => {
  expect(tardygrada(args)).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining(hint) });
});

test("under --json a failure is JSON too", () => {
  const usage = tardygrada(["doctor", "--json", "--bogus"]);
  expect([usage.status, usage.json()]).toEqual([2, { error: { message: "unknown option '--bogus'" } }]);
  const refusal = tardygrada(["install", "claude-desktop", "absent.tardy", "--json"]);
  expect([refusal.status, refusal.json().error.message]).toEqual([2, expect.stringContaining("absent.tardy")]);
});

test("a hook's usage error does not block the agent", () => {
  expect(tardygrada(["hook", "--bogus"]).status).toBe(1);
});

test("a wrapped command keeps its own flags", () => {
  for (const separator of [["--"], []]) {
    const { operands, options } = parseArguments(TARDYGRADA, [
      "record",
      "--store",
      "s",
      ...separator,
      "ls",
      "--help",
      "--",
      "-V",
    ]);
    expect([operands, options.store]).toEqual([["ls", "--help", "--", "-V"], "s"]);
  }
});

test("a closed pipe ends a command without a message", async () => {
  const child = spawn(COMMAND[0], [...COMMAND.slice(1), "--help"], { env: isolatedEnv() });
  child.stdout.destroy();
  const [errors, [code]] = await Promise.all([text(child.stderr), once(child, "close")]);
  expect([errors, [0, 141].includes(code)]).toEqual(["", true]);
});

test.skipIf(process.platform === "win32")("bash completes commands, flags and choices", () => {
  const bin = scratch();
  writeFileSync(join(bin, "tardygrada"), `#!/bin/sh\nexec ${quote(COMMAND)} "$@"\n`, { mode: 0o755 });
  const complete = (...words) => {
    const script = `eval "$(tardygrada completion bash)"; COMP_WORDS=(tardygrada "$@"); COMP_CWORD=$#
      _tardygrada tardygrada "\${@: -1}"; echo "\${COMPREPLY[*]}"`;
    const env = { ...isolatedEnv(), PATH: `${bin}:${process.env.PATH}` };
    return spawnSync("bash", ["-c", script, "bash", ...words], { env, encoding: "utf8" }).stdout.trim();
  };
  expect(complete("comp")).toBe("compile completion");
  expect(complete("install", "")).toBe("claude-desktop claude-code");
  expect(complete("install", "claude-code", "--sc")).toBe("--scope");
  expect(complete("install", "claude-code", "--scope", "")).toBe("user project");
  expect(complete("serve", "--graph", "")).toBe("");
});
