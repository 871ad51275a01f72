import { type CommandSpec, JSON_OPTION } from "../command.ts";
import { FORK_OPTIONS } from "./launch-options.ts";

/** The launch flags that do not concern a store. */
const STORELESS_OPTIONS = [...FORK_OPTIONS, { flags: "--interpret", help: "keep every function in the interpreter" }];

export const toolingCommands: readonly CommandSpec[] = [
  {
    name: "test",
    operands: "[paths...]",
    help: "run the test blocks in files or folders (default: this folder), each on fresh state",
    options: [
      { flags: "--filter <text>", help: "run only the tests whose agent and name contain this" },
      { flags: "--forks", help: "also run the tests of forked modules" },
      { flags: "--junit <file>", help: "write a JUnit XML report; - is standard output" },
      JSON_OPTION,
      ...STORELESS_OPTIONS,
    ],
    examples: ["tardygrada test", "tardygrada test release.tardy --allow-run=git --junit report.xml"],
    load: async () => (await import("../tooling/test.ts")).test,
  },
  {
    name: "fmt",
    operands: "[paths...]",
    help: "format files or folders in place (default: this folder); - goes from standard input to output",
    options: [{ flags: "--check", help: "change nothing, and exit with 1 if a file would change" }, JSON_OPTION],
    examples: ["tardygrada fmt guide.tardy", "tardygrada fmt --check ."],
    load: async () => (await import("../tooling/fmt.ts")).fmt,
  },
  {
    name: "repl",
    operands: "[program]",
    help: "try declarations and expressions, alone or inside a program; nothing is stored",
    options: [JSON_OPTION, ...STORELESS_OPTIONS],
    examples: ["tardygrada repl guide.tardy", "echo '6 * 7' | tardygrada repl"],
    load: async () => (await import("../tooling/repl.ts")).repl,
  },
  {
    name: "lsp",
    help: "run the language server on standard input and output, for an editor",
    options: [{ flags: "--stdio", help: "accepted, since editors pass it" }],
    examples: ["tardygrada lsp"],
    load: async () => (await import("../../lsp/server.ts")).serveLanguage,
  },
];
