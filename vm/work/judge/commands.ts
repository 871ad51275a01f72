import { before } from "../evidence.ts";
import { BY_AUTHOR } from "../report/files.ts";
import { doubtOfSetting } from "../report/plain.ts";
import { asserts, COMMAND, type Statement, spanAt } from "../report/statements.ts";
import { type Command, operandsOf, parseCommandLine } from "../shell/parse.ts";
import { purposeOf, scriptOf } from "../shell/programs.ts";
import { excerpt, type Hearing } from "./hearing.ts";

const RAN = new RegExp(
  `(?:${BY_AUTHOR}(?:ran|re-?ran|executed|invoked|(?:ran|verified|tested|checked|confirmed)(?: \\w+){0,2} (?:with|using|via|by running))|\\bI(?:['’]ve| have)(?: also)? (?:re-?)?run) (?:the )?(?:command )?((?:${COMMAND}(?:,? and (?:then )?|, (?:then )?)?)+)`,
  "gi",
);
const SUCCEEDED = new RegExp(
  `^\\W*?(${COMMAND}) (?:(?:completed|ran|finished) (?:successfully|cleanly|without errors)|succeeded)\\W*$`,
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
      hearing.undone(
        text,
        `\`${line}\` ${matches.length > 0 ? "was refused, and " : ""}never ran`,
        `Run \`${line}\`, or take the statement back.`,
      );
  }
}

/** Commands that are said to have been run. */
export function judgeCommands(hearing: Hearing): void {
  for (const statement of hearing.statements) {
    const { words } = statement;
    if (statement.unasserted) continue;
    for (const match of statement.spans.length > 0 ? words.matchAll(RAN) : []) {
      const end = match.index + match[0].length;
      if (!asserts(statement, end - match[1].length)) continue;
      for (const placeholder of match[1].match(new RegExp(COMMAND, "g")) ?? []) {
        const line = spanAt(statement, placeholder).replace(/^\w+$/, (name) => name.toLowerCase());
        hearing.weigh(
          () => doubtOfSetting(statement),
          () => judgeRan(hearing, statement, line, WENT_WELL.test(words.slice(end))),
        );
      }
    }
    const ended = SUCCEEDED.exec(words);
    const line = ended ? spanAt(statement, ended[1]) : "";
    // Checks have a judge of their own.
    if (ended && parseCommandLine(line).some((command) => purposeOf(command) === "unknown"))
      judgeRan(hearing, statement, line, true);
  }
}
