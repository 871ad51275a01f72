// The npm package's API. Each call runs the executable, so it gives the command line's answers on any Node from 20.
import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import type { CompileOptions, ReceiptReport, Verdict, VerifyOptions } from "./types.ts";

export type * from "./types.ts";

/** The executable that came with this package. */
export const executablePath: string = fileURLToPath(
  new URL(`../../dist/tardygrada${process.platform === "win32" ? ".exe" : ""}`, import.meta.url),
);

/** The command could not run, or a program did not compile. A verdict of any kind is a result, never an error. */
export class TardygradaError extends Error {
  override readonly name = "TardygradaError";
  readonly exitCode: number;

  constructor(message: string, exitCode: number) {
    super(message);
    this.exitCode = exitCode;
  }
}

/** Checks one claim against the graphs. For many, `verifyAll` is far quicker. */
export async function verify(claim: string, options: VerifyOptions = {}): Promise<Verdict> {
  return (await verifyAll([claim], options))[0];
}

/** One verdict for each claim, in order. */
export async function verifyAll(claims: readonly string[], { graphs, store }: VerifyOptions = {}): Promise<Verdict[]> {
  if (claims.length === 0) return [];
  const lines = claims.map((claim, id) => `${JSON.stringify({ id, claim })}\n`).join("");
  return resultsOf(["verify", "--batch=-", ...flags("graph", graphs), ...flags("store", store)], lines);
}

/** Checks a receipt, as JSON text or parsed, against the public key that you trust. It needs no store. */
export async function checkReceipt(
  receipt: string | object,
  { key }: { readonly key: string },
): Promise<ReceiptReport> {
  const json = typeof receipt === "string" ? receipt : JSON.stringify(receipt);
  return (await resultsOf<ReceiptReport>(["receipt", "check", "-", ...flags("key", key)], json))[0];
}

/** Compiles the program at this path. A mistake in it rejects with the compiler's messages. */
export async function compile(program: string, { output, format, graphs, allow = {} }: CompileOptions): Promise<void> {
  const grants = Object.entries(allow).flatMap(([kind, granted]) => {
    if (granted === true) return [`--allow-${kind}`];
    return granted?.length ? [`--allow-${kind}=${granted.join(",")}`] : [];
  });
  const command = format === "bytecode" ? ["build"] : format === "mcpb" ? ["compile", "--mcpb"] : ["compile"];
  const { code, stdout, stderr } = await run([
    ...command,
    `--output=${output}`,
    ...flags("graph", graphs),
    ...grants,
    "--",
    program,
  ]);
  if (code !== 0) throw new TardygradaError((stderr || stdout).trim(), code);
}

function flags(name: string, values: string | readonly string[] = []): string[] {
  return [values].flat().map((value) => `--${name}=${value}`);
}

async function resultsOf<Result>(args: readonly string[], input: string): Promise<Result[]> {
  const { code, stdout, stderr } = await run([...args, "--json"], input);
  const results = stdout
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
  const failure = results.find((result) => result.error);
  if (failure || results.length === 0 || ![0, 1, 3].includes(code)) {
    throw new TardygradaError(failure?.error.message ?? stderr.trim(), code);
  }
  return results;
}

function run(args: readonly string[], input = ""): Promise<{ code: number; stdout: string; stderr: string }> {
  return new Promise((resolve, reject) => {
    const child = execFile(executablePath, args, { maxBuffer: Number.POSITIVE_INFINITY }, (error, stdout, stderr) => {
      if (error && typeof error.code !== "number") reject(error);
      else resolve({ code: Number(error?.code ?? 0), stdout, stderr });
    });
    // A command that stops reading has failed, and says why itself.
    child.stdin?.on("error", () => {}).end(input);
  });
}
