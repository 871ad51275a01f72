import { printable } from "../../../vm/printable.ts";
import { messageOf, Refusal } from "../../../vm/refusal.ts";
import type { OfferedTriple, Verdict, VerifyRequest } from "../../../vm/verify/contract.ts";
import { readText } from "../../host/input.ts";
import { EXIT, type Options } from "../command.ts";
import { render } from "./render.ts";
import { EXIT_OF, type Session, withSession } from "./session.ts";

const MAX_BATCH_BYTES = 256 * 2 ** 20;
const GROUP = 128;
const WORST_FIRST = [EXIT.cannotRun, EXIT.no, EXIT.unknown, EXIT.yes];

interface Line {
  readonly number: number;
  readonly text: string;
}

interface Failure {
  readonly id: string | number;
  readonly error: { readonly message: string };
}

function tripleOf(given: unknown): OfferedTriple {
  const fields = Array.isArray(given) ? { subject: given[0], predicate: given[1], object: given[2] } : (given ?? {});
  const { subject, predicate, object, negated = false } = fields as Record<string, unknown>;
  const isValue = typeof object === "string" || typeof object === "number" || typeof object === "boolean";
  if (typeof subject === "string" && typeof predicate === "string" && isValue && typeof negated === "boolean")
    return { subject, predicate, object, negated };
  throw new Refusal('a triple is [subject, predicate, object] or {"subject", "predicate", "object"}');
}

function fieldsOf(text: string): Record<string, unknown> {
  if (!text.startsWith("{")) return { claim: text };
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new Refusal(`not valid JSON: ${messageOf(error)}`);
  }
}

async function verifyLine({ number, text }: Line, session: Session, advise: boolean): Promise<Verdict | Failure> {
  let id: VerifyRequest["id"] = number;
  try {
    const { id: given, claim = "", triples = [] } = fieldsOf(text);
    if (typeof given === "string" || typeof given === "number") id = given;
    if (typeof claim !== "string" || !Array.isArray(triples))
      throw new Refusal('"claim" must be text, and "triples" a list');
    return await session.verify({ id, claim, triples: triples.map(tripleOf), advise });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { id, error: { message: `line ${number}: ${error.message}` } };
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
    const start = (from: number): Promise<(Verdict | Failure)[]> => {
      const group = Promise.all(
        lines.slice(from, from + GROUP).map((line) => verifyLine(line, session, options.explain === true)),
      );
      group.catch(() => {});
      return group;
    };
    // The next group is read while this one waits on the reasoner and the disk.
    for (let from = 0, next = start(0); from < lines.length; from += GROUP) {
      const current = next;
      next = start(from + GROUP);
      const results = await current;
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
