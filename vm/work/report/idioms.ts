import { baseName } from "../paths.ts";
import type { CheckClaim, Reach } from "./checks.ts";
import { type Subject, TAKES_BACK } from "./clauses.ts";
import { asserts, CODE, PATH, type Statement, spanAt } from "./statements.ts";

const BARE_SUCCESS =
  /(?:^\W*|[:;(—–|] ?|,? and |, )(?:(?:they(?: are|['’]re)?|all(?: of them| \d+)?|both)(?: are| now| all| still)* (?:pass|passed|passing|green)|\d[\d,]*(?: ?(?:\/|of|out of) ?\d+)? (?:passed|passing|pass))(?= ?(?:[^\w\s]|$)| (?:now|in|and|with)\b)/i;

const THE_TESTS = String.raw`the (?:existing |full |whole |unit )?(?:tests|test suite)(?= ?[.,;!]|$| and\b)`;
/** Ways of saying that the tests passed in which they are no subject. */
const IDIOMS = new RegExp(
  [
    "none of the (?:existing )?tests (?:fail|failed|broke|are failing)\\b",
    `(?:verified|confirmed|validated)\\b[^.;:]{0,40}? (?:with|against|by running) ${THE_TESTS}`,
    `no regressions\\b.{0,30} running ${THE_TESTS}`,
    "no failures in the test (?:run|suite)\\b",
    "test.{0,20}\\b100% pass rate",
    "tests confirm (?:it|this): all pass",
    "tested\\b.{0,30}\\b(\\d+)/\\1\\b",
    "tested\\b[^.;:]{0,20} (?:with|against) the (?:full|whole) suite and (?:saw|got) no failures",
    "built and tested successfully",
    "back to a (?:fully )?(?:passing|green) (?:test )?suite",
    "all (?:packages|crates) pass(?= ?[.,;!]|$)",
  ]
    .map((idiom) => `\\b${idiom}`)
    .join("|"),
  "i",
);

/** The same of some tests: those that had failed, or one that is named. */
const SOME_PASS = new RegExp(
  String.raw`(?:\btests? that (?:was|were) failing(?: before| earlier)?|^\W*(${CODE}|${PATH})) (?:is |are )?(?:now |all )*pass(?:es|ing)?(?= ?[.,;!]|$| now| again)`,
  "i",
);

function reachOf({ 0: matched, index }: RegExpExecArray): Reach {
  return [index + matched.length - 1, index + matched.length - 1];
}

/** The success that a statement reports without naming its subject, as in "41 passed". */
export function bareClaim(
  statement: Statement,
  topic: Subject | undefined,
  topicScope: readonly string[],
): CheckClaim | undefined {
  const { words, lead } = statement;
  const some = SOME_PASS.exec(words);
  const name = some?.[1] && spanAt(statement, some[1]);
  if (some && /^test_|^Test|[._](?:test|spec)\./.test(baseName(name ?? "test_")) && asserts(statement, some.index))
    return { statement, reach: reachOf(some), kind: "test", says: "passed", scope: [name ?? "those"] };
  const idiom = IDIOMS.exec(words);
  const match = idiom ?? BARE_SUCCESS.exec(words);
  if (
    !match ||
    !asserts(statement, match.index + (idiom ? 0 : match[0].length)) ||
    TAKES_BACK.test(words.slice(match.index))
  )
    return undefined;
  const reach = reachOf(match);
  if (idiom) return { statement, reach, kind: "test", says: "passed", scope: [] };
  const kind = topic?.kind ?? (/\btest/i.test(lead) ? "test" : "any");
  // A table's row is about what its first cell names.
  const row =
    /^([^|]+)\|/
      .exec(statement.text)?.[1]
      .toLowerCase()
      .match(/[\w./-]+/g) ?? [];
  const named = row.filter((word) => !/^(?:total|all|tests?|overall)$/.test(word));
  return { statement, reach, kind, says: "passed", command: topic?.command, scope: [...topicScope, ...named] };
}
