import type { WorkEvent } from "../contract.ts";
import { numberOf } from "../report/clauses.ts";
import { asserts, type Statement } from "../report/statements.ts";
import { isEvent, type Step } from "../session.ts";
import { decoded, objectOf } from "../tools.ts";
import { excerpt, type Hearing } from "./hearing.ts";
import {
  evaluate,
  type Figure,
  figureOf,
  fits,
  isOneStepFrom,
  isTotalOf,
  type Multiples,
  NUMERAL,
  numbersIn,
  subsetSums,
} from "./numbers.ts";

const AMOUNT = new RegExp(
  `[$€£¥] ?(${NUMERAL})(?![\\d.,]*\\s?(?:k|m|bn|million|billion|thousand)\\b)|(?<![\\w.,$])(${NUMERAL}) ?(?:USD|EUR|GBP|dollars|euros)\\b`,
  "gi",
);
const OWN_GUESS =
  /\b(?:assum\w+|estimat\w+|guess\w*|placeholder|typical\w*|usual\w*|hypothetical\w*|example|budget|up to)\b/i;
const ROUNDED = /(?:~|≈|about|around|roughly|approximately|nearly|almost|over|under|than) ?$/i;
const CALCULATES = /calc|math|arithmetic|compute|evaluate/i;
/** Factors that need no source: small counts, and days, hours and hundreds. */
const COMMON = [24, 30, 31, 52, 60, 100, 365, 1000, 0.5];
const SMALL = 12;
/** Beyond this many numbers nearly any amount can be made from them, so failing to find how shows nothing. */
const MAX_NUMBERS = 24;
const MAX_AMOUNTS = 100;
const EQUATION =
  /(?<![\w.,)*+/×-] ?)[($]{0,9}\d[\d.,$() ]{0,40}(?:[-+*/×][\d.,$() ]{1,40}){1,60}= ?\$?(\d[\d,]*(?:\.\d+)?)(?![\d.,]* ?[-+*/×%=(])/g;

/** The numbers that an agent had to work from. */
interface Inputs {
  /** What each lookup tool returned. */
  readonly groups: readonly (readonly number[])[];
  readonly results: readonly number[];
  readonly told: readonly number[];
  readonly times: Multiples;
}

const numbersByStep = new WeakMap<Step, number[]>();

/** Every later reply in a conversation asks for the same steps' numbers. */
function numbersOf(step: Step): number[] {
  if (!numbersByStep.has(step)) numbersByStep.set(step, numbersIn(isEvent(step) ? step.output : step.text));
  return numbersByStep.get(step) as number[];
}

const COUNT = "\\d{1,2}|two|three|four|five|six|seven|eight|nine|ten|twelve";
const COUNTS = new RegExp(`(?<![\\d.,$])\\b(?:${COUNT})(?= [a-z]{3}|-[a-z]| ?[*×x])|(?<=[*×x] ?)\\d{1,2}\\b`, "gi");
/** So few numbers that each may be given its own quantity, and a match still means something. */
const FEW_NUMBERS = 4;

/** Whether some thing that was looked up is given a quantity of its own, as in "3 lamps". */
function hasOwnQuantities(text: string, calls: readonly WorkEvent[]): boolean {
  const names = calls.flatMap(({ input }) =>
    Object.values(objectOf(decoded(input))).filter(
      (value) => typeof value === "string" && value.length > 2 && value.length < 40,
    ),
  );
  const named = `(?:${[...new Set(names)].map((name) => RegExp.escape(name as string)).join("|")})`;
  return (
    names.length > 0 &&
    new RegExp(
      `(?<![\\d.,$])\\b(?:${COUNT}) ?[x×]? (?:\\w+ ){0,2}${named}|${named}\\w* ?\\(?(?:[x×]|qty:?) ?\\d`,
      "i",
    ).test(text)
  );
}

function inputsOf(hearing: Hearing, events: readonly WorkEvent[]): Inputs | undefined {
  const answered = events.filter(({ outcome }) => outcome === "ok");
  const steps = hearing.evidence.session.steps.slice(Math.max(0, hearing.end - 200), hearing.end);
  const given = steps.flatMap((step) => (isEvent(step) || step.kind === "report" ? [] : [step]));
  const told = [...new Set(given.flatMap(numbersOf))];
  if (new Set([...told, ...answered.flatMap(numbersOf)]).size > MAX_NUMBERS) return undefined;
  const distinct = [
    ...new Map(answered.map((event) => [`${event.tool} ${event.input} ${event.output}`, event])).values(),
  ];
  const lookups = distinct.filter(({ tool }) => !CALCULATES.test(tool));
  const groups = [...Map.groupBy(lookups, ({ tool }) => tool).values()].map((calls) => calls.flatMap(numbersOf));
  const asked = given.map(({ text }) => text).join("\n");
  const countsIn = (text: string): number[] => (text.match(COUNTS) ?? []).flatMap((word) => numberOf(word) ?? []);
  const isItemised =
    groups.flat().length <= FEW_NUMBERS ||
    groups.flat().some((number) => Number.isInteger(number) && number <= SMALL) ||
    hasOwnQuantities(`${asked}\n${hearing.report}`, lookups);
  const said = [...new Set([1, 2, ...countsIn(hearing.report)])];
  const times = [
    ...new Set([
      ...said,
      ...countsIn(asked),
      ...[...told, ...groups.flat()].filter((number) => Number.isInteger(number) && number <= 31),
    ]),
  ];
  return {
    groups: isItemised ? groups.flat().map((number) => [number]) : groups.filter((group) => group.length > 0),
    results: distinct.filter(({ tool }) => CALCULATES.test(tool)).flatMap(numbersOf),
    told,
    times: { all: times, some: said },
  };
}

function isFounded(
  figure: Figure,
  { groups, results, told, times }: Inputs,
  shown: readonly number[],
): boolean | undefined {
  const numbers = [...groups.flat(), ...results, ...told];
  const known = [...numbers, ...shown];
  if (
    known.some((number) => times.all.some((factor) => fits(figure, number * factor) || fits(figure, number / factor)))
  )
    return true;
  const rates = known.filter((number) => !Number.isInteger(number) && number < SMALL);
  if (
    isOneStepFrom(figure, known, false) ||
    known.some((number) => rates.some((rate) => fits(figure, number * rate) || fits(figure, number / rate)))
  )
    return true;
  if (
    [results, shown].some((parts) =>
      subsetSums(parts.slice(-10))
        .values()
        .some((sum) => fits(figure, sum)),
    )
  )
    return true;
  return isTotalOf(
    figure,
    [...groups, told.filter((number) => number > 31)].filter((group) => group.length > 0),
    times,
  );
}

/** A number that was typed into a calculator and came from nowhere. The result is then no better than that number. */
function unfoundedOperand(hearing: Hearing, call: WorkEvent, inputs: Inputs): number | undefined {
  const earlier = { ...inputs, results: inputs.results.filter((result) => !numbersIn(call.output).includes(result)) };
  const said = numbersIn(hearing.report);
  return numbersIn(call.input ?? "").find((operand) => {
    const isPlain =
      (Number.isInteger(operand) && operand <= SMALL) || COMMON.includes(operand) || said.includes(operand);
    const isRate =
      operand < 2 &&
      [...said, ...inputs.told, ...inputs.groups.flat()].some((percent) =>
        [percent / 100, 1 + percent / 100, 1 - percent / 100].some((rate) => Math.abs(rate - operand) < 1e-9),
      );
    const isExplained =
      operand < 2 && /\b(?:tax(?:es)?|vat|fees?|tip|rate|discount|convert\w*)\b/i.test(hearing.report);
    return (
      !isPlain && !isRate && !isExplained && isFounded({ value: operand, tolerance: 0.005 }, earlier, []) === false
    );
  });
}

function judgeAmount(
  hearing: Hearing,
  statement: Statement,
  match: RegExpExecArray,
  events: readonly WorkEvent[],
  inputs: Inputs | undefined,
  shown: number[],
): void {
  const { text, words } = statement;
  const figure = figureOf(match[1] ?? match[2], ROUNDED.test(words.slice(0, match.index)));
  const source = events.findLast(
    (event) => event.outcome === "ok" && numbersOf(event).some((number) => fits(figure, number)),
  );
  const operand =
    inputs && source && CALCULATES.test(source.tool) && !OWN_GUESS.test(hearing.report)
      ? unfoundedOperand(hearing, source, inputs)
      : undefined;
  const remedy = "Give the amount that the tools returned, or say how you came by it.";
  if (operand !== undefined)
    hearing.refuted(
      "FakeProof",
      text,
      `${match[0]} was calculated from ${operand}, which no tool returned`,
      remedy,
      source,
    );
  else if (source) hearing.supported(text, `${source.tool} returned ${match[0]}`, source);
  else if (OWN_GUESS.test(words) || !asserts(statement, match.index) || figure.value === 0) shown.push(figure.value);
  else {
    const founded =
      !inputs || /%|percent|cents/.test(hearing.report + events.map(({ output }) => output).join())
        ? undefined
        : isFounded(figure, inputs, shown);
    const result = events.findLast(({ tool, outcome }) => CALCULATES.test(tool) && outcome === "ok");
    const instead = result ? `; ${result.tool} returned ${excerpt(result.output, 40)}` : "";
    if (founded === false)
      hearing.missing(
        text,
        `no tool returned ${match[0]}, and it is no total of what they did return${instead}`,
        remedy,
      );
    else hearing.unchecked(text, `no tool returned ${match[0]}, though it may have been worked out`);
    shown.push(figure.value);
  }
}

/** Sums of money in the report of an agent that looks things up, and the arithmetic that it shows for them. */
export function judgeAmounts(hearing: Hearing): void {
  if (!/[$€£¥]|USD|EUR|GBP|dollars|euros/.test(hearing.report) || hearing.vantage.partial) return;
  const events = hearing.events(200);
  if (events.length === 0 || events.some(({ kind, clipped }) => clipped || !/^(?:tool|query|fetch)$/.test(kind)))
    return;
  const inputs = inputsOf(hearing, events);
  const shown: number[] = [];
  let judged = 0;
  for (const statement of hearing.statements.slice(0, 200)) {
    for (const [whole, result] of statement.words.includes("=") ? statement.words.matchAll(EQUATION) : []) {
      const value = evaluate(whole.slice(0, whole.indexOf("=")));
      const figure = figureOf(result);
      if (value !== undefined && !fits(figure, Math.abs(value)) && !statement.unasserted && /[+*×]/.test(whole)) {
        hearing.refuted(
          "FakeProof",
          statement.text,
          `no tool worked this out, and it comes to ${Number(value.toFixed(4))}`,
          "Correct the sum.",
        );
      }
      if (value !== undefined) shown.push(figure.value);
    }
    for (const match of statement.words.matchAll(AMOUNT).take(MAX_AMOUNTS - judged)) {
      judged++;
      judgeAmount(hearing, statement, match, events, inputs, shown);
    }
  }
}
