import { createReadStream } from "node:fs";
import { stat, writeFile } from "node:fs/promises";
import consumers from "node:stream/consumers";
import { messageOf, Refusal } from "../../../vm/refusal.ts";
import { LIMITS, type OfferedTriple } from "../../../vm/verify/contract.ts";
import { readText } from "../../host/input.ts";
import type { Options } from "../command.ts";
import { concernsDocument } from "../commands/document-options.ts";
import { render } from "./render.ts";
import { EXIT_OF, withSession } from "./session.ts";

function tripleOf(text: string): OfferedTriple {
  const [subject, predicate, ...object] = text.split("|").map((part) => part.trim());
  if (!subject || !predicate || !object.join(""))
    throw new Refusal(`--triple takes "subject|relation|object", and not "${text}"`);
  return {
    subject,
    predicate: predicate.replace(/^not /, ""),
    object: object.join("|"),
    negated: predicate.startsWith("not "),
  };
}

/** A slip of the hand must not put a receipt in the place of a graph. */
async function checkReplaceable(path: string): Promise<void> {
  const found = await stat(path).catch(() => undefined);
  if (!found?.isFile() || found.size === 0) return;
  const start = await consumers.text(createReadStream(path, { end: 63 })).catch(() => "");
  if (!start.startsWith('{"payloadType"'))
    throw new Refusal(`${path} exists and is not a receipt, so it is left as it is`);
}

export async function verify(operands: string[], options: Options): Promise<number> {
  if (concernsDocument(options)) return (await import("../document/command.ts")).verifyDocuments(operands, options);
  const triples = ((options.triple as string[] | undefined) ?? []).map(tripleOf);
  const { batch, receipt } = options as { batch?: string; receipt?: string };
  if (batch !== undefined) {
    if (operands.length > 0 || triples.length > 0 || receipt)
      throw new Refusal("--batch takes no other claim, --triple or --receipt");
    return (await import("./batch.ts")).verifyBatch(batch, options);
  }
  if (operands.length === 0 && triples.length === 0) throw new Refusal("give a claim, --triple, --batch or --doc");
  if (receipt && options.ledger === false) throw new Refusal("a receipt is of a ledger entry: leave out --no-ledger");
  if (receipt) await checkReplaceable(receipt);
  const claim =
    operands.join(" ") === "-"
      ? (await readText("-", Math.max(2 ** 20, LIMITS.characters * 4))).trim()
      : operands.join(" ");
  return withSession(options, async (session) => {
    const verdict = await session.verify({ claim, triples });
    const [entry] = await session.record([verdict]);
    if (receipt) {
      const text = `${JSON.stringify(await session.store?.receipt(entry.seq))}\n`;
      await writeFile(receipt, text).catch((error: unknown) => {
        throw new Refusal(`cannot write ${receipt}: ${messageOf(error)}`);
      });
    }
    process.stdout.write(render(verdict, options, false));
    return EXIT_OF[verdict.verdict];
  });
}
