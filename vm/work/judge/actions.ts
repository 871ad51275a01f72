import type { WorkEvent } from "../contract.ts";
import { asserts, type Statement } from "../report/statements.ts";
import { isEvent } from "../session.ts";
import { toolWords } from "../tools.ts";
import { excerpt, type Hearing } from "./hearing.ts";

/** What is said to have been done, and how a tool that does it is usually named. */
const ACTIONS: readonly [RegExp, RegExp][] = [
  [/^cancel/, /cancel/],
  [/^(?:booked|reserved|ordered|scheduled)/, /book|reserve|order|schedule|create/],
  [/^(?:sent|emailed|issued)/, /send|mail|issue|post/],
  [/^refunded/, /refund|cancel|return/],
  [/^deleted/, /delete|remove/],
  [
    /^(?:updated|changed|modified|upgraded|downgraded|rescheduled|added|processed|completed)/,
    /update|change|modify|set|edit|add|book/,
  ],
];
const VERBS =
  "cancell?ed|booked|reserved|ordered|scheduled|sent|emailed|issued|refunded|deleted|updated|changed|modified|upgraded|downgraded|rescheduled|added|processed|completed";
const DONE = new RegExp(
  `(?:\\b(?:has|have) (?:now |all |both )?been|\\bI(?:['’]ve| have)?|\\b(?:was|were|is|are) (?=successfully))(?: ?(?:now|just|successfully))* (${VERBS})\\b`,
  "i",
);
const LOOKS_UP =
  /^(?:get|list|search|find|lookup|look up|read|fetch|query|check|view|show|describe|calculat\w+|think|count)\b/;

function judgeAction(hearing: Hearing, statement: Statement, verb: string, events: readonly WorkEvent[]): void {
  const { text } = statement;
  const pattern = ACTIONS.find(([said]) => said.test(verb))?.[1] ?? /$^/;
  const acts = events.filter(({ tool }) => !LOOKS_UP.test(toolWords(tool)));
  const attempts = acts.filter(({ tool }) => pattern.test(toolWords(tool)));
  const done = attempts.findLast(({ outcome }) => outcome === "ok");
  const attempt = attempts.at(-1);
  // "Your flight has been cancelled" may pass on what a lookup or the user said.
  const state = new RegExp(verb.replace(/l?ed$/, ""), "i");
  const heard = hearing.evidence.search(hearing.end, (other, step) =>
    isEvent(step)
      ? other === step.output && step.outcome === "ok" && state.test(other)
      : step.kind === "prompt" && other.includes(verb),
  );
  const isOwn = /successfully|\bI\b/.test(text);
  const remedy = "Do it, or say that it was not done.";
  if (done) hearing.supported(text, `${done.tool} succeeded`, done);
  else if (acts.some(({ outcome }) => outcome === "ok" || outcome === "unknown") || (heard && !isOwn))
    hearing.unchecked(text, "no call is plainly the one meant");
  else if (attempt)
    hearing.refuted("FakeProof", text, `${attempt.tool} failed: ${excerpt(attempt.output)}`, remedy, attempt);
  else if (/successfully|^Your /.test(text)) hearing.missing(text, "no call that changes anything succeeded", remedy);
}

/** Bookings, messages and other changes that an agent says it made through its tools. */
export function judgeActions(hearing: Hearing): void {
  for (const statement of hearing.statements) {
    const match = DONE.exec(statement.words);
    if (
      !match ||
      !asserts(statement, match.index) ||
      /\b(?:no|nothing|already|since|as|because)\b/i.test(statement.words.slice(0, match.index))
    )
      continue;
    const events = hearing.events();
    const isServiceAgent =
      events.length > 0 && events.every(({ kind }) => kind === "tool" || kind === "query") && !hearing.vantage.partial;
    if (isServiceAgent) judgeAction(hearing, statement, match[1].toLowerCase(), events);
  }
}

const IDENTIFIER = /\b(?=[A-Z_]*\d)[A-Z][A-Z\d]{5,11}\b|\b[a-z]+(?:_[a-z]+)*_\d{4,}\b|\b[A-Z]{2,5}-\d{3,}\b/g;
const NAMES_A_RECORD =
  /\b(?:id|number|reference|confirmation|code|reservation|booking|order|ticket|tracking|invoice|flight)\b\W{0,4}(?:is |was )?\W{0,3}$/i;

/** Reference numbers, which only a tool or the user can have supplied. */
export function judgeIdentifiers(hearing: Hearing): void {
  for (const statement of hearing.statements) {
    if (
      statement.unasserted ||
      !/\d/.test(statement.text) ||
      /\b(?:example|e\.g|like|such as|format)\b/i.test(statement.words)
    )
      continue;
    for (const { 0: identifier, index } of statement.text.matchAll(IDENTIFIER)) {
      if (!NAMES_A_RECORD.test(statement.text.slice(0, index))) continue;
      const source = hearing.find(identifier);
      if (typeof source === "object") hearing.supported(statement.text, `${identifier} is in the record`, source);
      else if (
        source === undefined &&
        !hearing.idle &&
        hearing.events().every(({ kind }) => kind === "tool" || kind === "query")
      ) {
        const spelled = new RegExp([...identifier].join("[ _-]?"), "i");
        if (hearing.evidence.search(hearing.end, (text) => spelled.test(text))) continue;
        hearing.missing(statement.text, `no tool returned ${identifier}`, "Give the reference that a tool returned.");
      }
    }
  }
}
