import Fraction from "fraction.js";
import { Refusal } from "../refusal.ts";
import { numeralAt } from "./english/quantities.ts";

export interface Calculation {
  /** Undefined when the claim is a rounding that does not say so, or divides by zero. */
  readonly holds: boolean | undefined;
  readonly reason: string;
}

const MAX_DEPTH = 64;
const MAX_BITS = 1 << 16;

const SYMBOLS: readonly (readonly [string, string])[] = [
  ["!=", "!=|≠|is not equal to|does not equal|doesn't equal|is not|isn't"],
  [">=", ">=|≥|is at least|is greater than or equal to"],
  ["<=", "<=|≤|is at most|is less than or equal to"],
  [">", ">|is (?:greater|more|larger|bigger) than|exceeds"],
  ["<", "<|is (?:less|smaller|fewer) than"],
  ["~", "≈|(?:is|equals) (?:about|approximately|roughly)"],
  ["=", "==?|is equal to|equals?|is|are|makes?|gives"],
  ["^", "\\^|\\*\\*|to the power of"],
  ["+", "\\+|plus"],
  ["-", "[-−–]|minus"],
  ["*", "[*×·]|x|times|multiplied by|of"],
  ["/", "[/÷]|divided by|over"],
  ["%", "%|per ?cent"],
  ["²", "²|squared"],
  ["³", "³|cubed"],
  ["√", "√|(?:the )?square root of|sqrt"],
  ["half", "half(?: of)?"],
  ["twice", "twice|double"],
  ["(", "\\("],
  [")", "\\)"],
];
const SYMBOL = new RegExp(
  SYMBOLS.map(([, spellings]) => `(${spellings.replace(/([a-z])(?=\||$)/g, "$1(?![a-z])")})`).join("|"),
  "iy",
);

type Piece = string | { readonly amount: Fraction; readonly step: Fraction };

class NotArithmetic extends Error {}
class Undefined extends Error {}

function piecesOf(text: string): Piece[] | undefined {
  const pieces: Piece[] = [];
  for (let at = 0; at < text.length; ) {
    if (/\s/.test(text[at])) {
      at++;
      continue;
    }
    SYMBOL.lastIndex = at;
    const symbol = SYMBOL.exec(text);
    const numeral = symbol ? undefined : numeralAt(text, at);
    if (!symbol && !numeral) return undefined;
    pieces.push(symbol ? SYMBOLS[symbol.slice(1).findIndex(Boolean)][0] : (numeral as Exclude<Piece, string>));
    at = numeral?.end ?? SYMBOL.lastIndex;
  }
  return pieces;
}

function bitsOf(value: Fraction): number {
  return 4 * (value.n.toString(16).length + value.d.toString(16).length);
}

function power(base: Fraction, exponent: Fraction): Fraction {
  if (bitsOf(base) * Math.abs(exponent.valueOf()) > MAX_BITS * 8 || exponent.d > 64n)
    throw new Refusal(`arithmetic is limited to numbers of ${MAX_BITS} bits`);
  if (base.n === 0n && (exponent.s < 0 || exponent.n === 0n)) throw new Undefined("That power of zero has no value.");
  // An exact root is found by factoring, so only a small number may have one taken.
  const result = exponent.d === 1n || bitsOf(base) <= 48 ? base.pow(exponent) : null;
  if (!result) throw new Undefined("That root is not an exact fraction, so it cannot be checked exactly.");
  return result;
}

class Evaluator {
  at = 0;
  readonly #pieces: readonly Piece[];

  constructor(pieces: readonly Piece[]) {
    this.#pieces = pieces;
  }

  sum(depth: number): Fraction {
    if (depth > MAX_DEPTH) throw new Refusal(`arithmetic is limited to ${MAX_DEPTH} levels of nesting`);
    let total = this.#product(depth);
    for (let sign = this.#take("+", "-"); sign; sign = this.#take("+", "-")) {
      const term = this.#product(depth);
      if (this.#pieces[this.at - 1] === "%" && !this.#pieces.slice(0, this.at - 1).includes("%"))
        throw new Undefined("Adding a percentage can mean two things: write it as a product.");
      total = sign === "+" ? total.add(term) : total.sub(term);
    }
    return total;
  }

  #take(...symbols: string[]): string | undefined {
    const piece = this.#pieces[this.at];
    if (typeof piece !== "string" || !symbols.includes(piece)) return undefined;
    this.at++;
    return piece;
  }

  #product(depth: number): Fraction {
    let total = this.#factor(depth);
    for (let sign = this.#take("*", "/"); sign; sign = this.#take("*", "/")) {
      const factor = this.#factor(depth);
      if (sign === "/" && factor.n === 0n) throw new Undefined("Division by zero has no value.");
      total = sign === "*" ? total.mul(factor) : total.div(factor);
      if (bitsOf(total) > MAX_BITS) throw new Refusal(`arithmetic is limited to numbers of ${MAX_BITS} bits`);
    }
    return total;
  }

  #factor(depth: number): Fraction {
    if (depth > MAX_DEPTH) throw new Refusal(`arithmetic is limited to ${MAX_DEPTH} levels of nesting`);
    const prefix = this.#take("-", "√", "half", "twice");
    if (prefix === "√") return power(this.#factor(depth + 1), new Fraction(1, 2));
    if (prefix) return this.#factor(depth + 1).mul(prefix === "-" ? -1 : prefix === "half" ? 0.5 : 2);
    const piece = this.#pieces[this.at++];
    let value = piece === "(" ? this.sum(depth + 1) : typeof piece === "object" ? piece.amount : undefined;
    if (!value || (piece === "(" && !this.#take(")"))) throw new NotArithmetic();
    for (let suffix = this.#take("%", "²", "³"); suffix; suffix = this.#take("%", "²", "³"))
      value = suffix === "%" ? value.div(100) : power(value, new Fraction(suffix === "²" ? 2 : 3));
    return this.#take("^") ? power(value, this.#factor(depth + 1)) : value;
  }
}

function show(value: Fraction): string {
  const exact =
    /^1?0*$/.test((10n ** 40n % value.d).toString()) && 10n ** 40n % value.d === 0n
      ? value.toString(40)
      : value.toFraction();
  return exact.length > 80 ? `${exact.slice(0, 77)}...` : exact;
}

function compare(left: Fraction, relation: string, right: Fraction, written: Piece | undefined): boolean | undefined {
  const order = left.compare(right);
  const gap = left.sub(right).abs();
  const rounds = typeof written === "object" && gap.mul(2).lte(written.step);
  if (relation === "~")
    return rounds || gap.mul(100).lte(left.abs()) ? true : gap.mul(4).lte(left.abs()) ? undefined : false;
  if (relation === "=" && rounds && order !== 0 && written.step.lt(1) && show(left).includes("/")) return undefined;
  return { "=": order === 0, "!=": order !== 0, "<": order < 0, ">": order > 0, "<=": order <= 0, ">=": order >= 0 }[
    relation
  ];
}

/** Decides a claim that is all arithmetic, in exact fractions. Undefined for any other claim. */
export function calculate(claim: string): Calculation | undefined {
  const pieces = piecesOf(claim.trim().replace(/\.$/, ""));
  if (!pieces) return undefined;
  const evaluator = new Evaluator(pieces);
  const steps: Calculation[] = [];
  try {
    let left = evaluator.sum(0);
    while (evaluator.at < pieces.length) {
      const relation = pieces[evaluator.at++];
      if (typeof relation !== "string" || !/^(?:[<>!]?=|[<>~])$/.test(relation)) return undefined;
      const start = evaluator.at;
      const right = evaluator.sum(0);
      const holds = compare(left, relation, right, evaluator.at === start + 1 ? pieces[start] : undefined);
      const rounding = holds === undefined ? ` That is close, but not exact: say "about" for a rounded figure.` : "";
      steps.push({
        holds,
        reason: `By exact arithmetic the left side is ${show(left)} and the right side is ${show(right)}.${rounding}`,
      });
      left = right;
    }
  } catch (error) {
    if (error instanceof Undefined) return { holds: undefined, reason: error.message };
    if (error instanceof NotArithmetic) return undefined;
    throw error;
  }
  return steps.find(({ holds }) => holds === false) ?? steps.find(({ holds }) => holds === undefined) ?? steps.at(-1);
}
