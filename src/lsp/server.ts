import {
  CodeActionKind,
  createConnection,
  type TextDocumentIdentifier,
  type TextDocumentPositionParams,
  TextDocumentSyncKind,
  TextDocuments,
} from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import { messageOf } from "../../vm/refusal.ts";
import { format } from "../format/format.ts";
import { VERSION } from "../host/version.ts";
import { Analysis } from "./analysis.ts";
import { completionsAt } from "./completion.ts";
import { diagnosticsOf, quickFixes } from "./diagnostics.ts";
import { definitionAt, hoverAt, usesAt } from "./navigation.ts";
import { outlineOf } from "./outline.ts";

/** Keystrokes that come faster than this are checked together. */
const PAUSE_MS = 60;

/** Never resolves: the library ends the process when the editor says so or goes away. */
export function serveLanguage(): Promise<number> {
  const connection = createConnection(process.stdin, process.stdout);
  const documents = new TextDocuments(TextDocument);
  const analyses = new Map<string, Promise<Analysis>>();
  const timers = new Map<string, NodeJS.Timeout>();

  const analysisOf = (document: TextDocument): Promise<Analysis> => {
    const { uri } = document;
    if (!analyses.has(uri)) analyses.set(uri, Analysis.of(uri, document.getText()));
    return analyses.get(uri) as Promise<Analysis>;
  };
  const answer = async <T>(
    { uri }: TextDocumentIdentifier,
    respond: (analysis: Analysis, document: TextDocument) => T | undefined,
  ): Promise<T | null> => {
    const document = documents.get(uri);
    return (document && respond(await analysisOf(document), document)) ?? null;
  };
  const answerAt = <T>(
    { textDocument, position }: TextDocumentPositionParams,
    respond: (analysis: Analysis, offset: number) => T | undefined,
  ): Promise<T | null> => answer(textDocument, (analysis, document) => respond(analysis, document.offsetAt(position)));

  const publish = async (document: TextDocument): Promise<void> => {
    const { uri, version } = document;
    const diagnostics = diagnosticsOf(await analysisOf(document));
    if (documents.get(uri)?.version === version) await connection.sendDiagnostics({ uri, version, diagnostics });
  };
  const forget = (uri: string): void => {
    analyses.delete(uri);
    clearTimeout(timers.get(uri));
    timers.delete(uri);
  };
  const checkSoon = (document: TextDocument): void => {
    forget(document.uri);
    const check = (): Promise<void> => publish(document).catch((error) => connection.console.error(messageOf(error)));
    timers.set(document.uri, setTimeout(check, PAUSE_MS));
  };
  documents.onDidChangeContent(({ document }) => checkSoon(document));
  // Any open document may fork the one that was saved.
  documents.onDidSave(() => documents.all().forEach(checkSoon));
  documents.onDidClose(({ document: { uri } }) => {
    forget(uri);
    connection.sendDiagnostics({ uri, diagnostics: [] });
  });

  connection.onInitialize(() => ({
    serverInfo: { name: "tardygrada", version: VERSION },
    capabilities: {
      textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
      hoverProvider: true,
      definitionProvider: true,
      referencesProvider: true,
      completionProvider: { triggerCharacters: [".", "@"] },
      codeActionProvider: { codeActionKinds: [CodeActionKind.QuickFix] },
      documentFormattingProvider: true,
      documentSymbolProvider: true,
    },
  }));
  connection.onHover((params) => answerAt(params, hoverAt));
  connection.onDefinition((params) => answerAt(params, definitionAt));
  connection.onReferences((params) =>
    answerAt(params, (analysis, offset) => usesAt(analysis, offset, params.context.includeDeclaration)),
  );
  connection.onDocumentSymbol(({ textDocument }) => answer(textDocument, outlineOf));
  connection.onCodeAction(({ textDocument, range }) =>
    answer(textDocument, (analysis, document) =>
      quickFixes(analysis, { start: document.offsetAt(range.start), end: document.offsetAt(range.end) }),
    ),
  );
  connection.onCompletion(({ textDocument: { uri }, position }) => {
    const document = documents.get(uri);
    if (!document) return null;
    return completionsAt(uri, document.getText(), document.offsetAt(position), (start) => ({
      start: document.positionAt(start),
      end: position,
    }));
  });
  connection.onDocumentFormatting(({ textDocument: { uri } }) => {
    const document = documents.get(uri);
    if (!document) return null;
    const text = document.getText();
    const newText = format({ name: uri, text, base: 0 });
    if (typeof newText !== "string" || newText === text) return [];
    return [{ range: { start: document.positionAt(0), end: document.positionAt(text.length) }, newText }];
  });

  documents.listen(connection);
  connection.listen();
  return new Promise(() => {});
}
