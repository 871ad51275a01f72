import { mkdir, stat, writeFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { checkDocument } from "../../../vm/document/check.ts";
import { DOCUMENT_LIMITS, type DocumentReport } from "../../../vm/document/contract.ts";
import { type Recorded, recordDocument, statementJson } from "../../../vm/document/presentation.ts";
import type { Store } from "../../../vm/ledger/contract.ts";
import { messageOf, Refusal } from "../../../vm/refusal.ts";
import { readText } from "../../host/input.ts";
import { openDictionary } from "../../host/verifier.ts";
import { EXIT, type Options } from "../command.ts";
import { graphSources } from "../commands/graph-options.ts";
import { shellCaller } from "../launch.ts";
import { withSession } from "../verify/session.ts";
import { terminalReport } from "./terminal.ts";

type Render = (reports: readonly DocumentReport[], strict: boolean) => string;

const RENDERERS: Readonly<Record<string, () => Promise<Render>>> = {
  html: async () => (await import("./page.ts")).pageOf,
  junit: async () => (await import("./junit.ts")).junitOf,
  sarif: async () => (await import("./sarif.ts")).sarifOf,
};

function print(text: string): Promise<unknown> {
  return new Promise((done) => process.stdout.write(text, done));
}

async function write(path: string, text: string): Promise<void> {
  if (path === "-") return void (await print(text));
  try {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, text);
  } catch (error) {
    throw new Refusal(`cannot write ${path}: ${messageOf(error)}`);
  }
}

/** The same for every path to one file. */
async function identityOf(path: string): Promise<string> {
  const found = await stat(path).catch(() => undefined);
  return found?.isFile() ? `${found.dev}:${found.ino}` : resolve(path);
}

async function checkUsage(paths: readonly string[], options: Options): Promise<void> {
  if (options.doc === undefined) throw new Refusal("--strict, --html, --junit, --sarif and --receipts go with --doc");
  if (options.batch !== undefined || (options.triple as string[] | undefined)?.length)
    throw new Refusal("--doc takes no --batch or --triple");
  if ((options.receipt ?? options.receipts) !== undefined && options.ledger === false)
    throw new Refusal("a receipt is of a ledger entry: leave out --no-ledger");
  if (options.receipt !== undefined && paths.length > 1)
    throw new Refusal("--receipt is for one document: use --receipts");
  const outputs = [...Object.keys(RENDERERS), "receipt"].flatMap((name) => (options[name] as string | undefined) ?? []);
  if (outputs.filter((path) => path === "-").length + Number(options.json === true) > 1)
    throw new Refusal("only one report can go to standard output");
  const taken = new Set(await Promise.all([...paths, ...graphSources(options)].map(identityOf)));
  for (const path of outputs.filter((each) => each !== "-")) {
    const identity = await identityOf(path);
    if (taken.has(identity)) throw new Refusal(`${path} is an input or another report, and would be overwritten`);
    taken.add(identity);
  }
}

async function writeReceipts({ document, numbers }: Recorded, store: Store, options: Options): Promise<void> {
  const issue = async (path: string, seq: number): Promise<void> =>
    write(path, `${JSON.stringify(await store.receipt(seq))}\n`);
  if (options.receipt !== undefined) await issue(options.receipt as string, document.seq);
  if (options.receipts === undefined) return;
  const proved = [...numbers].flatMap(([{ check }, seq]) => (check?.verdict === "unknown" ? [] : seq));
  for (const seq of [...proved, document.seq]) await issue(join(options.receipts as string, `${seq}.json`), seq);
}

function jsonOf(report: DocumentReport, recorded: Recorded | undefined, certificates: boolean): string {
  const { blocks: _blocks, ...rest } = report;
  const statements = report.statements.map((each) => ({
    ...statementJson(each, certificates),
    entry: recorded?.numbers.get(each),
  }));
  return `${JSON.stringify({ ...rest, statements, entry: recorded?.document.seq })}\n`;
}

export async function verifyDocuments(operands: string[], options: Options): Promise<number> {
  const paths = [...new Set([(options.doc as string | undefined) ?? "-", ...operands])];
  await checkUsage(paths, options);
  const texts: string[] = [];
  for (const path of paths) texts.push(await readText(path, DOCUMENT_LIMITS.bytes));
  const strict = options.strict === true;
  const formats = Object.keys(RENDERERS).filter((name) => options[name] !== undefined);
  const isQuiet = [...formats, "receipt"].some((name) => options[name] === "-");
  const reports: DocumentReport[] = [];
  await withSession(options, async ({ verify, store }) => {
    const services = { verify, dictionary: openDictionary(), hasGraph: graphSources(options).length > 0 };
    for (const [index, path] of paths.entries()) {
      const file = path === "-" ? "stdin" : path;
      const format = /\.te?xt$/i.test(path) ? "text" : "markdown";
      const advise = options.explain === true || options.html !== undefined;
      const report = await checkDocument({ file, text: texts[index], format, advise }, services);
      const recorded = store && (await recordDocument(report, store, shellCaller().name));
      if (store && recorded) await writeReceipts(recorded, store, options);
      if (options.json) await print(jsonOf(report, recorded, options.certificates === true));
      else if (!isQuiet) await print(terminalReport(report, strict, options.explain === true));
      reports.push(report);
    }
  });
  for (const name of formats) await write(options[name] as string, (await RENDERERS[name]())(reports, strict));
  if (reports.some(({ verdict }) => verdict === "contradicted")) return EXIT.no;
  return strict && reports.some(({ verdict }) => verdict === "unknown") ? EXIT.unknown : EXIT.yes;
}
