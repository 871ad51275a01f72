import { Command, CommanderError, Option } from "commander";
import { messageOf, Refusal } from "../../vm/refusal.ts";
import { EXIT } from "./command.ts";
import { COMMANDS } from "./table.ts";

const root = new Command("tardygrada").exitOverride();
for (const spec of COMMANDS) {
  let command = root;
  for (const word of spec.name.split(" ")) {
    command = command.commands.find((known) => known.name() === word) ?? command.command(word);
  }
  command.description(spec.help);
  if (spec.operands) command.arguments(spec.operands);
  for (const { flags, help, repeatable, choices } of spec.options ?? []) {
    const option = new Option(flags, help);
    if (choices) option.choices(choices);
    if (repeatable) option.default([]).argParser((value: string, earlier: string[]) => [...earlier, value]);
    command.addOption(option);
  }
  command.action(async () => {
    process.exitCode = await (await spec.load())(command.args, command.opts());
  });
}
root.parseAsync().catch((error: unknown) => {
  if (!(error instanceof CommanderError)) console.error(error instanceof Refusal ? messageOf(error) : error);
  process.exitCode = error instanceof Refusal ? error.exitCode : EXIT.cannotRun;
});
