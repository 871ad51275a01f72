import { createInterface } from "node:readline";
import { Failure } from "../../../vm/interpreter/failure.ts";
import { Refusal } from "../../../vm/refusal.ts";
import type { Reply } from "../../engine/contract.ts";
import { CompileErrors } from "../../engine/load.ts";
import { VERSION } from "../../host/version.ts";
import { entriesOf, isUnfinished } from "../../repl/input.ts";
import { Session } from "../../repl/session.ts";
import { EXIT, type Handler } from "../command.ts";
import { launchOf, shellCaller } from "../launch.ts";

const HELP = `Type a declaration, a statement or an expression. Declaring a name again replaces it.
  :type EXPRESSION   its type, without running it
  :why NAME          a value's history and proof
  :help              this text
  :quit              leave, as Ctrl-D does. Ctrl-C drops what you are typing.`;

function failed(thrown: unknown): Reply {
  if (thrown instanceof CompileErrors) {
    const { diagnostics, message } = thrown;
    return { ok: false, data: { error: { message: diagnostics[0].message }, diagnostics }, text: message };
  }
  if (!(thrown instanceof Failure || thrown instanceof Refusal)) throw thrown;
  const { message, kind, remedy } = { kind: "refused", remedy: "", ...thrown, message: thrown.message };
  const advice = kind === "assertion" ? "" : remedy;
  return { ok: false, data: { error: { message, kind, remedy } }, text: `error: ${message}\n${advice}`.trimEnd() };
}

async function runCommand(session: Session, line: string): Promise<Reply> {
  const [command] = line.split(/\s/, 1);
  const operand = line.slice(command.length).trim();
  if (command === ":type" && operand) return session.typeOf(operand);
  if (command === ":why" && operand) return session.why(operand);
  if (command === ":help") return { ok: true, data: { help: HELP }, text: HELP };
  throw new Refusal(`the commands are :type EXPRESSION, :why NAME, :help and :quit`);
}

/** Whole inputs, each of as many lines as it needs. */
async function* inputs(isTerminal: boolean): AsyncGenerator<string> {
  const reader = createInterface({
    input: process.stdin,
    output: isTerminal ? process.stdout : undefined,
    historySize: 1000,
  });
  let pending = "";
  let isOpen = isTerminal;
  const prompt = (): void => {
    reader.setPrompt(pending ? ". " : "> ");
    if (isOpen) reader.prompt();
  };
  reader.on("close", () => {
    isOpen = false;
  });
  reader.on("SIGINT", () => {
    pending = "";
    reader.write(null, { ctrl: true, name: "e" });
    reader.write(null, { ctrl: true, name: "u" });
    console.log("(dropped; Ctrl-D leaves)");
    prompt();
  });
  try {
    prompt();
    for await (const line of reader) {
      pending += `${line}\n`;
      if (!isUnfinished(pending)) {
        const input = pending.trim();
        pending = "";
        // Pasted lines have been echoed already, and have left a prompt where the result belongs.
        if (isOpen) process.stdout.write("\r\x1b[K");
        // Out of raw mode, Ctrl-C can end an entry that runs for too long.
        if (isOpen) process.stdin.setRawMode(false);
        yield input;
        if (isOpen) process.stdin.setRawMode(true);
      }
      prompt();
    }
    if (pending) yield pending.trim();
  } finally {
    reader.close();
  }
}

export const repl: Handler = async ([program], options) => {
  if (program === "-") throw new Refusal("the entries come from standard input, so the program must be a file");
  const session = await Session.of(program, launchOf(program, options), shellCaller());
  const isTerminal = process.stdin.isTTY === true && process.stdout.isTTY === true;
  let allWorked = true;
  const report = ({ ok, data, text }: Reply): boolean => {
    if (options.json) console.log(JSON.stringify(data));
    else if (text) console[ok ? "log" : "error"](text);
    allWorked &&= ok;
    return ok;
  };
  try {
    if (program !== undefined) await session.start().catch((thrown: unknown) => report(failed(thrown)));
    if (!allWorked) return EXIT.no;
    if (isTerminal) console.log(`Tardygrada ${VERSION}. Nothing here is stored. :help lists the commands.`);
    for await (const input of inputs(isTerminal)) {
      if (input === ":quit" || input === ":q") break;
      if (input.startsWith(":")) report(await runCommand(session, input).catch(failed));
      else for (const entry of entriesOf(input)) if (!report(await session.enter(entry).catch(failed))) break;
    }
    return allWorked || isTerminal ? EXIT.yes : EXIT.no;
  } finally {
    await session.close();
  }
};
