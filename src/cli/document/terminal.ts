import colours from "picocolors";
import type { CheckedStatement, DocumentReport } from "../../../vm/document/contract.ts";
import { isUnproved, rivalsOf, summaryLine } from "../../../vm/document/presentation.ts";
import { printable } from "../../../vm/printable.ts";
import { coloured } from "../verify/render.ts";

const WIDTH = 12;
const MOST_QUOTED = 300;
const MOST_RIVALS = 3;

function quoted({ text }: CheckedStatement): string {
  return text.length > MOST_QUOTED ? `${text.slice(0, MOST_QUOTED)}…` : text;
}

/** Why a statement has its verdict, with the statements that it disagrees with. */
export function groundsOf(report: DocumentReport, statement: CheckedStatement): string[] {
  const rivals = rivalsOf(report, statement).slice(0, MOST_RIVALS);
  return [
    statement.reason,
    ...rivals.map((rival) => `Against line ${rival.line}: ${quoted(rival)}`),
    ...(statement.check?.suggestions ?? []).map((sentence) => `The graph supports: ${sentence}`),
  ];
}

/** A line for each statement that something was learnt of, and then the counts. */
export function terminalReport(report: DocumentReport, strict: boolean, explain: boolean): string {
  const lines = report.statements.flatMap((statement) => {
    const { verdict, line, check, too_long } = statement;
    const isAtFault = verdict === "contradicted" || (strict && isUnproved(statement));
    if (!(check || isAtFault || too_long || explain || (report.has_graph && verdict === "unknown"))) return [];
    const label = verdict === "skipped" ? colours.dim(verdict.padEnd(WIDTH)) : coloured(verdict, WIDTH);
    const evidence = explain
      ? (check?.evidence ?? []).map(({ text, source }) => `${text}${source ? `  (${source})` : ""}`)
      : [];
    const details = isAtFault || too_long || explain ? [...groundsOf(report, statement), ...evidence] : [];
    return [
      `${colours.dim(printable(`${report.file}:${line}:`))} ${label} ${printable(quoted(statement))}`,
      ...details.map((detail) => `    ${printable(detail)}`),
    ];
  });
  return `${[...lines, `${printable(report.file)}: ${summaryLine(report)}`].join("\n")}\n`;
}
