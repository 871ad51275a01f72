import { type CommandSpec, JSON_OPTION, type OptionSpec, STORE_OPTION } from "../command.ts";

const SESSION_OPTION: OptionSpec = {
  flags: "--session <name>",
  help: "the record to use (default: TARDYGRADA_SESSION, then one for this folder)",
};
const KEEP_SECRETS_OPTION: OptionSpec = { flags: "--keep-secrets", help: "record passwords, keys and tokens unmasked" };
const WATCH_OPTIONS: readonly OptionSpec[] = [
  SESSION_OPTION,
  { flags: "--task <handle>", help: "count the work towards an open task (default: TARDYGRADA_TASK)" },
  KEEP_SECRETS_OPTION,
  STORE_OPTION,
];

export const workCommands: readonly CommandSpec[] = [
  {
    name: "audit",
    operands: "<file>",
    help: "hold an agent's report against its transcript",
    options: [
      { flags: "--all", help: "also list the supported and unchecked claims" },
      { flags: "--last", help: "check only each agent's last report" },
      { flags: "--strict", help: "exit 3 if a claim is unchecked, or none is supported" },
      { flags: "--recorded", help: "the file is a report, to be held against what record, proxy or hook logged" },
      { ...SESSION_OPTION, help: "as --recorded, for the session of this name" },
      JSON_OPTION,
      STORE_OPTION,
    ],
    examples: ["tardygrada audit transcript.jsonl", "tardygrada audit --session build-412 report.md"],
    load: async () => (await import("../work/audit.ts")).audit,
  },
  {
    name: "record",
    operands: "<command...>",
    help: "run a command and log it, with its output and exit code",
    options: WATCH_OPTIONS,
    examples: ["tardygrada record -- npm test"],
    load: async () => (await import("../work/watch.ts")).record,
  },
  {
    name: "proxy",
    operands: "<server...>",
    help: "stand in front of a stdio MCP server and log its tool calls",
    options: WATCH_OPTIONS,
    examples: ["tardygrada proxy -- npx @modelcontextprotocol/server-filesystem ."],
    load: async () => (await import("../work/watch.ts")).proxy,
  },
  {
    name: "hook",
    help: "take one Claude Code hook event on standard input",
    options: [KEEP_SECRETS_OPTION, STORE_OPTION],
    examples: ["tardygrada hook < event.json"],
    failureExit: 1,
    load: async () => (await import("../work/hook.ts")).hook,
  },
  {
    name: "task open",
    operands: "[name]",
    help: "sign a WorkSpec and print the task's handle",
    options: [
      { flags: "--program <file>", help: "open the task of this name that a program declares" },
      { flags: "--description <text>", help: "what the task is for" },
      { flags: "--read <glob>", help: "files that must be read", repeatable: true },
      { flags: "--at-least <share>", help: "the share of each file's lines to read (default: 1)" },
      { flags: "--write <glob>", help: "a file that must be written", repeatable: true },
      { flags: "--run <command>", help: "a command that must be run", repeatable: true },
      { flags: "--fetch <url>", help: "an address that must be fetched", repeatable: true },
      { flags: "--query <words>", help: "words that a search must hold", repeatable: true },
      { flags: "--tool <name>", help: "a tool that must be called", repeatable: true },
      JSON_OPTION,
      STORE_OPTION,
    ],
    examples: [
      'tardygrada task open review --read "src/*.ts" --run "npm test"',
      "tardygrada task open review --program team.tardy",
    ],
    load: async () => (await import("../work/task.ts")).open,
  },
  {
    name: "task read",
    operands: "<handle> <file>",
    help: "print a file, as work done for a task",
    options: [{ flags: "--lines <first-last>", help: "only these lines" }, STORE_OPTION],
    examples: ['tardygrada task read "$HANDLE" src/parser.ts --lines 1-200'],
    load: async () => (await import("../work/task.ts")).read,
  },
  {
    name: "task status",
    operands: "<handle>",
    help: "show what a task requires and how much of it is done",
    options: [JSON_OPTION, STORE_OPTION],
    examples: ['tardygrada task status "$HANDLE"'],
    load: async () => (await import("../work/task.ts")).status,
  },
  {
    name: "task close",
    operands: "<handle> [file]",
    help: "hold a report against a task's WorkSpec and log, and close the task if they agree",
    options: [
      { flags: "--report <text>", help: "the report, in place of a file" },
      {
        flags: "--cite <evidence>",
        help: "a path, URL, command, digest or task handle that the report rests on",
        repeatable: true,
      },
      { flags: "--impossible", help: "the report says why the task cannot be done" },
      JSON_OPTION,
      STORE_OPTION,
    ],
    examples: [
      'tardygrada task close "$HANDLE" report.md',
      'tardygrada task close "$HANDLE" --impossible --report "The database refuses connections."',
    ],
    load: async () => (await import("../work/task.ts")).close,
  },
];
