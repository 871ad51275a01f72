import { randomUUID } from "node:crypto";
import * as fs from "node:fs";
import { dirname, extname, join, parse, resolve } from "node:path";
import { isSea } from "node:sea";
import { messageOf, Refusal } from "../../../vm/refusal.ts";
import { encodeBytecode } from "../../bytecode/file.ts";
import type { Launch } from "../../engine/launch.ts";
import { type Loaded, loadProgram } from "../../engine/load.ts";
import { encodePayload } from "../../host/payload.ts";
import { EXIT, type Handler } from "../command.ts";
import { launchOf } from "../launch.ts";
import { carryGraphs, launchSourceName } from "./graphs.ts";
import type { Carried, Manifest } from "./manifest.ts";

export const compile: Handler = async ([program], options) => {
  if (!isSea()) throw new Refusal('compile copies the executable, so run it from there: "npm start -- compile …"');
  const launch = launchOf(program, options);
  const stem = program === "-" ? "program" : parse(program).name;
  const given = options.output as string | undefined;
  const asBundle = options.mcpb === true || extname(given ?? "") === ".mcpb";
  const output = outputPath(given ?? stem, asBundle);
  const loaded = await loadProgram(launch.program, launch);
  const { carried, contents, paths } = await carryGraphs(loaded, launch);
  refuseToReplace(output, [process.execPath, ...(program === "-" ? [] : [program]), ...paths]);
  const payload = encodePayload(manifestOf(loaded, launch, stem, carried), [
    encodeBytecode(loaded.program),
    ...contents,
  ]);

  if (asBundle) {
    const { name, agents } = loaded.program;
    const executable = Buffer.concat([fs.readFileSync(process.execPath), ...payload]);
    const { bundleOf } = await import("./mcpb.ts");
    writeWhole(output, undefined, bundleOf(name, agents.find(({ doc }) => doc)?.doc ?? "", executable));
  } else {
    writeWhole(output, process.execPath, payload);
  }
  const { size } = fs.statSync(output);
  if (options.json) console.log(JSON.stringify({ output, bytes: size, graphs: carried.names }));
  else console.log(`Wrote ${output} (${Math.round(size / 1e6)} MB)`);
  return EXIT.yes;
};

function outputPath(name: string, asBundle: boolean): string {
  const extension = asBundle ? ".mcpb" : process.platform === "win32" ? ".exe" : "";
  return resolve(extname(name) === "" ? name + extension : name);
}

function refuseToReplace(output: string, inputs: readonly string[]): void {
  if (!fs.existsSync(output)) return;
  if (!fs.statSync(output).isFile()) throw new Refusal(`${output} is not a file: name one with -o`);
  if (inputs.some((input) => fs.realpathSync(input) === fs.realpathSync(output))) {
    throw new Refusal(`${output} is one of the inputs: name another file with -o`);
  }
}

function manifestOf({ program, folder }: Loaded, launch: Launch, stem: string, carried: Carried): Manifest {
  const { id = `compiled/${stem}/${program.name}`, graphs, table, permissions, settings } = launch;
  return {
    name: program.name,
    // Paths that it may read are fixed now, so its relative paths must go on meaning the same.
    folder: permissions?.read?.length ? folder : undefined,
    launch: { id, graphs: graphs?.map(launchSourceName), table, permissions, settings },
    carried,
  };
}

/** The file appears whole, so a running copy of the last one is not disturbed. */
function writeWhole(output: string, executable: string | undefined, chunks: readonly Uint8Array[]): void {
  const draft = join(dirname(output), `.${randomUUID()}`);
  try {
    fs.mkdirSync(dirname(output), { recursive: true });
    if (executable) {
      fs.copyFileSync(executable, draft, fs.constants.COPYFILE_FICLONE);
      fs.chmodSync(draft, 0o755);
    }
    for (const chunk of chunks) fs.appendFileSync(draft, chunk);
    fs.renameSync(draft, output);
  } catch (error) {
    if (fs.existsSync(draft)) fs.rmSync(draft);
    throw new Refusal(`cannot write ${output}: ${messageOf(error)}`);
  }
}
