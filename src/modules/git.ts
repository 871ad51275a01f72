import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { Failure } from "../../vm/interpreter/failure.ts";
import { Refusal } from "../../vm/refusal.ts";
import { mask } from "../../vm/work/secrets.ts";
import { runCommand } from "../host/effects/command.ts";
import type { GitAddress } from "./source.ts";

const BOUNDS = { grants: [], timeoutMs: 300_000, outputBytes: 2 ** 24 };
/** The same bytes on every system, and no transport that runs a command. */
const SETTINGS = ["core.autocrlf=false", "core.eol=lf", "protocol.ext.allow=never"].flatMap((setting) => [
  "-c",
  setting,
]);

export async function git(folder: string, ...args: string[]): Promise<string> {
  const { code, stdout, stderr } = await runCommand(["git", ...SETTINGS, ...args], folder, BOUNDS).catch(
    (thrown: unknown) => {
      throw thrown instanceof Failure ? new Refusal(thrown.message) : thrown;
    },
  );
  if (code !== 0) throw new Refusal(mask(`git ${args[0]} failed: ${stderr.trim().split("\n")[0]}`));
  return stdout.trim();
}

/** Lends a clone that is removed afterwards. A relative address starts from `base`. */
export async function withClone<T>(
  { url, ref }: GitAddress,
  base: string,
  use: (folder: string) => Promise<T>,
): Promise<T> {
  if (ref?.startsWith("-")) throw new Refusal(`"${ref}" is not a branch, tag or commit`);
  const folder = mkdtempSync(join(tmpdir(), "tardygrada-git-"));
  try {
    await git(folder, "clone", "--quiet", "--", url.includes(":") ? url : resolve(base, url), ".");
    if (ref) await git(folder, "checkout", "--quiet", ref, "--");
    return await use(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
