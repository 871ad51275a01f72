import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { readBytes } from "../../host/input.ts";
import type { Handler, Options } from "../command.ts";
import { print, printJson } from "./session.ts";
import { common, decide, exitCode, explanation, headline, type Verdict } from "./verdict.ts";

const MAX_CONCLUSION_BYTES = 64 << 20;

const modeOf = (options: Options) => (options.mode as string | undefined) ?? "either";

export const check: Handler = async (_operands, options) => {
  const verdict = await decide("consistency", options, modeOf(options));
  const { summary } = verdict;
  const size = summary ? [`${summary.statements} statements, ${summary.inferred} inferred`] : [];
  if (options.json) printJson({ consistent: verdict.answer, ...common(verdict) });
  else print([headline(verdict, "consistent", "inconsistent"), ...size, ...explanation(verdict)]);
  return exitCode(verdict);
};

async function decideInput(options: Options): Promise<Verdict> {
  const bytes = await readBytes("-", MAX_CONCLUSION_BYTES);
  const folder = mkdtempSync(join(tmpdir(), "tardygrada-"));
  try {
    // A name that any syntax of OWL may have.
    const path = join(folder, "standard-input.owl");
    writeFileSync(path, bytes);
    return await decide("entails", options, modeOf(options), path);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export const entails: Handler = async ([file], options) => {
  const verdict = await (file === "-"
    ? decideInput(options)
    : decide("entails", options, modeOf(options), resolve(file)));
  if (options.json) printJson({ entailed: verdict.answer, evidence: verdict.evidence, ...common(verdict) });
  else print([headline(verdict, "entailed", "not entailed"), ...explanation(verdict)]);
  return exitCode(verdict);
};
