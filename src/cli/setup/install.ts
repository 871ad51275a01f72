import { parse, resolve } from "node:path";
import { quote } from "shell-quote";
import { Refusal } from "../../../vm/refusal.ts";
import { openEngine } from "../../engine/open.ts";
import { selfCommand } from "../../host/self.ts";
import { EXIT, type Handler, type Options } from "../command.ts";
import { launchOf } from "../launch.ts";
import { codeConfigPaths, desktopConfigPath, isOurServer, type Scope } from "./clients.ts";
import { ConfigFile } from "./config-file.ts";
import { setHooks } from "./hooks.ts";
import { serverEntry, storeArguments } from "./server-entry.ts";

const PASSWORD_IN_URL = /(?<=:\/\/[^:/@\s]*:)[^/\s]+(?=@)|(?<=[?&]password=)[^&\s]+/g;

interface Change {
  readonly file: ConfigFile;
  readonly what: string;
  /** Absent for an undo. */
  readonly command?: readonly string[];
}

export const installDesktop: Handler = async ([program], options) => {
  const path = options.config ? resolve(options.config as string) : desktopConfigPath();
  return apply([await planServer(path, program, options)], "Claude Desktop", options);
};

export const installCode: Handler = async ([program], options) => {
  const scope = (options.scope ?? "user") as Scope;
  const paths = codeConfigPaths(scope);
  const changes = [await planServer(paths.servers, program, options)];
  if (scope === "project" && changes[0].command?.join(" ").match(PASSWORD_IN_URL)) {
    throw new Refusal(
      "a project's settings get committed, so they must hold no password: use --scope user, or PGPASSWORD",
    );
  }
  // The hooks serve every program, so undoing one among several leaves them.
  const lastOut = options.undo && !Object.values(changes[0].file.section("mcpServers")).some(isOurServer);
  if (options.hooks || lastOut) {
    const file = new ConfigFile(paths.hooks);
    const command = options.undo ? undefined : [...selfCommand(), "hook", ...storeArguments(options)];
    setHooks(file, command);
    changes.push({ file, what: "the hooks", command });
  }
  return apply(changes, "Claude Code", options);
};

async function planServer(path: string, program: string | undefined, options: Options): Promise<Change> {
  if (program === "-") throw new Refusal("a client can only start a program that is in a file");
  const name = (options.name as string | undefined) ?? (program === undefined ? "tardygrada" : serverName(program));
  const what = `the server "${name}"`;
  const file = new ConfigFile(path);
  const present = file.get("mcpServers", name);
  if (present !== undefined && !isOurServer(present)) {
    throw file.refusal(`${what} is not a Tardygrada server; choose another name with --name`);
  }
  if (options.undo) {
    file.set("mcpServers", name, undefined);
    return { file, what };
  }
  // A client hides a server's errors in a log, so they are shown now.
  await (await openEngine(launchOf(program, options))).close();
  const entry = serverEntry(program, options);
  file.set("mcpServers", name, { ...present, ...entry });
  return { file, what, command: [entry.command, ...(entry.args ?? [])] };
}

/** Many projects call their program `main`, so that one goes by its folder. */
function serverName(program: string): string {
  const { name, dir } = parse(resolve(program));
  return (name === "main" ? parse(dir).base : name).replace(/[^\w-]+/g, "-") || name;
}

/** Every file has been read and parsed by now, so a bad one stops them all from changing. */
function apply(changes: readonly Change[], client: string, options: Options): number {
  const dryRun = options.dryRun === true;
  const results = changes.map(({ file, what, command }) => {
    if (options.undo) file.restoreLayout();
    const backup = file.changed && !dryRun ? file.save() : undefined;
    const shown = command?.map((word) => word.replace(PASSWORD_IN_URL, "***"));
    return { file: file.path, what, changed: file.changed, command: shown, backup };
  });
  if (options.json) {
    console.log(JSON.stringify({ dry_run: dryRun, changes: results }));
    return EXIT.yes;
  }
  for (const { file, what, changed, command, backup } of results) {
    const [done, planned] = command ? ["Added", "Would add"] : ["Removed", "Would remove"];
    if (!changed) console.log(`Nothing to change for ${what} in ${file}`);
    else console.log(`${dryRun ? planned : done} ${what} ${command ? "to" : "from"} ${file}`);
    if (command) console.log(`  command: ${quote(command)}`);
    if (backup) console.log(`  backup:  ${backup}`);
  }
  if (!dryRun && results.some(({ changed }) => changed)) console.error(`Restart ${client} to take up the change.`);
  return EXIT.yes;
}
