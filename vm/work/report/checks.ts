import type { CheckKind } from "../shell/programs.ts";
import {
  endsWell,
  GENERIC,
  IS_COMMAND,
  modifiersOf,
  numberOf,
  phrase,
  predicateAfter,
  type Subject,
  subjectAt,
  TAKES_BACK,
  type Token,
  tokensOf,
  VERBS,
} from "./clauses.ts";
import { bareClaim } from "./idioms.ts";
import { asserts, type Statement, spanAt } from "./statements.ts";

/** Where a claim's first and last words stand among its statement's. */
export type Reach = readonly [first: number, last: number];

/** A statement that tests, a build, a linter or a type checker ran or passed. */
export interface CheckClaim {
  readonly statement: Statement;
  readonly reach: Reach;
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
  /** It rests on a word such as "clean" or a bare tick, which can also praise the code or say that it exists. */
  readonly loose?: "word" | "tick";
}

const MAY_HOLD_CLAIM =
  /pass|green|fine|happy|satisfied|regressions|succe|clean|\bok\b|[✅✓✔]|errors?|fail|issues|warnings|problems|violations|compiles|builds|type-?checks|\b(?:re-?)?ran\b|\brun(?:ning)?\b|executed|verified|confirmed|validated|broke/i;
const BY_HAND =
  /^(?!.*\b(?:and|also|plus) (?:I )?\w+ed\b).*\btest(?:s|ed)\b[^.;,]{0,40}\b(?:(?:with|using|via) `?curl|by hand|manually|in the browser)\b/i;
const BUILDABLE =
  /^(?:|[^a-z].*|it|code|project|everything|crate|app|application|package|site|library|binary|image|workspace|module|repo|typescript|now|still|and|also|all)$/;

const EVERYWHERE =
  /\b(?:across|in|for) (?:all|every|both|the (?:whole|entire)) (?:\d+ )?(?:packages?|crates?|workspaces?|(?:mono)?repo)\b/i;

function loosenessOf(word: string): CheckClaim["loose"] {
  return /^[✅✓✔]$/.test(word) ? "tick" : /^(?:clean|ok|fine)$/.test(word) ? "word" : undefined;
}

function claimAt(statement: Statement, tokens: readonly Token[], at: number, subject: Subject): CheckClaim | undefined {
  const { words, governor, before } = modifiersOf(tokens, at);
  const noun = phrase(tokens, at, subject.end - at);
  const next = tokens[subject.end]?.word ?? "";
  const scope: string[] = [];
  let says: CheckClaim["says"] = "passed";
  let end: number | undefined;
  const namesFaults = /^(?:errors?|failures?|issues|problems|warnings|violations)$/.test(next);
  const opener = tokens[at - words.length - 2]?.word ?? "";
  if (before === "after" && words.length > 0 && /^(?:pass(?:es)?|have|has)$/.test(next)) return undefined;
  // "From Build OK to Build succeeded" gives labels.
  if (/^(?:from|to)$/.test(before) && words.length === 0) return undefined;
  if (before === "but" && opener === "all") return undefined;
  if (/^(?:built|builds|compile[sd])$/.test(noun) && !BUILDABLE.test(tokens[at - 1]?.word ?? "")) return undefined;
  if (noun === "types" && words.length > 0) return undefined;
  if (/^(?:no|zero)$/.test(before) || words[0] === "0") {
    end =
      namesFaults || words.at(-1) === "failing" || /^(?:are )?fail(?:ed|s|ing)?\b/.test(phrase(tokens, subject.end, 2))
        ? subject.end
        : undefined;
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
  else if (
    /^[✅✓✔]$/.test(before) &&
    words.length <= 1 &&
    governor === undefined &&
    /^(?:\( \d.*|)$/.test(phrase(tokens, subject.end, 2))
  )
    end = at - words.length - 1;
  else end = predicateAfter(statement, tokens, subject.end, governor, scope);
  if (
    end === undefined &&
    says === "passed" &&
    /^(?:(?:re-?)?r[au]n|executed)$/.test(before) &&
    subject.command === undefined
  ) {
    const doer = before.endsWith("run") ? /^(?:i['’]ve|have)$/ : /^(?:|i|we|and|also|then|just|successfully|,)$/;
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
  if (noun === "test" && !namesFaults && !words.includes("every") && !words.includes("1")) scope.push("one");
  // "The two tests" and "these 5 tests" point at some that were spoken of.
  if (/^(?:the|these|those)$/.test(words[0] ?? "") && numberOf(words[1] ?? "") !== undefined && !/^all$/.test(next))
    scope.push("those");
  const isSuite =
    words.some((word) => /^(?:full|entire|whole|complete)$/.test(word)) || EVERYWHERE.test(statement.words);
  const isAll =
    words.includes("all") || words.includes("every") || /\ball\b/.test(phrase(tokens, subject.end, end - subject.end));
  const isCounted =
    subject.kind === "test" &&
    !/file|suite|run|^test$/.test(noun) &&
    before !== "#" &&
    !words.some((word) => /^(?:[~+]|about|over|around|roughly|nearly)$/.test(word));
  const count = isCounted
    ? words.map((word, index) => (index === 0 || isPlain(words[index - 1]) ? numberOf(word) : undefined)).find(Boolean)
    : undefined;
  return {
    statement,
    reach: [tokens[at].index, tokens[Math.min(Math.max(at, end), tokens.length - 1)].index],
    kind: subject.kind,
    says,
    command: subject.command,
    extent: isSuite ? "suite" : isAll || noun === "test suite" ? "all" : undefined,
    scope,
    count,
    loose: /pass|\d/i.test(statement.words) ? undefined : loosenessOf(tokens[end]?.word ?? ""),
  };
}

/** Every claim about a check in a report. */
export function checkClaimsOf(statements: readonly Statement[]): CheckClaim[] {
  const claims: CheckClaim[] = [];
  let topic: Subject | undefined;
  let topicScope: readonly string[] = [];
  for (const statement of statements) {
    if (!MAY_HOLD_CLAIM.test(statement.words)) {
      if (/\btests?\b/i.test(statement.words))
        [topic, topicScope] = [
          { kind: "test", end: 0 },
          /\b(?:added|wrote|new|created|updated)\b/i.test(statement.words) ? ["new"] : [],
        ];
      continue;
    }
    if (BY_HAND.test(statement.text)) continue;
    const tokens = tokensOf(statement);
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
      if (subject.kind !== "any")
        [topic, topicScope] = [subject, claim?.scope ?? (tokens[at - 1]?.word === "new" ? ["new"] : [])];
      at = subject.end - 1;
    }
    const bare = found.some(({ says }) => says === "passed") ? undefined : bareClaim(statement, topic, topicScope);
    if (bare) found.push(bare);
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
