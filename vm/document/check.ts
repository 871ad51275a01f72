import { createHash } from "node:crypto";
import { Refusal } from "../refusal.ts";
import { calculate } from "../verify/arithmetic.ts";
import { LIMITS, type Verdict, type VerifyRequest } from "../verify/contract.ts";
import type { Dictionary } from "../verify/english/dictionary.ts";
import { blocksOf } from "./blocks.ts";
import { conflictsIn } from "./compare/conflicts.ts";
import { type CheckedStatement, type Conflict, DOCUMENT_LIMITS, type DocumentReport, type Format } from "./contract.ts";
import { isUnproved } from "./presentation.ts";
import { pathOf } from "./sections.ts";
import { type Statement, statementsOf } from "./statements.ts";

export interface DocumentRequest {
  readonly file: string;
  readonly text: string;
  readonly format: Format;
  /** False leaves out the wording that the graph supports. */
  readonly advise?: boolean;
}

export interface DocumentServices {
  readonly dictionary: Dictionary;
  readonly hasGraph: boolean;
  verify(request: VerifyRequest): Promise<Verdict>;
}

const IN_FLIGHT = 128;
const LOOK_BACK = 6;
const PRONOUN = /\b(?:[Ii]ts?|[Hh]e|[Ss]he|[Tt]hey|[Hh]is|[Hh]er|[Tt]heir|him|them)\b|\bthere\W*$/;
/** "The river" and "the capital" lean on an earlier sentence, while "the capital of France" does not. */
const DESCRIPTION = /^(?:The|This) \p{Ll}+(?:['’]s)? (?!of\b|\p{Lu})/u;
const SUPPOSES = /^(?:suppose|imagine|assume|pretend|let['’]s (?:say|suppose|assume|imagine))\b/i;
const OTHER_TIME =
  /\b(?:1\d|20)\d\d\b|\b(?:before|previous\w*|propos\w+|option|scenario|forecast|if|suppose|assum\w+|says|said|claimed|according)\b/i;

function leansBack(claim: string): boolean {
  return PRONOUN.test(claim) || DESCRIPTION.test(claim);
}

/** The sentences before a statement, back to one that names its own subject, or else its heading. */
function contextOf(statements: readonly Statement[], index: number): string | undefined {
  const { claim, section, entry } = statements[index];
  if (entry || !leansBack(claim)) return undefined;
  const before: string[] = [];
  let room = LIMITS.characters;
  const add = (text: string): void => {
    room -= text.length + 2;
    if (room >= 0) before.unshift(text.replace(/[.!:;]*$/, "."));
  };
  for (let at = index - 1; at >= 0; at--) {
    const earlier = statements[at];
    if (earlier.section !== section) break;
    if (earlier.skipped || earlier.entry) return before.join(" ") || undefined;
    const opensWithName = !leansBack(earlier.claim.split(" ", 4).join(" "));
    // In a long run of "It ...", the sentence that gave the name matters more than those between.
    if (index - at <= LOOK_BACK || opensWithName) add(earlier.claim);
    if (opensWithName || index - at > 10 * LOOK_BACK) return before.join(" ");
  }
  if (section.kind !== "general" && section.title) add(section.title);
  return before.join(" ") || undefined;
}

/** Why the graph's answer would not be a fair one, if its place in the document narrows a statement. */
function narrowing(statement: Statement, { verdict }: Verdict, isSupposed: boolean): string | undefined {
  if (isSupposed) return "its paragraph only supposes it";
  if (statement.timed || (verdict === "contradicted" && statement.partial && statement.entry))
    return "its row may hold for one time or case only";
  const section = pathOf(statement.section).find(({ level, title }) => level > 1 && OTHER_TIME.test(title));
  return section && `it stands under "${section.title}"`;
}

async function checkEach(
  statements: readonly Statement[],
  advise: boolean | undefined,
  services: DocumentServices,
): Promise<(Verdict | undefined)[]> {
  const checks: (Verdict | undefined)[] = new Array(statements.length).fill(undefined);
  let next = 0;
  const work = async (): Promise<void> => {
    for (let index = next++; index < statements.length; index = next++) {
      const { skipped, claim, line } = statements[index];
      if (skipped || !(services.hasGraph || calculate(claim))) continue;
      checks[index] = await services.verify({ id: line, claim, context: contextOf(statements, index), advise });
    }
  };
  await Promise.all(Array.from({ length: IN_FLIGHT }, work));
  return checks;
}

function judge(
  statement: Statement,
  check: Verdict | undefined,
  against: readonly Conflict[],
  isSupposed: boolean,
): Pick<CheckedStatement, "verdict" | "reason" | "too_long" | "check"> {
  const too_long = statement.claim.length > LIMITS.characters || undefined;
  if (statement.skipped) return { verdict: "skipped", reason: statement.skipped, too_long };
  const narrowed =
    check?.graph_digest && check.verdict !== "unknown" ? narrowing(statement, check, isSupposed) : undefined;
  // Of two statements that disagree, one that the graph proves is not at fault.
  if (check && check.verdict !== "unknown" && !narrowed) return { verdict: check.verdict, reason: check.reason, check };
  const kept = narrowed ? undefined : check;
  if (against.length > 0) return { verdict: "contradicted", reason: against[0].reason, check: kept };
  if (narrowed) return { verdict: "unknown", reason: `${check?.reason} But ${narrowed}.` };
  return { verdict: "unknown", reason: check?.reason ?? "There is no graph to check it against.", check };
}

/** Checks each statement of a document against the graph, and against the others. */
export async function checkDocument(
  { file, text, format, advise }: DocumentRequest,
  services: DocumentServices,
): Promise<DocumentReport> {
  if (Buffer.byteLength(text) > DOCUMENT_LIMITS.bytes)
    throw new Refusal(`${file} is larger than the limit of ${DOCUMENT_LIMITS.bytes / 2 ** 20} MB`);
  if (text.includes("\0") || text.startsWith("%PDF-"))
    throw new Refusal(`${file} is not Markdown or plain text: export it as one of them`);
  const blocks = blocksOf(text, format);
  const read = statementsOf(blocks, services.dictionary);
  const checks = await checkEach(read, advise, services);
  const conflicts = conflictsIn(read, services.dictionary).filter(({ statements }) =>
    statements.some((index) => checks[index]?.verdict !== "grounded"),
  );
  const involved = read.map((): number[] => []);
  for (const [number, { statements }] of conflicts.entries())
    for (const index of statements) involved[index].push(number);

  const summary = {
    statements: read.length,
    grounded: 0,
    contradicted: 0,
    unknown: 0,
    skipped: 0,
    conflicts: conflicts.length,
  };
  let supposing = -1;
  const statements = read.map((statement, index): CheckedStatement => {
    const { line, end_line, text, block, start, end } = statement;
    if (SUPPOSES.test(text)) supposing = block;
    const judged = judge(
      statement,
      checks[index],
      involved[index].slice(0, 1).map((number) => conflicts[number]),
      supposing === block,
    );
    summary[judged.verdict]++;
    return { line, end_line, text, ...judged, conflicts: involved[index], block, start, end };
  });
  const verdict =
    summary.contradicted > 0
      ? "contradicted"
      : summary.grounded > 0 && !statements.some(isUnproved)
        ? "grounded"
        : "unknown";
  const sha256 = createHash("sha256").update(text).digest("hex");
  return { file, sha256, verdict, has_graph: services.hasGraph, summary, statements, conflicts, blocks };
}
