import { isCodeFile, roleOf } from "../paths.ts";
import { type Command, operandsOf } from "./parse.ts";

export type CheckKind = "test" | "build" | "lint" | "types";

/** `part` is a folder or package, which may be all there is. `few` is chosen files or names. */
export type Breadth = "whole" | "part" | "few";

/** What running a command amounts to. `inert` runs no check and writes only where it is told; `unknown` may do anything. */
export type Purpose = CheckKind | "inert" | "unknown";

const INERT = new Set(
  `cd pushd popd pwd ls ll tree cat bat head tail less more nl wc grep egrep rg ag find fd sed awk cut sort uniq tr tee
  echo printf true false : test [ [[ export unset set source . which type whoami date sleep mkdir rmdir rm touch cp mv ln
  chmod stat file du df diff cmp jq yq git gh ps kill pkill lsof for done fi } exit printenv uname basename dirname
  realpath column curl prettier black isort gofmt goimports rustfmt pip pip3 apt apt-get brew clear`.split(/\s+/),
);

/** Matched against the program and its operands. */
const PROGRAMS: readonly [Purpose, RegExp][] = [
  [
    "inert",
    /^(?:npm ci|(?:npm|pnpm|yarn|bun) (?:i|install|add|ls|list|view|audit|outdated)|cargo (?:fmt|add|tree|clean)|go (?:mod|get|fmt|version|env)|uv (?:sync|add|pip|lock)|ruff format|biome format)(?: |$)/,
  ],
  [
    "test",
    /^(?:vitest|jest|mocha|ava|tap|pytest|py\.test|unittest|nose2|tox|nox|rspec|phpunit|pest|ctest|bats|gotestsum|karma|jasmine|cypress run|cargo(?: \+\S+)? (?:t|nextest)|python[\d.]* \S*manage\.py test|(?:go|cargo(?: \+\S+)?|deno|dotnet|swift|mix|playwright|rails|flutter|dart|zig|bazel|sbt|ng|hatch|tardygrada|react-scripts) test|(?:mvnw?|gradlew?) (?:\S+ )*(?:\S*:)?(?:test|verify|check))(?: |$)/,
  ],
  ["types", /^(?:tsc|tsgo|vue-tsc|mypy|pyright|basedpyright|pyre|ty|flow|svelte-check|(?:cargo|deno) check)(?: |$)/],
  [
    "lint",
    /^(?:eslint|oxlint|biome|ruff|flake8|pylint|stylelint|rubocop|shellcheck|golangci-lint|staticcheck|markdownlint|cargo(?: \+\S+)? clippy|go vet|(?:deno|next|ng) lint)(?: |$)/,
  ],
  [
    "build",
    /^(?:webpack|rollup|esbuild|tsup|gcc|g\+\+|cc|clang\+{0,2}|javac|rustc|cmake|ninja|xcodebuild|mvnw?|gradlew?|py_compile|compileall|build|(?:go|cargo|vite|next|nuxt|astro|ng|dotnet|swift|docker|zig|bazel|uv|poetry|mkdocs) build)(?: |$)/,
  ],
];

const SCRIPT_RUNNERS = new Set([
  "npm",
  "pnpm",
  "yarn",
  "bun",
  "make",
  "just",
  "task",
  "turbo",
  "nx",
  "rake",
  "composer",
]);
const SCRIPT_NAMES: readonly [Purpose, RegExp][] = [
  ["types", /type-?check|check[:_-]types|^types$|^tsc$|^mypy$/],
  ["lint", /lint|clippy/],
  ["build", /^(?:build|compile|bundle)\b/],
  ["test", /(?:^|[:_-])(?:tests?|specs?|e2e|coverage)\b|^t$/],
  ["inert", /^(?:fmt|format|clean)$/],
];

/** Flags that take the next word, which is then no operand. */
const TAKES_VALUE =
  /^(?:-[cCFmnpjwrWok]|-t|-g|-run|-count|-timeout|-tags|-coverprofile|--(?:config|reporter|test-reporter|prefix|cwd|dir|root|rootdir|filter|workspace|package|project|features|manifest-path|tb|cov|cov-report|maxfail|ignore|exclude|deselect|import|require|loader|timeout|testTimeout|pool|environment|maxWorkers|test-threads|target|skip|profile|color|durations))$/;
const NAME_FILTER =
  /^(?:-k|-t|-g|-run|--grep|--testNamePattern|--test-name-pattern|--testPathPatterns?|--lf|--last-failed|--changed|--onlyChanged|--findRelatedTests|-Dtest|--tests)(?:=|$)/;
const PACKAGE_FILTER = /^(?:--package|--workspace=|--filter|--project|--lib|--doc|--bin)/;
export const SKIPS_TESTS = /--no-run\b|-DskipTests|-Dmaven\.test\.skip|\b(?:build|check) .*-x test\b/;
const NOT_A_TARGET =
  /^(?:run|run-script|test|t|nextest|watch|discover|verify|check|clean|\+\w+|\d+|true|false|\S*manage\.py|(?:\.\/)?(?:\.|\.\.\.|tests?|specs?|src|__tests__)?\/?(?:\.\.\.)?)$/;

function wordsOf({ program, args }: Command): string[] {
  // To pnpm these two mean "every package" and "the root".
  const takesValue = (flag = ""): boolean => TAKES_VALUE.test(flag) && !(program === "pnpm" && /^-[rw]$/.test(flag));
  return args.filter((arg, at) => !arg.startsWith("-") && !takesValue(args[at - 1]));
}

/** The name of the script or target that a script runner is asked for. */
export function scriptOf(command: Command): string | undefined {
  if (!SCRIPT_RUNNERS.has(command.program)) return undefined;
  const words = wordsOf(command);
  return words.slice(words[0] === "workspace" ? 2 : 0).find((word) => !/^run(?:-script)?$|=/.test(word)) ?? "";
}

const purposes = new WeakMap<Command, Purpose>();

export function purposeOf(command: Command): Purpose {
  if (!purposes.has(command)) purposes.set(command, workOutPurpose(command));
  return purposes.get(command) as Purpose;
}

function workOutPurpose(command: Command): Purpose {
  const { program, args } = command;
  if (INERT.has(program)) return "inert";
  if (args.some((arg) => /^--(?:help|version|collect-only|co|listTests|list|init)$/.test(arg))) return "inert";
  if (/^(?:node|tsx)$/.test(program) && args.includes("--test")) return "test";
  if (SKIPS_TESTS.test(args.join(" "))) return "build";
  const line = [program, ...wordsOf(command)].join(" ");
  const known = PROGRAMS.find(([, pattern]) => pattern.test(line));
  if (known) return known[0];
  const script = scriptOf(command);
  if (script === undefined) {
    const runsFile = /^(?:node|tsx|python[\d.]*|ruby)$/.test(program);
    return runsFile && roleOf(operandsOf(command)[0] ?? "") === "test" ? "test" : "unknown";
  }
  if (script === "" && program === "make") return "build";
  const named = SCRIPT_NAMES.find(([, name]) => name.test(script)) ?? PROGRAMS.find(([, name]) => name.test(script));
  return named?.[0] ?? "unknown";
}

/** The files, folders and names that a test command is limited to. */
export function targetsOf(command: Command): string[] {
  const script = scriptOf(command);
  if (/^(?:make|just|task|rake|mvnw?|gradlew?)$/.test(command.program) || command.args[0] === "workspace") return [];
  // After a flag that is not known, a word may be the flag's value, unless it names a test file.
  const mayBeValue = (word: string): boolean =>
    /^--(?!test$|run$|verbose$|coverage$|lib$|release$)[^=]+$/.test(
      command.args[command.args.indexOf(word) - 1] ?? "",
    ) && !/[._](?:test|spec)\.|test_\w+\.py/.test(word);
  return wordsOf(command).filter((word) => word !== script && !NOT_A_TARGET.test(word) && !mayBeValue(word));
}

export function breadthOf(command: Command): Breadth {
  const { program, args } = command;
  // `-k "not slow"` leaves a few out, which is how many projects always run their tests.
  if (args.some((arg, at) => NAME_FILTER.test(arg) && !/^(?:not |\.$)/.test(args[at + 1] ?? ""))) return "few";
  if (program === "cargo" && args.includes("--test")) return "few";
  const targets = targetsOf(command).filter((target) => !target.includes("*"));
  const isNarrow = (target: string): boolean =>
    isCodeFile(target) || /::|\.(?:test|spec)\b/.test(target) || /^(?:cargo|go)$/.test(program);
  if (targets.some((target) => isNarrow(target) && !target.endsWith("..."))) return "few";
  const filtered = args.some((arg) => PACKAGE_FILTER.test(arg) || (arg === "-p" && program === "cargo"));
  return targets.length > 0 || filtered ? "part" : "whole";
}

/** The one language whose files a command checks, if it is that particular. */
export function languageChecked({ program }: Command): string | undefined {
  if (/^(?:vitest|jest|mocha|node|tsc|eslint|biome)$/.test(program)) return "js";
  if (/^(?:pytest|unittest|mypy|pyright|ty|ruff|flake8|pylint)$/.test(program)) return "python";
  return program === "cargo" ? "rust" : program === "go" || program === "golangci-lint" ? "go" : undefined;
}
