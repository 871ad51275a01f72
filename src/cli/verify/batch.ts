import { printable } from "../../../vm/printable.ts";
import { Refusal } from "../../../vm/refusal.ts";
import { readText } from "../../host/input.ts";
import { isUrl } from "../../host/places.ts";
import { EXIT, type Options } from "../command.ts";
import { graphSources } from "../commands/graph-options.ts";
import { Dealer } from "./dealer.ts";
import { type Line, type Result, verifyLines } from "./lines.ts";
import { processesFor, tuneFor } from "./pace.ts";
import { render } from "./render.ts";
import { EXIT_OF, type Session, withSession } from "./session.ts";
import { Worker } from "./worker.ts";

const MAX_BATCH_BYTES = 256 * 2 ** 20;
/** Few, since what a claim under way holds is copied by each garbage collection. */
const LINES_IN_GROUP = 32;
const LINES_IN_COMMIT = 256;
/** In each process, one group is read while another waits on the reasoner. A worker also waits on the first process. */
const GROUPS_AT_ONCE = { own: 2, worker: 3 };
const MAX_GROUPS_AHEAD = 64;
const WORST_FIRST = [EXIT.cannotRun, EXIT.no, EXIT.unknown, EXIT.yes];

function* groupsOf(lines: readonly Line[]): Generator<Line[]> {
  for (let from = 0; from < lines.length; from += LINES_IN_GROUP) yield lines.slice(from, from + LINES_IN_GROUP);
}

/** The results in the order of the lines, a commit's worth at a time. What a worker fails to answer is verified here. */
async function* resultsOf(lines: readonly Line[], session: Session, options: Options): AsyncGenerator<Result[]> {
  // An endpoint gets no more queries at once than one process sends.
  const processes = graphSources(options).some(isUrl) ? 1 : processesFor(lines.length, session.graph);
  const share = lines.length / processes;
  const workers = Array.from({ length: processes - 1 }, () => new Worker({ options, share }));
  tuneFor(share);
  const dealer = new Dealer<Line[], Result[]>(groupsOf(lines), MAX_GROUPS_AHEAD);
  const verifyHere = (group: Line[]): Promise<Result[]> => verifyLines(group, session, options);
  for (let hand = 0; hand < GROUPS_AT_ONCE.own; hand++) dealer.add(verifyHere);
  for (const worker of workers) {
    void worker.digest.then((digest) => {
      if (digest !== session.graph?.digest) return;
      for (let hand = 0; hand < GROUPS_AT_ONCE.worker; hand++)
        dealer.add(async (group) => (await worker.verify(group)) ?? verifyHere(group));
    });
  }
  try {
    const ready: Result[] = [];
    for await (const results of dealer.results()) if (ready.push(...results) >= LINES_IN_COMMIT) yield ready.splice(0);
    yield ready;
  } finally {
    for (const worker of workers) worker.stop();
  }
}

/** Verifies each line. A bad line is reported, and the rest go on. */
export async function verifyBatch(path: string, options: Options): Promise<number> {
  const all = (await readText(path, MAX_BATCH_BYTES)).split(/\r\n?|\n/);
  const lines = all
    .map((text, index): Line => ({ number: index + 1, text: text.trim() }))
    .filter(({ text }) => text !== "");
  if (lines.length === 0) throw new Refusal(`${path === "-" ? "standard input" : path} has no claims`);
  const counts = { grounded: 0, contradicted: 0, unknown: 0, failed: 0 };
  const codes = new Set<number>();
  await withSession(options, async (session) => {
    for await (const results of resultsOf(lines, session, options)) {
      await session.record(results.filter((result) => "verdict" in result));
      const texts = results.map((result) => {
        counts["verdict" in result ? result.verdict : "failed"]++;
        codes.add("verdict" in result ? EXIT_OF[result.verdict] : EXIT.cannotRun);
        if ("verdict" in result) return render(result, options, true);
        process.stderr.write(`error: ${printable(result.error.message)}\n`);
        return options.json ? `${JSON.stringify(result)}\n` : "";
      });
      await new Promise((resolve) => process.stdout.write(texts.join(""), resolve));
    }
  });
  const summary = Object.entries(counts).flatMap(([name, count]) => (count > 0 ? [`${count} ${name}`] : []));
  if (!options.json) process.stderr.write(`${summary.join(", ")}\n`);
  return WORST_FIRST.find((code) => codes.has(code)) as number;
}
