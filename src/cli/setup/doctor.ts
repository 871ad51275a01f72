import { resolve } from "node:path";
import { messageOf } from "../../../vm/refusal.ts";
import { EXIT, type Handler } from "../command.ts";
import { codeConfigPaths, desktopConfigPath, isOurServer, type ServerEntry } from "./clients.ts";
import { ConfigFile } from "./config-file.ts";
import { HOOK_EVENTS, installedHook } from "./hooks.ts";
import { probeServer, runAsClient } from "./probe.ts";

interface Check {
  readonly file?: string;
  readonly what: string;
  readonly ok: boolean;
  readonly detail: string;
}

export const doctor: Handler = async (_operands, options) => {
  const code = [codeConfigPaths("user"), codeConfigPaths("project")].flatMap(({ servers, hooks }) => [servers, hooks]);
  const paths = options.config ? [resolve(options.config as string)] : [...new Set([desktopConfigPath(), ...code])];
  const checks: Check[] = [];
  for (const path of paths) checks.push(...(await examine(path, options.name as string | undefined)));
  if (checks.length === 0) {
    const looked = paths.map((path) => `\n  ${path}`).join("");
    const detail = `none is configured. Run "tardygrada install claude-desktop" or "tardygrada install claude-code". Looked in:${looked}`;
    checks.push({ what: options.name ? `server "${options.name}"` : "a Tardygrada server", ok: false, detail });
  }
  const ok = checks.every((check) => check.ok);
  if (options.json) console.log(JSON.stringify({ ok, checks }));
  else for (const check of checks) console.log(describe(check));
  return ok ? EXIT.yes : EXIT.no;
};

function describe({ file, what, ok, detail }: Check): string {
  return `${ok ? "ok   " : "FAULT"} ${what}${file ? ` in ${file}` : ""}\n${detail.replace(/^/gm, "      ")}`;
}

async function examine(file: string, name: string | undefined): Promise<Check[]> {
  const checks: Check[] = [];
  const check = async (what: string, test: () => Promise<string>): Promise<void> => {
    const outcome = await test().then(
      (detail) => ({ ok: true, detail }),
      (error: unknown) => ({ ok: false, detail: messageOf(error) }),
    );
    checks.push({ file, what, ...outcome });
  };
  try {
    const config = new ConfigFile(file);
    // Only our own servers are started unasked: a project's .mcp.json can name any command.
    for (const [key, entry] of Object.entries(config.section("mcpServers"))) {
      if (name === undefined ? !isOurServer(entry) : key !== name) continue;
      await check(
        `server "${key}"`,
        async () => `starts, and offers ${(await probeServer(entry as ServerEntry)).join(", ")}`,
      );
    }
    const hooks = HOOK_EVENTS.map((event) => installedHook(config, event));
    if (name === undefined && hooks.some(Boolean)) await check("hooks", () => probeHooks(hooks));
  } catch (error) {
    checks.push({ file, what: "settings", ok: false, detail: messageOf(error) });
  }
  return checks;
}

async function probeHooks(hooks: readonly (string[] | undefined)[]): Promise<string> {
  const missing = HOOK_EVENTS.filter((_, index) => !hooks[index]);
  if (missing.length > 0) {
    throw new Error(`there is none for ${missing.join(", ")}: run "tardygrada install claude-code --hooks"`);
  }
  for (const [command, ...args] of new Map(hooks.map((words) => [String(words), words as string[]])).values()) {
    const { fault } = await runAsClient({ command, args: [...args, "--help"] }, "");
    if (fault) throw new Error(fault);
  }
  return `the command starts, for ${HOOK_EVENTS.join(", ")}`;
}
