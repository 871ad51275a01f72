import { basename, dirname } from "node:path";
import { Refusal } from "../../../vm/refusal.ts";
import { decodeBytecode } from "../../bytecode/file.ts";
import type { Engine, JsonObject } from "../../engine/contract.ts";
import { openEngine } from "../../engine/open.ts";
import type { Payload } from "../../host/payload.ts";
import { type CommandSpec, EXIT, type Handler, JSON_OPTION, type Options } from "../command.ts";
import { LAUNCH_OPTIONS } from "../commands/launch-options.ts";
import { ledgerCommands } from "../commands/ledger.ts";
import { launchOf, shellCaller } from "../launch.ts";
import type { CommandSet } from "../parser.ts";
import { serveEngine } from "../serve/engine.ts";
import { HTTP_OPTIONS } from "../serve/options.ts";
import { type Manifest, unpackGraphs } from "./manifest.ts";

/** Graphs, thresholds and permissions were fixed by `compile`, and no flag changes them. */
const MACHINE_OPTIONS = LAUNCH_OPTIONS.filter(({ flags }) => /^--(store|id|witness|model) /.test(flags));

/** The commands of a compiled program. With no command, it serves. */
export function standalone(payload: Payload, args: readonly string[]): { set: CommandSet; line: readonly string[] } {
  const name = basename(process.execPath);
  const serve: Handler = async (_operands, options) => serveEngine(await engineOf(payload, options, true), options);
  const ask: Handler = async ([asked, json], options) => {
    const parsed: JsonObject = await (await import("../language/ask.ts")).argumentsOf(json);
    const engine = await engineOf(payload, options, false);
    const { ok, data, text } = await engine.ask(asked, parsed, shellCaller()).finally(() => engine.close());
    if (options.json) console.log(JSON.stringify(data));
    else (ok ? console.log : console.error)(text);
    return ok ? EXIT.yes : EXIT.no;
  };
  const commands: CommandSpec[] = [
    {
      name: "serve",
      help: "serve the program over MCP (the default)",
      options: [...MACHINE_OPTIONS, ...HTTP_OPTIONS],
      examples: [name, `${name} --http 8080 --tokens tokens.txt`],
      load: async () => serve,
    },
    {
      name: "ask",
      operands: "<name> [json]",
      help: "read a value or call a function, once",
      options: [...MACHINE_OPTIONS, JSON_OPTION],
      examples: [],
      load: async () => ask,
    },
    ...ledgerCommands.map((spec) => ({
      ...spec,
      examples: spec.examples.map((line) => name + line.replace(/^tardygrada/, "")),
    })),
  ];
  const summary = `${(payload.manifest as Manifest).name}: an MCP server, compiled with Tardygrada.`;
  const implied = args.length === 0 || (args[0].startsWith("-") && !["--help", "-h"].includes(args[0]));
  return { set: { name, summary, commands, epilogue: "" }, line: implied ? ["serve", ...args] : args };
}

async function engineOf(payload: Payload, options: Options, lasting: boolean): Promise<Engine> {
  const { launch, carried, folder = dirname(process.execPath) } = payload.manifest as Manifest;
  const program = await decodeBytecode(payload.part(0));
  if ("fault" in program) throw new Refusal(`cannot load the program inside ${process.execPath}: ${program.fault}`);
  const graphFiles = unpackGraphs(carried, (index) => payload.part(index + 1));
  const { store, id = launch.id, witnesses, model } = launchOf(undefined, options);
  const graphs = launch.graphs?.map((source) => graphFiles[source] ?? source);
  return openEngine({ ...launch, graphs, store, id, witnesses, model, lasting }, { program, id, folder, graphFiles });
}
