import { mkdirSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { writeSection } from "./support/figures-page.ts";
import type { Figure, Suite } from "./support/suite.ts";

const root = resolve(import.meta.dirname, "..");
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { data: { type: "string" }, write: { type: "boolean" } },
});
const known = readdirSync(join(root, "bench/suites")).map((file) => basename(file, ".ts"));
const unknown = positionals.find((name) => !known.includes(name));
if (unknown) {
  console.error(`There is no suite "${unknown}". The suites are: ${known.join(", ")}.`);
  process.exit(2);
}
const peers = join(root, "build/peers");
mkdirSync(peers, { recursive: true });

for (const name of positionals.length > 0 ? positionals : known) {
  const suite: Suite = (await import(pathToFileURL(join(root, `bench/suites/${name}.ts`)).href)).default;
  const scratch = mkdtempSync(join(tmpdir(), "tardygrada-bench-"));
  const figures: Figure[] = [];
  const report = (figure: Figure): void => {
    figures.push(figure);
    const target = figure.target && `target ${figure.target}${figure.met === false ? " (MISSED)" : ""}`;
    console.log(`  ${figure.what}: ${[figure.ours, figure.peer, target].filter(Boolean).join("; ")}`);
  };
  console.log(suite.title);
  try {
    const executable = process.env.TARDYGRADA_BIN ?? join(root, "dist/tardygrada");
    await suite.run({ executable, data: values.data && resolve(values.data), scratch, peers, report });
    if (values.write) writeSection(join(root, "docs/figures.md"), name, suite, figures);
  } catch (error) {
    console.error(error);
    process.exitCode = 1;
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
