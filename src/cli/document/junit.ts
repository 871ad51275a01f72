import type { CheckedStatement, DocumentReport } from "../../../vm/document/contract.ts";
import { isUnproved } from "../../../vm/document/presentation.ts";
import { element, escaped } from "../markup.ts";
import { groundsOf } from "./terminal.ts";

type Outcome = "failure" | "skipped" | "pass";

const MOST_NAMED = 200;

function outcomeOf(statement: CheckedStatement, strict: boolean): Outcome {
  if (statement.verdict === "contradicted" || (strict && isUnproved(statement))) return "failure";
  return statement.verdict === "grounded" ? "pass" : "skipped";
}

function totals(statements: readonly CheckedStatement[], strict: boolean): Record<string, number> {
  const count = (outcome: Outcome): number => statements.filter((each) => outcomeOf(each, strict) === outcome).length;
  return { tests: statements.length, failures: count("failure"), errors: 0, skipped: count("skipped") };
}

function caseOf(report: DocumentReport, statement: CheckedStatement, strict: boolean): string {
  const { line, text, verdict, reason } = statement;
  const outcome = outcomeOf(statement, strict);
  const inside =
    outcome === "failure"
      ? element("failure", { message: reason, type: verdict }, escaped(groundsOf(report, statement).join("\n")))
      : outcome === "skipped"
        ? element("skipped", { message: reason })
        : "";
  return `${element("testcase", { classname: report.file, name: `line ${line}: ${text.slice(0, MOST_NAMED)}`, file: report.file, line }, inside)}\n`;
}

/** A suite for each document and a case for each statement. Only a grounded one passes. */
export function junitOf(reports: readonly DocumentReport[], strict: boolean): string {
  const suites = reports.map((report) => {
    const cases = report.statements.map((statement) => caseOf(report, statement, strict)).join("");
    return `${element("testsuite", { name: report.file, ...totals(report.statements, strict) }, "\n", cases)}\n`;
  });
  const all = totals(
    reports.flatMap(({ statements }) => statements),
    strict,
  );
  return `<?xml version="1.0" encoding="UTF-8"?>\n${element("testsuites", all, "\n", suites.join(""))}\n`;
}
