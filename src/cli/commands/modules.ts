import { type CommandSpec, JSON_OPTION, STORE_OPTION } from "../command.ts";
import { FORK_OPTIONS } from "./launch-options.ts";

export const modulesCommands: readonly CommandSpec[] = [
  {
    name: "fork",
    operands: "<program>",
    help: "fetch and verify a program's forks, and pin them in tardygrada.lock",
    options: [{ flags: "--update", help: "take what each fork names now, and pin that" }, ...FORK_OPTIONS, JSON_OPTION],
    examples: [
      "tardygrada fork app.tardy --registry https://modules.example.org",
      "tardygrada fork app.tardy --update",
    ],
    load: async () => (await import("../modules/fork.ts")).fork,
  },
  {
    name: "publish",
    operands: "[module]",
    help: "test a module, sign it with your store's key, and add it to a registry",
    options: [
      { flags: "--name <name>", help: "its name (default: from tardygrada.json, then its file or folder)" },
      { flags: "--as-version <version>", help: "its version (default: from tardygrada.json)" },
      ...FORK_OPTIONS,
      STORE_OPTION,
      JSON_OPTION,
    ],
    examples: [
      "tardygrada publish units --registry ../registry",
      "tardygrada publish units.tardy --as-version 1.0.0 --registry git@example.org:team/registry.git",
    ],
    load: async () => (await import("../modules/publish.ts")).publish,
  },
];
