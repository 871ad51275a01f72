import { realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { parse as parseShell } from "shell-quote";
import { Failure } from "../../../vm/interpreter/failure.ts";
import type { Grants } from "../../bytecode/program.ts";

type Kind = keyof Grants;

/** What a literal may hold and still be judged by the names of its commands. Anything else needs the shell itself. */
const BEYOND_PLAIN_COMMANDS = /[$`\n\r(){}<>\\#%^]/;
const SEPARATORS: readonly string[] = ["|", "||", "&&", ";"];

/** The programs that a shell literal starts. */
export function programsIn(literal: string): string[] {
  if (BEYOND_PLAIN_COMMANDS.test(literal)) return ["sh"];
  const programs: string[] = [];
  let startsCommand = true;
  for (const word of parseShell(literal)) {
    if (typeof word === "string" || ("op" in word && word.op === "glob" && !startsCommand)) {
      if (startsCommand) programs.push(String(word).includes("=") ? "sh" : String(word));
      startsCommand = false;
    } else if ("op" in word && SEPARATORS.includes(word.op)) startsCommand = true;
    else return ["sh"];
  }
  return programs.length > 0 ? programs : ["sh"];
}

/** With links followed as far as the path exists, so that a link cannot lead out of what is allowed. */
function realPath(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return dirname(path) === path ? path : join(realPath(dirname(path)), basename(path));
  }
}

function contains(folder: string, path: string): boolean {
  const route = relative(realPath(folder), path);
  return route !== ".." && !route.startsWith(`..${sep}`) && !isAbsolute(route);
}

/** Decides each effect against the launch flags and the grants of the forks that it stands in. */
export class Permissions {
  private readonly launch: Grants;
  private readonly folder: string;
  private readonly secret: readonly string[];

  /** Relative paths start from `folder`. No grant reaches into `secret`. */
  constructor(launch: Grants, folder: string, secret: readonly string[]) {
    this.launch = launch;
    this.folder = folder;
    this.secret = secret;
  }

  requireRun(program: string, forks: readonly Grants[]): void {
    this.require("run", `run ${program}`, program, forks, (allowed) => allowed === program);
  }

  /** Gives the path that was judged, which is the one to open. */
  requireRead(path: string, forks: readonly Grants[]): string {
    const real = realPath(resolve(this.folder, path));
    this.require("read", `read ${real}`, real, forks, (allowed) => contains(resolve(this.folder, allowed), real));
    // A process's own files under /proc hold its environment and its memory.
    if ([...this.secret, "/proc"].some((place) => contains(place, real))) {
      throw new Failure(
        "permission",
        `${real} may hold the store's key, and no program may read it`,
        "Read another file.",
      );
    }
    return real;
  }

  requireNet(url: URL, forks: readonly Grants[]): void {
    const port = url.port || (url.protocol === "https:" ? "443" : "80");
    const names = [url.hostname, `${url.hostname}:${port}`];
    this.require("net", `reach ${url.host}`, url.host, forks, (allowed) => names.includes(allowed.toLowerCase()));
  }

  private require(
    kind: Kind,
    action: string,
    name: string,
    forks: readonly Grants[],
    covers: (allowed: string) => boolean,
  ): void {
    const allows = ({ [kind]: list }: Grants): boolean =>
      list !== undefined && (list.length === 0 || list.some(covers));
    if (!allows(this.launch)) {
      throw new Failure(
        "permission",
        `permission to ${action} needs --allow-${kind}=${name}`,
        `Start the program with --allow-${kind}=${name}.`,
      );
    }
    if (!forks.every(allows)) {
      throw new Failure(
        "permission",
        `a fork may not ${action}: its forker did not hand it that permission`,
        `End the fork's declaration with allow_${kind}("${name}").`,
      );
    }
  }
}
