import { instructionsOf, type OperandKind } from "./opcodes.ts";
import { type FunctionInfo, type Program, placeOf, sourceOffset } from "./program.ts";
import { typeName } from "./types.ts";

export interface ListedInstruction {
  readonly offset: number;
  readonly line: number;
  readonly op: string;
  readonly operands: readonly string[];
}

export function listInstructions(program: Program, owner: FunctionInfo): ListedInstruction[] {
  const value = (operand: number): string =>
    operand < 0 ? JSON.stringify(program.constants[~operand]) : `r${operand}`;
  return instructionsOf(owner.code).map(({ offset, name, kinds, operands, values }) => {
    const shown: Record<OperandKind, (operand: number) => string> = {
      result: value,
      register: value,
      value,
      values: () => `(${values.map(value).join(", ")})`,
      slot: (slot) => `[${slot}] ${program.slots[slot].address}`,
      function: (index) => program.functions[index].address,
      builtin: (index) => program.builtins[index],
      ahead: (target) => `→ ${target}`,
      back: (target) => `→ ${target}`,
    };
    const { line } = placeOf(program.files, sourceOffset(owner, offset));
    return { offset, line, op: name, operands: kinds.map((kind, index) => shown[kind](operands[index])) };
  });
}

export function disassemble(program: Program): string {
  const slots = program.slots.map(
    ({ address, type, tier }, index) => `slot ${index}  ${address}: ${typeName(type, program.definitions)}  ${tier}`,
  );
  const functions = program.functions.map((owner) => {
    const params = owner.params.map(({ name }, index) => `r${index}: ${name}`).join(", ");
    const lines = listInstructions(program, owner).map(
      ({ offset, line, op, operands }) =>
        `${String(offset).padStart(6)}  ${`L${line}`.padEnd(6)}${op.padEnd(11)}${operands.join(", ")}`,
    );
    const catches = owner.catches.map(
      ({ start, end, register }) => `  failures from ${start} up to ${end} go on at ${end}, in r${register}`,
    );
    return [`${owner.role} ${owner.address}(${params})  registers: ${owner.registers}`, ...lines, ...catches].join(
      "\n",
    );
  });
  return [slots.join("\n"), ...functions].filter(Boolean).join("\n\n");
}
