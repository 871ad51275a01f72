import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import colors from "picocolors";
import { Refusal } from "../../../vm/refusal.ts";
import { forksAround } from "../../bytecode/program.ts";
import type { Launch } from "../../engine/launch.ts";
import { loadProgram } from "../../engine/load.ts";
import { runTests } from "../../engine/testing.ts";
import { EXIT, type Handler, type Options } from "../command.ts";
import { launchOf } from "../launch.ts";
import { type FileResult, failureLines, junitReport } from "./junit.ts";
import { sourcePaths } from "./sources.ts";

async function testFile(file: string, launch: Launch, options: Options): Promise<FileResult> {
  const filter = ((options.filter as string | undefined) ?? "").toLowerCase();
  try {
    const loaded = await loadProgram(file, launch);
    const tests = await runTests(
      loaded,
      launch,
      (each) =>
        (options.forks === true || forksAround(loaded.program, each.agent).length === 0) &&
        each.address.toLowerCase().includes(filter),
    );
    return { file, tests };
  } catch (error) {
    // Compile errors and a refused fork are this file's failure. Anything else stops the run.
    if (error instanceof Refusal && error.exitCode === EXIT.no) return { file, tests: [], error: error.message };
    throw error;
  }
}

function describe({ file, tests, error }: FileResult): string {
  const { green, red, bold } = colors.createColors(colors.isColorSupported && process.stdout.isTTY === true);
  const lines = tests.flatMap(({ agent, name, failure }) => [
    `  ${failure ? red("FAIL") : green("ok  ")} ${agent ? `${agent}.` : ""}${name}`,
    ...(failure ? failureLines(failure).map((line) => `       ${line}`) : []),
  ]);
  return [bold(file), ...(error === undefined ? lines : [`  ${red("FAIL")} it does not load`])].join("\n");
}

export const test: Handler = async (operands, options) => {
  const junit = options.junit as string | undefined;
  if (junit === "-" && options.json) throw new Refusal("--json and --junit - both want standard output: choose one");
  if (junit?.endsWith(".tardy")) throw new Refusal(`--junit takes the report's name, and ${junit} is source`);
  const isPlain = junit !== "-" && !options.json;
  const launch = launchOf(undefined, options);
  const files: FileResult[] = [];
  for (const path of sourcePaths(operands)) {
    const result = await testFile(path, launch, options);
    if (result.tests.length === 0 && result.error === undefined) continue;
    files.push(result);
    if (isPlain) console.log(describe(result));
    if (result.error !== undefined && !options.json) console.error(result.error);
  }
  // A misspelt filter must not pass for success.
  if (files.length === 0)
    throw new Refusal(options.filter ? `no test's name contains "${options.filter}"` : "there are no test blocks");

  const passed = files.flatMap(({ tests }) => tests).filter(({ failure }) => !failure).length;
  const failed = files.reduce((count, { tests, error }) => count + (error === undefined ? tests.length : 1), -passed);
  if (isPlain) console.log(`\n${passed} passed, ${failed} failed`);
  if (options.json) console.log(JSON.stringify({ ok: failed === 0, passed, failed, files }));
  if (junit === "-") process.stdout.write(junitReport(files));
  else if (junit !== undefined) {
    mkdirSync(dirname(junit), { recursive: true });
    writeFileSync(junit, junitReport(files));
  }
  return failed === 0 ? EXIT.yes : EXIT.no;
};
