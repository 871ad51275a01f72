import { writeSync } from "node:fs";
import { inspect } from "node:util";
import { CommanderError } from "commander";
import { messageOf, Refusal } from "../../vm/refusal.ts";
import { readPayload } from "../host/payload.ts";
import { VERSION } from "../host/version.ts";
import { EXIT } from "./command.ts";
import { ownArguments, parseArguments } from "./parser.ts";
import { TARDYGRADA } from "./table.ts";

/** What a shell reports for a program that a closed pipe ended. It must not read as a verdict. */
const EXIT_BROKEN_PIPE = 141;

/** Runs one command line and sets the process's exit code. */
export async function run(args: readonly string[]): Promise<void> {
  if (args[0] === "--version" || args[0] === "-V") {
    writeSync(1, `tardygrada ${VERSION}\n`);
    return;
  }
  const fail = (error: unknown): void => {
    process.exitCode = report(error, args);
  };
  // Node would warn of its own experimental modules, and would exit with 1, which here means "no".
  process.removeAllListeners("warning");
  process.on("uncaughtException", (error) => {
    fail(error);
    process.exit();
  });
  process.on("exit", () => {
    // Nothing is left to wait for, yet the command gave no answer. That must not read as "yes".
    if (process.exitCode === undefined) fail(new Error("the command stopped before it had finished"));
  });
  process.stdout.on("error", onOutputError);
  process.stderr.on("error", () => {});
  try {
    const payload = readPayload();
    const { set, line } = payload
      ? (await import("./compile/standalone.ts")).standalone(payload, args)
      : { set: TARDYGRADA, line: args };
    const { spec, operands, options } = parseArguments(set, line);
    process.exitCode = await (await spec.load())(operands, options);
  } catch (error) {
    fail(error);
  }
}

function onOutputError(error: NodeJS.ErrnoException): void {
  // A command with a listener of its own has work to wind up first.
  if (process.stdout.listenerCount("error") > 1) return;
  if (error.code === "EPIPE") process.exit(process.exitCode ?? EXIT_BROKEN_PIPE);
  process.stderr.write(`cannot write the result: ${error.message}\n`);
  process.exit(EXIT.cannotRun);
}

function report(error: unknown, args: readonly string[]): number {
  if (error instanceof CommanderError && error.exitCode === 0) return EXIT.yes;
  if (error instanceof Refusal || isSystemError(error)) process.stderr.write(`${messageOf(error)}\n`);
  else if (!(error instanceof CommanderError)) process.stderr.write(`A fault in Tardygrada: ${inspect(error)}\n`);
  if (ownArguments(args).includes("--json")) {
    const message = messageOf(error).replace(/^error: /, "");
    const { diagnostics } = Object(error);
    process.stdout.write(`${JSON.stringify({ error: { message }, diagnostics })}\n`);
  }
  const named = TARDYGRADA.commands.find((spec) => spec.name === args[0]);
  return named?.failureExit ?? (error instanceof Refusal ? error.exitCode : EXIT.cannotRun);
}

/** Such as a full disk or a missing folder: the message names the cause, and a stack would only hide it. */
function isSystemError(error: unknown): boolean {
  return error instanceof Error && "syscall" in error;
}
