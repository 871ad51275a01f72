import Fraction from "fraction.js";
import { matchAt } from "./tokens.ts";

const DIGITS =
  /([-−]|minus )?(\d{1,3}(?:(?:,\d{3})+|(?:,\d\d)+,\d{3}|(?:\.\d{3}){2,}(?!\.\d)|(?:[  '’]\d{3})+|(?: \d{3})+(?![\d,]))(?!\d)|\d{1,60}|(?=\.\d))(?:\.(\d{1,60})|,(\d{1,2})(?![\d,]))?/y;
const SCALE = /[ -]?([Hh]undred|[Tt]housand|[MmBb]illion|[Tt]rillion|lakh|crore|bn|mn)\b|(k|M|m|K|B)\b/y;
const SCALES: Readonly<Record<string, number>> = {
  hundred: 2,
  thousand: 3,
  k: 3,
  lakh: 5,
  crore: 7,
  b: 9,
  million: 6,
  mn: 6,
  m: 6,
  billion: 9,
  bn: 9,
  trillion: 12,
};
const SMALL = `zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
  seventeen eighteen nineteen`.split(/\s+/);
const TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split(" ");
const NUMBER_WORD = new RegExp(
  `[ -]?(?:and )?(${[...SMALL, ...TENS].join("|")}|hundred|thousand|million|billion|a(?= (?:hundred|thousand|million|billion)))\\b`,
  "iy",
);

const SMALL_ORDINALS = `first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth
  fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth`.split(/\s+/);
/** The source of a pattern for the ordinals below a hundred, in words. */
export const ORDINAL_WORD = `(?:(?:${TENS.join("|")})[ -]?)?(?:${SMALL_ORDINALS.join("|")})|[a-z]{3,5}tieth`;
const NEGATIVE = /(?:minus|negative) |(?<![^\s(])–(?=\d)/iy;
const HALF_OF = /half (?=a (?:million|billion))/iy;
const FRACTION = new RegExp(` point((?: (?:${SMALL.slice(0, 10).join("|")})\\b){1,12})| and a half\\b| ?([¼½¾])`, "y");
const VULGAR: Readonly<Record<string, string>> = { "¼": "25", "¾": "75" };
const EXPONENT = /(?<=\d)(?:[eE]([-+−]?\d{1,3})\b| ?[×x*] ?10(?:\^([-+−]?\d{1,3})|(⁻?[⁰¹²³⁴-⁹]{1,3})))/y;

export interface Numeral {
  readonly amount: Fraction;
  readonly step: Fraction;
  readonly scaled: boolean;
  readonly end: number;
}

function stepOf(whole: string, decimals: string): Fraction {
  const zeros = whole === "0" ? 0 : whole.length - whole.replace(/0+$/, "").length;
  return decimals ? new Fraction(1n, 10n ** BigInt(decimals.length)) : new Fraction(10n ** BigInt(zeros));
}

function spelledAt(text: string, at: number): Numeral | undefined {
  let [total, group, end, scaled] = [0, 0, at, false];
  for (let match = matchAt(NUMBER_WORD, text, end); match; match = matchAt(NUMBER_WORD, text, end)) {
    const word = match[1].toLowerCase();
    const small = word === "a" ? 1 : TENS.includes(word) ? 20 + 10 * TENS.indexOf(word) : SMALL.indexOf(word);
    const joined = /and /i.test(match[0].slice(0, -word.length));
    if (small >= 0) {
      const hasRoom = group % 100 === 0 || (small < 10 && group % 100 >= 20 && group % 10 === 0 && !joined);
      if (!hasRoom || (joined && end === at)) break;
      group += small;
    } else if (group === 0) break;
    else if (word === "hundred") group *= 100;
    else [total, group] = [total + group * 10 ** SCALES[word], 0];
    scaled = small < 0 && word !== "hundred";
    end += match[0].length;
  }
  return end === at
    ? undefined
    : { amount: new Fraction(total + group), step: stepOf(String(total + group), ""), scaled, end };
}

/** A number in digits or words. A bare "m", "K" or "B" multiplies only in a sum of money. */
export function numeralAt(text: string, at: number, money = false): Numeral | undefined {
  const digits = matchAt(DIGITS, text, at);
  if (!digits?.[0]) return spelledAt(text, at);
  const whole = digits[2].replace(/\D/g, "") || "0";
  const decimals = digits[3] ?? digits[4] ?? "";
  const amount = new Fraction(BigInt(whole + decimals) * (digits[1] ? -1n : 1n), 10n ** BigInt(decimals.length));
  const end = at + digits[0].length;
  const scale = matchAt(SCALE, text, end);
  if (!scale || (/^[mKB]$/.test(scale[0]) && !money))
    return { amount, step: stepOf(whole, decimals), scaled: false, end };
  const factor = 10 ** SCALES[(scale[1] ?? scale[2]).toLowerCase()];
  return {
    amount: amount.mul(factor),
    step: stepOf(whole, decimals).mul(factor),
    scaled: true,
    end: end + scale[0].length,
  };
}

/** A number as a measure may be written, which arithmetic would read as a sum: "minus five", "1.2 × 10^6". */
export function figureAt(text: string, at: number, money: boolean): Numeral | undefined {
  const sign = matchAt(NEGATIVE, text, at)?.[0] ?? "";
  const half = matchAt(HALF_OF, text, at + sign.length)?.[0] ?? "";
  const numeral = numeralAt(text, at + sign.length + half.length, money);
  if (!numeral) return undefined;
  let { amount, step, scaled, end } = numeral;
  const scale = (factor: Fraction, length: number): void => {
    [amount, step, end] = [amount.mul(factor), step.mul(factor), end + length];
  };
  if (half) [amount, step] = [amount.div(2), step.div(10)];
  const part = scaled || amount.d !== 1n ? null : matchAt(FRACTION, text, end);
  if (part) {
    const decimals =
      part[1]
        ?.trim()
        .split(" ")
        .map((word) => SMALL.indexOf(word))
        .join("") ??
      VULGAR[part[2]] ??
      "5";
    step = stepOf("", decimals);
    [amount, end] = [amount.add(step.mul(Number(decimals)).mul(amount.s < 0 ? -1 : 1)), end + part[0].length];
    const word = matchAt(SCALE, text, end);
    if (word?.[1]) scale(new Fraction(10).pow(SCALES[word[1].toLowerCase()]), word[0].length);
    scaled = Boolean(word?.[1]);
  }
  const power = matchAt(EXPONENT, text, end);
  if (power) {
    const exponent = (power[1] ?? power[2] ?? power[3]).normalize("NFKC").replace("−", "-");
    scale(new Fraction(10).pow(Number(exponent)), power[0].length);
  }
  return { amount: sign ? amount.neg() : amount, step, scaled, end };
}

/** The number that a whole ordinal stands for: "11th", "eleventh", "twenty-first". */
export function ordinalOf(written: string): number | undefined {
  const text = written.toLowerCase();
  if (/^\d{1,9}(?:st|nd|rd|th)$/.test(text)) return Number.parseInt(text, 10);
  const [, tens, last] = /^(?:([a-z]+ty)[ -]?)?([a-z]+)$/.exec(text) ?? [];
  const round = TENS.indexOf(tens ?? last?.replace(/ieth$/, "y"));
  const small = SMALL_ORDINALS.indexOf(last) + 1;
  if (!tens) return small || (round >= 0 && last.endsWith("ieth") ? 20 + 10 * round : undefined);
  return round >= 0 && small > 0 && small < 10 ? 20 + 10 * round + small : undefined;
}

/** The whole number below twenty that a word spells. */
export function smallNumberOf(word: string): number | undefined {
  return SMALL.includes(word) ? SMALL.indexOf(word) : undefined;
}
