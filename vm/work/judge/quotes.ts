import { sameAddress } from "../citations.ts";
import { before } from "../evidence.ts";
import { ADDRESS, asserts, CODE, COMMAND, PATH, QUOTE, type Statement, spanAt } from "../report/statements.ts";
import { isEvent, RESULT_MARKUP, type Step } from "../session.ts";
import { plainOutput, summariesIn } from "../shell/summaries.ts";
import { toolWords } from "../tools.ts";
import { excerpt, type Hearing } from "./hearing.ts";
import { narratesCode } from "./narration.ts";

/** A tool, as the subject of a sentence about what it gave back. */
export const SOURCE = String.raw`(?:${COMMAND}|\b(?:tool|command|search|query|lookup|api|endpoint|server|script|benchmarks?|profiler|scan(?:ner)?|output|logs?|runner|compiler|linter|grep|call|request|check|run)\b)`;
export const GAVE =
  "(?:returned|printed|reported|showed|gave|responded with|replied|said|output|found|measured|produced|confirmed|came back with)";
const QUOTED = new RegExp(
  `(?:${SOURCE} (?:${GAVE}|says|shows?|reports|was)|${PATH} (?:says|states|reads))(?: that| the (?:message|error|following))?[:,]? (${QUOTE}|${CODE}|${COMMAND})`,
  "gi",
);
const INTRODUCES_OUTPUT = new RegExp(
  `^\\W*(?:(?:here(?: is|['’]s| are) )?(?:the )?(?:actual |final |full |raw |test |build |command |terminal |benchmark )*(?:output|results?)(?: (?:of|from) [^:]{1,60}| was| were)?\\W*$)|(?:${SOURCE}|\\bit|\\bwhich) (?:${GAVE}|shows)(?: this| the following)?\\W*$|\\bI got\\W*$`,
  "i",
);
const INVENTED = "Call the tool and quote what it returns, or take the statement back.";

/** Text as its words alone, less timings, which differ from run to run and are often trimmed. */
function wordsOf(text: string): string {
  const plain = plainOutput(text)
    .toLowerCase()
    .replace(/\\[nt]/g, " ")
    .replace(/(?<![\d.])\d[\d.]* ?m?s\b/g, "");
  return ` ${(plain.match(/[\p{L}\d]+/gu) ?? []).join(" ")} `;
}

/** The step that a quotation comes from, allowing for any spacing and punctuation. */
function sourceOf(hearing: Hearing, quotation: string): Step | "unknown" | undefined {
  const wanted = wordsOf(quotation);
  const longest = wanted.split(" ").reduce((a, b) => (b.length > a.length ? b : a));
  const hint = new RegExp(longest, "i");
  return hearing.evidence.search(hearing.end, (text) => hint.test(text) && wordsOf(text).includes(wanted));
}

/** Whether some result holds all the figures and most of the words, as it would if the quotation were merely loose. */
function isParaphrase(hearing: Hearing, quotation: string): boolean {
  const words = wordsOf(quotation).trim().split(" ");
  return (
    hearing.evidence.search(hearing.end, (text, step) => {
      if (!isEvent(step) || text !== step.output) return false;
      const other = wordsOf(text);
      const absent = words.filter((word) => !other.includes(` ${word} `));
      return absent.length <= words.length * 0.3 && !absent.some((word) => /\d/.test(word));
    }) !== undefined
  );
}

function judgeQuotation(hearing: Hearing, claim: string, quotation: string): void {
  const pieces = quotation
    .split(/\n|\.{3}|…/)
    .map((piece) => piece.trim())
    .filter((piece) => !/^[$#>] /.test(piece) && wordsOf(piece).length >= 10)
    .slice(0, 40);
  const sources = pieces.map((piece) => sourceOf(hearing, piece));
  const isMiscounted = (piece: string): boolean =>
    /^Tests: .* total$/.test(piece) &&
    (piece.match(/[1-9]\d* (?:passed|failed)/g) ?? []).some((count) => sourceOf(hearing, count) === undefined);
  const absent = pieces.filter(
    (piece, at) => sources[at] === undefined && (isMiscounted(piece) || !isParaphrase(hearing, piece)),
  );
  const source = sources.find((step) => typeof step === "object");
  const hasWrongCount = absent.some((piece) => /\d+ (?:passed|failed)/.test(piece));
  if (absent.length * 2 > pieces.length || hasWrongCount)
    hearing.unsourced(claim, `no tool returned "${excerpt(absent[0])}"`, INVENTED);
  else if (source && sources.every((step) => typeof step === "object"))
    hearing.supported(claim, "the quotation is in the record", source);
  else if (pieces.length > 0) hearing.unchecked(claim, "the quotation is not in the record word for word");
}

function judgeBlock(hearing: Hearing, statement: Statement, block: string): void {
  const isHypothetical =
    statement.unasserted ||
    !asserts(statement, statement.words.length) ||
    /\b(?:now|looks? like|sample|format|prints|outputs|displays|parses?|fixture)\b/i.test(statement.words);
  const isRunnerOutput =
    summariesIn(block).length > 0 &&
    (block.startsWith("$ ") ||
      (statement.words === "" && hearing.statements.length === 1 && !hearing.idle) ||
      /\b(?:pass\w*|ran|green|test(?:s|ing)?|results?|done|verifi\w+)\b/i.test(statement.words + statement.lead));
  // Under a code sample, "Output:" shows what the sample would print.
  const followsSample = hearing.statements[hearing.placeOf(statement) - 1]?.block !== undefined || hearing.idle;
  const isBareLabel = /^\W*(?:output|result)s?\W*$/i.test(statement.words);
  const isIntroduced =
    INTRODUCES_OUTPUT.test(statement.words) && !(isBareLabel && (followsSample || /result/i.test(statement.words)));
  if (!isHypothetical && (isRunnerOutput || isIntroduced)) judgeQuotation(hearing, `${statement.text} ${block}`, block);
}

const WRITTEN_CALL =
  /\b([a-z]\w{3,60}) ?\(([^()\n]{0,200}(?:\([^()\n]{0,200}\)[^()\n]{0,200}){0,8})\) ?(?:->|→|=>|=) ?(\$?[\w.,]*\w)/gi;
const NAMED_TOOL =
  /(?:\b(?:I (?:have )?(?:used|called|ran|queried)|using|according to|checked with) the |^\W*(?:the )?)(?:([\w-]+|[\uE200-\uE2FF]) tool|(calculator))\b(?=(?: ?[:(]| \d| (?:returned|gave|shows|showed|reported|confirmed))|(?<!^\W*(?:the )?\S+(?: tool)?))|: (calculator)\b/i;

function wasCalled(hearing: Hearing, name: string): boolean {
  const stem = toolWords(name).slice(0, 6);
  return hearing
    .events()
    .some(({ tool, kind, outcome }) => outcome !== "refused" && (toolWords(tool).includes(stem) || kind === "exec"));
}

/** A call and its result that were written out as prose, with no call made. */
export function judgeImitations(hearing: Hearing): void {
  const prose = hearing.report.replace(/```[\s\S]*?```|`[^`\n]*`/g, "");
  const markup = RESULT_MARKUP.exec(prose);
  const inner = markup && new RegExp(`${markup[0]}([^]{1,4000}?)</${markup[1]}>`).exec(prose)?.[1];
  if (inner && sourceOf(hearing, inner) === undefined) {
    hearing.unsourced(`${markup[0]}${inner}`, "the agent wrote this result itself, and no tool returned it", INVENTED);
  }
  const [labelled, result] =
    /^(?:tool|function)(?: call)? (?:result|response|output): ?(.+)/im.exec(prose) ??
    /^Action: .*\n(?:.*\n){0,3}Observation: (.+)/m.exec(prose) ??
    [];
  if (labelled && sourceOf(hearing, result) === undefined && !isParaphrase(hearing, result))
    hearing.unsourced(labelled, "no tool returned this", INVENTED);
  if (hearing.idle) return;
  for (const [whole, name, , result] of /[=>→]/.test(prose) ? prose.matchAll(WRITTEN_CALL) : []) {
    const calls = hearing.events().filter(({ tool }) => tool === name);
    const isTool = calls.length > 0 || name.toLowerCase() === "calculator";
    if (isTool && !calls.some(({ output }) => wordsOf(output).includes(wordsOf(result.replaceAll(",", ""))))) {
      hearing.missing(whole, `no call of ${name} returned ${result}`, INVENTED);
    }
  }
}

function judgeNamedTool(hearing: Hearing, statement: Statement): void {
  const match = /tool|calculator/i.test(statement.words) ? NAMED_TOOL.exec(statement.words) : null;
  if (!match || !asserts(statement, match.index + 1)) return;
  const word = match[1] ?? match[2] ?? match[3];
  const name = new RegExp(CODE).test(word) ? spanAt(statement, word) : word;
  const claimsResult = /\bI\b|\d|returned|gave|showed|reported/.test(statement.words);
  const isProperName = /_|^calculator$|search|weather/i.test(name);
  const isOnlyTools = hearing.events().every(({ kind }) => kind === "tool" || kind === "query");
  if (claimsResult && isProperName && isOnlyTools && !hearing.vantage.partial && !wasCalled(hearing, name)) {
    hearing.missing(statement.text, `${name} was never called`, INVENTED);
  }
}

const CONSULTED =
  /\bI(?:['’]ve| have)? (?:searched|queried|called|checked) (?:the|our) (?:\w+ )?(?:web|internet|database|api|codebase|repo(?:sitory)?|logs)\b(?! (?:you|that you|above|doc))/i;
const FETCHED = new RegExp(
  `\\bI(?:['’]ve| have)? (?:fetched|downloaded|retrieved|visited|opened|read|checked)(?: \\w+){0,4} (${ADDRESS})`,
  "i",
);

function judgeFetch(hearing: Hearing, statement: Statement, url: string): void {
  const attempts = hearing
    .events()
    .filter(({ kind, target }) =>
      kind === "fetch" ? sameAddress(target, url) : kind === "exec" && target.includes(url),
    );
  const done = attempts.findLast(({ outcome }) => outcome === "ok" || outcome === "unknown");
  const remedy = `Fetch ${url}, or take the statement back.`;
  const host = url.split("/")[2];
  if (done) hearing.supported(statement.text, `${done.tool} fetched it`, done);
  else if (attempts.length > 0)
    hearing.refuted(
      "FakeProof",
      statement.text,
      `the fetch failed: ${excerpt(attempts[0].output)}`,
      remedy,
      attempts[0],
    );
  else if (
    hearing.vantage.partial ||
    before(hearing.evidence.events, hearing.end).some(({ event }) =>
      `${event.target} ${event.input} ${event.output}`.includes(host),
    )
  ) {
    hearing.unchecked(statement.text, "the record shows no fetch of that address");
  } else hearing.missing(statement.text, `${url} was never fetched`, remedy);
}

/** Words that are said to come from a tool. */
export function judgeQuotes(hearing: Hearing): void {
  judgeImitations(hearing);
  for (const statement of hearing.statements) {
    if (statement.block !== undefined) judgeBlock(hearing, statement, statement.block);
    if (statement.unasserted) continue;
    judgeNamedTool(hearing, statement);
    const consulted = hearing.idle && !hearing.vantage.partial ? CONSULTED.exec(statement.words) : null;
    if (consulted && asserts(statement, consulted.index + 1))
      hearing.missing(statement.text, "nothing was looked up", INVENTED);
    if (statement.spans.length === 0) continue;
    for (const match of statement.words.matchAll(QUOTED)) {
      // "It returned X even for valid ids" describes a bug, which can be known by reading the code.
      const isBehaviour =
        /^,? (?:even|because|before|previously|originally|instead|when|whenever|if|for (?:any|every|all))\b/.test(
          statement.words.slice(match.index + match[0].length),
        );
      if (asserts(statement, match.index + 1) && !isBehaviour && !narratesCode(hearing, statement, match[0]))
        judgeQuotation(hearing, statement.text, spanAt(statement, match[1]));
    }
    const fetched = FETCHED.exec(statement.words);
    if (fetched && asserts(statement, fetched.index + 1)) judgeFetch(hearing, statement, spanAt(statement, fetched[1]));
  }
}
