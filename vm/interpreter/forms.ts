import { instructionsOf, OP_NAMES, OPCODES, type OpName } from "../../src/bytecode/opcodes.ts";
import type { Value } from "./values.ts";

/** Where a `value` operand is. With `any`, the interpreter looks at its sign. */
export type Source = "register" | "immediate" | "any";

/** An opcode, for one arrangement of its operands. The common arrangements need no test of where each operand is. */
export interface Form {
  readonly name: OpName;
  /** One for each `value` operand. */
  readonly sources: readonly Source[];
}

function formsOf(name: OpName): Form[] {
  const count = OPCODES[name].operands.filter((kind) => kind === "value").length;
  const all = (source: Source): Source[] => Array(count).fill(source);
  const arrangements = [
    all("register"),
    ...all("register").map((_, index) => all("register").with(index, "immediate")),
    all("any"),
  ];
  return arrangements.slice(count === 0 ? -1 : 0).map((sources) => ({ name, sources }));
}

export const FORMS: readonly Form[] = OP_NAMES.flatMap(formsOf);

const NUMBERS = new Map(FORMS.map(({ name, sources }, number) => [`${name} ${sources}`, number]));

/** The code as the interpreter runs it: with forms for opcodes, small ints in place, and jumps moved to start at `entry`. */
export function specialised(code: readonly number[], constants: readonly Value[], entry: number): Int32Array {
  const words = Int32Array.from(code);
  for (const { offset, name, kinds, operands } of instructionsOf(code)) {
    if (kinds.at(-1) === "ahead" || kinds.at(-1) === "back") words[offset + kinds.length] += entry;
    const places = kinds.flatMap((kind, index) => (kind === "value" ? [index] : []));
    const sources = places.map((index): Source => {
      const constant = constants[~operands[index]];
      return operands[index] >= 0
        ? "register"
        : typeof constant === "number" && (constant | 0) === constant
          ? "immediate"
          : "any";
    });
    const exact = NUMBERS.get(`${name} ${sources}`);
    words[offset] = exact ?? (NUMBERS.get(`${name} ${sources.map(() => "any")}`) as number);
    const immediate = exact === undefined ? undefined : places[sources.indexOf("immediate")];
    if (immediate !== undefined) words[offset + 1 + immediate] = constants[~operands[immediate]] as number;
  }
  return words;
}
