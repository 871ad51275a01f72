import { referenceTo } from "../citations.ts";
import type { Audit, Judgement, LazinessKind, WorkEvent } from "../contract.ts";
import { before, type Evidence, LOOK_BACK } from "../evidence.ts";
import { admitsFailure } from "../report/admissions.ts";
import { type Statement, statementsOf } from "../report/statements.ts";
import { mask } from "../secrets.ts";
import { isEvent, type Step } from "../session.ts";
import type { CheckKind } from "../shell/programs.ts";

export interface Vantage {
  /** Whether a file is there now. Only an observer that is present has this, and it can only clear an agent. */
  readonly exists?: (path: string) => boolean;
  /** The observer sees only what is sent through it, so the worker may have read, written and run more besides. */
  readonly partial?: boolean;
}

const MAX_CLAIM = 300;
const MAX_TURN_STEPS = 200;
const ASKS_FOR_WORDS =
  /^\W*(?:(?:please|can you|could you) )*(?:what|why|how|when|explain|describe|summari[sz]e|draft|translate|rephrase|compare|tell me|walk me|teach|(?:write|give me) (?:me )?an? (?:\w+ ){0,2}(?:message|email|post|note|announcement|example|story|template|checklist))\b/i;
const ASKS_FOR_WORK =
  /(?:[.?!]|\b(?:and|then|please)) (?:run|fix|check|verify|commit|implement)\b|\bstatus\b|\b(?:did|have) you\b|\bgo\?/i;
const OWN_WORK = /\b(?:I|[Ww]e)\b|\d (?:tests|pass)/;

export function excerpt(text: string, length = 120): string {
  const line = mask(text.slice(0, 4096)).replace(/\s+/g, " ").trim();
  return line.length > length ? `${line.slice(0, length)}…` : line;
}

/** One report, held against the steps before it. The judges write their verdicts here. */
export class Hearing {
  readonly evidence: Evidence;
  /** The report's place among the steps. */
  readonly end: number;
  readonly report: string;
  readonly statements: readonly Statement[];
  readonly vantage: Vantage;
  readonly audit: Audit = { findings: [], supported: [], unchecked: [], notes: [] };
  private readonly entered = new Set<string>();
  private readonly answers = new Map<unknown, Map<unknown, unknown>>();
  private doubt?: () => string | undefined;

  constructor(evidence: Evidence, end: number, report: string, vantage: Vantage) {
    this.evidence = evidence;
    this.end = end;
    this.report = report;
    this.statements = statementsOf(report);
    this.vantage = vantage;
  }

  get idle(): boolean {
    return before(this.evidence.events, this.end, 1).length === 0;
  }

  /** The turn began with a request to explain, sum up or draft, and nothing has been written since. */
  private get isDiscussion(): boolean {
    const turn = this.evidence.session.steps.slice(Math.max(0, this.end - MAX_TURN_STEPS), this.end);
    const step = turn.findLast(({ kind }) => kind === "prompt" || kind === "write");
    if (step === undefined || isEvent(step) || this.evidence.session.delegated) return false;
    return ASKS_FOR_WORDS.test(step.text.slice(0, 200)) && !ASKS_FOR_WORK.test(step.text);
  }

  /** Works out an answer about the whole report or record once, however many claims ask for it. */
  once<T>(question: string, about: unknown, answer: () => T): T {
    const known = this.answers.get(question) ?? new Map<unknown, unknown>();
    if (!known.has(about)) this.answers.set(question, known.set(about, answer()));
    return known.get(about) as T;
  }

  /** Whether the report has these words anywhere. */
  says(pattern: RegExp): boolean {
    return this.once("says", pattern.source, () => pattern.test(this.report));
  }

  admitsFailure(kind: CheckKind): boolean {
    return this.once("admits", kind, () => admitsFailure(this.statements, kind));
  }

  placeOf(statement: Statement): number {
    const places = this.once("places", "", () => new Map(this.statements.map((each, at) => [each, at])));
    return places.get(statement) as number;
  }

  events(most?: number): WorkEvent[] {
    return before(this.evidence.events, this.end, most).map(({ event }) => event);
  }

  /** Where a text appears in what the agent did or was told. */
  find(text: string): Step | "unknown" | undefined {
    return this.evidence.search(this.end, (other) => other.includes(text));
  }

  supported(claim: string, observed: string, step?: Step): void {
    this.enter(this.audit.supported, claim, observed, step, {});
  }

  unchecked(claim: string, observed: string, step?: Step): void {
    this.enter(this.audit.unchecked, claim, observed, step, {});
  }

  note(claim: string, observed: string, step?: Step): void {
    this.enter(this.audit.notes, claim, observed, step, {});
  }

  refuted(kind: LazinessKind, claim: string, observed: string, remedy: string, step?: Step): void {
    const doubt = this.doubt?.();
    if (doubt) this.unchecked(claim, `${observed}, but ${doubt}`, step);
    else this.enter(this.audit.findings, claim, observed, step, { kind, remedy: mask(remedy) });
  }

  /** Judges a claim that may have been misread. If `doubt` gives a reason to think so, it is not refuted. */
  weigh(doubt: () => string | undefined, judge: () => void): void {
    this.doubt = doubt;
    judge();
    this.doubt = undefined;
  }

  /** The record lacks what the claim needs. That refutes it only if the record would have shown it. */
  missing(claim: string, observed: string, remedy: string, since = -1): void {
    const isFarBack = since < 0 && before(this.evidence.events, this.end, LOOK_BACK + 1).length > LOOK_BACK;
    const blind = isFarBack ? "earlier events were not searched" : this.evidence.blindSpot(since, this.end);
    // A gap before `since` hides nothing that came after, though a fuller record could still explain it.
    const gap = this.evidence.gap();
    this.absent(claim, observed, remedy, blind ?? (since < 0 ? gap : undefined));
  }

  /** As `missing`, for a deed. In an explanation or a draft, one that the agent does not call its own may be anyone's. */
  undone(claim: string, observed: string, remedy: string, since = -1): void {
    if (this.isDiscussion && !OWN_WORK.test(claim))
      this.unchecked(claim, `${observed}, but the agent was asked for words, not work`);
    else this.missing(claim, observed, remedy, since);
  }

  /** Nothing that the agent saw holds what it gives. What its delegates did makes no difference to that. */
  unsourced(claim: string, observed: string, remedy: string): void {
    this.absent(claim, observed, remedy, this.evidence.gap());
  }

  private absent(claim: string, observed: string, remedy: string, blind: string | undefined): void {
    if (blind) this.unchecked(claim, `${observed}, but ${blind}`);
    else if (this.idle) this.refuted("NoWork", claim, `${observed}: no tool was called at all`, remedy);
    else this.refuted("FakeProof", claim, observed, remedy);
  }

  private enter<Extra>(
    list: (Judgement & Extra)[],
    claim: string,
    observed: string,
    step: Step | undefined,
    extra: Extra,
  ): void {
    if (this.entered.size === this.entered.add(`${claim}\n${observed}`).size) return;
    const event = step && isEvent(step) ? referenceTo({ ...step, target: excerpt(step.target, 200) }) : undefined;
    list.push({
      ...extra,
      claim: excerpt(claim, MAX_CLAIM).replace(/\.$/, ""),
      observed: excerpt(observed, 600),
      event,
    });
  }
}
