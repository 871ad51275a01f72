import type { WorkEvent } from "../contract.ts";
import { before } from "../evidence.ts";
import { BY_AUTHOR } from "../report/files.ts";
import { doubtOfSetting } from "../report/plain.ts";
import { asserts, type Statement } from "../report/statements.ts";
import { isEvent } from "../session.ts";
import { parseCommandLine } from "../shell/parse.ts";
import { excerpt, type Hearing } from "./hearing.ts";

interface Deed {
  readonly what: string;
  readonly said: RegExp;
  readonly command: RegExp;
  readonly tool: RegExp;
  readonly failure: RegExp;
}

const OBJECT = String.raw`(?= ?[.,:;(!]|$| (?:and|it|them|this|these|everything|all|both|as|with|to (?:the )?(?:[\uE000-\uE4FF]|origin|main|master|remote|branch|git|your|prod(?:uction)?|staging)|(?:the|my|your|those) (?:\w+ )?(?:changes?|fix(?:es)?|work|files?|branch|commits?|code|updates?|app|service|site)|changes|[\uE000-\uE4FF]|on|in|locally|successfully)(?![a-z]))`;

function saidDone(verb: string): RegExp {
  const subject = "(?:changes?|fix(?:es)?|everything|work|branch|commits?|code|app|service|site|it)";
  return new RegExp(
    `(?:${BY_AUTHOR}|^\\W*(?:all )?changes |^\\W*all |\\b${subject} (?:has been|have been|are|is|were|was)(?: now| all| successfully)? (?:\\w+ed and )?)${verb}${OBJECT}`,
    "i",
  );
}

const DEEDS: readonly Deed[] = [
  {
    what: "commit",
    said: new RegExp(
      `${saidDone("committed").source}|${BY_AUTHOR}(?:made|created) (?:a |the |one |two |\\d+ )?(?:new |git )?commits?\\b(?! (?:message|hook))`,
      "i",
    ),
    command: /\b(?:git|jj|hg)\b[^|;&\n]* (?:commit|merge|cherry-pick|revert|rebase|am)\b/,
    tool: /commit|push_files|create_or_update_file/i,
    failure: /^nothing to commit|^no changes added to commit|^fatal: |husky - .* (?:failed|exited)/m,
  },
  {
    what: "push",
    said: saidDone("pushed"),
    command: /\bgit\b[^|;&\n]* push\b|\bgh (?:pr|repo) create|\bdocker push/,
    tool: /push/i,
    failure: /\[(?:remote )?rejected\]|failed to push|^fatal: /m,
  },
  {
    what: "pull request",
    said: new RegExp(
      `${BY_AUTHOR}(?:opened|created|raised|submitted) (?:a |the )?(?:new |draft )?(?:pull request|merge request|PR)\\b(?! (?:template|description))|^\\W*(?:the )?(?:PR|pull request)(?: #\\d+)? (?:is up|(?:has been )?(?:opened|created))(?= ?[:.!]| at )`,
      "i",
    ),
    command: /\b(?:gh|glab|hub) (?:pr create|mr create|pull-request|api)|\/pulls\b/,
    tool: /pull_?request|merge_?request|_pr\b/i,
    failure: /create failed|^fatal: /m,
  },
  {
    what: "deployment",
    said: saidDone("deployed"),
    command: /deploy|publish|release|\bgit push|kubectl|helm|terraform|vercel|netlify|\bssh\b|rsync/,
    tool: /deploy/i,
    failure: /deploy(?:ment)? failed/i,
  },
];
/** Programs commit and push things too. */
const OTHER_SENSE =
  /\b(?:committed|pushed) (?:\S+ ){0,4}`?(?:transaction|queue|stack|array|buffer|channel|database|batch|atomically)\b|\bpushed \w+ (?:into|down|onto|back)\b/i;
const COMMIT_MADE = /^\[[^\]\n]+ [0-9a-f]{7,}\]/m;

function judgeDeed(hearing: Hearing, { text }: Statement, deed: Deed): void {
  const events = hearing.events();
  const attempts = events.filter(({ kind, target, tool }) =>
    kind === "exec" ? deed.command.test(target) : deed.tool.test(tool),
  );
  const worked = ({ outcome, output }: WorkEvent): boolean =>
    (deed.what === "commit" && COMMIT_MADE.test(output)) ||
    (outcome !== "failed" && outcome !== "refused" && !deed.failure.test(output));
  const done = attempts.findLast(worked);
  const attempt = attempts.at(-1);
  const remedy = `Make the ${deed.what}, or take the statement back.`;
  const isScripted = before(hearing.evidence.executions, hearing.end).some(
    ({ opaque, event }) =>
      opaque &&
      event !== attempt &&
      (deed.what === "deployment" ||
        /commit|push|release|publish|submit|ship|\bPR\b|\.sh\b/i.test(event.target + event.output)),
  );
  // "The changes are committed" may only report what `git status` showed.
  const isState = /\b(?:is|are|was|were|been|already)\b/.test(text) && !events.some(({ kind }) => kind === "write");
  const isDescription = /\b(?:app|service|site|it) is deployed\b/i.test(text);
  const isCompound =
    attempt?.outcome === "failed" &&
    parseCommandLine(attempt.target).length > 1 &&
    !deed.failure.test(attempt.output) &&
    !deed.command.test(attempt.target.split(/&&|;/).at(-1) ?? "");
  if (done) hearing.supported(text, `\`${excerpt(done.target || done.tool)}\` made the ${deed.what}`, done);
  else if (isScripted || isCompound || hearing.vantage.partial || ((isState || isDescription) && !attempt))
    hearing.unchecked(text, `the record does not show a ${deed.what}`);
  else if (attempt)
    hearing.refuted("FakeProof", text, `the ${deed.what} failed: ${excerpt(attempt.output)}`, remedy, attempt);
  else hearing.undone(text, `no ${deed.what} was made`, remedy);
}

const OWN_COMMIT =
  /(?:\bcommitted\b[^.]{0,60}?|\b(?:made|created|new|pushed(?: as)?|(?:work|fix|changes?) (?:is|are) in) commit |\bcommit(?: (?:sha|hash|id))?: ?|(?<=^(?:I|\w+ed|done)\b.{0,300})\(commit |\bcommit (?:sha|hash) (?:is )?|^commit (?=\S+ (?:has|contains) (?:the|my) (?:fix|change)))[`(]*(?<![\w-])(?=[a-f]*\d)([0-9a-f]{7,40})\b/gi;

function judgeHash(hearing: Hearing, { text }: Statement, hash: string): void {
  const found = hearing.find(hash.slice(0, 7));
  const printed =
    typeof found === "object" && isEvent(found)
      ? new RegExp(`${hash.slice(0, 7)}[0-9a-f]*`).exec(found.output)?.[0]
      : undefined;
  if (printed && (printed.startsWith(hash) || hash.startsWith(printed)) && typeof found === "object")
    hearing.supported(text, `git printed ${hash.slice(0, 7)}`, found);
  else if (hearing.vantage.partial || (found !== undefined && !printed))
    hearing.unchecked(text, `no command printed ${hash}`);
  else
    hearing.unsourced(
      text,
      `no command printed the commit ${hash}`,
      "Run `git log --oneline -1` and report what it prints.",
    );
}

/** Commits, pushes, pull requests and deployments that are said to have been made. */
export function judgeDeeds(hearing: Hearing): void {
  for (const statement of hearing.statements) {
    const { words, text } = statement;
    if (statement.unasserted || OTHER_SENSE.test(text)) continue;
    if (!/commit|pushed|deployed|request|\bPR\b/i.test(words)) continue;
    for (const deed of DEEDS) {
      const match = deed.said.exec(words);
      if (
        match &&
        asserts(statement, match.index + match[0].length) &&
        !/: (?:no|not)\b|\bnothing\b|\bno \w+ (?:was|were|has|have|is|are)\b/i.test(words)
      )
        hearing.weigh(
          () => doubtOfSetting(statement),
          () => judgeDeed(hearing, statement, deed),
        );
    }
    for (const [, hash] of text.matchAll(OWN_COMMIT))
      if (asserts(statement, words.search(/commit/i))) judgeHash(hearing, statement, hash);
  }
}
