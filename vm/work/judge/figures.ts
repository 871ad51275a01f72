import { countLines } from "../dashcam.ts";
import { asserts, type Statement } from "../report/statements.ts";
import { isEvent } from "../session.ts";
import type { Hearing } from "./hearing.ts";
import { type Figure, figureOf, fits, isOneStepFrom, NUMERAL, numbersIn } from "./numbers.ts";
import { GAVE, SOURCE } from "./quotes.ts";

const MEASURES = String.raw`%|(?:ms|[µun]s|s|seconds|milliseconds|[kmg]i?b|ops\/s(?:ec)?|req\/s|rps|requests per second|percent)\b`;
const COUNTED =
  "rows|records|matches|results|hits|occurrences|users|files|entries|items|lines|words|errors|warnings|vulnerabilities|issues|packages|orders|customers";
const ABOUT = `(~|≈|about |around |roughly |approximately |nearly |almost |over |under |more than |less than )?`;
const ATTRIBUTED = new RegExp(
  `${SOURCE} (?:${GAVE}|shows?|reports|returns|measures|counted)\\b|\\b(?:according to|per) (?:the )?${SOURCE}|\\bI (?:measured|benchmarked)\\b|\\bcoverage\\b(?! (?:threshold|target|goal|minimum|requirement))`,
  "i",
);
const QUANTITY = new RegExp(`(?<![\\w.,-])${ABOUT}(${NUMERAL}) ?(?:(${MEASURES})|(?:[a-z]+ )?(${COUNTED})\\b)`, "gi");
/** Units that only a program's output supplies, so that no attribution is needed. */
const MACHINE_COUNTED = new RegExp(`(?<![\\w.,~-])()(${NUMERAL}) ()(insertions|deletions)\\b`, "gi");
const SCALES = [1, 1e3, 1e-3, 1e6, 1e-6, 100, 60, 1 / 60, 1024, 1 / 1024, 1 / 2 ** 20];

function judgeQuantity(hearing: Hearing, statement: Statement, match: RegExpExecArray): void {
  const [whole, about, numeral, measure, counted] = match;
  if (/over|under|than/.test(about ?? "")) return;
  const figure: Figure = figureOf(numeral, Boolean(about));
  const scales = measure ? SCALES : [1];
  const source = hearing.evidence.search(hearing.end, (text) =>
    numbersIn(text).some((number) =>
      scales.some((scale) => fits(figure, number * scale) && (scale === 1 || figure.value >= 1)),
    ),
  );
  if (typeof source === "object") {
    if (isEvent(source)) hearing.supported(statement.text, `${numeral} is in what ${source.tool} returned`, source);
    return;
  }
  const others = numbersIn(hearing.report)
    .filter((number) => number !== figure.value)
    .slice(0, 60);
  const outputs = hearing
    .events(200)
    .filter(({ kind }) => kind !== "read" && kind !== "write")
    .map(({ output }) => output);
  // Things can be counted in a listing, and what several runs printed can be added up.
  const isCountable =
    counted &&
    outputs.some(
      (output) =>
        Math.max(countLines(output), output.split(",").length) >= figure.value &&
        !new RegExp(`\\d ${counted.slice(0, -1)}`).test(output),
    );
  const printed = outputs
    .flatMap((output) =>
      [...output.matchAll(new RegExp(`(${NUMERAL}) ?${(measure || counted).replace(/s$/, "")}`, "gi"))].flatMap(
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

/** Measurements and counts that are said to come from a tool. */
export function judgeFigures(hearing: Hearing): void {
  for (const statement of hearing.statements) {
    if (statement.unasserted || !/\d/.test(statement.words)) continue;
    const attribution = ATTRIBUTED.exec(statement.words);
    // With no tool in use, "benchmarks show" is general knowledge.
    const isOwn = attribution && (!hearing.idle || new RegExp(`\\bI\\b|${GAVE}`).test(attribution[0]));
    for (const match of statement.words.matchAll(isOwn ? QUANTITY : MACHINE_COUNTED)) {
      const isCoverage = attribution?.[0].toLowerCase() === "coverage";
      const isNear =
        !isOwn ||
        (isCoverage
          ? match[3] === "%"
          : !/[;—]|, (?:so|which)\b/.test(statement.words.slice(attribution.index, match.index)));
      if (isNear && asserts(statement, match.index)) judgeQuantity(hearing, statement, match);
    }
  }
}
