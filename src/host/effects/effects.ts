import { readdir, stat } from "node:fs/promises";
import type { Answer } from "../../../vm/consensus/contract.ts";
import { Failure } from "../../../vm/interpreter/failure.ts";
import { messageOf } from "../../../vm/refusal.ts";
import type { Bounds, CommandResult, Effects, HttpRequest, HttpResult } from "../../../vm/runtime/contract.ts";
import type { Panelist } from "../../bytecode/program.ts";
import { readText } from "../input.ts";
import { runCommand } from "./command.ts";
import { httpUrl, sendRequest } from "./http.ts";
import { type Permissions, programsIn } from "./permissions.ts";

function unreadable(error: unknown): never {
  throw new Failure("effect", messageOf(error), "Check the path. A relative one starts from the program's folder.");
}

/** Effects on this machine, each behind its permission. */
export class HostEffects implements Effects {
  readonly permissions: Permissions;
  private readonly folder: string;

  constructor(permissions: Permissions, folder: string) {
    this.permissions = permissions;
    this.folder = folder;
  }

  async run(command: string | readonly string[], bounds: Bounds, folder = this.folder): Promise<CommandResult> {
    for (const program of typeof command === "string" ? programsIn(command) : command.slice(0, 1))
      this.permissions.requireRun(program, bounds.grants);
    return runCommand(command, folder, bounds);
  }

  async readFile(path: string, bounds: Bounds): Promise<string> {
    const allowed = this.permissions.requireRead(path, bounds.grants);
    // A pipe or a device could block for ever, or be this server's own input.
    if (!(await stat(allowed).catch(unreadable)).isFile()) unreadable(`${allowed} is not a file`);
    return readText(allowed, bounds.outputBytes).catch(unreadable);
  }

  async listFiles(folder: string, bounds: Bounds): Promise<string[]> {
    return (await readdir(this.permissions.requireRead(folder, bounds.grants)).catch(unreadable)).sort();
  }

  request(request: HttpRequest, bounds: Bounds): Promise<HttpResult> {
    return sendRequest(request, bounds, (url) => this.permissions.requireNet(url, bounds.grants));
  }

  async askServer({ command, url }: Panelist, question: string, signal: AbortSignal, bounds: Bounds): Promise<Answer> {
    if (url === undefined) this.permissions.requireRun(command?.[0] ?? "", bounds.grants);
    else this.permissions.requireNet(httpUrl(url), bounds.grants);
    const { serverParticipant } = await import("../consensus/remote.ts");
    return serverParticipant(url ?? command ?? [], this.folder)(question, signal);
  }
}
