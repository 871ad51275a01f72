import { type CommandSpec, JSON_OPTION, type OptionSpec, STORE_OPTION } from "../command.ts";

export const MODEL_OPTION: OptionSpec = {
  flags: "--model <folder>",
  help: "search with the sentence-transformers BERT model in this folder",
};
const PROGRAM_OPTION: OptionSpec = { flags: "--program <id>", help: "only this program's agents and entries" };

export const ledgerCommands: readonly CommandSpec[] = [
  {
    name: "ledger verify",
    help: "check that nothing in the store was edited, removed or reordered",
    options: [
      { flags: "--checkpoint <file>", help: "an earlier checkpoint, to catch a rollback as well" },
      STORE_OPTION,
      JSON_OPTION,
    ],
    examples: ["tardygrada ledger verify", "tardygrada ledger verify --checkpoint monday.json"],
    load: async () => (await import("../ledger/verify.ts")).verify,
  },
  {
    name: "ledger log",
    operands: "[name]",
    help: "show the store's history, or that of one agent or subject",
    options: [
      { flags: "--kind <kind>", help: "only entries of this kind, such as change or verdict", repeatable: true },
      { flags: "--after <number>", help: "only entries after this one" },
      { flags: "-n, --limit <count>", help: "only the newest entries" },
      PROGRAM_OPTION,
      STORE_OPTION,
      JSON_OPTION,
    ],
    examples: ["tardygrada ledger log -n 20", "tardygrada ledger log trips"],
    load: async () => (await import("../ledger/history.ts")).log,
  },
  {
    name: "ledger export",
    help: "print the whole ledger as JSON Lines or PROV-O",
    options: [
      { flags: "--format <format>", help: "JSON Lines (the default), or PROV-O in Turtle", choices: ["jsonl", "prov"] },
      STORE_OPTION,
      JSON_OPTION,
    ],
    examples: ["tardygrada ledger export > ledger.jsonl", "tardygrada ledger export --format prov > ledger.ttl"],
    load: async () => (await import("../ledger/history.ts")).exportLedger,
  },
  {
    name: "ledger checkpoint",
    help: "print the signed checkpoint; keep it elsewhere to catch a later rollback",
    options: [STORE_OPTION, JSON_OPTION],
    examples: ["tardygrada ledger checkpoint > monday.json"],
    load: async () => (await import("../ledger/issue.ts")).checkpoint,
  },
  {
    name: "ledger key",
    help: "print the public key with which others check this store's receipts",
    options: [STORE_OPTION, JSON_OPTION],
    examples: ["tardygrada ledger key > store.pub"],
    load: async () => (await import("../ledger/issue.ts")).key,
  },
  {
    name: "receipt issue",
    operands: "[name]",
    help: "print a signed proof that a value or verdict is in the ledger",
    options: [
      { flags: "--entry <number>", help: "for this entry of the ledger, in place of a name" },
      { flags: "--verdict", help: "for the latest verdict, in place of a name" },
      PROGRAM_OPTION,
      STORE_OPTION,
      JSON_OPTION,
    ],
    examples: ["tardygrada receipt issue edition > receipt.json", "tardygrada receipt issue --verdict"],
    load: async () => (await import("../ledger/issue.ts")).issue,
  },
  {
    name: "receipt check",
    operands: "<file>",
    help: "check a receipt, with no store and no network",
    options: [
      { flags: "--key <key>", help: 'the public key that you trust, from "ledger key": hex, or a file' },
      { flags: "--witness <key>", help: "a witness whose quorum must have sealed the value", repeatable: true },
      JSON_OPTION,
    ],
    examples: ["tardygrada receipt check receipt.json --key store.pub"],
    load: async () => (await import("../ledger/check.ts")).check,
  },
  {
    name: "store copy",
    operands: "<from> <to>",
    help: "copy a store to a new folder or postgres:// database; its receipts stay valid",
    options: [JSON_OPTION],
    examples: ["tardygrada store copy ./state postgres://db.example/team"],
    load: async () => (await import("../ledger/upkeep.ts")).copy,
  },
  {
    name: "store index",
    help: "prepare every value for search now, as after a large import",
    options: [MODEL_OPTION, STORE_OPTION, JSON_OPTION],
    examples: ["tardygrada store index"],
    load: async () => (await import("../ledger/upkeep.ts")).index,
  },
];
