import { asFailure, Failure, isCatchable, traced } from "./failure.ts";
import { Items, MAX_ITEMS, MAX_TEXT_LENGTH, type Meter, share } from "./values.ts";

export function intOverflow(): never {
  const message = `the result is outside the range of an int, ±${Number.MAX_SAFE_INTEGER}`;
  throw new Failure("arithmetic", message, "Use smaller numbers, or a float if rounding will do.");
}

export function floatOverflow(): never {
  throw new Failure("arithmetic", "the result is not a finite number", "Check the operands before this step.");
}

function divisionByZero(): never {
  throw new Failure("arithmetic", "division by zero", "Check the divisor before dividing.");
}

export function outOfBounds(index: number, length: number): never {
  throw new Failure(
    "index",
    `index ${index} is outside a list of ${length}`,
    "Check it against len(), or use get(), which gives none.",
  );
}

export function tooManyItems(): never {
  throw new Failure("budget", `a list or map may hold at most ${MAX_ITEMS} items`, "Keep the items as child agents.");
}

/** Charges for text that is about to be made. */
export function reserveText(meter: Meter, length: number, newCharacters = length): void {
  if (length > MAX_TEXT_LENGTH)
    throw new Failure("budget", `a string may have at most ${MAX_TEXT_LENGTH} characters`, "Work on smaller pieces.");
  meter.allocate(32 + newCharacters);
}

function concat(meter: Meter, first: string, second: string): string {
  reserveText(meter, first.length + second.length, second.length);
  return first + second;
}

/** The failure for a `catch` in translated code. What cannot be caught passes on. */
function caught(thrown: unknown, owner: number, offset: number): Failure {
  const failure = asFailure(thrown);
  if (!isCatchable(failure)) throw failure;
  return traced(failure, owner, offset);
}

const SUPPORT = {
  Items,
  MAX_ITEMS,
  share,
  concat,
  intOverflow,
  floatOverflow,
  divisionByZero,
  outOfBounds,
  tooManyItems,
  traced,
  caught,
};

/** Runs generated JavaScript, with the names that opcodes use and the given ones in scope. */
export function generate<T>(source: string, names: Record<string, unknown> = {}): T {
  const scope = { ...SUPPORT, ...names };
  return new Function("scope", `"use strict"; const { ${Object.keys(scope).join(", ")} } = scope;\n${source}`)(scope);
}

/** A loop or a call costs about a step for each of its instructions. */
export function spending(words: string, afterRefuelling = ""): string {
  return `if ((vm.fuel -= (${words} >> 2) + 1) < 0) { vm.refuel(); ${afterRefuelling} }`;
}

/** An opcode's code with its operands and its `CALL`, `RETURN` or `WAIT` filled in. */
export function expand(
  code: string,
  operands: readonly string[],
  paged: string,
  special: Partial<Record<string, string>>,
): string {
  return code.replace(/\$(\d)|#\d|\b(?:CALL|RETURN|WAIT)\b/g, (found, index) =>
    index ? operands[Number(index)] : found.startsWith("#") ? paged : (special[found] ?? ""),
  );
}
