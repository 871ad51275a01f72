import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { tally } from "../document/labelled.ts";
import { type BenchContext, duration, race, type Suite } from "../support/suite.ts";

const ROOT = resolve(import.meta.dirname, "../..");
const ATLAS = ["--graph", join(ROOT, "examples/atlas.ttl")];
const NOTES = join(ROOT, "examples/tour-notes.md");

function verify({ executable, scratch }: BenchContext, args: readonly string[]): string {
  const command = ["verify", "--store", join(scratch, "store"), "--doc", ...args];
  const { status, stdout, stderr } = spawnSync(executable, command, { encoding: "utf8", maxBuffer: 2 ** 30 });
  if (status !== 0 && status !== 1) throw new Error(`verify --doc failed: ${stderr}`);
  return stdout;
}

function accuracy({ report }: BenchContext): void {
  for (const [folder, name] of [
    ["untuned", "held out"],
    ["tuned", "tuned on"],
  ]) {
    const { documents, statements, planted, missed, falseAlarms } = tally(folder);
    report({
      what: `Planted conflicts found, ${documents} documents ${name}`,
      ours: `${planted - missed.length} of ${planted}`,
    });
    report({ what: "False alarms in the same", ours: `${falseAlarms.length} in ${statements} statements` });
  }
}

function realProse(context: BenchContext): void {
  const packages = join(ROOT, "node_modules");
  const paths = readdirSync(packages, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .flatMap(({ name }) =>
      readdirSync(join(packages, name))
        .filter((file) => /^readme\.md$/i.test(file))
        .map((file) => join(packages, name, file)),
    );
  const summaries = verify(context, [...paths, "--json", "--no-ledger"])
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line).summary);
  const total = (field: string): number => summaries.reduce((sum, summary) => sum + summary[field], 0);
  context.report({
    what: `Conflicts reported in the READMEs of ${paths.length} installed packages, tuned on`,
    ours: `${total("conflicts")} in ${total("statements")} statements`,
  });
}

async function speed(context: BenchContext): Promise<void> {
  const folder = join(ROOT, "bench/document/tuned");
  const prose = readdirSync(folder)
    .map((name) => readFileSync(join(folder, name), "utf8").replace(/ ?\{[a-z]\}/g, ""))
    .join("\n\n");
  const repeated = (name: string, text: string, times: number): string => {
    writeFileSync(join(context.scratch, name), `${text}\n\n`.repeat(times));
    return join(context.scratch, name);
  };
  const notes = readFileSync(NOTES, "utf8");
  const cases: [string, string[]][] = [
    ["The example, with its graph and `--html`", [NOTES, ...ATLAS, "--html", join(context.scratch, "page.html")]],
    ["The example 200 times over, with its graph", [repeated("notes.md", notes, 200), ...ATLAS]],
    ["A long document, no graph", [repeated("long.md", prose, 10)]],
    ["Ten times as long", [repeated("longer.md", prose, 100)]],
  ];
  for (const [what, args] of cases) {
    let output = "";
    const [time] = await race(3, () => {
      output = verify(context, args);
    });
    context.report({ what: `${what} (${/(\d+ statements):.*\n$/.exec(output)?.[1]})`, ours: duration(time) });
  }
}

export default {
  title: "Documents",
  method:
    "The documents in `bench/document` are model-written and model-labelled, by the model that wrote the checker. " +
    "Some have planted contradictions, and the rest are written to look contradictory without being so. " +
    "A conflict counts as found only if both of its statements are named. Times are the median of three runs " +
    "of `verify --doc`, from start to exit, with verdicts recorded in the ledger.",
  async run(context: BenchContext): Promise<void> {
    accuracy(context);
    realProse(context);
    await speed(context);
  },
} satisfies Suite;
