import { Command, Option } from "commander";
import type { CommandSpec, Options } from "./command.ts";

/** What the executable offers: every command, or those of one compiled program. */
export interface CommandSet {
  readonly name: string;
  readonly summary: string;
  readonly commands: readonly CommandSpec[];
  /** Ends the top-level help. */
  readonly epilogue: string;
}

export interface Invocation {
  readonly spec: CommandSpec;
  readonly operands: string[];
  readonly options: Options;
}

/** The commands whose name begins with the first argument, or all when none does. */
function commandsFor(commands: readonly CommandSpec[], args: readonly string[]): readonly CommandSpec[] {
  const named = commands.filter((spec) => spec.name.split(" ")[0] === args[0]);
  return named.length > 0 ? named : commands;
}

/** Throws a `CommanderError` once it has printed help or a usage error. */
export function parseArguments(set: CommandSet, args: readonly string[]): Invocation {
  let invocation: Invocation | undefined;
  const root = new Command(set.name)
    .description(set.summary)
    .option("-V, --version", "print the version")
    .enablePositionalOptions()
    .exitOverride()
    .configureHelp({ subcommandTerm: (command) => command.name() })
    .addHelpText("after", set.epilogue);
  const commands = commandsFor(set.commands, args);
  for (const spec of commands) {
    const command = declare(root, spec, set.commands);
    command.action(() => {
      refuseEmptyValues(command);
      invocation = { spec, operands: command.args, options: command.opts() };
    });
  }
  root.parse(withBareFlagsFilled(commands, args), { from: "user" });
  return invocation ?? root.help({ error: true });
}

/** An unset shell variable leaves an empty value. As a path it would mean the working directory, or the default store. */
function refuseEmptyValues(command: Command): void {
  for (const option of command.options.filter(({ flags }) => flags.includes("<"))) {
    const values: unknown[] = [command.getOptionValue(option.attributeName())].flat();
    if (values.includes("")) command.error(`error: option '${option.flags}' was given an empty value`);
  }
}

/** The arguments that are ours: those before any `--`. */
export function ownArguments(args: readonly string[]): readonly string[] {
  return args.includes("--") ? args.slice(0, args.indexOf("--")) : args;
}

/** A flag such as `--allow-run[=names]` takes a value only after `=`, so that alone it does not swallow an operand. */
function withBareFlagsFilled(commands: readonly CommandSpec[], args: readonly string[]): string[] {
  const bare = commands.flatMap(({ options = [] }) => options.flatMap(({ flags }) => flags.split("[=").slice(0, -1)));
  const own = ownArguments(args).length;
  return args.map((arg, index) => (index < own && bare.includes(arg) ? `${arg}=*` : arg));
}

function declare(root: Command, spec: CommandSpec, all: readonly CommandSpec[]): Command {
  const [first, second] = spec.name.split(" ");
  let command = root.commands.find((known) => known.name() === first) ?? root.command(first, { hidden: spec.hidden });
  if (second) {
    const siblings = all.filter(({ name }) => name.startsWith(`${first} `)).map(({ name }) => name.split(" ")[1]);
    if (!command.description()) command.summary(siblings.join(", "));
    command = command.command(second, { hidden: spec.hidden });
  }
  command.description(spec.help).showHelpAfterError(`Run "${root.name()} ${spec.name} --help" for usage and examples.`);
  if (spec.operands) command.arguments(spec.operands);
  // The flags that follow a wrapped command are that command's, with or without `--`.
  if (/^[<[](command|server|words)\.\.\.[>\]]$/.test(spec.operands ?? "") && !second) command.passThroughOptions();
  for (const { flags, help, repeatable, choices } of spec.options ?? []) {
    const option = new Option(flags.replace(/\[=(.*)\]/, " <$1>"), help);
    option.flags = flags;
    if (choices) option.choices(choices);
    if (repeatable) option.default([], "none").argParser((value: string, earlier: string[]) => [...earlier, value]);
    command.addOption(option);
  }
  const examples = spec.examples.map((example) => `  ${example}`).join("\n");
  return examples ? command.addHelpText("after", `\nExamples:\n${examples}`) : command;
}
