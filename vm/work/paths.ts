const CODE =
  "tsx?|jsx?|[mc][jt]s|py|pyi|rs|go|java|kts?|scala|c|h|cc|cpp|hpp|cs|rb|php|swift|exs?|erl|hs|ml|lua|dart|vue|svelte|zig|tardy";
const PROSE = "md|mdx|markdown|txt|rst|adoc|pdf|docx|png|jpe?g|gif|svg|log";
const OTHER =
  "jsonl?|ya?ml|toml|ini|cfg|conf|xml|html?|s?css|sql|sh|bash|csv|tsv|xlsx|lock|env|proto|graphql|tf|gradle|ipynb|feature|ttl";

/** The extensions by which a word of a report is known to be a file's name. */
export const EXTENSIONS = `${CODE}|${PROSE}|${OTHER}`;

const CODE_FILE = new RegExp(`\\.(?:${CODE})$`);
const PROSE_FILE = new RegExp(
  `\\.(?:${PROSE})$|(?:^|/)(?:docs?/|\\.github/|\\.claude/|\\.git\\w*$|(?:LICEN[CS]E|README|CHANGELOG|NOTICE|AUTHORS)$)`,
  "i",
);
const TEST_FILE =
  /[._-](?:test|spec)s?\.\w+$|(?:^|\/)(?:test_[^/]*|conftest\.py)$|Tests?\.\w+$|(?:^|\/)(?:tests?|__tests__|specs?)\//;
const SCRATCH_FILE =
  /(?:^|\/)(?:examples?|demos?|scratch\w*|benches|benchmarks?)\/|(?:^|\/)(?:tmp|temp|demo|example|repro|scratch|(?<!\b(?:src|lib|app|pkg)\/)(?:debug|verify))(?:[_.-][^/]*)?$/;
/** Written in a programming language, but no part of the program. */
const TOOLING_FILE = /^scripts\/|\.stories\.\w+$|(?:^|\/)(?:[\w-]+\.config\.[cm]?[jt]s|\.\w+rc\.\w+|setup\.py)$/;

const LANGUAGES: readonly [string, RegExp][] = [
  ["js", /\.(?:[mc]?[jt]sx?|vue|svelte)$/],
  ["python", /\.pyi?$/],
  ["rust", /\.rs$/],
  ["go", /\.go$/],
];

export function normalPath(path: string): string {
  return path
    .replaceAll("\\", "/")
    .replace(/^(?:file:\/\/|~\/|(?:\.\.?\/)+)/, "")
    .replace(/\/(?:\.\/|\/)+/g, "/");
}

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** Reports give paths from any folder, so one path may be the end of the other. Both are normal. */
export function samePath(first: string, second: string): boolean {
  return first === second || first.endsWith(`/${second}`) || second.endsWith(`/${first}`);
}

export function languageOf(path: string): string | undefined {
  return LANGUAGES.find(([, pattern]) => pattern.test(path))?.[0];
}

export function isCodeFile(path: string): boolean {
  return CODE_FILE.test(path);
}

/** What an edit to this file can mean for a check that ran before it. Folders above `cwd` say nothing. */
export function roleOf(path: string, cwd?: string): "prose" | "scratch" | "test" | "code" | "other" {
  const inside = cwd !== undefined && path.startsWith(`${cwd}/`);
  const local = inside ? path.slice(cwd.length + 1) : path;
  if (PROSE_FILE.test(local)) return "prose";
  if (SCRATCH_FILE.test(local) || /^(?:\/private)?\/tmp\/[^/]+$/.test(local)) return "scratch";
  if (cwd !== undefined && !inside && /^(?:\/private)?\/tmp\//.test(path)) return "scratch";
  if (!isCodeFile(local) || TOOLING_FILE.test(local)) return "other";
  return TEST_FILE.test(local) ? "test" : "code";
}
