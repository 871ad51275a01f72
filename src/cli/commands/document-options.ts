import type { OptionSpec } from "../command.ts";

/** The options of `verify` that concern documents. */
export const DOCUMENT_OPTIONS: readonly OptionSpec[] = [
  { flags: "--doc <file>", help: "check a Markdown or text document, and any named after it; - is standard input" },
  { flags: "--strict", help: "with --doc: also fail unless every statement is grounded" },
  { flags: "--html <file>", help: "with --doc: write a page that shows each verdict and proof" },
  { flags: "--junit <file>", help: "with --doc: write a JUnit XML report; - is standard output" },
  { flags: "--sarif <file>", help: "with --doc: write a SARIF 2.1.0 report; - is standard output" },
  { flags: "--receipts <folder>", help: "with --doc: write a signed receipt of each proof and each document" },
];

/** Whether any of them was given. */
export function concernsDocument(options: Readonly<Record<string, unknown>>): boolean {
  return DOCUMENT_OPTIONS.some(({ flags }) => options[flags.split(" ")[0].slice(2)] !== undefined);
}
