import type { Entry, Store } from "../ledger/contract.ts";
import { counted } from "../verify/layer.ts";
import { verdictEntry, withoutCertificates } from "../verify/presentation.ts";
import type { CheckedStatement, DocumentReport } from "./contract.ts";

const ENTRIES_AT_ONCE = 1000;

export function summaryLine({ summary, has_graph }: DocumentReport): string {
  const { statements, grounded, contradicted, unknown, skipped } = summary;
  const counts = Object.entries({ grounded, contradicted, unknown: has_graph ? unknown : 0, skipped });
  const parts = counts.filter(([name, count]) => count > 0 || name === "contradicted");
  const scope = has_graph ? "" : " With no graph, they were checked only against each other.";
  return `${counted(statements, "statement")}: ${parts.map(([name, count]) => `${count} ${name}`).join(", ")}.${scope}`;
}

/** The statement that a conflict sets against this one. */
export function rivalsOf({ statements, conflicts }: DocumentReport, statement: CheckedStatement): CheckedStatement[] {
  const rivals = statement.conflicts.flatMap((number) =>
    conflicts[number].statements.map((index) => statements[index]),
  );
  return [...new Set(rivals)].filter((each) => each !== statement);
}

/** Whether `--strict` objects to a statement that is not contradicted. */
export function isUnproved({ verdict, too_long }: CheckedStatement): boolean {
  return verdict === "unknown" || too_long === true;
}

/** A statement as JSON output has it: the fields of a claim's verdict, and where it stands. */
export function statementJson(statement: CheckedStatement, certificates = false): Record<string, unknown> {
  const { check, block: _block, start: _start, end: _end, ...own } = statement;
  if (!check) return own;
  const { id: _id, ...checked } = certificates ? check : withoutCertificates(check);
  if (check.verdict === statement.verdict) return { ...own, ...checked };
  return { ...own, graph_verdict: checked };
}

export interface Recorded {
  /** The entry for the whole document. */
  readonly document: Entry;
  /** The ledger's number for each statement that has a verdict of its own. */
  readonly numbers: ReadonlyMap<CheckedStatement, number>;
}

/** Records each verdict of the graph, and then the document's digest, its counts and its conflicts. */
export async function recordDocument(
  report: DocumentReport,
  store: Store,
  actor: string,
  program?: string,
): Promise<Recorded> {
  const checked = report.statements.flatMap((statement) =>
    statement.check ? [{ statement, check: statement.check }] : [],
  );
  const numbers = new Map<CheckedStatement, number>();
  for (let from = 0; from < checked.length; from += ENTRIES_AT_ONCE) {
    const group = checked.slice(from, from + ENTRIES_AT_ONCE);
    const entries = await store.append(group.map(({ check }) => verdictEntry(check, actor, program)));
    for (const [index, { seq }] of entries.entries()) numbers.set(group[index].statement, seq);
  }
  const { file, sha256, verdict, has_graph, summary } = report;
  const conflicts = report.conflicts.map(({ kind, lines, reason, statements }) => ({
    kind,
    lines,
    reason,
    texts: statements.map((index) => report.statements[index].text),
  }));
  const graph_digest = checked.find(({ check }) => check.graph_digest)?.check.graph_digest;
  const body = {
    claim: `${file} (SHA-256 ${sha256})`,
    verdict,
    file,
    sha256,
    has_graph,
    graph_digest,
    summary,
    conflicts,
    entries: [...numbers.values()],
  };
  const [document] = await store.append([{ kind: "document", subject: "documents", program, actor, body }]);
  return { document, numbers };
}
