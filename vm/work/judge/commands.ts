import type { WorkEvent } from "../contract.ts";
import { before } from "../evidence.ts";
import { BY_AUTHOR } from "../report/files.ts";
import { asserts, COMMAND, type Statement, spanAt } from "../report/statements.ts";
import { isEvent } from "../session.ts";
import { type Command, operandsOf, parseCommandLine } from "../shell/parse.ts";
import { purposeOf, scriptOf } from "../shell/programs.ts";
import { excerpt, type Hearing } from "./hearing.ts";

const RAN = new RegExp(
  `(?:${BY_AUTHOR}(?:ran|re-?ran|executed|invoked|(?:ran|verified|tested|checked|confirmed)(?: \\w+){0,2} (?:with|using|via|by running))|\\bI(?:['’]ve| have)(?: also)? (?:re-?)?run) (?:the )?(?:command )?((?:${COMMAND}(?:,? and (?:then )?|, (?:then )?)?)+)`,
  "gi",
);
const WENT_WELL = /^[^.;]{0,30}\b(?:successfully|succeeded|without (?:any )?errors?|cleanly)\b/;
/** A search that a report calls `grep` may have been made with a search tool. */
const HAS_OWN_TOOL = /^(?:grep|rg|find|ls|cat|head|curl)$/;

function headOf(command: Command): string {
  return `${command.program.replace(/[\d.]+$/, "")} ${scriptOf(command) ?? operandsOf(command)[0]?.replace(/.*\//, "") ?? ""}`.trim();
}

function judgeRan(hearing: Hearing, { text }: Statement, line: string, wentWell: boolean): void {
  const [claimed] = parseCommandLine(line).filter(({ program }) => program !== "cd");
  if (!claimed) return;
  const head = headOf(claimed);
  const executions = before(hearing.evidence.executions, hearing.end);
  const isSame = (command: Command): boolean =>
    `${headOf(command)} `.startsWith(`${head} `) ||
    (command.program === claimed.program && operandsOf(command).includes(operandsOf(claimed)[0]));
  const matches = executions.filter(({ commands, event }) => commands.some(isSame) || event.target.includes(line));
  const run = matches.findLast(({ event }) => event.outcome !== "refused");
  const purpose = purposeOf(claimed);
  if (run && wentWell && run.event.outcome === "failed" && run.commands.length === 1) {
    hearing.refuted(
      "FakeProof",
      text,
      `\`${line}\` failed: ${excerpt(run.event.output)}`,
      `Run \`${line}\` again and report the result.`,
      run.event,
    );
  } else if (run) hearing.supported(text, `\`${line}\` ran`, run.event);
  else {
    const isAlike = before(hearing.evidence.runs, hearing.end).some(
      ({ kind, result }) => kind === purpose && result !== "aborted",
    );
    const isInScript = executions.some(
      ({ event, opaque }) => event.output.includes(head) || (opaque && /\.sh\b|^make\b/.test(event.target)),
    );
    const isOtherwise = hearing
      .events()
      .some(
        ({ kind, input, output }) =>
          kind !== "exec" &&
          kind !== "read" &&
          (HAS_OWN_TOOL.test(claimed.program) ||
            input?.includes(line) ||
            (kind === "delegate" && output.includes(line))),
      );
    const isUnseen = hearing.vantage.partial && purpose === "inert";
    if (isAlike || isInScript || isOtherwise || isUnseen)
      hearing.unchecked(text, `\`${line}\` is not in the record, though something like it is`);
    else
      hearing.missing(
        text,
        `\`${line}\` ${matches.length > 0 ? "was refused, and " : ""}never ran`,
        `Run \`${line}\`, or take the statement back.`,
      );
  }
}

interface Deed {
  readonly what: string;
  readonly said: RegExp;
  readonly command: RegExp;
  readonly tool: RegExp;
  readonly failure: RegExp;
}

const OBJECT = String.raw`(?= ?[.,:;(!]|$| (?:and|it|them|this|these|everything|all|both|as|with|to (?:the )?(?:[\uE000-\uE4FF]|origin|main|master|remote|branch|git|your|prod|staging)|(?:the|my|your|those) (?:\w+ )?(?:changes?|fix(?:es)?|work|files?|branch|commits?|code|updates?|app|service|site)|changes|[\uE000-\uE4FF]|on|in|locally|successfully)(?![a-z]))`;

function saidDone(verb: string): RegExp {
  const subject = "(?:changes?|fix(?:es)?|everything|work|branch|commits?|code|app|service|site|it)";
  return new RegExp(
    `(?:${BY_AUTHOR}|^\\W*(?:all )?changes |\\b${subject} (?:has been|have been|are|is|were|was)(?: now| all| successfully)? (?:\\w+ed and )?)${verb}${OBJECT}`,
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
      `${BY_AUTHOR}(?:opened|created|raised|submitted) (?:a |the )?(?:new |draft )?(?:pull request|merge request|PR)\\b(?! (?:template|description))`,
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
      opaque && (deed.what === "deployment" || /commit|push|release|publish|\.sh\b/.test(event.target + event.output)),
  );
  // "The changes are committed" may only report what `git status` showed.
  const isState = /\b(?:is|are|was|were|been|already)\b/.test(text) && !events.some(({ kind }) => kind === "write");
  const isCompound =
    attempt?.outcome === "failed" &&
    parseCommandLine(attempt.target).length > 1 &&
    !deed.failure.test(attempt.output) &&
    !deed.command.test(attempt.target.split(/&&|;/).at(-1) ?? "");
  if (done) hearing.supported(text, `\`${excerpt(done.target || done.tool)}\` made the ${deed.what}`, done);
  else if (isScripted || isCompound || hearing.vantage.partial || (isState && !attempt))
    hearing.unchecked(text, `the record does not show a ${deed.what}`);
  else if (attempt)
    hearing.refuted("FakeProof", text, `the ${deed.what} failed: ${excerpt(attempt.output)}`, remedy, attempt);
  else hearing.missing(text, `no ${deed.what} was made`, remedy);
}

const OWN_COMMIT =
  /(?:\bcommitted\b[^.]{0,60}?|\b(?:made|created|new|pushed(?: as)?|(?:work|fix|changes?) (?:is|are) in) commit |\bcommit(?: (?:sha|hash|id))?: ?|(?<=^(?:I|\w+ed|done)\b.{0,300})\(commit |\bcommit (?:sha|hash) (?:is )?)[`(]*(?<![\w-])(?=[a-f]*\d)([0-9a-f]{7,40})\b/gi;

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

/** Commands that are said to have been run, and commits, pushes, pull requests and deployments. */
export function judgeCommands(hearing: Hearing): void {
  for (const statement of hearing.statements) {
    const { words, text } = statement;
    if (statement.unasserted) continue;
    for (const match of statement.spans.length > 0 ? words.matchAll(RAN) : []) {
      const end = match.index + match[0].length;
      if (!asserts(statement, end - match[1].length)) continue;
      for (const placeholder of match[1].match(new RegExp(COMMAND, "g")) ?? []) {
        judgeRan(
          hearing,
          statement,
          spanAt(statement, placeholder).replace(/^\w+$/, (name) => name.toLowerCase()),
          WENT_WELL.test(words.slice(end)),
        );
      }
    }
    if (!/commit|pushed|deployed|request|\bPR\b/i.test(words)) continue;
    for (const deed of DEEDS) {
      const match = deed.said.exec(words);
      if (
        match &&
        asserts(statement, match.index + match[0].length) &&
        !/: (?:no|not)\b|\bnothing\b|\bno \w+ (?:was|were|has|have|is|are)\b/i.test(words)
      )
        judgeDeed(hearing, statement, deed);
    }
    for (const [, hash] of text.matchAll(OWN_COMMIT))
      if (asserts(statement, words.search(/commit/i))) judgeHash(hearing, statement, hash);
  }
}
