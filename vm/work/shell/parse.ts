import { Refusal } from "../../refusal.ts";
import { baseName } from "../paths.ts";

/** One program and its arguments, with launchers such as `npx` and `uv run` taken off. */
export interface Command {
  readonly program: string;
  readonly args: readonly string[];
  /** Files that its output is sent to. */
  readonly redirects: readonly string[];
  /** What joins it to the next command: `&&`, `||`, `|`, `&`, `;` or nothing. */
  readonly joiner: string;
}

const HEREDOC = /<<-?\s*(["']?)(\w+)\1([^\n]{0,500})\n[\s\S]*?(?:\n\s*\2(?=\n|\)|$)|$)/g;
const TOKEN =
  /#[^\n]*|\d?>&[\d-]|&>>?|\d?>>?|<+|&&|\|\||\|&?|[;&\n()]|(?:"(?:[^"\\]|\\[\s\S])*"|'[^']*'|\\[\s\S]|[^\s"'\\|&;<>()])+/g;
const KEYWORDS = new Set(["if", "then", "else", "elif", "while", "until", "do", "!", "{", "time", "exec", "command"]);
const LAUNCHERS = new Set(["sudo", "env", "nice", "nohup", "npx", "bunx", "uvx", "xvfb-run", "cross-env", "timeout"]);
const TWO_WORD_LAUNCHER =
  /^(?:(?:uv|poetry|pipenv|pdm|hatch|pipx|conda|coverage|rye) run|(?:pnpm|npm|yarn|bundle|mise) (?:exec|dlx)|(?:python[\d.]*|py) -m|tardygrada record)$/;
const LAUNCHER_VALUE =
  /^(?:--with|--extra|--group|--project|--directory|--python|--package|--task|--session|--store|-n|-p|-u)$/;
const MAX_NESTING = 3;
const MAX_LENGTH = 100_000;
const MAX_COMMANDS = 200;
/** Stands for what lies past a limit, which may do anything. */
const UNREAD: Command = { program: "…", args: [], redirects: [], joiner: "" };

function unquote(word: string): string {
  return word.replace(/"((?:[^"\\]|\\[\s\S])*)"|'([^']*)'|\\\n/g, (_, double?: string, single?: string) =>
    double === undefined ? (single ?? "") : double.replace(/\\(["\\$`])/g, "$1"),
  );
}

function withoutLaunchers(words: readonly string[]): string[] {
  let at = 0;
  while (at < words.length) {
    const name = baseName(words[at]);
    if (KEYWORDS.has(name) || /^\w+=/.test(words[at])) {
      at++;
      continue;
    }
    const width = LAUNCHERS.has(name) ? 1 : TWO_WORD_LAUNCHER.test(`${name} ${words[at + 1]}`) ? 2 : 0;
    if (width === 0) break;
    at += width;
    while (/^-|^\d+[smh]?$/.test(words[at] ?? "")) at += LAUNCHER_VALUE.test(words[at]) ? 2 : 1;
  }
  return words.slice(at);
}

/** Splits a command line into its commands. Nothing is run or expanded, and no input is an error. */
export function parseCommandLine(line: string, depth = 0): Command[] {
  const commands: Command[] = [];
  let words: string[] = [];
  let redirects: string[] = [];
  let pending = "";
  const finish = (joiner: string): void => {
    const [first, ...args] = withoutLaunchers(words);
    if (first !== undefined) {
      const program = baseName(first).replace(/\.exe$|@[\w.]+$/, "");
      const script = /^(?:ba|z|da)?sh$/.test(program) ? args.findIndex((arg) => /^-[a-z]*c$/.test(arg)) + 1 : 0;
      const inner = script > 0 && depth < MAX_NESTING ? parseCommandLine(args[script] ?? "", depth + 1) : [];
      const last = inner.pop() ?? { program, args, redirects: [] };
      commands.push(...inner, { ...last, redirects: [...last.redirects, ...redirects], joiner });
    }
    words = [];
    redirects = [];
  };
  const bare = line.includes("<<") ? line.replace(HEREDOC, "$3") : line;
  for (const [token] of bare.slice(0, MAX_LENGTH).matchAll(TOKEN)) {
    if (commands.length >= MAX_COMMANDS) return [...commands, UNREAD];
    if (/^#|^\d?>&/.test(token)) continue;
    if (/^(?:[\d&]?>|<)/.test(token)) pending = token;
    else if (/^[|&;\n()]/.test(token)) finish(/^[\n()]/.test(token) ? ";" : token.replace("|&", "|"));
    else {
      const word = unquote(token);
      if (pending === "" && word !== "") words.push(word);
      else if (pending.includes(">") && !word.startsWith("/dev/")) redirects.push(word);
      pending = "";
    }
  }
  finish("");
  return bare.length > MAX_LENGTH ? [...commands, UNREAD] : commands;
}

/** The command line that an argument list stands for. */
export function commandLineOf(argv: readonly string[]): string {
  return argv.map((arg) => (/^[\w@%+=:,./-]+$/.test(arg) ? arg : `'${arg.replaceAll("'", `'"'"'`)}'`)).join(" ");
}

export function operandsOf(command: Command): string[] {
  return command.args.filter((arg) => !arg.startsWith("-"));
}

/** The argument list of one command that is to run with no shell. */
export function splitWords(line: string): string[] {
  const tokens = line.trim().match(TOKEN) ?? [];
  const operator = tokens.find((token) => /^(?:[|&;\n()<#]|\d?>)/.test(token));
  if (operator !== undefined || tokens.length === 0) {
    throw new Refusal(
      `give one command with its arguments: no shell is used${operator ? `, so \`${operator}\` cannot be` : ""}`,
      1,
    );
  }
  return tokens.map(unquote);
}
