import { Refusal } from "../../../vm/refusal.ts";
import { type CommandSpec, EXIT, type Handler } from "../command.ts";
import { COMMANDS } from "../table.ts";

// Each script asks the executable for candidates, and offers files when there are none.
const SCRIPTS: Record<string, string> = {
  bash: `_tardygrada() {
  local IFS=$'\\n'
  COMPREPLY=($("$1" complete-words -- "\${COMP_WORDS[@]:1:COMP_CWORD-1}" "$2." 2>/dev/null))
}
complete -o default -F _tardygrada tardygrada`,
  zsh: `#compdef tardygrada
_tardygrada() {
  local -a found
  found=(\${(f)"$(\${words[1]} complete-words -- "\${(@)words[2,CURRENT-1]}" "$PREFIX." 2>/dev/null)"})
  if (( \${#found} )); then compadd -- $found; else _files; fi
}
compdef _tardygrada tardygrada`,
  fish: `function __tardygrada_words
  tardygrada complete-words -- (commandline -opc)[2..] (commandline -ct). 2>/dev/null
end
complete -c tardygrada -n 'count (__tardygrada_words) >/dev/null' -f -a '(__tardygrada_words)'`,
  powershell: `Register-ArgumentCompleter -Native -CommandName tardygrada -ScriptBlock {
  param($word, $ast, $cursor)
  $before = @($ast.CommandElements | Select-Object -Skip 1 | Where-Object { $_.Extent.EndOffset -lt $cursor } | ForEach-Object { "$_" })
  tardygrada complete-words '--' @before "$word."
}`,
};

export const completion: Handler = async ([shell]) => {
  if (!Object.hasOwn(SCRIPTS, shell)) {
    throw new Refusal(`there is no completion for "${shell}": choose ${Object.keys(SCRIPTS).join(", ")}`);
  }
  console.log(SCRIPTS[shell]);
  return EXIT.yes;
};

/** The last word is the one being typed, with a dot after it: some shells drop an empty argument. */
export const completeWords: Handler = async (words) => {
  const typed = (words.at(-1) ?? ".").slice(0, -1);
  const offered = candidates(COMMANDS, words.slice(0, -1), typed).filter((word) => word.startsWith(typed));
  for (const word of new Set(offered)) console.log(word);
  return EXIT.yes;
};

function candidates(commands: readonly CommandSpec[], before: readonly string[], typed: string): string[] {
  const named = commands.filter((spec) => !spec.hidden).map((spec) => ({ spec, words: spec.name.split(" ") }));
  const agreeing = named.filter(({ words }) => words.every((word, index) => (before[index] ?? word) === word));
  const next = agreeing.flatMap(({ words }) => words.slice(before.length, before.length + 1));
  const chosen = agreeing.findLast(({ words }) => words.length <= before.length)?.spec;
  if (!chosen) return typed.startsWith("-") ? ["--help", ...(before.length === 0 ? ["--version"] : [])] : next;
  if (before.includes("--")) return [];
  const options = (chosen.options ?? []).map((option) => ({ ...option, long: /--[\w-]+/.exec(option.flags)?.[0] }));
  const pending = options.find(
    ({ flags }) => flags.includes("<") && flags.split(/[ ,]+/).includes(before.at(-1) ?? ""),
  );
  if (pending) return [...(pending.choices ?? [])];
  if (typed.startsWith("-")) return [...options.flatMap(({ long }) => long ?? []), "--help"];
  return chosen.name === "completion" ? Object.keys(SCRIPTS) : next;
}
