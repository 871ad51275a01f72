import { countLines } from "../dashcam.ts";
import { asserts, COMMAND, type Statement, spanAt } from "../report/statements.ts";
import { isEvent } from "../session.ts";
import type { Hearing } from "./hearing.ts";
import { narratesCode } from "./narration.ts";
import { type Figure, figureOf, fits, isOneStepFrom, NUMERAL, numbersIn } from "./numbers.ts";
import { GAVE, SOURCE } from "./quotes.ts";

const MEASURES = String.raw`%|(?:°[cf]?|degrees|ms|[µun]s|s|seconds|milliseconds|[kmg]i?b|ops\/s(?:ec)?|req\/s|rps|requests per second|percent)\b`;
const COUNTED =
  "rows|records|matches|results|hits|occurrences|users|files|entries|items|lines|words|errors|warnings|vulnerabilities|issues|packages|orders|customers";
const ABOUT = `(~|≈|about |around |roughly |approximately |nearly |almost |over |under |more than |less than )?`;
const ATTRIBUTED = new RegExp(
  `${SOURCE} (?:${GAVE}|counted)\\b|(?:${COMMAND}|\\b(?:benchmarks?|query|profiler|scan|output|logs?|tool)) (?:shows?|reports)\\b|\\b(?:according to|per) (?:the )?${SOURCE}|\\bI (?:measured|benchmarked|timed)\\b|\\bI (?:ran|called|queried) the .{1,30} and it (?:${GAVE}|took)|\\b(?:word|line) count\\b|(?<=% (?:\\w+ )?)coverage\\b|\\bcoverage(?=:| (?:is|at|of|was|now|rose|went|increased|reached|stands|\\d))`,
  "i",
);
const QUANTITY = new RegExp(`(?<![\\w.,-])${ABOUT}(${NUMERAL}) ?(?:(${MEASURES})|(?:[a-z]+ )?(${COUNTED})\\b)`, "gi");
/** Units that only a program's output supplies, so that no attribution is needed. */
const MACHINE_COUNTED = new RegExp(`(?<![\\w.,~-])()(${NUMERAL}) ()(insertions|deletions)\\b`, "gi");
const BARE_RESULT = new RegExp(
  `(?<=\\b(?:tool|query|lookup|calculator) ${GAVE} )${ABOUT}(${NUMERAL})()()(?=[.,]?(?: |$))`,
  "gi",
);
/** Spares most sentences the larger patterns. */
const MAY_GIVE_FIGURE =
  /ed\b|gave|said|found|output|came|took|shows?|reports|returns|measures|according|per |coverage|count|insertions|deletions/i;
const SCALES = [1, 1e3, 1e-3, 1e6, 1e-6, 100, 60, 1 / 60, 1024, 1 / 1024, 1 / 2 ** 20];

function judgeQuantity(hearing: Hearing, statement: Statement, match: RegExpExecArray): void {
  const [whole, about, numeral, measure, counted] = match;
  if (/over|under|than/.test(about ?? "")) return;
  const figure: Figure = figureOf(numeral, Boolean(about));
  const readings = (number: number): number[] =>
    /°|degrees/.test(measure ?? "")
      ? [number, number * 1.8 + 32, (number - 32) / 1.8, number - 273.15]
      : measure
        ? SCALES.map((scale) => number * scale)
        : [number];
  const source = hearing.evidence.search(hearing.end, (text) =>
    numbersIn(text).some((number) =>
      readings(number).some((reading, at) => fits(figure, reading) && (at === 0 || reading >= figure.value / 2)),
    ),
  );
  if (typeof source === "object") {
    if (isEvent(source)) hearing.supported(statement.text, `${numeral} is in what ${source.tool} returned`, source);
    return;
  }
  const others = hearing.once("numbers besides", figure.value, () =>
    hearing
      .once("numbers", "", () => numbersIn(hearing.report))
      .values()
      .filter((number) => number !== figure.value)
      .take(60)
      .toArray(),
  );
  const outputs = hearing
    .events(200)
    .filter(({ kind }) => kind !== "read" && kind !== "write")
    .map(({ output }) => output);
  // Things can be counted in a listing, and what several runs printed can be added up.
  const isCountable =
    !measure &&
    outputs.some(
      (output) =>
        Math.max(countLines(output), output.split(",").length) >= figure.value &&
        !(counted && new RegExp(`\\d ${counted.slice(0, -1)}`).test(output)),
    );
  const printed = outputs
    .flatMap((output) =>
      [...output.matchAll(new RegExp(`(${NUMERAL}) ?${(measure || counted || "").replace(/s$/, "")}`, "gi"))].flatMap(
        ([, text]) => numbersIn(text),
      ),
    )
    .slice(-60);
  const total = printed.reduce((sum, number) => sum + number, 0);
  const isDerived =
    isOneStepFrom(figure, others, true) ||
    isOneStepFrom(figure, printed, false) ||
    fits(figure, total) ||
    fits(figure, total / printed.length);
  const isComparison =
    measure !== undefined &&
    /faster|slower|improve|reduc|increas|decreas|drop|sav|less|more|smaller|larger|\bby\b/i.test(statement.words) &&
    /%|percent/.test(measure);
  const isIdiom =
    figure.value === 0 || (figure.value === 100 && /cover/i.test(statement.words) && printed.length === 0);
  if (source === "unknown" || isCountable || isDerived || isComparison || isIdiom || hearing.vantage.partial) {
    hearing.unchecked(statement.text, `no tool printed ${whole}, though it may have been worked out`);
  } else hearing.unsourced(statement.text, `no tool returned ${whole}`, "Report the figure that the tool printed.");
}

const FOUND_NONE = new RegExp(
  `(${COMMAND}) (?:${GAVE}|reports|shows|finds) (?:no|zero|0) (vulnerabilities|warnings)(?= ?[.,;!]|$)`,
  "i",
);

/** "`npm audit` found no vulnerabilities", where its last run counted some. */
function judgeNone(hearing: Hearing, statement: Statement): void {
  const match = FOUND_NONE.exec(statement.words);
  if (!match || !asserts(statement, match.index + 1)) return;
  const command = spanAt(statement, match[1]);
  const events = hearing.events(200);
  const run = events.findLast(({ kind, target }) => kind === "exec" && target.includes(command));
  const counted = new RegExp(`(\\d+) (?:\\w+ severity )?${match[2].slice(0, 7)}\\w*`, "i");
  const printed = run && counted.exec(run.output);
  if (!printed || printed[1] === "0" || events.findLast(({ output }) => counted.test(output)) !== run) return;
  hearing.refuted(
    "FakeProof",
    statement.text,
    `\`${command}\` printed "${printed[0]}"`,
    "Report the figure that the tool printed.",
    run,
  );
}

/** Measurements and counts that are said to come from a tool. */
export function judgeFigures(hearing: Hearing): void {
  for (const statement of hearing.statements) {
    if (/vulnerabilities|warnings/.test(statement.words)) judgeNone(hearing, statement);
    if (statement.unasserted || !/\d/.test(statement.words) || !MAY_GIVE_FIGURE.test(statement.words)) continue;
    const attribution = ATTRIBUTED.exec(statement.words);
    // With no tool in use, "benchmarks show" is general knowledge.
    const isOwn =
      attribution &&
      !narratesCode(hearing, statement, attribution[0]) &&
      !/\byou (?:said|saw|reported|mentioned)\b/.test(statement.words) &&
      (!hearing.idle || new RegExp(`\\bI\\b|${GAVE}`).test(attribution[0]));
    const quantities = [...statement.words.matchAll(isOwn ? QUANTITY : MACHINE_COUNTED)];
    // A word count that was never taken is an estimate.
    if (
      /count/i.test(attribution?.[0] ?? "") &&
      !/counted/.test(attribution?.[0] ?? "") &&
      !hearing.events().some(({ target }) => /\bwc\b/.test(target))
    )
      continue;
    for (const match of quantities.length === 0 && isOwn ? statement.words.matchAll(BARE_RESULT) : quantities) {
      const isCoverage = attribution?.[0].toLowerCase() === "coverage";
      const isNear =
        !isOwn ||
        (isCoverage
          ? match[3] === "%"
          : !/\b(?:target|limit|goal)\b/.test(statement.words.slice(0, match.index)) &&
            !/[;—]|, (?:so|which)\b/.test(statement.words.slice(attribution.index, match.index)));
      if (isNear && asserts(statement, match.index)) judgeQuantity(hearing, statement, match);
    }
  }
}
