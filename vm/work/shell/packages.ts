import { baseName } from "../paths.ts";
import type { Command } from "./parse.ts";

const CHOOSES_PACKAGE: readonly [programs: RegExp, flags: RegExp][] = [
  [/^(?:npm|pnpm|yarn|bun|turbo|make)$/, /^(?:--(?:prefix|cwd|dir|directory|filter|workspace)|-[CFw])$/],
  [/^cargo$/, /^(?:-p|--package)$/],
];
/** Folders that are part of one package, not packages of their own. */
const PART_OF_PACKAGE = /^(?:\.*|~|-|build|src|lib|app|pkg|internal|tests?)$|[$*]/;

function flaggedPackage({ program, args }: Command): string | undefined {
  if (program === "yarn" && args[0] === "workspace") return args[1];
  if (program === "pnpm" && args.includes("-w")) return undefined;
  const flags = CHOOSES_PACKAGE.find(([programs]) => programs.test(program))?.[1];
  const words = args.flatMap((arg) => arg.split("="));
  const chosen = words.filter((_, at) => flags?.test(words[at - 1] ?? ""));
  return chosen.length === 1 ? chosen[0] : undefined;
}

/** The name of the package or folder that a command is sent to, by a flag or by a `cd` before it. */
export function packageOf(commands: readonly Command[], at: number, cwd = ""): string | undefined {
  const entered = commands.slice(0, at).findLast(({ program }) => /^(?:cd|pushd)$/.test(program))?.args[0];
  const place = (flaggedPackage(commands[at]) ?? entered)?.replace(/\/$/, "");
  if (place === undefined || place === cwd) return undefined;
  return PART_OF_PACKAGE.test(baseName(place)) ? undefined : baseName(place);
}

/** Whether a file surely belongs to another package than the one so named. A crate `acme-cli` may live in `cli/`. */
export function liesOutside(path: string, name: string, cwd = ""): boolean {
  if (!path.startsWith("/")) return false;
  const [top, ...below] = path.startsWith(`${cwd}/`) ? path.slice(cwd.length + 1).split("/") : ["other", ""];
  const isNamed = (folder: string): boolean => folder === name || name.split(/[-_]/).at(-1) === folder;
  return below.length > 0 && !PART_OF_PACKAGE.test(top) && !path.split("/").some(isNamed);
}
