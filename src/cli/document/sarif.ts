import { createHash } from "node:crypto";
import { isAbsolute, relative, sep } from "node:path";
import { pathToFileURL } from "node:url";
import type { CheckedStatement, DocumentReport } from "../../../vm/document/contract.ts";
import { isUnproved, rivalsOf } from "../../../vm/document/presentation.ts";

const RULES = [
  {
    id: "contradicted",
    name: "ContradictedByGraph",
    level: "error",
    short: "The graph or arithmetic disproves this statement.",
    help: "Correct the statement, or the graph if that is out of date.",
  },
  {
    id: "conflict",
    name: "ConflictingStatements",
    level: "error",
    short: "Two statements of this document cannot both be true.",
    help: "Correct one of them, or say what sets them apart, such as a date or a name.",
  },
  {
    id: "unproved",
    name: "NotGrounded",
    level: "warning",
    short: "The graph neither proves nor disproves this statement.",
    help: "Reword the statement in the graph's terms, or add what it says to the graph.",
  },
] as const;

/** Relative to the working directory, as code hosts expect, unless the file is outside it. */
function uriOf(file: string): string {
  const path = relative(".", file);
  const segments = path.split(sep);
  return segments[0] === ".." || isAbsolute(path)
    ? pathToFileURL(file).href
    : segments.map(encodeURIComponent).join("/");
}

/** In a SARIF message, brackets make a link and braces a placeholder. */
function messageOf(text: string): string {
  return text.replace(/[[\]\\]/g, "\\$&").replace(/[{}]/g, "$&$&");
}

function resultsOf(report: DocumentReport, strict: boolean): object[] {
  const uri = uriOf(report.file);
  const placeOf = ({ line, end_line }: CheckedStatement): object => ({
    artifactLocation: { uri },
    region: { startLine: line, endLine: end_line },
  });
  const repeats = new Map<string, number>();
  return report.statements.flatMap((statement) => {
    const { verdict, check, text, reason } = statement;
    if (verdict !== "contradicted" && !(strict && isUnproved(statement))) return [];
    const ruleIndex = verdict !== "contradicted" ? 2 : check?.verdict === "contradicted" ? 0 : 1;
    const digest = createHash("sha256").update(text).digest("hex").slice(0, 32);
    repeats.set(digest, (repeats.get(digest) ?? 0) + 1);
    const related = rivalsOf(report, statement).map((rival, index) => ({
      id: index + 1,
      physicalLocation: placeOf(rival),
      message: { text: messageOf(rival.text) },
    }));
    return {
      ruleId: RULES[ruleIndex].id,
      ruleIndex,
      level: RULES[ruleIndex].level,
      message: { text: messageOf(`${reason} The statement: ${text.slice(0, 500)}`) },
      locations: [{ physicalLocation: placeOf(statement) }],
      relatedLocations: related.length > 0 ? related : undefined,
      partialFingerprints: { "statementText/v1": `${digest}:${repeats.get(digest)}` },
    };
  });
}

export function sarifOf(reports: readonly DocumentReport[], strict: boolean): string {
  const rules = RULES.map(({ id, name, level, short, help }) => ({
    id,
    name,
    shortDescription: { text: short },
    fullDescription: { text: `${short} ${help}` },
    help: { text: help },
    defaultConfiguration: { level },
  }));
  const run = {
    tool: { driver: { name: "Tardygrada", rules } },
    results: reports.flatMap((report) => resultsOf(report, strict)),
  };
  const $schema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
  return `${JSON.stringify({ $schema, version: "2.1.0", runs: [run] }, undefined, 2)}\n`;
}
