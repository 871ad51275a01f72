import { existsSync, readdirSync } from "node:fs";
import { homedir } from "node:os";
import { basename, join, resolve } from "node:path";
import { selfCommand } from "../../host/self.ts";

export type Scope = "user" | "project";

/** An entry of `mcpServers`. */
export interface ServerEntry {
  readonly command: string;
  readonly args?: readonly string[];
  readonly env?: Record<string, string>;
}

export function desktopConfigPath(platform: string = process.platform, env: NodeJS.ProcessEnv = process.env): string {
  return join(desktopDataFolder(platform, env), "Claude", "claude_desktop_config.json");
}

function desktopDataFolder(platform: string, env: NodeJS.ProcessEnv): string {
  if (platform === "darwin") return join(homedir(), "Library", "Application Support");
  if (platform !== "win32") return env.XDG_CONFIG_HOME || join(homedir(), ".config");
  // The Microsoft Store build reads a private copy of the roaming folder.
  const packages = join(env.LOCALAPPDATA || join(homedir(), "AppData", "Local"), "Packages");
  const storeBuild = (existsSync(packages) ? readdirSync(packages) : [])
    .filter((name) => name.startsWith("Claude_"))
    .map((name) => join(packages, name, "LocalCache", "Roaming"))
    .find((folder) => existsSync(join(folder, "Claude")));
  return storeBuild ?? (env.APPDATA || join(homedir(), "AppData", "Roaming"));
}

/** Claude Code keeps servers in one file and hooks in another. */
export function codeConfigPaths(scope: Scope): { servers: string; hooks: string } {
  if (scope === "project") return { servers: resolve(".mcp.json"), hooks: resolve(".claude", "settings.json") };
  const folder = process.env.CLAUDE_CONFIG_DIR;
  return {
    servers: resolve(folder || homedir(), ".claude.json"),
    hooks: resolve(folder || join(homedir(), ".claude"), "settings.json"),
  };
}

/** Whether a command line starts this program, or a copy of it from before an upgrade or a move. */
export function startsUs(words: readonly unknown[]): boolean {
  const isSelf = selfCommand().every((word, index) => words[index] === word);
  return isSelf || (typeof words[0] === "string" && /^tardygrada/i.test(basename(words[0])));
}

export function isOurServer(entry: unknown): entry is ServerEntry {
  const { command, args } = (entry ?? {}) as Partial<ServerEntry>;
  return startsUs([command, ...(Array.isArray(args) ? args : [])]);
}
