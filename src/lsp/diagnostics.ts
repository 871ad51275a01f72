import { type CodeAction, CodeActionKind, type Diagnostic, DiagnosticSeverity } from "vscode-languageserver";
import { type Diagnostic as Finding, isError } from "../syntax/diagnostic.ts";
import type { Span } from "../syntax/source.ts";
import type { Analysis } from "./analysis.ts";

/** The document's `fork` that brought in the module where the span is. Modules are numbered in the order of their forks. */
function forkBehind(analysis: Analysis, span: Span): Span {
  const { agents, files } = analysis.checker;
  const forks = agents.filter(({ fork }) => fork);
  const file = files.findLastIndex(({ base }) => base <= span.start);
  return forks.slice(0, file).findLast(({ name }) => analysis.isOwn(name))?.name ?? { start: 0, end: 0 };
}

function published(analysis: Analysis, finding: Finding): Diagnostic {
  const { code, span, message, hint, related = [] } = finding;
  const isOwn = analysis.isOwn(span);
  const { file, line } = analysis.locate(span);
  return {
    range: analysis.range(isOwn ? span : forkBehind(analysis, span)),
    severity: isError(finding) ? DiagnosticSeverity.Error : DiagnosticSeverity.Warning,
    code,
    source: "tardygrada",
    message: `${isOwn ? "" : `in ${file}:${line}: `}${message}${hint ? `\nhint: ${hint}` : ""}`,
    relatedInformation: [...(isOwn ? [] : [{ span, text: message }]), ...related].flatMap((label) => {
      const location = analysis.location(label.span);
      return location ? [{ location, message: label.text }] : [];
    }),
  };
}

export function diagnosticsOf(analysis: Analysis): Diagnostic[] {
  return analysis.diagnostics.map((finding) => published(analysis, finding));
}

export function quickFixes(analysis: Analysis, within: Span): CodeAction[] {
  return analysis.diagnostics.flatMap((finding): CodeAction[] => {
    const { span, replacement } = finding;
    if (replacement === undefined || span.start > within.end || span.end < within.start) return [];
    return [
      {
        title: `Replace with ${replacement}`,
        kind: CodeActionKind.QuickFix,
        isPreferred: true,
        diagnostics: [published(analysis, finding)],
        edit: { changes: { [analysis.uri]: [{ range: analysis.range(span), newText: replacement }] } },
      },
    ];
  });
}
