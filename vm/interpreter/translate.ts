import { type Instruction, instructionsOf, OPCODES, type OperandKind } from "../../src/bytecode/opcodes.ts";
import type { Image, Native, Routine } from "./image.ts";
import { type Region, structure } from "./structure.ts";
import { expand, generate, spending } from "./support.ts";

/** Larger functions stay interpreted: their frames would fill the JavaScript stack, or their nesting its parser. */
const MOST_REGISTERS = 160;
const MOST_WORDS = 20_000;
const MOST_NESTING = 300;

/**
 * Every operand is written as a number or as a name made from one. A string constant is reached by its index, so no
 * text of the program ever becomes code.
 */
function statementFor(image: Image, instruction: Instruction, used: Set<string>): string {
  const { offset, name, kinds, operands, values } = instruction;
  const use = (variable: string, value: string): string => {
    used.add(`const ${variable} = ${value};`);
    return variable;
  };
  const value = (operand: number): string => {
    if (operand >= 0) return `r${operand}`;
    const constant = image.constants[~operand];
    const isPlain = typeof constant === "number" || typeof constant === "boolean" || constant === null;
    return isPlain ? `(${constant})` : use(`k${~operand}`, `constants[${~operand}]`);
  };
  const forms: Record<OperandKind, (operand: number) => string> = {
    result: value,
    register: value,
    value,
    values: () => values.map(value).join(", "),
    slot: String,
    function: (index) => (image.routines[index].native ? use(`f${index}`, `routines[${index}].native`) : `f${index}`),
    builtin: (index) => use(`b${index}`, `builtins[${index}]`),
    ahead: (target) => `break block${target};`,
    back: (target) => `{ ${spending(String(offset - target))} continue loop${target}; }`,
  };
  const shown = kinds.map((kind, index) => forms[kind](operands[index]));
  const CALL =
    name === "call"
      ? `${spending(String(image.routines[operands[1]].size))} ${shown[0]} = ${shown[1]}(vm, depth + 1, ${shown[2]});`
      : "";
  const paged = String(name === "ctx_load" && image.paged[operands[1]] === 1);
  return `at = ${offset}; ${expand(OPCODES[name].code, shown, paged, { CALL, RETURN: `return ${shown[0]};` })}`;
}

function opening({ kind, start, end }: Region): string {
  return { block: `block${end}: {`, loop: `loop${start}: for (;;) {`, try: "try {" }[kind];
}

function closing({ kind, register }: Region, owner: number): string {
  return { block: "}", loop: "break; }", try: `} catch (thrown) { r${register} = caught(thrown, ${owner}, at); }` }[
    kind
  ];
}

function sourceFor(image: Image, { index, info }: Routine, used: Set<string>): string | undefined {
  if (info.registers > MOST_REGISTERS || info.code.length > MOST_WORDS) return undefined;
  const instructions = instructionsOf(info.code);
  const regions = structure(instructions, info.catches);
  if (!regions) return undefined;
  const lines: string[] = [];
  const open: Region[] = [];
  let next = 0;
  for (const instruction of instructions) {
    for (; regions[next]?.start === instruction.offset; next++) {
      if (open.push(regions[next]) > MOST_NESTING) return undefined;
      lines.push(opening(regions[next]));
    }
    lines.push(statementFor(image, instruction, used));
    while (open.at(-1)?.end === instruction.next) lines.push(closing(open.pop() as Region, index));
  }
  const registers = Array.from({ length: info.registers }, (_, register) => `r${register}`);
  const params = registers.splice(0, info.params.length).join(", ");
  return `const f${index} = (vm, depth, ${params}) => {
    if (depth > vm.nativeDepth) return vm.interpret(${index}, depth, [${params}]);
    let ${["t", "at = 0", ...registers].join(", ")};
    try {
      ${lines.join("\n")}
    } catch (thrown) {
      throw traced(thrown, ${index}, at);
    }
  };`;
}

/** Translates a routine and all that it may call, or none of them: translated code cannot wait. */
export function translate(image: Image, reached: readonly Routine[]): void {
  if (reached.some(({ waits }) => waits)) return;
  const fresh = reached.filter(({ native }) => !native);
  const used = new Set<string>();
  const sources = fresh.map((routine) => sourceFor(image, routine, used));
  if (sources.includes(undefined)) return;
  const { constants, routines, builtins, numbers } = image;
  const source = [...used, ...sources, `return [${fresh.map(({ index }) => `f${index}`).join(", ")}];`].join("\n");
  for (const [position, native] of generate<Native[]>(source, { constants, routines, builtins, numbers }).entries())
    fresh[position].native = native;
}
