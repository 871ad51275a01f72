import { arityOf } from "./builtins.ts";
import { type Instruction, instructionsOf, type OperandKind } from "./opcodes.ts";
import type { FunctionInfo, Program } from "./program.ts";

function within(index: number, count: number): boolean {
  return Number.isInteger(index) && index >= 0 && index < count;
}

function checkInstruction(
  program: Program,
  owner: FunctionInfo,
  starts: ReadonlySet<number>,
  instruction: Instruction,
): string | undefined {
  const { offset, name, kinds, operands, values } = instruction;
  const isValue = (operand: number): boolean =>
    within(operand, owner.registers) || within(-1 - operand, program.constants.length);
  const valid: Record<OperandKind, (operand: number) => boolean> = {
    result: (operand) => within(operand, owner.registers),
    register: (operand) => within(operand, owner.registers),
    value: isValue,
    values: (count) => count === values.length && values.every(isValue),
    slot: (operand) =>
      within(operand, program.slots.length) && (name === "ctx_load" || program.slots[operand].tier === "mutable"),
    function: (operand) =>
      within(operand, program.functions.length) && program.functions[operand].params.length === values.length,
    builtin: (operand) =>
      within(operand, program.builtins.length) && arityOf(program.builtins[operand]) === values.length,
    // Only jumps that spend steps may go back, so nothing runs for ever.
    ahead: (operand) => starts.has(operand) && operand > offset,
    back: (operand) => starts.has(operand) && operand <= offset,
  };
  const bad = kinds.findIndex((kind, index) => !valid[kind](operands[index]));
  return bad < 0 ? undefined : `the ${kinds[bad]} operand of ${name} at ${offset} is not valid`;
}

function checkCode(program: Program, owner: FunctionInfo): string | undefined {
  const instructions = instructionsOf(owner.code);
  if (instructions.at(-1)?.name !== "return") return "it does not end with a return";
  if (owner.params.length > owner.registers) return "it has more parameters than registers";
  const starts = new Set(instructions.map(({ offset }) => offset));
  for (const { start, end, register } of owner.catches) {
    if (!starts.has(start) || !starts.has(end) || start >= end || !within(register, owner.registers))
      return "a catch is out of place";
  }
  for (const instruction of instructions) {
    const fault = checkInstruction(program, owner, starts, instruction);
    if (fault) return fault;
  }
  return undefined;
}

/** Why a function's code is not safe to run, if it is not. */
export function codeFault(program: Program, owner: FunctionInfo): string | undefined {
  try {
    const fault = checkCode(program, owner);
    return fault && `in ${owner.address}, ${fault}`;
  } catch (error) {
    if (error instanceof RangeError) return `in ${owner.address}, ${error.message}`;
    throw error;
  }
}
