import { existsSync } from "node:fs";
import { dirname, relative, resolve, sep } from "node:path";
import colors from "picocolors";
import { messageOf, Refusal } from "../../../vm/refusal.ts";
import { disassemble, listInstructions } from "../../bytecode/disassemble.ts";
import { encodeBytecode, isBytecode, MAX_BYTECODE_BYTES } from "../../bytecode/file.ts";
import { compileSource, fetchingOf, graphLocation, loadProgram } from "../../engine/load.ts";
import { decodeText, readBytes } from "../../host/input.ts";
import { isUrl } from "../../host/places.ts";
import { type Report, renderDiagnostics, reportsOf } from "../../syntax/render.ts";
import { EXIT, type Handler } from "../command.ts";
import { launchOf } from "../launch.ts";

export const check: Handler = async (paths, options) => {
  const reports: Report[] = [];
  for (const path of paths) {
    const bytes = await readBytes(path, MAX_BYTECODE_BYTES);
    if (isBytecode(bytes) && path !== "-") {
      await loadProgram(path);
      continue;
    }
    const name = path === "-" ? "<stdin>" : path;
    const launch = launchOf(path, options);
    const fetching = fetchingOf(launch);
    const { diagnostics, files, acceptForks } = await compileSource(resolve(path), decodeText(bytes, name), name, {
      fetching,
    });
    await acceptForks(launch);
    reports.push(...reportsOf(diagnostics, files));
    if (!options.json && diagnostics.length > 0)
      console.error(`${renderDiagnostics(diagnostics, files, colors.isColorSupported && process.stderr.isTTY)}\n`);
  }
  const errors = reports.filter(({ severity }) => severity === "error").length;
  if (options.json) console.log(JSON.stringify({ ok: errors === 0, diagnostics: reports }));
  else if (errors > 0) console.error(`${errors} error${errors === 1 ? "" : "s"}`);
  else console.log("ok");
  return errors > 0 ? EXIT.no : EXIT.yes;
};

export const disasm: Handler = async ([path], options) => {
  const { program } = await loadProgram(path);
  const functions = (): object[] =>
    program.functions.map((each) => ({
      name: each.address,
      role: each.role,
      registers: each.registers,
      instructions: listInstructions(program, each),
    }));
  console.log(
    options.json
      ? JSON.stringify({ slots: program.slots.map(({ address }) => address), functions: functions() })
      : disassemble(program),
  );
  return EXIT.yes;
};

export const build: Handler = async ([path], options) => {
  const loaded = await loadProgram(path, launchOf(path, options));
  const output = resolve((options.output as string | undefined) ?? `${loaded.id}.tbc`);
  if (existsSync(output) && !isBytecode(await readBytes(output, MAX_BYTECODE_BYTES)) && output.endsWith(".tardy")) {
    throw new Refusal(`${output} is source, and will not be written over: name another file with -o`);
  }
  // Graphs stay where they are, and the bytecode finds them from its own folder.
  const relocated = (file: string): string =>
    isUrl(file) || resolve(file) === file
      ? file
      : relative(dirname(output), graphLocation(loaded, file)).replaceAll(sep, "/");
  const graphs = loaded.program.graphs.map((graph) => ({ ...graph, files: graph.files.map(relocated) }));
  const { default: writeWhole } = await import("write-file-atomic");
  await writeWhole(output, encodeBytecode({ ...loaded.program, graphs })).catch((error: unknown) => {
    throw new Refusal(`cannot write ${output}: ${messageOf(error)}`);
  });
  console.log(options.json ? JSON.stringify({ output }) : output);
  return EXIT.yes;
};
