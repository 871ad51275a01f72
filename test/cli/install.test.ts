import * as fs from "node:fs";
import { isAbsolute, join } from "node:path";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { desktopConfigPath } from "../../src/cli/setup/clients.ts";
import { ConfigFile } from "../../src/cli/setup/config-file.ts";
import { COMMAND, scratch, tardygrada } from "../support/cli.ts";

const DESKTOP = `${{ darwin: "Library/Application Support", win32: "AppData/Roaming" }[process.platform] ?? ".config"}/Claude/claude_desktop_config.json`;
const THEIRS = '{\r\n\t"id": 12345678901234567890,\r\n\t"mcpServers": {"other": {"command": "x"}}\r\n}';
const FILES = {
  "my café/hello.tardy": 'agent Hello { let greeting: str = "hi" }',
  "my café/g.ttl": "<urn:a> <urn:b> <urn:c> .",
};

function user(files = {}) {
  const home = fs.realpathSync(scratch({ ...FILES, ...files }));
  const env = { HOME: home, USERPROFILE: home, APPDATA: join(home, "AppData/Roaming"), LOCALAPPDATA: home };
  const read = (name) => fs.readFileSync(join(home, name), "utf8");
  return {
    home,
    read,
    json: (name) => JSON.parse(read(name)),
    run: (...args) => tardygrada(args, { env, cwd: join(home, "my café") }),
    backups: () => fs.readdirSync(home, { recursive: true }).filter((name) => name.includes(".before-tardygrada-")),
  };
}

describe("install claude-desktop", () => {
  test("writes absolute paths, keeps the rest, can be run twice, and is undone to the byte", () => {
    const { home, run, read, json, backups } = user({ [DESKTOP]: THEIRS });
    const install = ["install", "claude-desktop", "hello.tardy", "--graph", "g.ttl", "--allow-read=."];
    expect(run(...install, "--dry-run")).toMatchObject({ status: 0, stdout: expect.stringContaining("hello.tardy") });
    expect([read(DESKTOP), backups()]).toEqual([THEIRS, []]);

    expect(run(...install).status).toBe(0);
    const { hello, other } = json(DESKTOP).mcpServers;
    const folder = join(home, "my café");
    expect(isAbsolute(hello.command)).toBe(true);
    expect(hello.args.slice(COMMAND.length - 1)).toEqual([
      "serve",
      join(folder, "hello.tardy"),
      "--graph",
      join(folder, "g.ttl"),
      `--allow-read=${folder}`,
    ]);
    expect([other, read(DESKTOP)]).toEqual([{ command: "x" }, expect.stringContaining("12345678901234567890")]);

    const once = read(DESKTOP);
    expect(run(...install).status).toBe(0);
    expect([read(DESKTOP), backups().map(read)]).toEqual([once, [THEIRS]]);
    expect(run("doctor")).toMatchObject({ status: 0, stdout: expect.stringContaining("offers") });

    expect(run("install", "claude-desktop", "hello.tardy", "--undo").status).toBe(0);
    expect(read(DESKTOP)).toBe(THEIRS);
  });

  test("an undo keeps what was changed since, and removes a file that it alone made", () => {
    const { home, run, json } = user();
    run("install", "claude-desktop");
    run("install", "claude-desktop", "--undo");
    expect(fs.existsSync(join(home, DESKTOP))).toBe(false);
    run("install", "claude-desktop");
    fs.writeFileSync(join(home, DESKTOP), JSON.stringify({ ...json(DESKTOP), theme: "dark" }));
    run("install", "claude-desktop", "--undo");
    expect(json(DESKTOP)).toEqual({ theme: "dark" });
  });

  test.each([
    '{"mcpServers": {},}',
    "[]",
    '{"mcpServers": []}',
    '{"mcpServers": {"a": 1}, "mcpServers": {"b": 2}}',
    '{"mcpServers": {"tardygrada": {"command": "theirs"}}}',
  ])("leaves %s as it is", (content) => {
    const { run, read, backups } = user({ [DESKTOP]: content });
    expect(run("install", "claude-desktop")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("left as it is"),
    });
    expect([read(DESKTOP), backups()]).toEqual([content, []]);
  });

  test("a program that does not compile is not installed", () => {
    const { home, run } = user({ "my café/bad.tardy": "agent {" });
    expect(run("install", "claude-desktop", "bad.tardy").status).toBe(1);
    expect(fs.existsSync(join(home, DESKTOP))).toBe(false);
  });

  test.skipIf(process.platform === "win32")("a linked file stays linked, with its mode", () => {
    const { home, run, json } = user({ "dotfiles.json": "" });
    fs.chmodSync(join(home, "dotfiles.json"), 0o640);
    fs.symlinkSync(join(home, "dotfiles.json"), join(home, "link.json"));
    run("install", "claude-desktop", "--config", "../link.json");
    expect(Object.keys(json("dotfiles.json").mcpServers)).toEqual(["tardygrada"]);
    expect(fs.statSync(join(home, "dotfiles.json")).mode & 0o777).toBe(0o640);
  });

  test("finds the Microsoft Store build's settings", () => {
    const roaming = "Packages/Claude_abc/LocalCache/Roaming";
    const local = scratch({ [`${roaming}/Claude/Preferences`]: "" });
    const file = "Claude/claude_desktop_config.json";
    expect(desktopConfigPath("win32", { LOCALAPPDATA: local, APPDATA: "r" })).toBe(join(local, roaming, file));
    expect(desktopConfigPath("win32", { LOCALAPPDATA: scratch(), APPDATA: "r" })).toBe(join("r", file));
  });
});

describe("install claude-code", () => {
  const SETTINGS = ".claude/settings.json";
  const theirHook = { hooks: [{ type: "command", command: "echo ${ hook | tee $LOG" }] };
  const settings = JSON.stringify({ model: "m", hooks: { Stop: [theirHook] } });

  test("adds hooks only when asked, once, beside the user's own, and takes them out again", () => {
    const { home, run, read, json } = user({ [SETTINGS]: settings, ".claude.json": '{"projects": {}}' });
    run("install", "claude-code");
    expect([Object.keys(json(".claude.json").mcpServers), read(SETTINGS)]).toEqual([["tardygrada"], settings]);

    run("install", "claude-code", "--hooks");
    run("install", "claude-code", "--hooks", "--store", "it's here");
    const { Stop, PostToolUse, ...others } = json(SETTINGS).hooks;
    expect(Object.keys(others).sort()).toEqual(["PostToolUseFailure", "SubagentStop"]);
    expect([Stop.length, Stop[0], PostToolUse.length, PostToolUse[0].matcher]).toEqual([2, theirHook, 1, "*"]);
    expect(Stop[1].hooks[0].command).toContain(`hook --store "${join(home, "my café/it's here")}"`);
    expect(
      run("doctor", "--json")
        .json()
        .checks.map(({ what, ok }) => [what, ok]),
    ).toEqual([
      ['server "tardygrada"', true],
      ["hooks", true],
    ]);

    run("install", "claude-code", "--undo");
    expect([read(SETTINGS), read(".claude.json")]).toEqual([settings, '{"projects": {}}']);
  });

  test("one file that cannot be parsed stops both from changing", () => {
    const { run, read } = user({ [SETTINGS]: "{", ".claude.json": "{}" });
    expect([run("install", "claude-code", "--hooks").status, read(".claude.json")]).toEqual([2, "{}"]);
  });

  test("project scope writes to the working folder, but never a password", () => {
    const { run, json } = user();
    const install = ["install", "claude-code", "--scope", "project"];
    const refused = run(...install, "--store", "postgres://team:hunter2@127.0.0.1/db");
    expect([refused.status, refused.stderr.includes("hunter2")]).toEqual([2, false]);
    run(...install);
    expect(Object.keys(json("my café/.mcp.json").mcpServers)).toEqual(["tardygrada"]);
  });
});

describe("doctor", () => {
  test("says so when nothing is configured", () => {
    expect(user().run("doctor")).toMatchObject({ status: 1, stdout: expect.stringContaining("none is configured") });
  });

  test.each([
    [{ command: "tardygrada-not-on-the-path", args: ["serve"] }, "was not found"],
    [{ command: COMMAND[0], args: [...COMMAND.slice(1), "serve", "hello.tardy"] }, "hello.tardy"],
    [{ command: COMMAND[0], args: [...COMMAND.slice(1), "--version"] }, "not JSON-RPC on standard output"],
  ])("names what is wrong with %j", (entry, cause) => {
    const { run } = user({ [DESKTOP]: JSON.stringify({ mcpServers: { ours: entry } }) });
    expect(run("doctor")).toMatchObject({ status: 1, stdout: expect.stringContaining(cause) });
  });

  test("finds a graph that has broken since the install", () => {
    const { home, run } = user();
    run("install", "claude-desktop", "--graph", "g.ttl");
    fs.writeFileSync(join(home, "my café/g.ttl"), "\n<urn:a> oops .");
    expect(run("doctor")).toMatchObject({ status: 1, stdout: expect.stringMatching(/g\.ttl.*2/) });
  });
});

test("setting an entry in any settings file changes nothing else", async () => {
  const path = join(scratch(), "settings.json");
  const object = fc.dictionary(fc.string(), fc.jsonValue({ maxDepth: 2 }), { maxKeys: 4 });
  await fc.assert(
    fc.property(object, object, fc.string(), fc.constantFrom("", " ", "\t"), (rest, mcpServers, name, indent) => {
      const text = JSON.stringify({ ...rest, mcpServers }, null, indent);
      fs.writeFileSync(path, text);
      const file = new ConfigFile(path);
      file.set("mcpServers", name, { command: "c" });
      fs.rmSync(file.save());
      const expected = JSON.stringify({ ...rest, mcpServers: { ...mcpServers, [name]: { command: "c" } } });
      expect(JSON.parse(fs.readFileSync(path, "utf8"))).toEqual(JSON.parse(expected));
    }),
    { seed: 3, numRuns: 60 },
  );
});
