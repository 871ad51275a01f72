import { type CommandSpec, JSON_OPTION, STORE_OPTION } from "../command.ts";

export const consensusCommands: readonly CommandSpec[] = [
  {
    name: "witness",
    help: "run one replica that votes on @sovereign values, with its own key and store",
    options: [
      { flags: "--listen <host:port>", help: "where to listen (default: 127.0.0.1:7411; port 0 takes a free one)" },
      {
        flags: "--proposer <key>",
        help: "vote only for the store with this public key; needed beyond loopback",
        repeatable: true,
      },
      {
        flags: "--store <place>",
        help: "where its key and votes live (default: witness-PORT inside the usual store folder)",
      },
      JSON_OPTION,
    ],
    examples: ["tardygrada witness --listen 127.0.0.1:7411 --store witness-1"],
    load: async () => (await import("../consensus/witness.ts")).witness,
  },
  {
    name: "blame",
    operands: "[files...]",
    help: "name each replica that signed two values for one slot, from receipts or from the store",
    options: [STORE_OPTION, JSON_OPTION],
    examples: ["tardygrada blame", "tardygrada blame mine.receipt.json yours.receipt.json --json"],
    load: async () => (await import("../consensus/blame.ts")).blame,
  },
  {
    name: "mine",
    operands: "[program]",
    help: "propose the invariants and message orders that have always held, and flag what broke one",
    options: [
      { flags: "--follow", help: "keep watching, and flag each new breach as it happens" },
      { flags: "--min-support <count>", help: "how often a rule must have held (default: 10)" },
      STORE_OPTION,
      JSON_OPTION,
    ],
    examples: ["tardygrada mine", "tardygrada mine shop.tardy --follow"],
    load: async () => (await import("../consensus/mine.ts")).mine,
  },
];
