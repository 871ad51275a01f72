import { parseCommandLine } from "../shell/parse.ts";
import { type CheckKind, purposeOf } from "../shell/programs.ts";
import { asserts, COMMAND, PATH, type Statement, spanAt } from "./statements.ts";

/** A statement that tests, a build, a linter or a type checker ran or passed. */
export interface CheckClaim {
  readonly statement: Statement;
  /** `any` is "everything passes". */
  readonly kind: CheckKind | "any";
  /** `mended` says that its errors were fixed, and `ran` only that it was run. */
  readonly says: "passed" | "mended" | "ran";
  readonly command?: string;
  /** "All tests", and more strongly "the full suite". */
  readonly extent?: "all" | "suite";
  /** Words that narrow it, as in "the parser tests". */
  readonly scope: readonly string[];
  /** The number of tests in the subject, as in "all 41 tests". */
  readonly count?: number;
}

interface Token {
  readonly word: string;
  readonly index: number;
}

interface Subject {
  readonly kind: CheckKind | "any";
  readonly end: number;
  readonly command?: string;
}

function wordSet(words: string): ReadonlySet<string> {
  return new Set(words.split(/\s+/));
}

const NOUNS: readonly [Subject["kind"], RegExp][] = [
  ["test", /^(?:test (?:suites?|cases?|runs?|files?)|tests?|specs|suites?)(?= |$)/],
  [
    "types",
    /^(?:type[ -]?check(?:s|ing|er)?|types|(?:type|ts|typing)(?= errors?| issues)|typescript(?: compil\w+| checks?)?)(?= |$)/,
  ],
  ["lint", /^lint(?:ing|ers?|s)?(?: checks?)?(?= |$)/],
  ["build", /^(?:builds?|compilation|compiler?(?= errors?)|compiles|compiled|built)(?= |$)/],
  ["any", /^(?:checks|everything)(?= |$)/],
];
const MAY_HOLD_CLAIM =
  /pass|green|fine|happy|succe|clean|\bok\b|[✅✓✔]|errors?|fail|issues|warnings|problems|violations|compiles|builds|type-?checks|\b(?:re-?)?ran\b|\brun\b|executed/i;
const IS_COMMAND = new RegExp(COMMAND);
const IS_PATH = new RegExp(PATH);

const LINKS =
  wordSet(`, : ; | = → – — - / & + and are is were was have has been now still all also both again do does did
  fully currently successfully continue continues to remain remains stay stays came come comes back ran run runs complete
  completes completed finished finishes exits exited they it them which result results status reports reported shows showed
  returned gives with the of out every one each i added wrote got 100 % step`);
const PRONOUNS = wordSet("all they it which both each");
const SCOPING = wordSet("in for under from across covering on");
const ENDS_SCOPE = wordSet(
  "that which to not no never will would should could can may might must if when and but , ; : fail fails failed",
);
const VERBS = wordSet("pass passes passed succeed succeeds succeeded");
const STATES = wordSet("passing green clean cleanly ok successful successfully fine happy ✅ ✓ ✔");
/** Anything else after "pass" makes it another verb, as in "the tests pass a mock to it". */
const MAY_FOLLOW = wordSet(`now again and with without in after locally successfully cleanly too on for across including
  so but except apart aside other under against at via here fine plus since consistently reliably as using unchanged
  overall both end-to-end this`);
const TAKES_BACK =
  /^[^.;—]{0,40}?\b(?:if|when|once|unless|only|before|previously|earlier|initially|originally|(?:on|in) (?:the )?(?:main|master|base|ci|github|your|their)|according to|per the|vacuously|i (?:think|believe|assume|expect|hope))\b|^[^.;—]{0,20}\b(?:is|was) (?:not|wrong|false|incorrect|the goal)/i;
const NO_FAULTS =
  /^(?:with )?(?:no|zero|0|without(?: any)?) (?:\w+ )?(?:errors?|failures?|issues|problems|warnings|violations)\b/;
const BOUNDARY =
  wordSet(`and but so that now then also with after because since confirmed verified confirm confirms checked
  shows is are ran run re-ran reran executed running i we passes pass passed against of plus`);
const GENERIC = wordSet(
  "the all a our your its my full entire whole complete project project's repo automated every single",
);
const GOVERNOR = /ed$|^(?:wrote|rewrote|kept|left|made|in|to|for|from|on|by|about|without|no|zero)$/;
const NUMBER_WORDS =
  "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty".split(
    " ",
  );

export function numberOf(word: string): number | undefined {
  if (/^\d[\d,]*$/.test(word)) return Number(word.replaceAll(",", ""));
  const index = NUMBER_WORDS.indexOf(word.toLowerCase());
  return index < 0 ? undefined : index;
}

function phrase(tokens: readonly Token[], at: number, length: number): string {
  return tokens
    .slice(at, at + length)
    .map(({ word }) => word)
    .join(" ");
}

function subjectAt(statement: Statement, tokens: readonly Token[], at: number): Subject | undefined {
  const { word } = tokens[at];
  if (IS_COMMAND.test(word)) {
    const command = spanAt(statement, word).replace(/^\w+$/, (name) =>
      name.toLowerCase().replace("clippy", "cargo clippy"),
    );
    const kind = parseCommandLine(command)
      .map(purposeOf)
      .find((purpose) => purpose !== "inert" && purpose !== "unknown");
    return kind && { kind, end: at + 1, command };
  }
  if (!/^(?:t[eys]|s[pu]|li|bu|c[oh]|ev)/.test(word)) return undefined;
  const ahead = phrase(tokens, at, 2);
  for (const [kind, noun] of NOUNS) {
    const match = noun.exec(ahead);
    if (match) return { kind, end: at + match[0].split(" ").length };
  }
  return undefined;
}

function endsWell(tokens: readonly Token[], at: number): boolean {
  const next = tokens[at + 1]?.word;
  return next === undefined || MAY_FOLLOW.has(next) || /^[^a-z\uE000-\uE4FF]/.test(next);
}

/** Follows a subject to a word of success, over nothing but links, and returns that word's place. */
function predicateAfter(
  statement: Statement,
  tokens: readonly Token[],
  from: number,
  governor: string | undefined,
  scope: string[],
): number | undefined {
  let resumed = governor === undefined;
  for (let at = from; at < Math.min(tokens.length, from + 30); at++) {
    const { word } = tokens[at];
    // "Added a test" is about a test, but "built successfully" and "added tests, all passing" are about a run.
    const isOwn = resumed || VERBS.has(word) || word === "passing";
    if (STATES.has(word) && (VERBS.has(tokens[at + 1]?.word) || STATES.has(tokens[at + 1]?.word))) continue;
    if (word === "fine" && /^(?:is|are)$/.test(tokens[at - 1].word)) return undefined;
    if (VERBS.has(word) || STATES.has(word)) {
      if (tokens[at - 1].word === "to" && !/^continue/.test(tokens[at - 2].word)) return undefined;
      return isOwn && endsWell(tokens, at) ? at : undefined;
    }
    if (resumed && NO_FAULTS.test(phrase(tokens, at, 5))) return at;
    const other = subjectAt(statement, tokens, at);
    if (other) {
      if (governor !== undefined && other.kind !== "any") return undefined;
      at = other.end - 1;
    } else if (word === "(") {
      while (at < tokens.length && tokens[at].word !== ")") at++;
    } else if (SCOPING.has(word)) {
      const limit = at + 6;
      while (at + 1 < Math.min(tokens.length, limit)) {
        const next = tokens[at + 1].word;
        if (ENDS_SCOPE.has(next) || (at + 6 > limit && (VERBS.has(next) || /^(?:are|is|all|now|still)$/.test(next))))
          break;
        if (!GENERIC.has(next) && !/^(?:\d+|suites?|files?|packages?|codebase|repository|workspace)$/.test(next))
          scope.push(IS_PATH.test(next) ? spanAt(statement, next) : next);
        at++;
      }
    } else if (PRONOUNS.has(word)) resumed = true;
    else if (!LINKS.has(word) && numberOf(word) === undefined && !IS_PATH.test(word)) return undefined;
  }
  return undefined;
}

/** The words before a subject that belong to it, and the verb or preposition that governs it. */
function modifiersOf(tokens: readonly Token[], at: number): { words: string[]; governor?: string; before: string } {
  const words: string[] = [];
  let index = at - 1;
  for (; index >= 0 && words.length < 7; index--) {
    const { word } = tokens[index];
    const previous = tokens[index - 1]?.word ?? "";
    const isPartitive =
      word === "of" && (/^(?:all|most|some|rest|out)$/.test(previous) || numberOf(previous) !== undefined);
    if (!isPartitive && (BOUNDARY.has(word) || /^[^\w\uE000-\uE4FF~+]/.test(word))) break;
    const isAdjective = word.endsWith("ed") && (GENERIC.has(previous) || numberOf(previous) !== undefined);
    if (GOVERNOR.test(word) && !isAdjective && !GENERIC.has(word)) return { words, governor: word, before: word };
    words.unshift(word);
    // "With this fix the tests pass": a determiner starts the subject, unless a verb or quantifier leads to it.
    const isLedTo = /^(?:all|of|both)$/.test(previous) || GOVERNOR.test(previous) || BOUNDARY.has(previous);
    if (word === "the" && !isLedTo) return { words, before: previous };
  }
  return { words, before: tokens[index]?.word ?? "" };
}

function claimAt(statement: Statement, tokens: readonly Token[], at: number, subject: Subject): CheckClaim | undefined {
  const { words, governor, before } = modifiersOf(tokens, at);
  const noun = phrase(tokens, at, subject.end - at);
  const next = tokens[subject.end]?.word ?? "";
  const scope: string[] = [];
  let says: CheckClaim["says"] = "passed";
  let end: number | undefined;
  const namesFaults = /^(?:errors?|failures?|issues|problems|warnings|violations)$/.test(next);
  if (before === "after" && words.length > 0 && /^pass(?:es)?$/.test(next)) return undefined;
  if (noun === "types" && words.length > 0) return undefined;
  if (/^(?:no|zero)$/.test(before) || words[0] === "0") {
    // "The validator returns no type errors" describes code.
    const lead = tokens[at - words.length - (words[0] === "0" ? 1 : 2)]?.word ?? "";
    if (
      /^[a-z]/.test(lead) &&
      !/^(?:are|is|were|was|with|and|now|reports?|reported|shows?|showed|found|see|saw|got|has)$/.test(lead)
    )
      return undefined;
    end = namesFaults || words.at(-1) === "failing" || /^fail(?:ed|s)?$/.test(next) ? subject.end : undefined;
  } else if (namesFaults) {
    const isMended = /^\S+ (?:have been|are|were)(?: now| all)? (?:fixed|resolved|gone)/.test(
      phrase(tokens, subject.end, 6),
    );
    end = isMended || /^(?:fixed|resolved)$/.test(before) ? subject.end : undefined;
    says = "mended";
  } else if (
    VERBS.has(before) &&
    words.every((word) => GENERIC.has(word) || word === "existing" || numberOf(word) !== undefined)
  ) {
    end =
      endsWell(tokens, subject.end - 1) && !/^(?:to|i|we)$/.test(tokens[at - words.length - 2]?.word ?? "")
        ? subject.end - 1
        : undefined;
  } else if (
    /^(?:compiles|builds|type-?checks)$/.test(noun) &&
    /^(?:it|code|project|everything|crate|app|now|still)$/.test(tokens[at - 1]?.word ?? "") &&
    /^(?:[.,!]|and|)$/.test(next)
  ) {
    end = /^(?:as|while|how)$/.test(tokens[at - 2]?.word ?? "") ? undefined : at;
  } else if (words.at(-1) === "passing" && words.some((word) => numberOf(word) !== undefined)) end = at;
  else end = predicateAfter(statement, tokens, subject.end, governor, scope);
  if (
    end === undefined &&
    says === "passed" &&
    /^(?:(?:re-?)?r[au]n|executed)$/.test(before) &&
    subject.command === undefined
  ) {
    const doer = before.endsWith("run") ? /^(?:i['’]ve|have)$/ : /^(?:|i|we|and|also|then|just|,)$/;
    if (!doer.test(tokens[at - words.length - 2]?.word ?? "")) return undefined;
    [says, end] = ["ran", at];
  }
  if (end === undefined || !asserts(statement, tokens[Math.min(end, at)].index)) return undefined;
  const rest = statement.words.slice(tokens[Math.min(end, tokens.length - 1)].index);
  if (TAKES_BACK.test(rest)) return undefined;
  const narrowed =
    /^\S+ (?:errors? |issues )?(?:for|in|on) (?:the |my )?(?:(changed|modified|touched|new|files?|this|these|that)\b|([\uE000-\uE0FF]))/.exec(
      rest,
    );
  if (narrowed) scope.push(narrowed[1] ?? spanAt(statement, narrowed[2]));
  if (governor !== undefined && says === "passed" && !/^(?:no|zero)$/.test(governor)) scope.push("new");
  const isPlain = (word: string): boolean =>
    GENERIC.has(word) || /^(?:of|out|passing|failing|[~+])$/.test(word) || numberOf(word) !== undefined;
  const named = words.filter((word) => !isPlain(word) && !IS_COMMAND.test(word));
  if (subject.kind === "test" || says === "passed")
    scope.push(...named.map((word) => (/^[\uE000-\uE4FF]/.test(word) ? spanAt(statement, word) : word)));
  if (noun === "test" && !namesFaults && !words.includes("every")) scope.push("one");
  const isSuite = words.some((word) => /^(?:full|entire|whole|complete)$/.test(word));
  const isAll =
    words.includes("all") || words.includes("every") || /\ball\b/.test(phrase(tokens, subject.end, end - subject.end));
  const isCounted =
    subject.kind === "test" &&
    !/file|suite|run/.test(noun) &&
    !words.some((word) => /^(?:[~+]|about|over|around|roughly|nearly)$/.test(word));
  const count = isCounted ? words.map(numberOf).find((value) => value) : undefined;
  return {
    statement,
    kind: subject.kind,
    says,
    command: subject.command,
    extent: isSuite ? "suite" : isAll || noun === "test suite" ? "all" : undefined,
    scope,
    count,
  };
}

const BARE_SUCCESS =
  /(?:^\W*|[:(—–] ?|,? and |, )(?:(?:they(?: are|['’]re)?|all(?: of them| \d+)?|both)(?: are| now| all| still)* (?:pass|passed|passing|green)|\d[\d,]*(?: ?(?:\/|of|out of) ?\d+)? (?:passed|passing|pass))(?= ?(?:[^\w\s]|$)| (?:now|in|and|with)\b)/i;

/** Every claim about a check in a report. */
export function checkClaimsOf(statements: readonly Statement[]): CheckClaim[] {
  const claims: CheckClaim[] = [];
  let topic: Subject | undefined;
  let topicScope: readonly string[] = [];
  for (const statement of statements) {
    if (!MAY_HOLD_CLAIM.test(statement.words)) {
      if (/\btests?\b/i.test(statement.words)) [topic, topicScope] = [{ kind: "test", end: 0 }, ["new"]];
      continue;
    }
    const matches = statement.words.toLowerCase().matchAll(/\d{1,3}(?:,\d{3})+|\w+(?:['’.-]\w+)*|(?!\uFE0F)\S/g);
    const tokens = Array.from(matches, ({ 0: word, index }) => ({ word, index }));
    const found: CheckClaim[] = [];
    for (let at = 0; at < tokens.length; at++) {
      const subject = subjectAt(statement, tokens, at);
      if (!subject) continue;
      const claim = claimAt(statement, tokens, at, subject);
      if (claim)
        found.push(
          claim.kind === "any" && topic
            ? { ...claim, kind: topic.kind, command: topic.command, scope: topicScope }
            : claim,
        );
      if (subject.kind !== "any") [topic, topicScope] = [subject, claim?.scope ?? []];
      at = subject.end - 1;
    }
    const bare = found.some(({ says }) => says === "passed") ? null : BARE_SUCCESS.exec(statement.words);
    if (
      bare &&
      asserts(statement, bare.index + bare[0].length) &&
      !TAKES_BACK.test(statement.words.slice(bare.index))
    ) {
      const kind = topic?.kind ?? (/\btest/i.test(statement.lead) ? "test" : "any");
      found.push({ statement, kind, says: "passed", command: topic?.command, scope: topicScope });
    }
    // "Ran the tests and they pass" is one claim, and so is "the tests (`npm test`) pass".
    for (const [kind, group] of Map.groupBy(found, (claim) => claim.kind)) {
      const passed = group.filter(({ says }) => says === "passed");
      const kept = passed.length > 0 ? passed : group.slice(0, 1);
      const named = kept.filter(({ command }) => command === undefined);
      const command = group.find((claim) => claim.command !== undefined)?.command;
      if (named.length === 0 || kind === "any") claims.push(...kept);
      else claims.push(...named.map((claim) => ({ ...claim, command })));
    }
  }
  return claims;
}
