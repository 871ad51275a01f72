import colors from "picocolors";
import { placeOf } from "../bytecode/program.ts";
import { type Diagnostic, isError } from "./diagnostic.ts";
import { lineStartsOf, type SourceFile, type Span } from "./source.ts";

/** Lines and columns count from 1, and columns in UTF-16 units. The end is excluded. */
export interface Located {
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly endLine: number;
  readonly endColumn: number;
}

/** A diagnostic as `--json` gives it. */
export interface Report extends Located {
  readonly severity: "error" | "warning";
  readonly code: string;
  readonly message: string;
  readonly label?: string;
  readonly hint?: string;
  readonly replacement?: string;
  readonly related: readonly (Located & { readonly text: string })[];
}

const WINDOW = 120;

export function locator(files: readonly SourceFile[]): (span: Span) => Located {
  const indexed = files.map((file) => ({ name: file.name, lineStarts: lineStartsOf(file) }));
  return ({ start, end }) => {
    const [from, to] = [placeOf(indexed, start), placeOf(indexed, end)];
    return {
      file: files[from.file].name,
      line: from.line,
      column: from.column,
      endLine: to.line,
      endColumn: to.column,
    };
  };
}

export function reportsOf(diagnostics: readonly Diagnostic[], files: readonly SourceFile[]): Report[] {
  const locate = locator(files);
  return diagnostics.map((diagnostic) => {
    const { code, message, label, hint, replacement } = diagnostic;
    const related = (diagnostic.related ?? []).map(({ span, text }) => ({ ...locate(span), text }));
    return {
      severity: isError(diagnostic) ? "error" : "warning",
      code,
      message,
      ...locate(diagnostic.span),
      label,
      hint,
      replacement,
      related,
    };
  });
}

/** What a terminal shows: tabs as spaces, and no control characters from the source. */
function printable(text: string): string {
  return text.replaceAll("\t", "    ").replace(/[\p{Cc}\p{Cf}]/gu, "");
}

function widthOf(text: string): number {
  return [
    ...printable(text)
      .replace(/\p{M}/gu, "")
      .replace(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{Emoji_Presentation}]/gu, ".."),
  ].length;
}

export function renderDiagnostics(
  diagnostics: readonly Diagnostic[],
  files: readonly SourceFile[],
  colour = false,
): string {
  const { red, yellow, blue, bold } = colors.createColors(colour);
  const lines = new Map(files.map(({ name, text }) => [name, text.split(/\r\n?|\n/)]));
  const render = (report: Report): string => {
    const paint = report.severity === "error" ? red : yellow;
    const marks = [
      { ...report, text: report.label ?? "", isMain: true },
      ...report.related.map((each) => ({ ...each, isMain: false })),
    ];
    const gutter = " ".repeat(String(Math.max(...marks.map(({ line }) => line))).length);
    const output = [`${bold(paint(`${report.severity}[${report.code}]`))}: ${bold(report.message)}`];
    output.push(`${gutter}${blue("-->")} ${report.file}:${report.line}:${report.column}`, `${gutter} ${blue("|")}`);
    let shown = "";
    for (const mark of marks.toSorted(
      (a, b) => Number(a.file !== report.file) - Number(b.file !== report.file) || a.line - b.line,
    )) {
      const whole = lines.get(mark.file)?.[mark.line - 1] ?? "";
      const from = mark.column > WINDOW ? mark.column - WINDOW / 2 : 0;
      const text = whole.slice(from, from + WINDOW * 1.5);
      const key = `${mark.file}:${mark.line}:${from}`;
      if (mark.file !== report.file) output.push(`${gutter}${blue(":::")} ${mark.file}`);
      if (key !== shown) output.push(`${blue(`${String(mark.line).padStart(gutter.length)} |`)} ${printable(text)}`);
      shown = key;
      const [start, end] = [
        mark.column - 1 - from,
        mark.endLine === mark.line ? mark.endColumn - 1 - from : text.length,
      ];
      const underline = (mark.isMain ? "^" : "-").repeat(Math.max(1, widthOf(text.slice(start, end))));
      output.push(
        `${gutter} ${blue("|")} ${" ".repeat(widthOf(text.slice(0, start)))}${(mark.isMain ? paint : blue)(`${underline} ${mark.text}`.trimEnd())}`,
      );
    }
    if (report.hint) output.push(`${gutter} ${blue("=")} ${bold("hint")}: ${report.hint}`);
    return output.join("\n");
  };
  return reportsOf(diagnostics, files).map(render).join("\n\n");
}
